"""From chosen facts to a checked paragraph. Only `writer` imports torch, and only when a model is asked for."""
