"""English words: their forms, and the frames that a label's own words allow."""
