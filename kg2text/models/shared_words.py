"""One embedding table for the words that an encoder reads and those that a decoder writes."""

from collections.abc import Sequence

from torch import Tensor, nn

from kg2text.graphs.data import integers
from kg2text.graphs.vocabulary import Vocabulary


class SharedWords(nn.Module):
    """Looks tokens up in a table that has a row for each word, whatever its case and its side of the model."""

    rows: Tensor

    def __init__(self, table: nn.Embedding, rows: Sequence[int]) -> None:
        super().__init__()
        self.table, self.num_embeddings = table, len(rows)
        self.register_buffer("rows", integers(rows), persistent=False)

    @classmethod
    def of(cls, vocabulary: Vocabulary, channels: int) -> tuple["SharedWords", "SharedWords"]:
        """The embeddings of subwords and of words. Words that fine-tuning adds take the last rows."""
        # A special action, or a part of a character, has no word of its own to share.
        written = [word if (word := vocabulary.plain_word(n)).isalnum() else n for n in range(vocabulary.size)]
        read = [word.removeprefix("@") for word in vocabulary.words]
        rows = {word: row for row, word in enumerate(dict.fromkeys([*written, *read]))}
        table = nn.Embedding(len(rows), channels)
        return cls(table, [rows[word] for word in written]), cls(table, [rows[word] for word in read])

    def forward(self, tokens: Tensor) -> Tensor:
        return self.table(self.rows[tokens])
