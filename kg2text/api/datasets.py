"""Every data set that kg2text reads, as a PyG dataset."""

from collections.abc import Callable, Iterator

from torch_geometric.data import Dataset

from kg2text.api.examples import read
from kg2text.graphs.data import GraphData, pair_to_data, to_data
from kg2text.graphs.examples import Source, examples_of
from kg2text.graphs.pairs import align
from kg2text.graphs.vocabulary import Vocabulary


class GraphTextDataset(Dataset):
    """One `GraphData` for each graph and text of a data set; or for each graph, if the set has no texts.

    Args:
        source: Examples, or anything that `read` takes.
        vocabulary: Pass the training set's to a dev or test set. By default one is learned from `source`.
        transform: As in any PyG dataset. `train` and `compare` use it too.
        about, type, max_facts: As in `read`. Without them, a graph is one example with all its statements.
    """

    def __init__(
        self,
        source: Source,
        vocabulary: Vocabulary | None = None,
        transform: Callable[[GraphData], GraphData] | None = None,
        *,
        about: str | None = None,
        type: str | None = None,
        max_facts: int | None = None,
    ) -> None:
        super().__init__(transform=transform)
        are_examples = isinstance(source, list | tuple) and not any(isinstance(each, list | tuple) for each in source)
        if are_examples or isinstance(source, Iterator | GraphTextDataset):
            self.examples = examples_of(source)
        else:
            self.examples = read(source, about=about, type=type, max_facts=max_facts)
        self.pairs = align(self.examples)
        texts, graphs = [(pair.text, pair.copies) for pair in self.pairs], [each.graph for each in self.examples]
        self.vocabulary = vocabulary or Vocabulary.build(texts, graphs, subwords=1000, min_count=1)

    def len(self) -> int:
        return len(self.pairs or self.examples)

    def get(self, idx: int) -> GraphData:
        if self.pairs:
            return pair_to_data(self.pairs[idx], self.vocabulary)
        return to_data(self.examples[idx].graph, self.vocabulary, self.examples[idx].id)
