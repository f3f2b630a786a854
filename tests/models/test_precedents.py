from support import tiny_config

from kg2text.graphs import Example, KnowledgeGraph, Reference
from kg2text.graphs.pairs import align
from kg2text.models.precedents import Precedents
from kg2text.training.setup import new_model

OWNER, TOWN = ("Oakby Mill", "owner", "Ana"), ("Oakby Mill", "town", "Oakby")
TRAINING = [
    ([OWNER], "Ana has Oakby Mill."),
    ([OWNER, TOWN], "Oakby Mill is in Oakby. It belongs to Ana."),
    ([("Tarn Mill", "owner", "Bo"), ("Bo", "age", "40")], "Bo, 40, runs Tarn Mill."),
]
EXAMPLES = [Example("", KnowledgeGraph.from_triples(triples), (Reference(text),)) for triples, text in TRAINING]
MODEL = new_model(tiny_config("anchor-to-prototype"), align(EXAMPLES))


def retrieved(triples, precedents=MODEL.precedents, **options):
    graph = KnowledgeGraph.from_triples(triples)
    words = precedents.words_for(graph, MODEL.vocabulary, 12, **options).tolist()
    return MODEL.vocabulary.decode([action for action, kind, _, _ in words if kind], graph)


def test_sentences_come_in_the_graphs_own_names_the_closest_first_and_never_from_its_own_texts():
    assert retrieved([OWNER]) == "It belongs to Ana. Ana,, runs Oakby Mill."
    assert retrieved([TOWN, OWNER]) == "Ana has Oakby Mill. Ana,, runs Oakby Mill."
    assert retrieved([("Cy", "age", "9"), ("Elm Mill", "owner", "Cy")]).startswith("Cy, 9, runs Elm Mill.")


def test_strangers_are_about_other_subjects_and_a_new_predicate_has_none():
    assert retrieved([OWNER], strangers=True) == "Ana,, runs Oakby Mill."
    assert retrieved([("Oakby Mill", "height", "9")]) == ""


def test_they_are_the_same_after_saving(tmp_path):
    MODEL.precedents.save(tmp_path)
    assert retrieved([OWNER], Precedents.load(tmp_path)) == retrieved([OWNER])
