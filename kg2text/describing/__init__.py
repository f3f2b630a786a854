"""From chosen facts to a paragraph. Only `decoding` imports torch, and only when a model is asked for."""
