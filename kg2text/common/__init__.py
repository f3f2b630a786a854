"""What both halves need: errors, files, shards, URLs, words and dates."""
