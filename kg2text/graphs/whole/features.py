"""Literals as features of the nodes that have them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor

from kg2text.common.dates import read_iso_date
from kg2text.common.errors import InputError
from kg2text.graphs.terms import XSD, Literal
from kg2text.graphs.whole.numbering import Numbered

TextEncoder = Callable[[list[str]], Any]  # Texts in, `[texts, channels]` out.
_MOST_CELLS, _TEXTS_AT_ONCE = 1 << 30, 1024
_TRUTHS = {"true": 1.0, "false": 0.0}


def as_number(literal: Literal) -> float | None:
    """A number; a flag as 1 or 0; or a date in years, so that July 1851 is 1851.5."""
    text, kind = literal.text.strip(), literal.datatype.removeprefix(XSD)
    if literal.language or kind == "string":
        return None
    if (kind.startswith(("date", "gYear")) or text[4:8:3] == "--") and (date := read_iso_date(text)):
        return None if date.year is None else date.year + ((date.month or 1) - 1) / 12 + ((date.day or 1) - 1) / 372
    is_a_code = not kind and text[:1] == "0" and text[1:2].isdigit()
    try:
        number = _TRUTHS.get(text.lower()) if text.isalpha() or "_" in text or is_a_code else float(text)
    except ValueError:
        return None
    return number if number is not None and math.fabs(number) <= np.finfo(np.float32).max else None


def without_literals(graph: Numbered) -> tuple[Numbered, dict[str, Any], list[str]]:
    """The graph of its things; their `x`, `x_mask` and `texts`; and the predicate of each column."""
    things = graph.count_things()
    is_link = graph.triples[2] < things
    numbers = np.array([as_number(each) for each in graph.terms[things:]], np.float64)  # type: ignore[arg-type]
    subjects, predicates, literals = graph.triples[:, ~is_link]
    values = numbers[literals - things]
    is_number = ~np.isnan(values)
    columns, places = np.unique(predicates[is_number], return_inverse=True)
    if things * len(columns) > _MOST_CELLS:
        raise InputError(f"{things:,} nodes by {len(columns):,} numeric predicates is too many features; exclude some")
    cells, owners = np.unique(subjects[is_number] * len(columns) + places, return_inverse=True)
    x, mask = torch.zeros(things, len(columns)), torch.zeros(things, len(columns), dtype=torch.bool)
    means = np.bincount(owners, values[is_number]) / np.bincount(owners)
    x.view(-1)[cells], mask.view(-1)[cells] = torch.as_tensor(means, dtype=x.dtype), True
    texts: list[tuple[tuple[str, str], ...]] = [()] * things
    ends = np.flatnonzero(np.diff(subjects[~is_number])) + 1
    for own in np.split(graph.triples[:, ~is_link][:, ~is_number], ends, axis=1):
        if own.size:
            texts[own[0, 0]] = tuple((graph.relations[p], graph.terms[o].text) for _, p, o in own.T.tolist())
    links = graph.triples[:, is_link]
    kept, links[1] = np.unique(links[1], return_inverse=True)
    linked = Numbered(graph.terms[:things], [graph.relations[each] for each in kept], links)
    return linked, {"x": x, "x_mask": mask, "texts": texts}, [graph.relations[each] for each in columns]


@torch.no_grad()
def encoded(texts: list[str], encoder: TextEncoder) -> Tensor:
    batches = (texts[start : start + _TEXTS_AT_ONCE] for start in range(0, len(texts), _TEXTS_AT_ONCE))
    vectors = torch.cat([torch.as_tensor(encoder(batch)).cpu() for batch in batches])
    if vectors.dim() != 2 or len(vectors) != len(texts):
        raise InputError(f"encoder must give a vector for each text, and gave {list(vectors.shape)} for {len(texts)}")
    return vectors
