"""The model `general`: small graph networks that select, plan and choose where no lexicon has an answer."""
