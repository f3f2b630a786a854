"""Every fact that a graph holds about one node, ranked, with an account of what is left out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kg2text.graphs.facts import relevance, structures
from kg2text.graphs.facts.fact import NO_LABEL, Fact, Kind, Selection, Unsayable, Value
from kg2text.graphs.facts.labels import STAND_IN_LABELS, Names, language_rank, local_name
from kg2text.graphs.facts.lexicon import Entry, Lexicon
from kg2text.graphs.facts.redundancy import without_raw_infobox, without_repeats
from kg2text.graphs.facts.terms import best_language, first_sentence, term_value
from kg2text.graphs.facts.wikibase import Wikibase, direct_predicate
from kg2text.graphs.statements import OWL, RDFS, TYPE, Literal, Statements, Term, is_blank, text_of

_NATIONALITY_AND_ROLE = re.compile(r"[A-Z][a-z]+(?:ish|an|ese|ch|ss|ek|i)(?: [a-z]+){0,3} [a-z]+[^s\W]")
_DEEPEST_BLANK = 4
_MOST_BLANKS = 2000  # For each subject, since blank nodes that are shared can unfold into exponentially many.

Trail = tuple[str, ...]  # A subject, and the nameless nodes that lead from it to the one in hand.


class Predicate(NamedTuple):
    words: str
    entry: Entry
    unwanted: str | None


class Gatherer:
    """Turns one graph's statements into facts."""

    def __init__(self, statements: Statements, names: Names, lexicon: Lexicon) -> None:
        self.statements, self.names, self.lexicon = statements, names, lexicon
        self._plain = partial(term_value, statements, names)
        self.wikibase = Wikibase(statements, names, self._plain)
        self._predicates: dict[str, Predicate] = {}
        self._ordinary: set[Term] = set()  # Nodes known to be no structure: a hub is met again for each topic.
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
            if entry.skip:
                unwanted = "lexicon"
            elif entry.by_user or (entry.skip is False and words):
                unwanted = None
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

    def _facts(self, subject: Value, account: Selection, trail: Trail) -> list[Fact]:
        properties = self._properties(subject.node, account)
        facts = [fact for iri, terms in properties if (fact := self._fact(subject, iri, terms, account, trail))]
        facts = list(without_repeats(list(without_raw_infobox(facts, account)), self._shared_wording, account))
        return sorted(self._with_telling_type(facts, account), key=rank)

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

    def _fact(self, subject: Value, iri: str, terms: list[Term], account: Selection, trail: Trail) -> Fact | None:
        words, entry, unwanted = self.predicate(iri)
        if unwanted == relevance.PROSE and subject.node == account.topic.node and not account.prose:
            sentence = first_sentence(terms)
            account.prose = Fact(subject, words, (Value(sentence, Kind.TEXT),), iri) if sentence else None
        if unwanted:
            for term in terms:
                account.omit(unwanted, words, iri if unwanted == NO_LABEL else text_of(term))
            return None
        if iri == TYPE:
            return self._type_fact(subject, [text_of(term) for term in terms], account)

        language, values, ordered = best_language(terms), [], False
        for term in terms:
            items = None if term in self._ordinary else structures.members(term, self.statements)
            ordered = ordered or items is not None
            if items == []:
                account.omit("empty", words, "")
            for item in [term] if items is None else items:
                try:
                    if item is term and isinstance(term, Literal) and term.language not in ("", language):
                        raise Unsayable("other language")
                    values.append(self._value(item, subject, iri, account, trail))
                except Unsayable as refusal:
                    account.omit(refusal.reason, words, refusal.culprit or text_of(item))
        if entry.name == "type":
            values = [replace(value, kind=Kind.CLASS) for value in values]
        return Fact(subject, words, tuple(values), iri, entry, ordered) if values else None

    def _type_fact(self, subject: Value, classes: list[str], account: Selection) -> Fact | None:
        node, name = relevance.best_class(classes, self.statements, self.names) or ("", "")
        for other in classes:
            if other != node:
                account.omit("other type", "type", other)
        if not name or subject.name == f"the {name}":
            return None
        return Fact(subject, "type", (Value(name, Kind.CLASS, node),), TYPE, self.predicate(TYPE).entry)

    def _value(self, term: Term, subject: Value, iri: str, account: Selection, trail: Trail) -> Value:
        words, entry, _ = self.predicate(iri)
        if direct_predicate(iri):
            return self.wikibase.value(term, iri)
        if isinstance(term, Literal):
            value = self._plain(term, words, entry.unit)
            if iri.startswith(relevance.INFOBOX) and re.search(r"[{}|=*]", value.name):
                raise Unsayable("page layout")
            if value.name == subject.name and words in STAND_IN_LABELS:
                raise Unsayable(relevance.NAME)
            return value
        if term in self._ordinary or term not in self.statements:
            return self._plain(term)
        if compact := structures.compact_value(term, self.statements, lambda each: self._plain(each).name):
            return compact
        if self.names.of_node(term) or not (is_blank(term) or "/genid/" in term or "#" in term):
            if structures.members(term, self.statements) is None:
                self._ordinary.add(term)
            return self._plain(term)
        return self._nameless(
            Value(f"the {words.removeprefix('has ')} of {subject.name}", node=term), words, account, trail
        )

    def _nameless(self, node: Value, predicate: str, account: Selection, trail: Trail) -> Value:
        """A node with no name of its own, as its class and its properties."""
        self._blanks_left -= 1
        if any(each.startswith(OWL) for each in self.statements.predicates(node.node)):
            raise Unsayable("axiom")
        if node.node in trail or len(trail) > _DEEPEST_BLANK or self._blanks_left < 0:
            raise Unsayable("nested too deep")
        kind = self._class_of(node.node) or ""
        details = tuple(fact for fact in self._facts(node, account, (*trail, node.node)) if fact.iri != TYPE)
        if not details and not kind:
            raise Unsayable("unknown value")
        # `Its nutrition is a nutrition information` would say nothing.
        repeats = details and predicate.split()[-1] in kind.split()
        return Value("" if repeats else kind, Kind.CLASS, node.node, details=details)

    def _class_of(self, node: str) -> str | None:
        classes = [text_of(term) for term in self.statements.objects(node, TYPE)]
        best = relevance.best_class(classes, self.statements, self.names)
        return best[1] if best else None

    def _shared_wording(self, fact: Fact) -> str:
        """A fact's words, or those of a predicate that the graph declares equivalent."""
        equivalents = self.statements.objects(fact.iri, OWL + "equivalentProperty")
        if fact.entry.name or not equivalents:
            return fact.wording
        other = self.predicate(text_of(equivalents[0]))
        return other.entry.name or other.words

    def _with_telling_type(self, facts: list[Fact], account: Selection) -> list[Fact]:
        """`is a person` gives way to an occupation, or to a description such as `British minister`."""
        kinds = [fact for fact in facts if fact.wording == "type" and len(fact.values) == 1]
        if not kinds or kinds[0].values[0].name not in ("person", "human"):
            return facts
        kind, others = kinds[0], [fact for fact in facts if fact is not kinds[0]]
        if not any(fact.wording in ("occupation", "job title") for fact in others):
            words, role = next(self._roles(kind.subject.node), ("", ""))
            if not role:
                return facts
            account.restore(relevance.PROSE, words)
            others.append(replace(kind, predicate=words, values=(Value(role, Kind.CLASS),)))
        account.omit("other type", kind.predicate, kind.values[0].name)
        return others

    def _roles(self, node: str) -> Iterator[tuple[str, str]]:
        for iri, term in self.statements.pairs(node):
            words, _, unwanted = self.predicate(iri)
            is_english_prose = (
                unwanted == relevance.PROSE and isinstance(term, Literal) and language_rank(term.language) < 3
            )
            if is_english_prose and _NATIONALITY_AND_ROLE.fullmatch(text_of(term)):
                yield words, text_of(term)


def rank(fact: Fact) -> float:
    """Lower is sooner."""
    if fact.entry.rank is not None:
        return fact.entry.rank
    return relevance.rank_by_words(fact.predicate)


def band(fact: Fact) -> float:
    """Facts whose ranks share their tens are related, and may share a sentence."""
    return rank(fact) // 10
