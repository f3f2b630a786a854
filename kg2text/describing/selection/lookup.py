"""Finding the node, or the nodes of the class, that a user names."""

import difflib
from collections.abc import Callable, Iterable
from functools import cached_property
from urllib.parse import unquote

from kg2text.common.errors import InputError
from kg2text.common.words import folded_words
from kg2text.describing.profile.classes import Classes
from kg2text.graphs.addresses import local_name
from kg2text.graphs.source import StoredSource

_MOST_LISTED = 12

Index = dict[str, list[str]]


class Lookup:
    """The nodes with facts, by each spelling that a user might give: IRI, name, id, or a name in any case."""

    def __init__(self, classes: Classes, has_facts: Callable[[str], object]) -> None:
        self.things, self.view, self._classes, self._has_facts = classes.things, classes.view, classes, has_facts
        self._asked_before = False

    def find(self, about: str) -> str:
        iri = self.view.node(self.view.lexicon.own.expand(about.strip().strip("<>")))
        if iri in self.view:
            return iri
        if not self._asked_before:
            # Naming every node of a dump takes as long as parsing it, so one question tries the likely ones first.
            self._asked_before = True
            for likely in self.view.source.labelled(about):
                if found := self._only(self._index(dict.fromkeys(map(self.view.node, likely))), about, iri):
                    return found
        index = {} if self.view.is_vast else self._whole_index
        if found := self._only(index, about, iri):
            return found
        names = [key for key in index if not key.startswith(("~", "//"))]
        raise InputError(f"nothing with facts of its own is called {about!r}{self._advice(about, names)}")

    def check_class(self, name: str) -> None:
        """Refuse a class that no node with facts has."""
        nodes = [] if self.view.is_vast else list(self.view.subjects())
        if not any(self._has_facts(node) and self._classes.is_of(node, name) for node in nodes):
            used = {*self.view.classes, *(each for node in nodes for each in self.things.classes(node))}
            nouns = {self.things.class_name(each).noun for own in used for each in self._classes.with_parents(own)}
            known = sorted(nouns - {""})
            advice = f"; its classes are: {'; '.join(known)}" if 0 < len(known) <= _MOST_LISTED else ""
            near = self._advice(name, known) if near_matches(name, known) or not advice else advice
            raise InputError(f"no topic has the class {name!r}{near}")

    def _advice(self, wanted: str, names: list[str]) -> str:
        if near := near_matches(wanted, names):
            return "; near matches: " + "; ".join(near)
        return "" if isinstance(self.view.source, StoredSource) else "; kg2text inspect lists what the file holds"

    @cached_property
    def _whole_index(self) -> Index:
        return self._index(self.view.subjects())

    def _index(self, nodes: Iterable[str]) -> Index:
        index: Index = {}
        for node in filter(self._has_facts, nodes):
            name = self.things.referent(node).name
            for key in dict.fromkeys((_without_scheme(node), name, _loosely(name), _loosely(local_name(node)))):
                if key.strip("~"):
                    index.setdefault(key, []).append(node)
        return index

    def _only(self, index: Index, about: str, iri: str) -> str | None:
        for key in (_without_scheme(iri), about.strip(), _loosely(about)):
            found = [node for node in index.get(key, []) if not self.things.is_record(node)]
            if len(found) > 1:
                choices = "; ".join(f"{self.things.referent(node).name} <{node}>" for node in found[:8])
                raise InputError(f"{about!r} is ambiguous, as it names {len(found)} things; give one's IRI: {choices}")
            if found:
                return found[0]
        return None


def _without_scheme(iri: str) -> str:
    return "//" + unquote(iri).partition("://")[2] if "://" in iri else ""


def _loosely(name: str) -> str:
    return "~" + " ".join(folded_words(name))


def near_matches(wanted: str, names: list[str]) -> list[str]:
    by_lower = {name.lower(): name for name in names}
    holding = [name for name in by_lower if wanted.lower() in name][:5]
    # difflib is slow, so in a large graph it sees only names that begin alike.
    pool = [name for name in by_lower if len(by_lower) < 5000 or name[:2] == wanted[:2].lower()][:20_000]
    near = list(dict.fromkeys(holding + difflib.get_close_matches(wanted.lower(), pool, n=5)))[:5]
    return [by_lower[name] for name in near]
