"""InferEntityWriter's shared space of titles and entities."""

import torch
from torch import Tensor, nn
from torch_geometric.utils import scatter

from kg2text.nn.layer import Layer
from kg2text.nn.rows import owners

_SHARPNESS = 10.0  # Cosines lie within ±1, which is too narrow for a softmax.


class TitleEntityEmbedding(Layer):
    """Embeds a title or an entity as the direction of its words' sum, so that a dot product is a cosine.

    Both use the same words, so an entity starts out near any title that spells it.

    Args:
        words: How many tokens there are.
        ignored: Tokens below this add nothing. Two unknown words are not alike for being unknown.

    Shapes:
        - input: `tokens` `[total]`, `lengths` `[phrases]`
        - output: `[phrases, channels]`
    """

    def __init__(self, words: int, channels: int, ignored: int = 0) -> None:
        super().__init__()
        self.words, self.ignored = nn.Embedding(words, channels), ignored

    def forward(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        vectors = self.words(tokens) * (tokens >= self.ignored)[:, None]
        return nn.functional.normalize(scatter(vectors, owners(lengths, tokens.device), dim_size=len(lengths)))

    def loss(self, titles: Tensor, entities: Tensor, owner: Tensor) -> Tensor:
        """Negative sampling: each entity should be nearer to its `owner`'s title than other titles' entities are."""
        scores = _SHARPNESS * titles @ entities.t()
        is_own = owner == torch.arange(len(titles), device=owner.device)[:, None]
        negatives = scores.masked_fill(is_own, torch.finfo(scores.dtype).min).logsumexp(1, keepdim=True)
        return (nn.functional.softplus(negatives - scores) * is_own).sum() / max(1, len(entities))
