"""Every fact that a graph holds about one node, ranked, with an account of what is left out."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from kg2text.graphs.facts import relevance, structures
from kg2text.graphs.facts.fact import Fact, Kind, Selection, Unsayable, Value
from kg2text.graphs.facts.labels import Names, language_rank, local_name
from kg2text.graphs.facts.lexicon import Entry, Lexicon, canonical_iri
from kg2text.graphs.facts.values import write_literal
from kg2text.graphs.facts.wikibase import Wikibase, direct_predicate
from kg2text.graphs.names import predicate_words, printable
from kg2text.graphs.readers.rdf import QUOTED_TRIPLE
from kg2text.graphs.statements import (
    OWL,
    RDFS,
    SCHEMA,
    TYPE,
    Literal,
    Statements,
    Term,
    is_blank,
    is_iri,
    text_of,
)
from kg2text.graphs.words import split_sentences

NO_LABEL = "no label"
_LONGEST_VALUE = 250  # Characters; anything longer is prose.
_NATIONALITY_AND_ROLE = re.compile(r"[A-Z][a-z]+(?:ish|an|ese|ch|ss|ek|i)(?: [a-z]+){0,3} [a-z]+[^s\W]")
_DEEPEST_BLANK = 4
_MOST_BLANKS = 2000  # For each subject, since blank nodes that are shared can unfold into exponentially many.
_CURATED_ENOUGH = 5  # With this many facts from DBpedia's ontology, its raw infobox adds only noise.


class Predicate(NamedTuple):
    words: str
    entry: Entry
    unwanted: str | None


class Gatherer:
    """Turns one graph's statements into facts."""

    def __init__(self, statements: Statements, names: Names, lexicon: Lexicon) -> None:
        self.statements, self.names, self.lexicon = statements, names, lexicon
        self.wikibase = Wikibase(statements, names, self._simple_value)
        self._predicates: dict[str, Predicate] = {}
        self._blanks_left = 0

    def predicate(self, iri: str) -> Predicate:
        """What to call a predicate, and why not to say it."""
        if iri not in self._predicates:
            direct = direct_predicate(iri)
            label = self.names.of_predicate(direct or iri)
            entry = self.lexicon.entry(direct or iri, label or "")
            words = label or entry.name
            unwanted = (
                (relevance.NAME if self.names.is_label(iri) else None)
                or (self.wikibase.unwanted(direct) if direct else None)
                or (relevance.unwanted_predicate(direct or iri, words) if words else NO_LABEL)
            )
            if entry.skip or entry.skip is False or entry.by_user:
                unwanted = "lexicon" if entry.skip else None if words or entry.by_user else unwanted
            self._predicates[iri] = Predicate(words or local_name(iri), entry, unwanted)
        return self._predicates[iri]

    def worth(self, node: str) -> int:
        """How many of a node's predicates a paragraph could use."""
        return sum(not self.predicate(predicate).unwanted for predicate in self.statements.predicates(node))

    def subject(self, node: str) -> Value | None:
        """`node` as a subject. One with no name is called by its class; None if nothing can call it."""
        if name := self.names.of_node(node):
            return Value(name, node=node)
        kind = self._class_of(node)
        return Value(f"the {kind or 'unnamed item'}", node=node) if kind or is_blank(node) else None

    def facts(self, subject: Value, account: Selection) -> list[Fact]:
        """The facts of `subject`, best first."""
        self._blanks_left = _MOST_BLANKS
        return self._facts(subject, account, (subject.node,))

    def _facts(self, subject: Value, account: Selection, path: tuple[str, ...]) -> list[Fact]:
        found = [
            self._fact(subject, iri, terms, account, path) for iri, terms in self._properties(subject.node, account)
        ]
        facts = [fact for fact in found if fact]
        if sum("dbpedia.org/ontology/" in fact.iri for fact in facts) >= _CURATED_ENOUGH:
            raw = [
                f
                for f in facts
                if f.iri.startswith(relevance.INFOBOX)
                and not f.entry.by_user
                and not (f.entry.name and all(v.node for v in f.values))
            ]
            for fact in raw:
                for value in fact.values:
                    account.omit("raw infobox", fact.predicate, value.name)
            facts = [fact for fact in facts if not any(fact is each for each in raw)]
        return sorted(self._with_telling_type(list(self._without_repeats(facts, account)), account), key=rank)

    def _with_telling_type(self, facts: list[Fact], account: Selection) -> list[Fact]:
        """`is a person` gives way to an occupation, or to a description that is a plain noun phrase."""
        kind = next(
            (f for f in facts if f.wording == "type" and [v.name for v in f.values] in (["person"], ["human"])), None
        )
        if not kind:
            return facts
        others = [fact for fact in facts if fact is not kind]
        if not any(fact.wording in ("occupation", "job title") for fact in others):
            described = (
                (self.predicate(iri).words, term.text)
                for iri, term in self.statements.pairs(kind.subject.node)
                if isinstance(term, Literal)
                and language_rank(term.language) < 3
                and self.predicate(iri).unwanted == relevance.PROSE
            )
            found = next((each for each in described if _NATIONALITY_AND_ROLE.fullmatch(each[1])), None)
            if not found:
                return facts
            account.restore(relevance.PROSE, found[0])
            others.append(replace(kind, predicate=found[0], values=(Value(found[1], Kind.CLASS),)))
        account.omit("other type", kind.predicate, kind.values[0].name)
        return others

    def _properties(self, node: str, account: Selection) -> Iterator[tuple[str, list[Term]]]:
        """A node's objects by predicate, with Wikibase's claims and OWL's restrictions as plain statements."""
        properties = self.statements.properties(node)
        for parent in list(properties.get(RDFS + "subClassOf", [])):
            if promised := structures.restriction(parent, self.statements):
                properties[RDFS + "subClassOf"].remove(parent)
                properties.setdefault(promised[0], []).append(promised[1])
        for iri in dict.fromkeys(direct_predicate(iri) or iri for iri in properties):
            terms, outranked = self.wikibase.claims(properties, iri) if direct_predicate(iri) else (properties[iri], [])
            for _ in outranked:
                account.omit("outranked", self.predicate(iri).words, "")
            yield iri, terms

    def _fact(
        self, subject: Value, iri: str, terms: list[Term], account: Selection, path: tuple[str, ...]
    ) -> Fact | None:
        words, entry, unwanted = self.predicate(iri)

        def omit(reason: str, omitted: list[Term]) -> None:
            for term in omitted:
                account.omit(reason, words, printable(text_of(term)[:100]))
            if reason == NO_LABEL and omitted:
                culprit = iri if unwanted else text_of(omitted[0])
                if not any(warning.startswith("left out what has no label") for warning in account.warnings):
                    account.warnings.append(
                        printable(f"left out what has no label, such as {culprit}; --labels FILE can name it")
                    )

        if unwanted == relevance.PROSE and subject.node == account.topic.node and not account.prose:
            sentence = _first_sentence(terms)
            account.prose = Fact(subject, words, (Value(sentence, Kind.TEXT),), iri) if sentence else None
        if unwanted:
            omit(unwanted, terms)
            return None
        if iri == TYPE:
            best = relevance.best_class([text_of(term) for term in terms], self.statements, self.names)
            omit("other type", [term for term in terms if not best or text_of(term) != best[0]])
            if not best or subject.name == f"the {best[1]}":
                return None
            return Fact(subject, "type", (Value(best[1], Kind.CLASS, best[0]),), iri, entry)

        languages = {term.language for term in terms if isinstance(term, Literal) and term.language}
        language = min(languages, key=lambda each: (language_rank(each), each), default="")
        if language_rank(language) > 3 and any(isinstance(term, str) or not term.language for term in terms):
            language = ""
        values: list[Value] = []
        ordered = False
        for term in terms:
            items = structures.members(term, self.statements)
            ordered = ordered or items is not None
            if isinstance(term, Literal) and term.language not in ("", language):
                omit("other language", [term])
                continue
            for item in [term] if items is None else items:
                try:
                    values.append(self._value(item, subject, iri, account, path))
                except Unsayable as refusal:
                    omit(refusal.reason, [refusal.culprit or item])
        if entry.name == "type":
            values = [replace(value, kind=Kind.CLASS) for value in values]
        return Fact(subject, words, tuple(values), iri, entry, ordered) if values else None

    def _value(self, term: Term, subject: Value, iri: str, account: Selection, path: tuple[str, ...]) -> Value:
        words, entry, _ = self.predicate(iri)
        if direct_predicate(iri):
            return self.wikibase.value(term, iri)
        if isinstance(term, Literal):
            value = self._simple_value(term, words, entry.unit)
            if relevance.INFOBOX in iri and re.search(r"[{}|=*]|^[A-Z]{3}$", value.name):
                raise Unsayable("page layout")
            return value
        if term not in self.statements:
            return self._simple_value(term)
        if compact := structures.compact_value(term, self.statements, lambda each: self._simple_value(each).name):
            return compact
        if self.names.of_node(term) or not (is_blank(term) or "/genid/" in term or "#" in term):
            return self._simple_value(term)
        self._blanks_left -= 1
        if any(predicate.startswith(OWL) for predicate in self.statements.predicates(term)):
            raise Unsayable("axiom")
        if term in path or len(path) > _DEEPEST_BLANK or self._blanks_left < 0:
            raise Unsayable("nested too deep")
        kind = self._class_of(term)
        inner = Value(f"the {predicate_words(words).removeprefix('has ')} of {subject.name}", node=term)
        details = [fact for fact in self._facts(inner, account, (*path, term)) if fact.iri != TYPE]
        if not details and not kind:
            raise Unsayable("unknown value")
        # `Its nutrition is a nutrition information` would say nothing.
        noun = "" if not kind or (details and words.split()[-1] in kind.split()) else kind
        return Value(noun, Kind.CLASS, term, details=tuple(details))

    def _simple_value(self, term: Term, words: str = "", unit: str = "") -> Value:
        """A literal, or a node that has a name."""
        if isinstance(term, Literal):
            if term.datatype == QUOTED_TRIPLE:
                raise Unsayable("provenance")
            if re.fullmatch(r"https?://schema\.org/\w+", term.text):  # A member of an enumeration.
                return self._simple_value(term.text)
            if len(term.text) > 4 * _LONGEST_VALUE:
                raise Unsayable(relevance.PROSE)
            value = write_literal(term, words, unit)
            is_prose = len(value.name) > _LONGEST_VALUE or (
                len(value.name) > 100 and len(split_sentences(value.name)) > 2
            )
            reason = relevance.PROSE if is_prose else relevance.unwanted_text(value.name) if value.name else "empty"
            if reason or term.datatype.endswith(("Binary", "wktLiteral")):
                raise Unsayable(reason or "markup")
            return value
        if canonical_iri(term) in (SCHEMA + "True", SCHEMA + "False"):
            return Value("true", Kind.TRUE) if term.endswith("True") else Value("false", Kind.FALSE)
        name = self.names.of_node(term)
        if is_iri(term) and not self.names.is_labelled(term):
            if (reason := relevance.unwanted_text(term)) and reason != "link":
                raise Unsayable(reason)
            if term not in self.statements and relevance.is_web_page(term):
                raise Unsayable("link")
        if reason := (relevance.unwanted_text(name) if name else "unknown value" if is_blank(term) else NO_LABEL):
            raise Unsayable(reason, term)
        return Value(name or "", node=term)

    def _class_of(self, node: str) -> str | None:
        classes = [text_of(term) for term in self.statements.objects(node, TYPE)]
        best = relevance.best_class(classes, self.statements, self.names)
        return best[1] if best else None

    def _without_repeats(self, facts: list[Fact], account: Selection) -> Iterator[Fact]:
        """One fact for each thing that is said, however many vocabularies say it."""
        by_meaning: dict[tuple[str, ...], list[Fact]] = {}
        for fact in facts:
            by_meaning.setdefault(self._meaning(fact), []).append(fact)
        for same in by_meaning.values():
            # A curated predicate goes before a raw one, and a full date before a bare year.
            same.sort(
                key=lambda f: (
                    not f.entry.by_user,
                    f.iri.startswith(relevance.INFOBOX),
                    f.values[0].kind is Kind.PERIOD,
                    not f.entry.name,
                )
            )
            first = same[0]
            kept: dict[object, Value] = {}
            for fact in same:
                for place, value in enumerate(fact.values):
                    key = (
                        place
                        if fact is first and fact.ordered
                        else (value.name.casefold(), value.qualifier, value.details and value.node)
                    )
                    is_raw_copy = fact is not first and fact.iri.startswith(relevance.INFOBOX)
                    is_vaguer = value.kind is Kind.PERIOD and any(
                        v.kind is Kind.DAY and v.name.endswith(" " + value.name) for v in first.values[:9]
                    )
                    if (
                        key in kept
                        or is_raw_copy
                        or is_vaguer
                        or (fact is not first and (first.ordered or first.wording == "type"))
                    ):
                        account.omit("duplicate", fact.predicate, value.name)
                    else:
                        kept[key] = value
            yield replace(first, values=tuple(kept.values()))

    def _meaning(self, fact: Fact) -> tuple[str, ...]:
        """What predicates that say the same share: `date of birth`, `has birth date` and `birthDate` agree."""
        words = fact.wording
        with suppress(StopIteration):
            linked = (o for p, o in self.statements.pairs(fact.iri) if p == OWL + "equivalentProperty")
            other = self.predicate(text_of(next(linked)))
            words = fact.entry.name or other.entry.name or other.words
        words = relevance.usual_name(words.lower().removeprefix("has "))
        head, of, tail = words.partition(" of ")
        return (*tail.split(), *head.split()) if of else tuple(words.split())


def rank(fact: Fact) -> float:
    """Lower is sooner."""
    if fact.entry.rank is not None:
        return fact.entry.rank
    return relevance.rank_by_words(fact.predicate)


def _first_sentence(terms: list[Term]) -> str | None:
    """The first sentence of an English description, if it can stand in a paragraph as it is."""
    texts = [term for term in terms if isinstance(term, Literal) and language_rank(term.language) < 3]
    if not texts:
        return None
    text = printable(min(texts, key=lambda term: language_rank(term.language)).text[:2000])
    sentence = split_sentences(text)[0].strip()
    is_whole = re.fullmatch(r"[A-Z]\S*(?: \S+){3,45}[.!?]", sentence)
    return sentence if is_whole and not re.search(r"[/_<>{}\[\]|]| :\w", sentence) else None
