"""From chosen facts to a paragraph. Only `choosing` imports torch, and only when a model is asked for."""
