"""What a graph's shape shows of it, where no lexicon knows."""
