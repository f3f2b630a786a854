"""An outline that says about what the grammar would, as a start to edit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from kg2text.common.english import nouns
from kg2text.common.english.frames import ITS, SUBJECT, Form, pieces
from kg2text.common.english.verb_phrases import verb_phrase
from kg2text.describing.english.framing import frames_for
from kg2text.describing.english.reference import pronouns
from kg2text.describing.facts.facts import Fact, by_relation
from kg2text.describing.facts.values import Position, Quantity, Referent
from kg2text.describing.outlines.drafting.answers import toml_string
from kg2text.describing.profile import report
from kg2text.describing.profile.profile import PathProfile, Profile
from kg2text.describing.selection.selector import Selector
from kg2text.graphs.terms import is_iri

_THINGS_DRAFTED, _MOST_CLAUSES, _CLAUSES_A_SENTENCE, _MOST_UNUSED = 100, 18, 3, 40
_OPENING_RANK, _MOST_MODIFIERS = 25, 2
HEADER = """\
# An outline: docs/outlines.md has the notation. Run kg2text check after each change.
# {path} is a value, [this part] is left out if its value is missing, and x || y takes the first that can be filled.
"""


class _Clause(NamedTuple):
    form: Form
    text: str
    modifier: str
    rank: float


def draft_outline(profile: Profile, selector: Selector, language: str) -> str:
    """One `[[outlines]]` table. The grammar knows only English, so one in another language is to be translated."""
    facts = _usual_facts(profile, selector)
    subject = next((fact.subject for fact in facts.values()), selector.things.referent(profile.nodes[0]))
    clauses = [
        _clause(fact, path, selector.request.use_packs)
        for path, fact in facts.items()
        if fact.relation.object != "class"
    ]
    noun = next(
        ("{" + f"{path} | first 1 | a" + "}" for path, fact in facts.items() if fact.relation.object == "class"), ""
    )
    sentences = _sentences(
        clauses[:_MOST_CLAUSES], noun or (subject.noun and nouns.with_article(_escaped(subject.noun))), subject
    )
    lines = ["[[outlines]]", *([f"class = {toml_string(profile.name).as_string()}"] if profile.name else [])]
    lines += [f"language = {toml_string(language).as_string()}", "sentences = ["]
    lines += [f"  {toml_string(each).as_string()}," for each in sentences] + ["]"]
    lines += _units(facts, selector)
    unused = [path for path in profile.paths if path.text not in facts][:_MOST_UNUSED]
    lines += (
        ["# Further paths:", *(f"#   {report.cut(report.path_line(each, True), 150)}" for each in unused)]
        if unused
        else []
    )
    return "\n".join(lines) + "\n"


def _usual_facts(profile: Profile, selector: Selector) -> dict[str, Fact]:
    """One fact for each path that the grammar says of some of the things, the best first."""
    first, counts = dict[str, Fact](), Counter[str]()
    for node in profile.nodes[:_THINGS_DRAFTED]:
        for fact, *_ in by_relation(selector.about(node).facts):
            if (
                fact.subject.node == node
                and not isinstance(fact.value, Position | None)
                and not fact.details
                and (path := _path_of(fact, profile.paths))
            ):
                first.setdefault(path, fact)
                counts[path] += 1
    common = [path for path, _ in counts.most_common(_MOST_CLAUSES + 1)]
    return {path: first[path] for path in sorted(common, key=lambda each: first[each].relation.rank)}


def _path_of(fact: Fact, paths: Sequence[PathProfile]) -> str:
    """A predicate as the profile spells it, or the path of a lexicon's rule as that does."""
    is_turned, predicate = fact.predicate.startswith("^"), fact.predicate.removeprefix("^")
    own = (
        path
        for path in paths
        if len(path.steps) == 1 and (path.predicate, path.steps[0].backward) == (predicate, is_turned)
    )
    is_a_rule = not is_iri(predicate) and any(mark in fact.predicate for mark in "/^[") and "<" not in fact.predicate
    return next((path.text for path in own), fact.predicate if is_a_rule else "")


def _clause(fact: Fact, path: str, use_packs: bool) -> _Clause:
    frame, relation = frames_for(fact, use_packs)[0], fact.relation
    filters = " | common" * (relation.object == "common") + (
        f" | of {frame.counts}" if frame.counts.replace(" ", "").isalpha() else ""
    )

    def filled(pattern: str) -> str:
        slots = {"": "", SUBJECT: "{.}", ITS: "its" if pronouns(fact.subject) == ("it", "its") else "the"}
        value = "{" + path + filters
        return "".join(
            _escaped(words) + slots.get(slot, value + (" | a}" if slot.startswith("a ") else "}"))
            for words, slot in pieces(pattern)
        )

    if isinstance(fact.value, bool):
        return _Clause(Form.VERB, "{?" + path + "}" + filled(frame.pattern), "", relation.rank)
    is_past = fact.subject.ended and not relation.lasting and frame.form is Form.VERB
    pattern = str(verb_phrase(frame.pattern).in_past()) if is_past else frame.pattern
    if frame.form is Form.NOUN:
        pattern += " are {object}" if nouns.is_plural(frame.words) else " is {object}"
    modifier = relation.modifier and filled(
        relation.modifier if "object}" in relation.modifier else relation.modifier + " {object}"
    )
    return _Clause(frame.form, filled(pattern), modifier, relation.rank)


def _sentences(clauses: list[_Clause], noun: str, subject: Referent) -> Iterator[str]:
    it, its = ("It", "its") if pronouns(subject) == ("it", "its") else ("{.}", "{.}'s")
    early = [each for each in clauses if noun and each.modifier and each.rank < _OPENING_RANK][:_MOST_MODIFIERS]
    clauses = [each for each in clauses if each not in early]
    if noun:
        yield f"{{.}} is {noun}{''.join(f'[ {each.modifier}]' for each in early)}."
    elif clauses:  # With no class, the first sentence takes whichever clause can be filled.
        verbs = [each for each in clauses if each.form is Form.VERB][:_CLAUSES_A_SENTENCE]
        opening = verbs or clauses[:1]
        yield _sentence(opening, "{.}", "{.}'s")
        clauses = [each for each in clauses if each not in opening]
    else:
        yield "{.}."
    for form, run in groupby(clauses, key=lambda each: each.form):
        own, size = list(run), 1 if form is Form.SENTENCE else _CLAUSES_A_SENTENCE
        yield from (_sentence(own[at : at + size], it, its) for at in range(0, len(own), size))


def _sentence(clauses: Sequence[_Clause], it: str, its: str) -> str:
    form = clauses[0].form
    parts = [f"{its} {each.text}" if form is Form.NOUN else each.text for each in clauses]
    joined = "{and: " + "; ".join(parts) + "}" if len(parts) > 1 else parts[0]
    return f"{it} {joined}." if form is Form.VERB else f"{joined}."


def _units(facts: dict[str, Fact], selector: Selector) -> list[str]:
    """Those that the grammar found in a label."""
    found = {
        path: fact.value.unit
        for path, fact in facts.items()
        if isinstance(fact.value, Quantity)
        and fact.value.unit
        and not selector.labelled.entry(fact.predicate).unit
        and len(fact.sources) == 1
    }
    pairs = ", ".join(
        f"{toml_string(path).as_string()} = {toml_string(unit).as_string()}" for path, unit in found.items()
    )
    return [f"units = {{ {pairs} }}"] if found else []


def _escaped(words: str) -> str:
    return "".join(f"\\{letter}" if letter in "{}[];|\\" else letter for letter in words)
