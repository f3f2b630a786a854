"""What a node is: its classes, its kind, and so which entry each of its predicates has."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS
from kg2text.describing.facts.values import KINDS, Referent
from kg2text.describing.lexicon.entries import Entry
from kg2text.describing.lexicon.format import ClassName
from kg2text.describing.lexicon.induced import NOTHING_INDUCED, Induced
from kg2text.describing.reading import wikibase
from kg2text.describing.reading.following import follow
from kg2text.describing.reading.headings import in_natural_order, tidy_name
from kg2text.describing.reading.names import FOREIGN, Names, language_rank
from kg2text.describing.reading.view import View
from kg2text.graphs.addresses import local_name
from kg2text.graphs.names import predicate_words
from kg2text.graphs.terms import OWL, RDFS, TYPE, Literal, Term, is_iri, text_of

NO_LABEL, NAME = "no label", "name"
_THINGS_KEPT = 1 << 15
_LONGEST_SURNAME = 6  # Letters, of one that is also a common noun.


class Things:
    """The nodes and predicates of one graph, each looked up once. A data set is read `verbatim`: all of it."""

    def __init__(
        self,
        view: View,
        names: Names,
        verbatim: bool = False,
        induced: Callable[[str], Induced] = lambda _: NOTHING_INDUCED,
    ) -> None:
        self.induced = induced  # The lexicon of a node's class.
        self.view, self.names, self.lexicon, self.verbatim = view, names, view.lexicon, verbatim
        self._entries: dict[tuple[str, frozenset[str]], Entry] = {}
        self.referent = lru_cache(_THINGS_KEPT)(self._referent)
        self.class_name = lru_cache(_THINGS_KEPT)(self._class_name)
        view.source.fetch(list(filter(None, map(wikibase.property_of, view.predicates))))  # They have the labels.
        typing = (each for each in view.predicates if wikibase.direct_form(each) == each)
        self._typing = [each for each in typing if self.entry(each).relations[0].object == "class"]
        typing_rules = (rule for rule, entry in self.lexicon.path_rules if entry.relations[0].object == "class")
        self._typing_paths = [
            rule.path for rule in typing_rules if "class" not in rule.fields and view.can_follow(rule.path)
        ]
        self._record = [] if verbatim else list(filter(view.can_follow, self.lexicon.record))
        self._has_domains = RDFS + "domain" in view.predicates

    def entry(self, predicate: str, classes: frozenset[str] = frozenset()) -> Entry:
        if (predicate, classes) not in self._entries:
            self._entries[predicate, classes] = self._entry(wikibase.direct_form(predicate), classes)
        return self._entries[predicate, classes]

    def _entry(self, predicate: str, classes: frozenset[str]) -> Entry:
        if self.verbatim:
            entry = self.lexicon.entry((predicate,), predicate, classes)
            return entry if entry.skip == "lexicon" else replace(entry, skip="", value=())
        label = self.names.of_predicate(predicate)
        entry = self._declared_entry(predicate, label, classes)
        first = entry.relations[0]
        if not entry.origin.is_vouched:
            unwanted = NAME if predicate in self.names.predicates else wikibase.unwanted_type(self.view, predicate)
            entry = replace(entry, skip=unwanted or (entry.skip if label else NO_LABEL))
        elif not (label or entry.label or entry.skip or first.is_worded):
            entry = replace(entry, skip=NO_LABEL)
        return replace(entry, label=entry.label or first.noun or first.key.replace("_", " ") or local_name(predicate))

    def _declared_entry(self, predicate: str, label: str, classes: frozenset[str]) -> Entry:
        """A predicate's entry, or that of one which the graph declares to be the same or broader."""
        same = map(text_of, self.view.objects(predicate, OWL + "equivalentProperty"))
        entry = self.lexicon.entry((predicate, *same), label, classes)
        if entry.origin.is_vouched or entry.skip or entry.relations[0].is_worded:
            return entry
        broader = self.lexicon.entry((predicate, *self.view.above(predicate, RDFS + "subPropertyOf")), label, classes)
        return entry if broader.relations[0].general and label else broader

    def classes(self, node: str) -> list[Term]:
        by_paths = [hit.term for path in self._typing_paths for hit in follow(self.view, node, path)]
        return by_paths + [each for predicate in self._typing for each in self.view.objects(node, predicate)]

    @property
    def has_plain_classes(self) -> bool:
        """Whether only `rdf:type` gives a node a class."""
        return self._typing == [TYPE] and not self._typing_paths

    def limits(self, thing: Referent) -> frozenset[str]:
        """Those of a thing's classes, their superclasses and its kind to which some entry is limited."""
        own = [text_of(each) for each in self.classes(thing.node)]
        above = (each for node in own for each in self.view.above(node, RDFS + "subClassOf"))
        kind = ["person"] if thing.is_person else thing.kinds if len(thing.kinds) == 1 else []
        return self.lexicon.limiting_classes.intersection([*own, *above, *kind, thing.noun])

    def is_record(self, node: str) -> bool:
        """Whether `node` is about the record of a thing, or only helps to state something about another node."""
        return any(follow(self.view, node, test) for test in self._record)

    def _class_name(self, term: Term) -> ClassName:
        if isinstance(term, Literal):
            name, is_foreign = tidy_name(term.text), language_rank(term.language) == FOREIGN
        else:
            name, _, _, is_foreign = self.names.of_node(term)
        name = name if self.verbatim else name.partition(" (")[0]
        words = _as_common_noun(name, keeps_capitals="/entity/" in text_of(term))
        if known := self.lexicon.class_name(text_of(term), words.lower()):
            return known
        is_code = is_iri(name) or (" " not in name and sum(map(str.isdigit, name)) > 1)
        if not self.verbatim and (is_foreign or is_code or not name):
            return ClassName("", "thing")
        return ClassName(words, self._kind_of_class(term, words.lower()))

    def _kind_of_class(self, term: Term, noun: str) -> str:
        parents = self.view.above(term, RDFS + "subClassOf") if isinstance(term, str) else []
        inherited = (known.kind for each in parents if (known := self.lexicon.class_name(each, "")) and known.noun)
        head = noun.partition(" of ")[0].partition(" in ")[0].rpartition(" ")[2]
        return self.lexicon.nouns.get(noun) or next(inherited, "") or self.lexicon.nouns.get(head, "")

    def best_class(self, node: str, classes: list[Term]) -> Term | None:
        """The narrowest of these classes of `node` that has an everyday name."""
        named = [each for each in classes if self.class_name(each).noun]
        above = {each: set(self.view.above(text_of(each), RDFS + "subClassOf")) for each in named}
        tags = self._tags(node, above) if self._has_domains and len(named) > 1 else set()
        parents = {parent for ancestors in above.values() for parent in ancestors}
        broad = self.lexicon.broad

        def demerit(term: Term) -> tuple[int, ...]:
            noun, kind = self.class_name(term)
            return broad.index(noun) if noun in broad else -1, term in tags, term in parents, not kind

        return min(named, key=demerit, default=None)

    def _tags(self, node: str, above: dict[Term, set[str]]) -> set[Term]:
        """The classes of another tree than its predicates' domains: `Healthcare`, a `Field`, on a `Proposal`."""
        trees = {each: {each, *ancestors} - {OWL + "Thing"} for each, ancestors in above.items()}
        domains = set(self._domains(node))
        own = {ancestor for tree in trees.values() if tree & domains for ancestor in tree}
        return {each for each, tree in trees.items() if own and len(tree) > 1 and not tree & own}

    def _domains(self, node: str) -> list[Term]:
        return [domain for each in self.view.properties(node) for domain in self.view.objects(each, RDFS + "domain")]

    def _referent(self, node: str) -> Referent:
        name = self.names.of_node(node)
        if node not in self.view and not self._typing_paths:
            return Referent(node, name.text, "", KINDS, name.sense, name.is_labelled, name.is_foreign)
        classes = self.classes(node)
        best = self.best_class(node, classes)
        noun = self.class_name(best).noun if best else ""
        if self._has_domains and not classes:
            classes = self._domains(node)
        kind = self._kind_among([best, *classes] if best else classes)
        kinds = frozenset({kind}) if kind else KINDS
        if noun and not kind and not any(noun.endswith(each[1:]) for each in self._person_endings):
            kinds -= {"person"}
        text = in_natural_order(name.text) if kind == "person" and not self.verbatim else name.text
        return Referent(node, text, noun, kinds, name.sense, name.is_labelled, name.is_foreign)

    def _kind_among(self, classes: list[Term]) -> str:
        """That of the first class with a noun. One without may still show that a thing is no mere thing."""
        named = list(map(self.class_name, classes))
        kind = next((each.kind for each in named if each.noun and each.kind), "")
        return kind or next((each.kind for each in named if each.kind not in ("", "thing")), "")

    @property
    def _person_endings(self) -> list[str]:
        return [noun for noun, kind in self.lexicon.nouns.items() if kind == "person" and noun[0] == "-"]

    def _kinds_by_name(self, name: str) -> frozenset[str]:
        """Oakby Airport is a place, and Patient 12 a person. A short word such as Park or Finch may be a surname."""
        *others, last = name.lower().split() or [""]
        if last.isdigit() and self.lexicon.nouns.get(" ".join(others)) == "person":
            return frozenset({"person"})
        kind = self.lexicon.nouns.get(last, "person") if others else "person"
        may_be_a_surname = last in LISTS["surnames"] or kind not in ("place", "organisation", "event")
        return KINDS if kind == "person" or (may_be_a_surname and len(last) <= _LONGEST_SURNAME) else frozenset({kind})

    def as_induced(self, thing: Referent) -> Referent:
        """`thing`, with what its class's profile shows of its name, its noun and its kind."""
        induced = self.induced(thing.node)
        if induced.is_empty:
            return thing
        names = self.view.objects(thing.node, induced.naming)
        is_renamed = names and (thing.is_labelled or not isinstance(names[0], Literal))  # `Names` has seen to the rest.
        name = self._as_a_name(names[0]) if is_renamed else thing.name
        if induced.kinds == {"person"} and "person" in thing.kinds:
            name = in_natural_order(name)
        kinds = thing.kinds & induced.kinds or thing.kinds
        typing = (predicate for predicate, entry in induced.entries.items() if entry.relations[0].object == "class")
        if self.view.objects(thing.node, TYPE) or any(self.view.objects(thing.node, each) for each in typing):
            return replace(thing, name=name or thing.name, kinds=kinds)
        return replace(
            thing, name=name or thing.name, noun=induced.noun, kinds=induced.kinds or (KINDS if thing.noun else kinds)
        )

    def _as_a_name(self, term: Term) -> str:
        return tidy_name(term.text) if isinstance(term, Literal) else self.names.of_node(term).text

    def with_kinds_of_relations(self, thing: Referent) -> Referent:
        """`thing`, less the kinds that its predicates rule out: what has a population is no person."""
        kinds = thing.kinds
        predicates = self.view.properties(thing.node) if len(kinds) > 1 else ()
        entries = [self.entry(predicate) for predicate in predicates if predicate != TYPE]
        relations = [each.relations[0] for each in entries if self.verbatim or _can_be_believed(each, thing)]
        # That someone was born is surer than that their `founder` is not themselves.
        for relation in sorted(relations, key=lambda each: not (each.of <= {"person", "organism"})):
            kinds = kinds if relation.otherwise else kinds & relation.of or kinds
        kinds = self._kinds_by_name(thing.name) if kinds == KINDS else kinds
        return thing if kinds == thing.kinds else replace(thing, kinds=kinds)


def _can_be_believed(entry: Entry, thing: Referent) -> bool:
    """A predicate that is known only by its words may have another sense, so it cannot overrule a name."""
    if entry.origin.is_vouched or thing.noun:
        return True
    kinds = entry.relations[0].of
    if kinds == {"person"}:
        return not any(
            word.isdigit() or (word.isupper() and word.isalpha() and len(word) > 2) for word in thing.name.split()
        )
    return "person" in kinds or len(kinds) < len(KINDS) // 2 or not nouns.may_name_a_person(thing.name)


def _as_common_noun(name: str, keeps_capitals: bool) -> str:
    """A label that begins in lower case has chosen its capitals. CIDOC-CRM numbers its classes, as in `E21 Person`."""
    keeps_capitals |= " " in name and (name[0].islower() or not name.partition(" ")[0].isalpha())
    keeps_capitals |= name[-1:].isdigit() and name[:1].isupper() and len(name) > 4  # A product line.
    first, *rest = name.split() or [""]
    keeps_capitals |= len(rest) > 1 and first.istitle() and rest[0].istitle() and rest[-1].islower()  # Iron Age fort.
    words = name if keeps_capitals else predicate_words(name.replace(" ", "_") if name.istitle() else name)
    number, _, noun = words.partition(" ")
    return noun if noun and number[:1].lower() == "e" and number[1:].isdigit() else words
