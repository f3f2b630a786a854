import csv
import gzip
import io
import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from kg2text import InputError
from kg2text.graphs.readers import read_document
from kg2text.graphs.readers.document import Reading, ReadOptions
from kg2text.graphs.readers.table import read_columns, read_table
from kg2text.graphs.readers.together import Part, joined
from kg2text.graphs.terms import LABEL, RDF, TYPE, XSD, Literal, text_of

EX = "http://example.org/"
OWNERS = {("Oakby Mill", "owner", "Ana Vell"), ("Fen Kiln", "location", "Tarn")}
BODY = "Oakby Mill,owner,Ana Vell\nFen Kiln,location,Tarn\n"


@pytest.fixture
def read(write):
    return lambda text, name="table.csv", **options: read_document(write(name, text), ReadOptions(**options))


def plain(document):
    return {(s, p, text_of(o)) for s, p, o in document.content if not s.startswith("_:fact")}


def reified(document):
    nodes = (node for node in document.content.subjects() if node.startswith("_:fact"))
    return [{p.removeprefix(RDF): text_of(o) for p, o in document.content.pairs(node)} for node in nodes]


# ---- Headers


@pytest.mark.parametrize(
    "header",
    [
        "", "Subjekt,Prädikat,Objekt", "sujet,prédicat,objet", "主语,谓语,宾语", "# subject,predicate,object", "?s,?p,?o",
        "n.name,type(r),m.name", "a.title,TYPE(rel),b.name", ":START_ID,:TYPE,:END_ID", "node1,label,node2",
        "head_label,relation_label,tail_label", "Mill,Property,Value", "from,type,to", "# Exported in May",
    ],
)  # fmt: skip
def test_a_known_header_is_no_fact(header, read):
    document = read(f"{header}\n{BODY}")
    assert (plain(document), document.warnings) == (OWNERS, ())


@pytest.mark.parametrize(
    "header", ["Kiima,Kiarifu,Yambwa", "kiima,kiarifu,yambwa", "ประธาน,ภาคแสดง,กรรม", "?x,?y,?z", "col1,col2,col3"]
)
def test_an_unknown_header_is_no_fact_and_the_choice_is_told(header, read):
    document = read(f"{header}\n{BODY}")
    assert plain(document) == OWNERS
    assert "read as triples" in document.warnings[0]


@pytest.mark.parametrize(
    "table",
    [
        "Person,subclass of,Agent\nAna,knows,Bo\n",
        "flour,made of,wheat\nAna,owns,Mill\n",
        "Mill,Owner,Ana\nKiln,Location,Tarn\nWeir,Founder,Bo\n",
        "Mill,dc:date,1851\nKiln,dc:creator,Ana\n",
        "Mill,Wheelwright,Ana\nMill,Capacity,40\n",
        "Ana,knows,Bo\nitem,type,value\n",
        "#1 Weir Song,artist,Bo\n# 2 Weir Song,artist,Bo\n",
        "[1] Weir Song,artist,Bo\n",
        "磨坊,主人,安娜\n砖窑,地点,塔恩\n",
    ],
)
def test_every_row_of_a_table_with_no_header_is_a_fact(table, read):
    assert plain(read(table)) == {tuple(line.split(",")) for line in table.splitlines()}


def test_the_ends_of_a_triple_go_before_columns_with_like_headings(read):
    document = read("source,entity,attribute,value,from,to\nCensus,Tarn,mayor,Ana,1990,1995\n")
    assert reified(document) == [
        {"subject": "Tarn", "predicate": "mayor", "object": "Ana", "start": "1990", "end": "1995", "source": "Census"}
    ]
    assert document.warnings[0].endswith(": source")


def test_two_exports_joined_into_one_file(read):
    assert plain(read("".join(f"\ufeffsubject,predicate,object\r\n{line}\r\n" for line in BODY.splitlines()))) == OWNERS


def test_start_and_end_after_a_thing_are_times(read):
    document = read("person,relation,company,start,end\nAna,owns,Mill,1990,1995\n")
    assert reified(document) == [
        {"subject": "Ana", "predicate": "owns", "object": "Mill", "start": "1990", "end": "1995"}
    ]


def test_predicates_in_the_last_column_are_found_and_a_guess_is_doubted(read):
    document = read("Oakby Mill\tAna Vell\towner\nFen Kiln\tTarn\tlocation\n")
    assert (plain(document), "subject, object, predicate" in document.warnings[0]) == (OWNERS, True)
    assert read("Tarn,Tarnland,4000\nLow Fen,Moorland,900\n").doubts == ("a table of uncertain kind",)


# ---- Further columns


def test_further_columns_are_roles(read):
    document = read(
        "subject;predicate;object;Start Date;end;unit;negated;confidence;lang;caveat_code;empty\n"
        "Ana;works for;Mill;25.06.1990;01.02.1995;;no;;;K2;\n"
        "Ana;owns;Mill;;;;TRUE;0,85;;;\n"
        "Mill;height;300;;N/A;ft;;;;;\n"
        "Mill;motto;Mahlen;;;;false;;de_DE;;\n"
    )
    assert plain(document) == {("Ana", "works for", "Mill"), ("Mill", "height", "300"), ("Mill", "motto", "Mahlen")}
    assert reified(document) == [
        {
            "subject": "Ana",
            "predicate": "works for",
            "object": "Mill",
            "start": "1990-06-25",
            "end": "1995-02-01",
            "caveat_code": "K2",
        },
        {"subject": "Ana", "predicate": "owns", "object": "Mill", "negated": "true", "confidence": "0.85"},
        {"subject": "Mill", "predicate": "height", "object": "300", "unit": "ft"},
    ]
    assert document.content.objects("_:fact1", "negated") == [Literal("true", XSD + "boolean")]
    assert document.content.objects("Mill", "motto") == [Literal("Mahlen", "", "de-de")]
    assert document.warnings == (
        "these properties of edges are said only by an outline, and may change what one means: caveat_code",
    )


@pytest.mark.parametrize(
    ("heading", "denies", "affirms"),
    [
        ("negated", "x", ""),
        ("Is Negated", "1", "0"),
        ("polarity", "negative", "positive"),
        ("polarity", "-", "+"),
        ("holds", "false", "true"),
    ],
)
def test_negation_in_any_spelling(heading, denies, affirms, read):
    assert plain(read(f"s,p,o,{heading}\nAna,owns,Mill,{denies}\nAna,knows,Bo,{affirms}\n")) == {("Ana", "knows", "Bo")}


def test_a_confidence_stays_with_its_fact(read):
    document = read("s,p,o,score\nAna,owns,Mill,40%\nAna,knows,Bo,1\n")
    assert [each["confidence"] for each in reified(document)] == ["0.4", "1"]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_row_with_an_unclosed_quote_costs_only_itself(read, place):
    rows = ['Ana,owns,"Mill, Oakby"\n', "Ana,knows,Bo\n"]
    rows.insert(place, 'Ana,likes,"Tarn\n')
    with pytest.raises(InputError, match=f"line {place + 2} has a quote .* --skip-bad-lines"):
        read("s,p,o\n" + "".join(rows))
    document = read("s,p,o\n" + "".join(rows), skip_bad_lines=True)
    assert plain(document) == {("Ana", "owns", "Mill, Oakby"), ("Ana", "knows", "Bo")}
    assert document.warnings == ("dropped 1 bad lines",)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("s,p,o,negated\nAna,owns,Mill,perhaps\n", "line 2 has 'perhaps' for whether it is negated"),
        ("Source,Target,Type,Weight\nAna,Bo,Directed,1\n", "no column says what they mean"),
        ("subject,object,start\nAna,Mill,1990\n", "no column says what they mean"),
        ("Property,Value\nOwner,Ana\n", "no subject"),
        ("Id,Label\n1,Ana\n", "give it to --labels"),
        (":START_ID,:END_ID\n1,2\n", "no column says what they mean"),
        ("name,age,town,job\nAna,34,Oakby, Tarn,miller\n", "line 2 has 5 cells"),
        ("name,age\nAna,34\n,51\n", "line 3 has no name"),
        ("head,relation,tail\n0,0,1\n", "entity2id.txt or entity_to_id.tsv"),
        ('{"head": {}, "boolean": true}', "ASK"),
    ],
)
def test_what_cannot_be_read_truly_is_refused(table, message, read):
    with pytest.raises(InputError, match=message):
        read(table)


def test_numbers_are_a_date_only_where_one_is_expected(read):
    document = read("Box,dimensions,20-10-2000\nBox,release date,20-10-2000\nBox,launch,20 Oct 2000\nBox,owner,N/A\n")
    assert [value.text for _, _, value in document.content] == ["20-10-2000", "2000-10-20", "2000-10-20"]


# ---- A row for each thing

TOWNS = {("Tarn", "country", "Tarnland"), ("Tarn", "population", "4000"), ("Low Fen", "country", "Moorland")}


@pytest.mark.parametrize(
    "table",
    [
        "city,country,population\nTarn,Tarnland,4000\nLow Fen,Moorland,\n",
        "Towns of the moor;;\n;;\ncountry;name;population\nTarnland;Tarn;4000\nMoorland;Low Fen;N/A\n;;\n",
        "cityLabel,countryLabel,populationLabel\nTarn,Tarnland,4000\nLow Fen,Moorland\n",
        "population,city,country\n4000,Tarn,Tarnland\n,Low Fen,Moorland\n",
        '?city\t?country\t?population\n"""Tarn""@en"\t"""Tarnland""@en"\t4000\nLow Fen\tMoorland\t\n',
        "n.name,n.country,n.population\nTarn,Tarnland,4000\nLow Fen,Moorland,null\n",
        "| city | country | population |\n|---|---|--:|\n| Tarn | Tarnland | 4000 |\n| Low Fen | Moorland | - |\n",
        '?city\t?country\t?population\n"Tarn"@en\t"Tarnland"@en\t4000\n"Low Fen"@en\t"Moorland"@en\t\n',
    ],
)
@pytest.mark.parametrize("name", ["towns.csv", "towns"])
def test_a_row_for_each_thing(table, name, read):
    document = read(table, name)
    assert (document.format, plain(document)) == ("wide table", TOWNS)
    assert [warning.endswith("--table triples overrules that") for warning in document.warnings] == [True]


@pytest.mark.parametrize(
    "table",
    [
        "name,job,town\nAna,miller,Tarn\nBo,baker,Oakby\n",
        "name,status,town\nAna,full_time,Tarn\n",
        "Name,Relationship,Phone\nAna,sister,555 0101\n",
        "Item,Colour,Value\nKettle,red,40\n",
        "Event,Type,Start,End\nGala,ball,1990,1995\n",
        "Mji,Nchi,Wakazi\nTarn,Tarnland,4000\n",
        "Mji,Nchi,Mto\nTarn,Tarnland,Weir\nOakby,Moorland,Reed\n",
        "country,2019,2020\nTarnland,4000,4100\n",
        "Album,Label,Year\nLow Water,Weir Records,1990\n",
        "Property,Owner,Value\nWeir House,Ana Vell,300000\n",
        "Item,Type,Value\nKettle,appliance,40\nChair,furniture,30\n",
        "Type,Start,End\nGala,19:00,22:00\n",
        "fruit,colour,taste\napple,red,sweet\nlemon,yellow,sour\n",
        "Wine,Grape,Winery,Bottle\nRed Fen,Merlot,Oakby Estate,Magnum\n",
        "from,to,price\nTarn,Oakby,4\n",
    ],
)
def test_a_sheet_that_is_like_triples_is_not_read_as_them(table, read):
    header, *rows = (line.split(",") for line in table.splitlines())
    assert plain(read(table)) == {(row[0], *pair) for row in rows for pair in zip(header[1:], row[1:], strict=True)}


def test_the_user_overrules_the_kind(read):
    assert plain(read("city,country,size\nTarn,Tarnland,4000\n", table="triples")) == {("Tarn", "Tarnland", "4000")}
    assert plain(read("item,property,value\nAna,Weir House,9\n", table="wide")) == {
        ("Ana", "property", "Weir House"),
        ("Ana", "value", "9"),
    }
    with pytest.raises(InputError, match="auto, triples or wide"):
        read(BODY, table="long")


@pytest.mark.parametrize("heading", ["Id", "", "personId:ID", "person_id"])
def test_a_value_is_not_the_thing_with_that_id(heading, read):
    statements = read(f"{heading},name,children,born\n1,Ana,2,1950\n2,Bo,0,1970\n").content
    assert statements.pairs("1") == [(LABEL, Literal("Ana")), ("children", Literal("2")), ("born", Literal("1950"))]


def test_a_year_and_a_unit_go_with_a_rows_facts_and_a_shared_name_is_doubted(read):
    document = read("farm,year,weight,unit\nFen,2019,4,t\nFen,2020,900,kg\n")
    assert reified(document)[1] == {
        "subject": "Fen",
        "predicate": "weight",
        "object": "900",
        "time": "2020",
        "unit": "kg",
    }
    assert read("first name,surname,age,town\nAna,Vell,34,Tarn\nAna,Vell,9,Oakby\n").doubts == (
        "rows that share a name",
    )


MOTTO = 'Ida "Red"\nFenn'
BINDING = {
    "mill": {"type": "uri", "value": EX + "Q1"},
    "millLabel": {"type": "literal", "value": "Oakby Mill"},
    "motto": {"type": "literal", "value": MOTTO},
}
RESULTS = {
    "a.json": json.dumps({"head": {"vars": [*BINDING, "unbound"]}, "results": {"bindings": [BINDING]}}),
    "a.srx": '<sparql xmlns="http://www.w3.org/2005/sparql-results#"><head>'
    + "".join(f'<variable name="{name}"/>' for name in BINDING)
    + "</head><results><result>"
    + "".join(
        f'<binding name="{name}"><{each["type"]}>{each["value"]}</{each["type"]}></binding>'
        for name, each in BINDING.items()
    )
    + "</result></results></sparql>",
    "a.tsv": f'?mill\t?millLabel\t?motto\n<{EX}Q1>\t"Oakby Mill"\t"Ida \\"Red\\"\\nFenn"\n',
    "a.csv": f'mill,millLabel,motto\r\n{EX}Q1,Oakby Mill,"Ida ""Red""\nFenn"\r\n',
}


@pytest.mark.parametrize("name", RESULTS)
def test_sparql_results_are_the_same_in_each_format(name, read):
    assert list(read(RESULTS[name], name).content) == [
        (EX + "Q1", LABEL, Literal("Oakby Mill")),
        (EX + "Q1", "motto", Literal(MOTTO)),
    ]


# ---- Graph tools


def test_gephis_type_is_a_direction(read):
    document = read("Source,Target,Type,Id,Label,Weight\n1,2,Undirected,0,knows,1.0\n2,3,Directed,1,directed,\n")
    assert plain(document) == {("1", "knows", "2"), ("2", "directed", "3")}
    assert (document.warnings[-1].endswith(": Weight"), document.doubts) == (True, ("an undirected graph",))


def test_gephis_layout_is_counted(read):
    document = read("Id,Label,age,x,y\n0,Ana,34,0.3,2.2\n")
    assert (plain(document), document.omitted) == ({("0", LABEL, "Ana"), ("0", "age", "34")}, {"layout attribute": 2})


def test_a_relation_called_directed_is_no_direction(read):
    assert list(read("source,target,type\nAna,Low Water,DIRECTED\n").content) == [("Ana", "DIRECTED", "Low Water")]


def test_a_row_of_totals_is_no_thing(read):
    document = read("name,sacks\nAna,3\nTotal,3\n")
    assert (plain(document), document.warnings) == ({("Ana", "sacks", "3")}, ("dropped 1 rows of totals",))


def test_neo4js_nodes_and_edges_meet_by_their_ids(read):
    text = "id:ID(Person),name,born:int,skills:string[],note:IGNORE,:LABEL\n1,Ana,1950,milling;baking,x,Person;Miller\n"
    assert plain(read(text, "nodes")) == {
        ("Person:1", *pair)
        for pair in (
            (LABEL, "Ana"),
            ("born", "1950"),
            ("skills", "milling"),
            ("skills", "baking"),
            (TYPE, "Person"),
            (TYPE, "Miller"),
        )
    }
    assert list(read(":START_ID(Person),:END_ID(Mill),:TYPE\n1,1,OWNS\n", "edges").content) == [
        ("Person:1", "OWNS", "Mill:1")
    ]
    assert list(read_columns(text, {"id": "id", "label": "label|name"}, Reading())) == [(2, ["Person:1", "Ana"])]


def test_apocs_whole_graph(read):
    document = read(
        '"_id","_labels","name","_start","_end","_type","since"\n"0",":Person","Ana",,,,\n"1",":Mill","Weir",,,,\n,,,"0","1","OWNS","1990"\n'
    )
    assert plain(document) == {
        ("0", LABEL, "Ana"),
        ("0", TYPE, "Person"),
        ("1", LABEL, "Weir"),
        ("1", TYPE, "Mill"),
        ("0", "OWNS", "1"),
    }
    assert (reified(document)[0]["start"], document.warnings) == ("1990", ())


def test_openkes_and_pykeens_numbers_get_their_names(write, tmp_path):
    write("entity_to_id.tsv.gz", gzip.compress(b"id\tlabel\n0\tOakby Mill\n1\tAna Vell\n"))
    write("relation_to_id.tsv.gz", gzip.compress(b"id\tlabel\n0\tfounder\n1\towner\n"))
    assert list(read_document(write("numeric_triples.tsv", "head\trelation\ttail\n0\t1\t1\n")).content) == [
        ("Oakby Mill", "owner", "Ana Vell")
    ]
    write("entity2id.txt", "2\r\nFen Kiln\t0\r\nTarn\t1\r\n")
    write("relation2id.txt", "1\nlocation\t0\n")
    assert list(read_document(write("train2id.txt", "1\r\n0 1 0\r\n")).content) == [("Fen Kiln", "location", "Tarn")]
    with pytest.raises(InputError, match="line 2 has the id '7'"):
        read_document(write("train2id.txt", "1\n0 7 0\n"))


# ---- Any facts, written in any way

NAMES = st.text("abéZ磨 ,;|\"'#-", max_size=6).map(lambda text: " ".join(f"N{text}n".split()))
FACTS = st.lists(
    st.tuples(NAMES | NAMES.map("# {}".format), st.sampled_from(["owner", "works for", "hasPart"]), NAMES),
    min_size=1,
    max_size=6,
)
STYLES = st.fixed_dictionaries(
    {
        "delimiter": st.sampled_from(",;\t|"),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "lineterminator": st.sampled_from(["\n", "\r\n", "\r"]),
    }
)
TITLES = st.sampled_from(
    [[], [["Mills"]], [["Mills, as of May", "", ""], []], [["Exported", "2024-05-01"], ["", "", ""]]]
)


def saved(rows, style, gap):
    text = io.StringIO()
    csv.writer(text, **style).writerows([*rows[:gap], ["", "", ""], *rows[gap:], []])
    reading = Reading()
    return joined([Part(read_table(text.getvalue(), reading), reading)])


@given(FACTS, STYLES, st.permutations(range(3)), TITLES, st.integers(0, 6))
def test_any_facts_under_a_header_read_back(facts, style, order, title, gap):
    rows = [[row[at] for at in order] for row in [("Subject", "Predicate", "Object"), *facts]]
    assert plain(saved([*title, *rows], style, gap)) == set(facts)


@given(FACTS, STYLES, st.sampled_from([[], [["Mills"]]]), st.integers(0, 6))
def test_any_facts_with_no_header_read_back(facts, style, title, gap):
    try:
        assert plain(saved([*title, *facts], style, gap)) == set(facts)
    except InputError as error:
        # Only where every row holds two of another separator.
        assert "could be separated by" in str(error)
        assert any(all("".join(row).count(mark) > 1 for row in facts) for mark in ",;|")


@given(
    st.dictionaries(NAMES, st.tuples(NAMES, NAMES, NAMES), min_size=1, max_size=5),
    STYLES,
    st.permutations(range(4)),
    TITLES,
    st.integers(0, 6),
)
def test_any_things_read_back(things, style, order, title, gap):
    no_lists = str.maketrans("|;", "ab")  # Either mark may part the items of a list.
    things = {name: [cell.translate(no_lists) for cell in cells] for name, cells in things.items()}
    # Under a title with a comma, a lone row with a quotation mark may be refused for its separator.
    assume(len(things) > 1 or not title)
    header = ("name", "owner", "town", "motto")
    rows = [[row[at] for at in order] for row in [header, *((name, *values) for name, values in things.items())]]
    expected = {(name, *pair) for name, values in things.items() for pair in zip(header[1:], values, strict=True)}
    assert plain(saved([*title, *rows], style, gap)) == expected
