"""The scoring protocols behind published figures, on sacrebleu."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sacrebleu.metrics import BLEU

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Example


def _split_every_mark(text: str) -> str:
    return " ".join(re.sub(r"(\W)", r" \1 ", text.lower()).split())


@dataclass(frozen=True)
class Protocol:
    """How a benchmark prepares texts before it counts n-grams."""

    tokenize: str
    normalise: Callable[[str], str] = str
    references: int | None = None  # How many of each example's references count.
    unseen: frozenset[str] = frozenset()  # The test categories that the training split lacks.

    @property
    def ignores_case(self) -> bool:
        return self.normalise("A") == "a"

    def metric(self, references: Sequence[Sequence[str]] | None = None) -> BLEU:
        return BLEU(lowercase=self.ignores_case, tokenize=self.tokenize, force=True, references=references)

    def hypotheses(self, outputs: Sequence[str]) -> list[str]:
        return [self.normalise(output) for output in outputs]

    def reference_streams(self, examples: Sequence[Example]) -> list[list[str]]:
        """One list for each reference number. A missing one is None: an empty one can inflate BLEU."""
        texts = [[self.normalise(r.text) for r in example.references[: self.references]] for example in examples]
        return [
            [each[number] if number < len(each) else None for each in texts]  # type: ignore[misc]
            for number in range(max(map(len, texts)))
        ]

    def bleu(self, outputs: Sequence[str], examples: Sequence[Example]) -> float:
        return self.metric().corpus_score(self.hypotheses(outputs), self.reference_streams(examples)).score

    def bleu_where(
        self, outputs: Sequence[str], examples: Sequence[Example], wanted: Callable[[Example], bool]
    ) -> float | None:
        """BLEU on the examples that are `wanted`, or None if there are none."""
        chosen = [number for number, example in enumerate(examples) if wanted(example)]
        return self.bleu([outputs[n] for n in chosen], [examples[n] for n in chosen]) if chosen else None


PROTOCOLS = {
    "webnlg2017": Protocol(
        "none",
        _split_every_mark,
        references=3,
        unseen=frozenset({"Artist", "Athlete", "CelestialBody", "MeanOfTransportation", "Politician"}),
    ),
    "webnlg2020": Protocol("13a", unseen=frozenset({"Film", "MusicalWork", "Scientist"})),
    "rel2text": Protocol("13a", str.lower, references=1),
    "agenda": Protocol("none", str.lower),
    "chinese": Protocol("zh"),
}


def protocol_named(name: str) -> Protocol:
    if name not in PROTOCOLS:
        raise InputError(f"unknown protocol {name!r}; choose one of {', '.join(PROTOCOLS)}")
    return PROTOCOLS[name]


def require_one_each(outputs: Sequence[str], examples: Sequence[Example]) -> None:
    if len(outputs) != len(examples) or not examples:
        raise InputError(f"the output has {len(outputs)} lines, but the data has {len(examples)} examples")


def protocol_for(name: str, outputs: Sequence[str], examples: Sequence[Example]) -> Protocol:
    """The protocol of that name, once it is sure that `outputs` can be scored against `examples`."""
    protocol = protocol_named(name)
    require_one_each(outputs, examples)
    if bare := next((example for example in examples if not example.references), None):
        raise InputError(f"example {bare.id} has no reference text to score against")
    return protocol
