import json

import pytest

import kg2text
from kg2text import InputError, read
from kg2text.graphs.readers.pairs import pair_to_json

TRIPLES = [("Oakby Mill", "opening year", "1851")]
TEXTS = ["Oakby Mill opened in 1851.", "In 1851, Oakby Mill opened."]
WEBNLG = {"gem_id": "g1", "input": ["Oakby_Mill | openingYear | 1851"], "category": "Building"}
DART = {"gem_id": "g1", "tripleset": [["Oakby Mill", "OPENING_YEAR", "1851"]], "target_sources": ["WikiSQL"]}
E2E = {"gem_id": "g1", "meaning_representation": "name[Oakby Mill], openingYear[1851]"}
NAMESAKES = {
    "entities": [{"id": "town", "name": "Tarn"}, {"id": 2, "name": "Tarn"}, "Ana"],
    "triples": [["town", "mayor", "Ana"], [2, "flows into", "Wend"]],
}


def content(examples):
    return [(each.graph.named_triples(), [r.text for r in each.references]) for each in examples]


@pytest.mark.parametrize("graph", [WEBNLG, DART, E2E])
@pytest.mark.parametrize("references", [[], TEXTS])
def test_gems_records_keep_their_texts(write, graph, references):
    (example,) = read(write("gem.jsonl", json.dumps(graph | {"target": TEXTS[0], "references": references})))
    assert (example.id, content([example])) == ("g1", [(TRIPLES, references or TEXTS[:1])])


def test_gems_other_shapes(write, tmp_path):
    values = {"values": [{"input": WEBNLG["input"], "target": TEXTS, "webnlg-id": "dev/1"}]}
    columns = {"tripleset": DART["tripleset"], "annotations": {"source": ["a", "a"], "text": TEXTS}}
    parquet = pytest.importorskip("pyarrow.parquet")
    parquet.write_table(
        pytest.importorskip("pyarrow").Table.from_pylist([WEBNLG | {"references": TEXTS}]), tmp_path / "g.parquet"
    )
    for path in (write("a.json", json.dumps(values)), write("b.json", json.dumps(columns)), tmp_path / "g.parquet"):
        assert content(read(path)) == [(TRIPLES, TEXTS)]
    with pytest.raises(InputError, match="a GEM task that has no graph"):
        read(write("c.json", json.dumps({"gem_id": "x", "document": "A story.", "target": "A summary."})))


@pytest.mark.parametrize(
    ("header", "separator"), [("mr,ref", ","), ("MR;Ref", ";"), ("\ufeffmr\tref", "\t"), ("E2E\n\nmr,ref", ",")]
)
def test_an_e2e_table_has_an_example_for_each_meaning(write, header, separator):
    rows = [f'"{E2E["meaning_representation"]}"{separator}"{text}"' for text in TEXTS]
    assert content(read(write("e2e.csv", "\r\n".join([header, rows[0], "", rows[1]])))) == [(TRIPLES, TEXTS)]


def test_an_e2e_test_set_has_no_texts_and_a_broken_row_is_named(write):
    assert content(read(write("e2e.csv", f'MR\n"{E2E["meaning_representation"]}"\n'))) == [(TRIPLES, [])]
    with pytest.raises(InputError, match=r"line 3: .* no name"):
        read(write("e2e.csv", 'mr,ref\n"name[A], area[city]",A is here.\n"area[city]",It is here.\n'))


@pytest.mark.parametrize("name", ["amr.txt", "graphs.penman", "graphs.ttl"])
@pytest.mark.parametrize("start", ["", "# ::id 1\n# ::snt Ana owns it.\n"])
def test_penman_is_refused_by_name(write, name, start):
    with pytest.raises(InputError, match="Penman"):
        read(write(name, start + '(o / own-01\n   :ARG0 (p / person :name "Ana")\n   :ARG1 (m / mill))\n'))


def test_namesakes_with_ids_stay_two(write):
    (example,) = read(write("pairs.jsonl", json.dumps(NAMESAKES)))
    assert example.graph.triples == ((0, "mayor", 2), (1, "flows into", 3))
    assert len(example.graph.subgraph([1, 0]).entities) == 4
    assert read(write("again.jsonl", pair_to_json(example)))[0].graph == example.graph
    assert [len(each.facts) for each in kg2text.describe(example, model="template").sentences] == [1, 1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"triples": [["Tarn", "mayor", "Ana"]]}, "must give the id"),
        ({"entities": [{"id": 1, "name": "A"}, {"id": 1, "name": "B"}]}, "two entities have the id"),
    ],
)
def test_an_unclear_id_is_refused(write, change, cause):
    with pytest.raises(InputError, match=cause):
        read(write("pairs.jsonl", json.dumps(NAMESAKES | change)))


def test_a_null_text_is_no_reference(write):
    (example,) = read(write("pairs.jsonl", '{"triples": [["Oakby Mill", "owner", "Ana"]], "text": null}'))
    assert example.references == () and len(example.graph.triples) == 1


def test_a_value_is_not_taken_for_an_id_nor_a_mistyped_id_for_a_value(write):
    def triples(ids, rows):
        entities = [{"id": each, "name": "Bo Reed"} for each in ids]
        (example,) = read(write("p.jsonl", json.dumps({"entities": entities, "triples": rows, "text": "x"})))
        return list(example.graph.named_triples())

    assert triples([1, 2], [[1, "son", 2], [1, "children", "2"]]) == [
        ("Bo Reed", "son", "Bo Reed"),
        ("Bo Reed", "children", "2"),
    ]
    with pytest.raises(InputError, match="no entity has the id 'p3'"):
        triples(["p1", "p2"], [["p1", "son", "p3"]])


def test_a_reference_may_be_headed_text(write):
    table = write("e.csv", 'mr,text\n"name[Weir], food[Thai]",Weir is Thai.\n')
    records = write("d.jsonl", json.dumps({"tripleset": [["Weir", "FOOD", "Thai"]], "text": "Weir is Thai."}))
    assert [read(each)[0].references[0].text for each in (table, records)] == ["Weir is Thai."] * 2


def test_gems_records_as_a_table_are_refused_by_name(write):
    with pytest.raises(InputError, match="GEM's records"):
        read(write("g.csv", "gem_id,input,target,category\ng-0,['Weir | food | Thai'],Weir is Thai.,Food\n"))
