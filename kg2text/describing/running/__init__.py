"""Jobs, and where their graphs and their workers are."""
