"""Finding the built-in packs that a graph needs, and a user's own lexicon."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import tomli

from kg2text.common.errors import InputError
from kg2text.describing.facts.facts import Relation
from kg2text.describing.lexicon.format import Pack
from kg2text.describing.lexicon.lookup import Lexicon
from kg2text.describing.lexicon.parsing import parse_pack
from kg2text.graphs.addresses import namespace
from kg2text.graphs.readers.source import read_parsed

FOLDER = Path(__file__).with_name("packs")
BASIC = ("rdf", "defaults")  # These say how to read any graph, and so serve under --no-packs too.


@cache
def _index() -> dict[str, Any]:
    return tomli.loads((FOLDER / "index.toml").read_text(encoding="utf-8"))


def pack_names() -> list[str]:
    return list(_index()["packs"])


@cache
def load_pack(name: str) -> Pack:
    path = FOLDER / f"{name}.toml"
    try:
        return parse_pack(path.read_text(encoding="utf-8"), name, _index()["prefixes"], core_relations)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


@cache
def core_packs() -> list[Pack]:
    return [load_pack(f"core/{path.stem}") for path in sorted((FOLDER / "core").glob("*.toml"))]


@cache
def core_relations() -> dict[str, Relation]:
    return {key: relation for pack in (load_pack("rdf"), *core_packs()) for key, relation in pack.relations.items()}


@lru_cache(maxsize=1)
def _no_lexicon() -> Pack:
    return Pack("", _index()["prefixes"])


def read_lexicon(path: str | Path | None) -> Pack:
    """A user's lexicon; an empty one if there is no `path`."""
    if path is None:
        return _no_lexicon()
    return read_parsed(path, lambda text: parse_lexicon(text, str(path)))


def parse_lexicon(text: str, name: str) -> Pack:
    return parse_pack(text, name, _index()["prefixes"], core_relations)


def lexicon_for(terms: Iterable[str], own: Pack, use_packs: bool = True) -> Lexicon:
    """`own` over the packs for the namespaces of `terms`, which are a graph's predicates and classes."""
    return _lexicon(_packs_for(frozenset(map(namespace, terms)), use_packs), own, use_packs)


@lru_cache(maxsize=32)
def _packs_for(namespaces: frozenset[str], use_packs: bool) -> tuple[str, ...]:
    def is_wanted(triggers: list[str]) -> bool:
        starts = tuple(_index()["prefixes"].get(each, each) for each in triggers)
        return not starts or any(each.startswith(starts) for each in namespaces)

    return tuple(name for name, own in _index()["packs"].items() if name in BASIC or (use_packs and is_wanted(own)))


@lru_cache(maxsize=32)
def _lexicon(names: tuple[str, ...], own: Pack, with_core: bool) -> Lexicon:
    return Lexicon([*map(load_pack, names), *(core_packs() if with_core else ())], own, core_relations())
