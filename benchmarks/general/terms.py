"""What the packs know of each predicate and class, as the words that a graph would show for it."""

import gzip
import json
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kg2text.describing.facts.facts import Relation
from kg2text.describing.lexicon import paths
from kg2text.describing.lexicon.format import Pack
from kg2text.describing.lexicon.loading import core_packs, core_relations, load_pack, pack_names, read_lexicon
from kg2text.describing.lexicon.lookup import Lexicon
from kg2text.graphs.addresses import is_opaque, key_words, local_name
from kg2text.graphs.terms import TYPE

RECIPE = tomllib.loads(Path(__file__).with_name("generating.toml").read_text(encoding="utf-8"))


class Term(NamedTuple):
    words: str  # A `*` stands for any word.
    relation: Relation
    skip: str = ""


class Vocabulary(NamedTuple):
    said: list[Term]
    skipped: list[Term]
    names: list[str]
    classes: list[str]
    record_classes: list[str]
    to_topics: list[str]  # The predicates by which a record points at its thing.


def read_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def wikidata_properties(data: Path) -> dict[str, dict]:
    return {each["pid"]: each for each in read_lines(data / "vocabularies" / "wikidata_properties.jsonl.gz")}


def vocabularies(data: Path) -> dict[str, Vocabulary]:
    labels = {pid: each.get("label") or "" for pid, each in wikidata_properties(data).items()}

    def words(keys: Iterable[str]) -> list[str]:
        names = (labels.get(local, "" if is_opaque(local) else local) for local in map(local_name, keys))
        return [" * ".join(map(key_words, name.split("*"))).strip() for name in names if name.strip("*")]

    found = {}
    for name in pack_names():
        pack = load_pack(name)
        lexicon = Lexicon([pack, *core_packs()], read_lexicon(None), core_relations())
        entries = [(each, lexicon.entry((key,), key)) for key in pack.predicates for each in words([key])]
        terms = [Term(each, entry.relations[0], entry.skip) for each, entry in entries]
        records = words(_tested_classes(pack.record))
        found[name] = Vocabulary(
            said=[each for each in terms if not each.skip and each.relation.object not in ("class", "prose")],
            skipped=[each for each in terms if each.skip in RECIPE["skipped"]],
            names=words(_naming_predicates(pack)),
            classes=sorted({each.noun for each in pack.classes.values() if each.noun} - set(records)),
            record_classes=records,
            to_topics=words(key for path in pack.topic for key in path[-1].predicates),
        )
    for pack in core_packs():
        said = [Term(label, each) for each in pack.relations.values() for label in each.labels]
        found[pack.name] = Vocabulary(said, [], [], sorted(noun for noun in pack.nouns if noun[0] != "-"), [], [])
    return found


def _tested_classes(tests: Iterable[paths.Path]) -> Iterator[str]:
    for test in (test for path in tests for test in path[0].tests if test.wanted):
        if test.path == (paths.Step((TYPE,)),):
            yield from sorted(test.values)


def _naming_predicates(pack: Pack) -> Iterator[str]:
    for first, *others in (*pack.names, *pack.fallback_names):
        if not others and not isinstance(first, str):
            yield from first[-1].predicates
