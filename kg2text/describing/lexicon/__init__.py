"""What is known of vocabularies: the format of a lexicon, its paths, and the built-in packs."""
