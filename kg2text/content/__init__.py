"""What to say: typed facts from statements, by what the packs and a user's lexicon know. No English is here."""
