import json

import pytest
from support import DATA, needs_data, toy_examples
from torch_geometric.loader import DataLoader

from kg2text import InputError, read
from kg2text.graphs import Entity, GraphTextDataset
from kg2text.graphs.readers.pairs import pair_to_json

WEBNLG = """<benchmark><entries><entry category="Building" eid="Id1"><modifiedtripleset>
<mtriple>Oakby_Mill_(Tarn) | completionDate | "1851-06-14"</mtriple>
<mtriple>Oakby_Mill_(Tarn) | height | 12.0 (metres)</mtriple></modifiedtripleset>
<lex>One text.</lex><lex lang="ru">Другой.</lex>
<lex><sortedtripleset><sentence><striple>Oakby_Mill_(Tarn) | height | 12.0 (metres)</striple></sentence><sentence/>
<sentence><striple>Oakby_Mill_(Tarn) | completionDate | "1851-06-14"</striple></sentence></sortedtripleset><text>Two.</text></lex>
<lex><sortedtripleset><sentence><striple>Oakby_Mill_(Tarn) | height | 12.0 (metres)</striple></sentence></sortedtripleset>
<text>Three.</text></lex></entry></entries></benchmark>"""
SCIIE = {
    "doc_key": "d1",
    "sentences": [
        ["We", "present", "sparse", "tree", "tagging", "."],
        ["It", "helps", "poem", "parsing", " ", "and", "verse"],
    ],
    "ner": [[[2, 4, "Method"], [3, 4, "Method"]], [[6, 6, "Generic"], [8, 9, "Task"], [12, 12, "Material"]]],
    "relations": [[], [[6, 6, 8, 9, "USED-FOR"], [6, 6, 10, 10, "COMPARE"]]],
    "clusters": [[[2, 4], [6, 6]]],
}


def test_webnlg_names_its_values_and_keeps_only_groups_that_partition(write):
    (example,) = read(write("a.xml", WEBNLG))
    assert example.graph.named_triples() == [
        ("Oakby Mill", "completion date", "14 June 1851"),
        ("Oakby Mill", "height", "12 metres"),
    ]
    assert [(r.text, r.groups) for r in example.references] == [
        ("One text.", None),
        ("Two.", ((1,), (0,))),
        ("Three.", None),
    ]


def test_agendas_tsv_and_json_agree(write):
    abstract = "we use <method_0> on <task_1> ."
    tsv = f"On Verse .\ttree tagging ; poems ; lone\t<method> <task> <material>\t0 0 1\t{abstract}\t0 1 -1\n"
    record = {
        "title": "On Verse .", "entities": ["tree tagging", "poems", "lone"], "types": "<method> <task> <material>",
        "relations": ["tree tagging -- USED-FOR -- poems"], "abstract": abstract,
    }  # fmt: skip
    (example,) = read(write("a.tsv", tsv))
    assert read(write("a.json", json.dumps([record]))) == [example]
    assert example.graph.named_triples() == [("tree tagging", "used for", "poems")]
    assert (example.graph.entities[2], example.graph.title) == (Entity("lone", "material"), "On Verse .")
    assert example.references[0].text == "we use tree tagging on poems ."


def test_a_cluster_is_one_node_in_the_graph_and_in_the_text(write):
    with pytest.warns(UserWarning, match="dropped 1 relations with a blank argument"):
        (example,) = read(write("a.json", json.dumps(SCIIE)))
    assert example.graph.named_triples() == [("sparse tree tagging", "used for", "poem parsing")]
    assert [e.type for e in example.graph.entities] == ["method", "method", "task", "material"]
    assert (
        example.references[0].text
        == "We present sparse tree tagging . sparse tree tagging helps poem parsing and verse"
    )


@pytest.mark.filterwarnings("ignore:.*dropped")
@pytest.mark.parametrize(("confidence", "predicates"), [(0, ["part of", "compare"]), (0.8, ["compare"])])
def test_predictions_go_before_gold_and_can_be_thresholded(confidence, predicates, write):
    predicted = {
        "predicted_relations": [[], [[8, 9, 12, 12, "PART-OF", 0.1, 0.6], [6, 6, 12, 12, "COMPARE", 3.0, 0.9]]]
    }
    (example,) = read(write("a.jsonl", json.dumps(SCIIE | predicted)), min_confidence=confidence)
    assert [triple.predicate for triple in example.graph.triples] == predicates


@pytest.mark.parametrize(
    ("record", "triples"),
    [
        (
            {"tripleset": [["Oakby Mill", "OPENED_IN", "1851"]], "annotations": [{"text": "x"}]},
            [("Oakby Mill", "opened in", "1851")],
        ),
        ({"text": "x", "triple_list": [["磨坊", "地点", "橡树村"]]}, [("磨坊", "地点", "橡树村")]),
        (
            {"text": "x", "spo_list": [{"subject": "磨坊", "predicate": "地点", "object": "橡树村"}]},
            [("磨坊", "地点", "橡树村")],
        ),
        (
            {
                "text": "x",
                "spo_list": [{"subject": "安", "predicate": "饰演", "object": {"inWork": "磨坊", "@value": "主人"}}],
            },
            [("安", "饰演", "主人"), ("安", "饰演 inWork", "磨坊")],
        ),
        (
            {"text": "x", "triples": [{"subject": "a_b", "predicate": "hasPart", "object": 7}]},
            [("a_b", "hasPart", "7")],
        ),
    ],
)
def test_records_as_lines_or_as_an_array(record, triples, write):
    for content in (json.dumps([record] * 2, indent=1), f"{json.dumps(record)}\n\n{json.dumps(record)}\n"):
        assert [(e.graph.named_triples(), e.references[0].text) for e in read(write("a.json", content))] == [
            (triples, "x")
        ] * 2


def test_our_own_format_reads_back(write):
    examples = toy_examples(5)
    assert read(write("a.jsonl", "\n".join(map(pair_to_json, examples)))) == examples


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps(SCIIE | {"ner": [[[0, 99, "Task"]]]}), r"record d1: the span \[0, 99\]"),
        ('{"triples": [["a", "p", "b"]]}\n{"text": "x"}', "record 2 lacks the field 'triples'"),
        ('{"triples": [["a", "p", "b"]]}\n{"triples": [', "line 2"),
        ('{"id": "k", "triples": [["a", "p"]]}', "record k: each triple"),
        ('{"triples": 3}', "wrong shape"),
        (WEBNLG.replace(" | height | 12.0 (metres)</m", "</m"), "entry Id1"),
        ("T\ta ; b\t<task> <task>\t0 0 5\tx\n", "line 1"),
    ],
)
def test_a_broken_record_is_named(content, message, write):
    with pytest.raises(InputError, match=message):
        read(write("data", content))


def test_a_folder_is_read_in_order_and_what_is_no_data_is_skipped_aloud(write, tmp_path):
    write("b.jsonl", '{"id": "second", "triples": [["a", "p", "b"]]}')
    write("a.xml", WEBNLG)
    write("LICENSE", "All rights reserved.")
    with pytest.warns(UserWarning, match="skipped .*LICENSE"):
        assert [example.id for example in read(tmp_path)] == ["Id1", "second"]


def test_a_data_set_is_a_pyg_dataset(write):
    dataset = GraphTextDataset(write("a.xml", WEBNLG))
    (batch,) = DataLoader(dataset, batch_size=3)
    assert batch.num_graphs == len(dataset) == 3
    assert batch.triple_group[2:4].tolist() == [1, 0]


@needs_data
@pytest.mark.filterwarnings("ignore:.*(dropped|skipped)")
@pytest.mark.parametrize(
    ("paths", "graphs", "texts"),
    [
        ("webnlg2017/train", 6940, 18102),
        ("webnlg2017/dev", 872, 2268),
        ("webnlg2017/test", 1862, 4928),
        ("webnlg2017-enriched/train", 6940, 18102),
        ("webnlg2020/train", 13211, None),
        ("webnlg2020/dev", 1667, None),
        ("webnlg2020/test", 1779, None),
        ("dart/*dev.json", 2768, None),
        ("dart/*test.xml", 5097, None),
        ("agenda/*.tsv", 2100, 2100),
        ("agenda/*.json", 2000, 2000),
        ("scierc", 500, 500),
        ("ske2019/*_data.json", 3601, 3601),
        ("ske2019/casrel*", 11191, 11191),
        ("duie2", 11398, 11398),
    ],
)
def test_the_public_data_sets_read_with_their_known_counts(paths, graphs, texts):
    examples = [example for path in DATA.glob(paths) for example in read(path)]
    assert len(examples) == graphs
    assert texts in (None, sum(len(example.references) for example in examples))
