"""How a model's training texts say each predicate."""
