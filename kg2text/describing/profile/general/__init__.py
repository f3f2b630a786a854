"""The networks of the default model, `general`."""
