from dataclasses import replace

from support import tiny_config, toy_examples

from kg2text.common.words import folded_words
from kg2text.graphs import Example, KnowledgeGraph, Reference, to_data
from kg2text.graphs.pairs import align
from kg2text.models.inputs import precedent_words, prototype_for
from kg2text.models.prototypes import Prototypes, with_prototype
from kg2text.training.setup import new_model


def with_siblings():
    """Each graph has two texts, and stands once more with its triples reversed."""
    examples = []
    for example in toy_examples(40):
        text, graph = example.references[0].text, example.graph
        examples.append(replace(example, references=(Reference(text), Reference(f"As we all know, {text}"))))
        reverse = graph.subgraph(range(len(graph.triples))[::-1])
        examples.append(replace(example, graph=reverse, references=(Reference(f"{text} That is all there is."),)))
    return examples


def model_of(examples):
    return new_model(tiny_config("anchor-to-prototype"), align(examples))


def test_no_example_retrieves_its_own_or_a_sibling_reference():
    examples = with_siblings()
    prototypes = model_of(examples).prototypes
    neighbours = prototypes.by_description()
    assert sum(map(len, neighbours)) > len(neighbours)
    for entry, numbers in zip(prototypes.entries, neighbours, strict=True):
        assert len(numbers) <= 20
        for other in (prototypes.entries[number] for number in numbers):
            own, theirs = set(folded_words(entry.text)), set(folded_words(other.text))
            assert set(other.triples) != set(entry.triples)
            assert 0.25 <= len(own & theirs) / len(own | theirs) <= 0.75
    found = [(example.graph, prototypes.by_triples(example.graph)) for example in examples]
    assert any(prototype for _, prototype in found)
    assert all(set(prototype.triples) != set(graph.named_triples()) for graph, prototype in found if prototype)


def test_in_use_the_nearest_triples_are_found_or_else_the_default(tmp_path):
    examples = toy_examples(30)
    model_of(examples).prototypes.save(tmp_path)
    prototypes = Prototypes.load(tmp_path)
    near = KnowledgeGraph.from_triples([*examples[3].graph.named_triples(), ("Tarn", "owner", "Vell")])
    assert prototypes.by_triples(near).text == examples[3].references[0].text
    assert prototypes.by_triples(KnowledgeGraph.from_triples([("Io", "orbits", "Jupiter")])) is None


def test_the_word_sets_are_those_of_the_paper():
    prototype = Example(
        "p", KnowledgeGraph.from_triples([("Oakby Mill", "owner", "Ana")]), (Reference("Ana runs Oakby Mill."),)
    )
    graph = KnowledgeGraph.from_triples([("Tarn Mill", "owner", "Bo")])
    model = model_of([prototype, Example("x", graph, (Reference("Bo runs Tarn Mill."),))])
    data = with_prototype(to_data(graph, model.vocabulary), model.prototypes.entries[0])
    words = list(model.vocabulary.words)
    assert {model.vocabulary.subwords.decode([each]) for each in data.inserted.tolist()} == {" runs", "."}
    assert {words[each] for each in data.deleted} == {"oakby", "ana"}
    assert {words[each] for each in data.added} == {"tarn", "bo", "<empty>"}
    default = with_prototype(to_data(graph, model.vocabulary), None)
    assert len(default.inserted) == len(default.deleted) == len(default.added) == 0


def test_the_guide_can_be_kept_to_known_predicates():
    examples = toy_examples(30)
    (mill, predicate, value), *_ = examples[0].graph.named_triples()
    known, new = (
        KnowledgeGraph.from_triples([(mill, predicate, value), (mill, other, "Tarn")]) for other in ("owner", "rival")
    )
    for only, expected in ((False, [True, True]), (True, [True, False])):
        model = new_model(tiny_config("anchor-to-prototype", guide_known_only=only), align(examples))
        assert [prototype_for(model, graph) is not None for graph in (known, new)] == expected
        assert [len(precedent_words(model, graph)) > 0 for graph in (known, new)] == expected
