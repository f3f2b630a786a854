"""The two promises of `describe`, on any graph: nothing is lost, and nothing is added."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PREFIXES

from kg2text import InputError
from kg2text.common.words import FUNCTION_WORDS, folded_words
from kg2text.describing.lexicon.loading import core_relations
from kg2text.describing.output import account
from kg2text.describing.running.describer import Describer
from kg2text.describing.selection.request import Request
from kg2text.describing.selection.selector import Selector
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.formats import parse_text

NAMED = st.sampled_from([":Qa_Zed", ":Qb", ":Qc_Xul"])
LITERALS = st.sampled_from(
    ['"zork"', '"zork"@de', "7", "true", '"1851-06-14"^^xsd:date', '""', '"a.png"', f'"{"long " * 70}"']
)
PREDICATES = st.sampled_from(
    [
        "a",
        ":owner",
        "dbo:birthPlace",
        "dbo:birthDate",
        "dbo:deathDate",
        ":sluice",
        ":supplies",
        ":registerId",
        "rdf:value",
        "foaf:depiction",
        "schema:address",
        "schema:addressLocality",
        ":P99999",
    ]
)


def nests(inner):
    pairs = st.lists(st.tuples(PREDICATES, inner), min_size=1, max_size=3)
    return pairs.map(lambda each: f"[ {' ; '.join(map(' '.join, each))} ]") | st.lists(inner, max_size=2).map(
        lambda each: f"( {' '.join(each)} )"
    )


OBJECTS = st.recursive(NAMED | LITERALS, nests, max_leaves=6)
GRAPHS = st.lists(st.tuples(NAMED, PREDICATES, OBJECTS), min_size=1, max_size=8).map(
    lambda rows: ":Qa_Zed :keeper :Qd . " + " ".join(f"{' '.join(row)} ." for row in rows)
)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    def save(graph):
        path = tmp_path_factory.getbasetemp() / "ledger.ttl"
        path.write_text(PREFIXES + graph, encoding="utf-8")
        return path

    return save


def below(statements, node):
    """A node's statements, and those of the blank nodes that hang from it."""
    own = [(node, predicate, value) for predicate, value in statements.pairs(node)]
    inner = (below(statements, value) for _, _, value in own if isinstance(value, str) and value.startswith("_:"))
    return set(own).union(*inner)


@given(GRAPHS, st.sampled_from([1, 3, 15]), st.booleans())
def test_every_statement_is_said_or_counted_however_deep_it_sits(graph, max_facts, is_about):
    statements = parse_text(PREFIXES + graph, ".ttl", Reading()).content
    selector = Selector(statements, Request(about="Qa Zed" if is_about else None, max_facts=max_facts))
    selection = selector.only()
    said = {statement for fact in selection.facts for statement in fact.sources}
    wanted = set(statements) if selection.is_whole else below(statements, selection.topic.node)
    counted = len(selection.ledger.close(selection.facts))
    assert len(wanted - said) <= counted <= len(set(statements) - said)
    assert said <= set(statements)


@given(GRAPHS)
def test_the_record_counts_what_the_ledger_holds_and_states_each_fact_that_it_keeps(saved, graph):
    closings = []
    described = account.described
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "kg2text.describing.running.writer.described", lambda *given: closings.append(given) or described(*given)
        )
        (result,) = Describer(Request(), "template").describe([saved(graph)])
    ((_, selection, written, *_),) = closings
    assert sorted(map(id, selection.facts)) == sorted(id(fact) for sentence in written for fact in sentence.facts)
    assert sum(result.omitted.values()) == len(selection.ledger.close(selection.facts))


def words_of_patterns(*keys):
    relations = [core_relations()[key] for key in keys]
    return {
        word
        for each in relations
        for word in folded_words(" ".join([*each.verb, each.noun, each.modifier, each.inverse]))
    }


GRAMMARS_OWN = {
    "marked",
    "under",
    "been",
    "he",
    "she",
    "no",
    "not",
    "does",
    "did",
    "among",
    "others",
    "something",
    "unnamed",
    "item",
    "order",
    "include",
    "included",
    "june",
    "ad",
    "place",
    "person",
}
INFLECTED = {
    "supplied",
    "supply",
    "sluices",
    "keepers",
    "values",
    "addresses",
    "owners",
    "owned",
    "places",
    "dates",
    "localities",
    "countries",
    "locations",
    "birthplaces",
    "types",
}


@pytest.mark.parametrize("model", ["template", "general", "small"])
@given(GRAPHS)
def test_every_word_comes_from_a_pattern_a_name_or_a_value(saved, model, graph):
    (result,) = Describer(Request(), model).describe([saved(graph)])
    assert not isinstance(result[-1] if isinstance(result, tuple) else result, InputError)
    patterns = words_of_patterns("owner", "birth_place", "birth_date", "death_date", "address", "location", "work_base")
    given_words = {*folded_words(graph.replace("_", " ")), "birth", "death", "date", "locality", "type", "14", "1851"}
    assert set(folded_words(result.text)) <= given_words | patterns | FUNCTION_WORDS | GRAMMARS_OWN | INFLECTED


def test_an_empty_list_and_a_list_in_a_list_are_no_values(describe):
    result = describe(":Mill :owner :Ana , ( ) , [ :owner ( ) ] , ( ( :Bo :Cy ) ) .")
    assert result.text == "Mill is owned by Ana."
