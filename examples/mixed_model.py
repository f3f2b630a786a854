"""A new model from parts of both papers: python mixed_model.py TRAIN DEV OUT [STEPS]"""

import sys

from kg2text import GraphToText, evaluate, generate, load, nn, train
from kg2text.graphs import GraphData, Vocabulary
from kg2text.models import Config, Encoding, GraphEncoder


class PlannedGraph(GraphEncoder):
    """GraphWriter's graph transformer. Anchor-to-Prototype's anchor groups its triples into sentences."""

    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        layers = [nn.GraphTransformerLayer(width, heads=4) for _ in range(2)]
        super().__init__(vocabulary, width, nn.LSTMPhraseEncoder(width), layers)
        self.anchor = nn.TripleAnchor(width)

    def forward(self, batch: GraphData) -> Encoding:
        graph = super().forward(batch)
        triples = graph.states[graph.mask][batch.triple_index].sum(0)  # subject + relation + object
        plan = self.anchor(triples, batch.triple_counts(), getattr(batch, "triple_group", None))
        no_copies = batch.node_phrase.new_full(plan.mask.shape, -1)
        steps = nn.Memory(plan.states, plan.mask, graph.summary, no_copies)  # The decoder attends to these too.
        return Encoding((graph, steps), losses={"anchor": plan.loss})


def build(config: Config, vocabulary: Vocabulary) -> GraphToText:
    width = config.width
    return GraphToText(
        PlannedGraph(vocabulary, width),
        nn.ChecklistEmbedding(vocabulary.size, width),
        nn.TransformerDecoder(width, heads=4, layers=2),
        nn.CopyHead(width, width, vocabulary.size),
        loss_weights={"anchor": 0.1},
    )


if __name__ == "__main__":
    train_path, dev_path, out, *steps = sys.argv[1:]
    settings = {"width": 64, "steps": int(steps[0]) if steps else 1000}
    train("graphwriter", train_path, dev_path, out, settings=settings, build=build)  # The config is the recipe.

    texts = generate(load(out, build=build), dev_path)
    print(texts[0])
    print(f"BLEU {evaluate(texts, dev_path, 'webnlg2017', ter=False)['bleu']:.1f}")
