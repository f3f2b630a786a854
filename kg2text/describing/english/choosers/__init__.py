"""The models that choose among the grammar's sentences."""
