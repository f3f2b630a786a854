"""What the selector learns from: neighbourhoods generated from the packs, and ESBM's."""

import math
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from general.terms import RECIPE, Term, Vocabulary
from kg2text.comparing.summaries.esbm import Topic
from kg2text.describing.facts.facts import MINOR_RANK
from kg2text.describing.lexicon.loading import lexicon_for, read_lexicon
from kg2text.describing.profile.sketches import Form, Known, Link, Point, Sketch, sketch_of_node
from kg2text.describing.selection.request import Request
from kg2text.describing.selection.selector import Selector
from kg2text.graphs.statements import Statements

NO_ANSWER = math.nan
_LATE_RANK = 58
_RAW, _RAW_WORTH = (Form.CODE, Form.SLUG), 0.4  # With its pack hidden, such a value is written as it stands.
_HIDDEN_WORDS, _GIBBERISH = 0.04, "zq"


class Lesson(NamedTuple):
    sketch: Sketch
    topic: float
    links: list[tuple[float, float, float]]  # Worth, name and rank.


class _Arrow(NamedTuple):
    words: str
    form: Form
    known: Known  # If its pack is not hidden.
    answers: tuple[float, float, float] = (NO_ANSWER,) * 3
    is_incoming: bool = False


class Generator:
    """Things, the things that those mention, and records. Each has some of its packs and its words hidden."""

    def __init__(self, vocabularies: Iterable[Vocabulary], seed: int) -> None:
        self.random, self._vocabularies = random.Random(seed), list(vocabularies)
        self._lexicons = [lexicon_for((), read_lexicon(None), use_packs) for use_packs in (False, True)]

    def _draw(self, part: str, home: Vocabulary) -> Any:
        """From `home` half of the time. Elsewhere, a large pack counts for less than its size."""
        if not (own := getattr(home, part)) or self.random.random() < 0.5:
            parts = [getattr(each, part) for each in self._vocabularies]
            own = self.random.choices(parts, [len(each) ** 0.7 for each in parts])[0]
        return self.random.choice(own)

    def _form(self, weights: Mapping[str, float]) -> Form:
        return Form[self.random.choices(list(weights), list(weights.values()))[0]]

    def _said(self, home: Vocabulary) -> _Arrow:
        words, relation, _ = self._draw("said", home)
        form = self._form(RECIPE["said"].get("number" if relation.counts else relation.object, RECIPE["said"]["any"]))
        worth = 0.2 if relation.rank >= MINOR_RANK else 0.6 if relation.rank >= _LATE_RANK else 1.0
        worth *= _RAW_WORTH if form in _RAW else 1
        return _Arrow(words, form, Known.LISTED, (worth, 0.0, relation.rank))

    def _skipped(self, home: Vocabulary) -> _Arrow:
        term: Term = self._draw("skipped", home)
        words = term.words.replace("*", self._draw("classes", home))
        return _Arrow(words, self._form(RECIPE["skipped"][term.skip]), Known.SKIPPED, (0.0, 0.0, NO_ANSWER))

    def _name(self, home: Vocabulary, noun: str) -> _Arrow:
        is_composed = self.random.random() < 0.5
        words = self.random.choice(RECIPE["names"]).format(noun) if is_composed else self._draw("names", home)
        return _Arrow(words, self._form(RECIPE["said"]["text"]), Known.NAME, (0.0, 1.0, NO_ANSWER))

    def _count(self, ranges: Sequence[tuple[int, int, int]]) -> int:
        least, most, _ = self.random.choices(ranges, [weight for _, _, weight in ranges])[0]
        return self.random.randint(least, most)

    def lesson(self) -> Lesson:
        home, count, roles = self.random.choice(self._vocabularies), self.random.randint, RECIPE["roles"]
        role = self.random.choices(list(roles), [each["weight"] for each in roles.values()])[0]
        noun = self._draw("record_classes" if role == "record" else "classes", home)
        arrows = [self._said(home) for _ in range(self._count(roles[role]["said"]))]
        arrows += [self._skipped(home) for _ in range(self._count(roles[role]["skipped"]))]
        pointing = [self._said(home) for _ in range(self._count(roles[role]["pointing"]))]
        to_topic = _Arrow(self._draw("to_topics", home), self._form(RECIPE["said"]["any"]), Known.SKIPPED)
        if role == "record":
            arrows += [to_topic] * count(0, 1)
        elif role == "topic":
            pointing += [to_topic] * count(0, 1)
        arrows += [_Arrow(each.words, Form.LABELLED, each.known, is_incoming=True) for each in pointing]
        if is_named := self.random.random() < roles[role]["named"]:
            arrows.append(self._name(home, noun))
        sketch, answers = self._sketch(noun, arrows, is_named)
        return Lesson(sketch, float(role == "topic"), answers)

    def _sketch(self, noun: str, arrows: list[_Arrow], is_named: bool) -> tuple[Sketch, list]:
        chance, lexicon = self.random.random, self.random.choice(self._lexicons)
        hidden_share, is_labelled = self.random.choice([1.0, 1.0, 0.5, 0.2]), is_named and chance() < 0.6
        form = Form.LABELLED if is_labelled else self._form(RECIPE["unlabelled"])
        points, links, answers = [Point(form, noun if chance() < 0.8 else "")], [], []
        if points[0].noun:
            arrows = [*arrows, _Arrow("type", Form.SPELLED, Known.LISTED)]
        for words, form, known, own, is_incoming in arrows:
            is_hidden = not is_labelled if known is Known.NAME else words != "type" and chance() < hidden_share
            if is_hidden:
                by_words = lexicon.entry((f"urn:{words}",), words)
                is_worded = by_words.relations[0].is_worded and chance() < 0.5
                known = Known.WORDED if is_worded else Known.NOTHING
                words = _GIBBERISH if chance() < _HIDDEN_WORDS else f"has {words}" if chance() < 0.1 else words
            ends = (len(points), 0) if is_incoming else (0, len(points))
            links.append(Link(ends[0], words, ends[1], self.random.choices([1, 2, 3, 4], [16, 4, 2, 1])[0], known))
            is_typed = form <= Form.NAMELESS and chance() < 0.3
            points.append(Point(form, self._draw("classes", self._vocabularies[0]) if is_typed else ""))
            answers.append(own if is_hidden else (NO_ANSWER,) * 3)
        return Sketch(tuple(points), tuple(links)), answers


def esbm_lessons(topics: Iterable[Topic]) -> Iterator[Lesson]:
    """With the packs hidden. A predicate is worth saying if half of the people put it among their ten."""
    for topic in topics:
        node, statements = topic.neighbourhood
        selector = Selector(Statements(statements), Request(use_packs=False))
        sketch, predicates = sketch_of_node(node, selector.things)
        shares = dict.fromkeys(predicates, 0.0)
        for (subject, predicate, _), (_, of_ten) in zip(statements, topic.chosen(), strict=True):
            if subject == node and predicate in shares:
                shares[predicate] += of_ten
        answers = [(min(1.0, 2 * share), NO_ANSWER, NO_ANSWER) for share in shares.values()]
        yield Lesson(sketch, 1.0, answers + [(NO_ANSWER,) * 3] * (len(sketch.links) - len(answers)))
