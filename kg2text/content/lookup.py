"""Finding the node, or the nodes of the class, that a user names."""

import difflib
from collections.abc import Callable, Iterable
from functools import cached_property
from urllib.parse import unquote

from kg2text.content.addresses import local_name
from kg2text.content.things import Things
from kg2text.errors import InputError
from kg2text.graphs.statements import RDFS, Term, text_of
from kg2text.graphs.words import WORD, folded_words

Index = dict[str, list[str]]


class Lookup:
    """The nodes with facts, by each spelling that a user might give: IRI, name, id, or a name in any case."""

    def __init__(self, things: Things, has_facts: Callable[[str], object]) -> None:
        self.things, self.view, self._has_facts = things, things.view, has_facts
        self._asked_before = False

    def find(self, about: str) -> str:
        iri = self.view.node(self.view.lexicon.own.expand(about.strip().strip("<>")))
        if iri in self.view:
            return iri
        if not self._asked_before:
            # Naming every node of a dump takes as long as parsing it, so one question tries the likely ones first.
            self._asked_before = True
            likely = self.view.statements.holding([word for word in WORD.findall(about.lower()) if word.isascii()])
            if found := self._only(self._index(likely), about, iri):
                return found
        if found := self._only(self._whole_index, about, iri):
            return found
        names = [key for key in self._whole_index if not key.startswith(("~", "//"))]
        raise InputError(f"nothing with facts of its own is called {about!r}{near_matches(about, names)}")

    def of_class(self, name: str) -> list[str]:
        """The nodes of a class, or of any that the graph puts below it."""
        things, iri = self.things, self.view.node(self.view.lexicon.own.expand(name.strip("<> ")))

        def is_named(each: Term) -> bool:
            spellings = (
                things.class_name(each).noun,
                local_name(text_of(each)),
                things.names.of_node(text_of(each)).text,
            )
            return each == iri or _run_together(name) in map(_run_together, filter(None, spellings))

        used = dict.fromkeys(each for node in self.view.subjects() for each in things.classes(node))
        lines = {each: [each, *self.view.above(text_of(each), RDFS + "subClassOf")] for each in used}
        wanted = {each for each, line in lines.items() if any(map(is_named, line))}
        nodes = [node for node in self.view.subjects() if wanted.intersection(things.classes(node))]
        if not any(map(self._has_facts, nodes)):
            nouns = sorted({things.class_name(each).noun for line in lines.values() for each in line} - {""})
            raise InputError(f"no topic has the class {name!r}{near_matches(name, nouns)}")
        return nodes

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


def _run_together(name: str) -> str:
    return "".join(folded_words(name))


def _loosely(name: str) -> str:
    return "~" + " ".join(folded_words(name))


def near_matches(wanted: str, names: list[str]) -> str:
    """The end of an error message that lists names like `wanted`."""
    by_lower = {name.lower(): name for name in names}
    holding = [name for name in by_lower if wanted.lower() in name][:5]
    # difflib is slow, so in a large graph it sees only names that begin alike.
    pool = [name for name in by_lower if len(by_lower) < 5000 or name[:2] == wanted[:2].lower()][:20_000]
    near = list(dict.fromkeys(holding + difflib.get_close_matches(wanted.lower(), pool, n=5)))[:5]
    if near:
        return "; near matches: " + "; ".join(by_lower[name] for name in near)
    return "; kg2text inspect lists what the file holds"
