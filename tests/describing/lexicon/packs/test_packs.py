"""The packs, checked as data."""

from collections import defaultdict
from itertools import pairwise

import pytest
from pack_samples import entries, sentences

from kg2text.common.english import verbs
from kg2text.describing.lexicon.loading import FOLDER, core_packs, core_relations, load_pack, pack_names
from kg2text.graphs.addresses import is_opaque, key_words, local_name

CORE = [load_pack("rdf"), *core_packs()]


def clashes(pairs):
    owners = defaultdict(list)
    for thing, owner in pairs:
        owners[thing].append(owner)
    return {thing: each for thing, each in owners.items() if len(each) > 1}


def test_every_pack_is_in_the_index():
    assert {path.stem for path in FOLDER.glob("*.toml")} - {"index"} == set(pack_names())


def test_a_relation_is_worded_once_and_a_label_means_one_relation():
    assert not clashes((key, pack.name) for pack in CORE for key in pack.relations)
    relations = core_relations().values()
    assert not clashes((key_words(label).removeprefix("has "), each.key) for each in relations for label in each.labels)
    assert not clashes(
        ((each.verb, each.noun, each.event, each.counts, each.of, each.object, each.ends), each.key)
        for each in relations
    )
    assert not [name for name in pack_names() if name != "rdf" and load_pack(name).relations]


def test_each_other_sense_exists():
    assert {each.otherwise for each in core_relations().values()} - {""} <= set(core_relations())


def faults(relation):
    for pattern in (*relation.verb, relation.inverse, relation.event):
        words = pattern.split()
        if words and not verbs.is_finite(words[verbs.is_adverb(words[0])]):
            yield f"{pattern!r} does not begin with a verb"
    for text in sentences(relation):
        words = text.lower().rstrip(".").split()
        doubled = any(first == second for first, second in pairwise(words))
        if doubled or any(mark in text for mark in ("{", "  ", " ,", " .", "_")) or not text[0].isupper():
            yield text


@pytest.mark.parametrize("pack", CORE, ids=lambda pack: pack.name)
def test_every_relation_is_worded_in_each_tense_and_number(pack):
    assert all(relation.is_worded for relation in pack.relations.values())
    assert not [(key, fault) for key, relation in pack.relations.items() for fault in faults(relation)]


@pytest.mark.parametrize("name", pack_names())
def test_every_entry_is_worded_in_each_tense_and_number(name):
    changed = {relation for _, relation in entries(name)} - set(core_relations().values())
    assert not [(relation.key, fault) for relation in changed for fault in faults(relation)]


@pytest.mark.parametrize("name", pack_names())
def test_a_predicate_that_spells_no_words_is_worded_for_any_subject(name):
    opaque = {key: rules for key, rules in load_pack(name).predicates.items() if is_opaque(local_name(key))}
    assert not [key for key, rules in opaque.items() if all("class" in rule.fields for rule in rules)]
