"""Step-by-Step (Moryossef et al., 2019): the best-scored plan, and then a neural realiser for each sentence."""
