"""An abstract with no model: the title, and the entities poured into eight stock sentences."""

from kg2text.graphs import KnowledgeGraph

# A gap takes an entity of the type that it names, or else any, or else its own name.
SENTENCES = (
    "in this paper , we propose a novel {method} for {task} .",
    "the proposed method is based on the {method} and the {term} .",
    "we show that the {term} can be used to improve the performance of the {method} .",
    "in addition , we introduce a new {method} to estimate the {term} of the {term} .",
    "this allows us to model the {term} , as well as the {term} .",
    "experimental results on the {material} show that our approach outperforms the {method} in terms of {metric} .",
)
OPENING, CLOSING = "we consider the problem of {} .", "we also demonstrate the effectiveness of {} ."
TYPES = {"term": "otherscientificterm"}


class _Gaps(dict[str, str]):
    def __init__(self, graph: KnowledgeGraph) -> None:
        self.waiting = list(graph.entities)

    def __missing__(self, gap: str) -> str:
        if not self.waiting:
            return gap
        entity = next((each for each in self.waiting if each.type == TYPES.get(gap, gap)), self.waiting[-1])
        self.waiting.remove(entity)
        return entity.name


def template(graph: KnowledgeGraph) -> str:
    """It reads no relation."""
    gaps = _Gaps(graph)
    middle = [sentence.format_map(gaps) for sentence in SENTENCES]
    rest = " , ".join(entity.name for entity in gaps.waiting) or "the proposed method"
    return " ".join([OPENING.format(graph.title.lower().rstrip(" .")), *middle, CLOSING.format(rest)])
