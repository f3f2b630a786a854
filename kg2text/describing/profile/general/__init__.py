"""The default model, `general`: a graph network over a class's profile."""
