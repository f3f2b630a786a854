import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import toy_examples
from torch_geometric.data import Batch

from kg2text.graphs import Entity, GraphTextDataset, KnowledgeGraph, Triple, to_data
from kg2text.graphs.data import ENTITY, FORWARD, GLOBAL, REVERSE
from kg2text.graphs.mentions import derive_groups, find_mentions
from kg2text.graphs.names import graph_from_keys
from kg2text.graphs.vocabulary import UNKNOWN, Vocabulary

VOCABULARY = GraphTextDataset(toy_examples(20)).vocabulary
GRAPH = KnowledgeGraph(
    (Entity("Oakby Mill"), Entity("Acme Inc."), Entity("lone")), (Triple(0, "owner", 1),), "On Mills"
)


def test_each_edge_is_split_in_two_and_the_global_node_joins_every_entity():
    data = to_data(GRAPH, VOCABULARY)
    assert data.node_kind.tolist() == [ENTITY, ENTITY, ENTITY, FORWARD, REVERSE, GLOBAL]
    hub = {edge for entity in range(3) for edge in ((entity, 5), (5, entity))}
    assert set(map(tuple, data.edge_index.T.tolist())) == {(0, 3), (3, 1), (1, 4), (4, 0)} | hub
    assert data.node_length.tolist() == [2, 2, 1, 1, 1, 1]
    assert data.token[5] == data.token[6] == VOCABULARY.words["@owner"]
    assert (data.node_phrase.tolist(), data.title_phrase.tolist()) == ([0, 1, 2, 3, 3, -1], [-1, 4, 5])


def test_batching_shifts_node_numbers_and_nothing_else():
    data = to_data(GRAPH, VOCABULARY)
    batch = Batch.from_data_list([data, data])
    assert batch.triple_index.T.tolist() == [[0, 3, 1], [6, 9, 7]]
    assert batch.node_phrase.tolist() == data.node_phrase.tolist() * 2


def test_an_unknown_word_is_seen_as_its_shape():
    tokens = VOCABULARY.tokens("Zed NATO 1851 42 ferried ferries Mill")
    assert [list(VOCABULARY.words)[token] for token, _ in tokens] == [
        "<Name>",
        "<CAPS>",
        "<year>",
        "<number>",
        "<worded>",
        "<words>",
        "mill",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Oakby Mill's owner is Acme Inc.",
        'Acme Inc. (Oakby Mill) runs "Oakby Mill", lone.',
        "橡树村Oakby Mill。",
        "</s> is <pad>.",
    ],
)
def test_actions_write_the_text_back(text):
    saved = Vocabulary.from_json(VOCABULARY.to_json())
    assert saved.decode(saved.encode(text, GRAPH), GRAPH) == text


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=20))
def test_any_text_can_be_spelled(text):
    assert VOCABULARY.decode(VOCABULARY.encode(text, GRAPH, ()), GRAPH) == text


def test_a_word_vocabulary_leaves_rare_words_unknown():
    vocabulary = Vocabulary.build([("often " * 5 + "seldom " * 4, ())], [], subwords=0, min_count=5)
    assert [action == UNKNOWN for action in vocabulary.encode("often seldom", GRAPH)] == [False, True]


@pytest.mark.parametrize(
    ("key", "text", "mention"),
    [
        ('"1851-06-14"', "It opened on June 14th, 1851.", "June 14th, 1851"),
        ("1851-06-14", "It opened on the 14th of June 1851.", "14th of June 1851"),
        ("16000.0", "It has 16,000 sacks.", "16,000"),
        ("12.0 (metres)", "It is 12 m high.", "12 m"),
        ("1.8", "It is 18 high, or 11.8.", None),
        ("Zoë_Vell", "It is Zoe Vell's.", "Zoe Vell"),
        ("Edith_Harrow", "It was built by Harrow.", "Harrow"),
        ("Tarn_Univeristy", "It is at Tarn University.", "Tarn University"),
        ("Oakby,_Tarnland", "It is at Oakby in Tarnland.", "Oakby in Tarnland"),
        ("United_States", "It is in the U.S. today.", "U.S"),
        ("United_States", "It feeds us.", None),
        ("Indonesia", "It is Indonesian.", None),
        ("Weir", "It is a weird place.", None),
        ("橡树村", "它位于橡树村。", "橡树村"),
    ],
)
def test_mentions(key, text, mention):
    found = find_mentions(text, graph_from_keys([("Zzz", "ppp", key)]))
    assert [text[start:end] for start, end, _ in found] == ([mention] if mention else [])


@pytest.mark.parametrize(
    ("text", "triples", "groups"),
    [
        (
            "J. Vell owns Oakby Mill. It is in Oakby, near Tarn.",
            [("Oakby", "Tarn"), ("Oakby Mill", "Oakby"), ("Oakby Mill", "J. Vell")],
            ((2,), (1, 0)),
        ),
        ("磨坊位于橡树村，很美，主人是安娜", [("磨坊", "安娜"), ("磨坊", "橡树村")], ((1,), (0,))),
    ],
)
def test_groups_follow_sentences_or_chinese_clauses(text, triples, groups):
    graph = KnowledgeGraph.from_triples((subject, "ppp", value) for subject, value in triples)
    assert derive_groups(text, find_mentions(text, graph), graph) == groups
