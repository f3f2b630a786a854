import json

import pytest
from support import PREFIXES, ROOT, objects

import kg2text
from kg2text import InputError

GRAPH = ':Mill :owner :Ana ; :height 12 ; :product "flour", "{subject}" ; :colour "red" ; :registerId "77" .'


@pytest.mark.parametrize("model", ["template", "small"])
def test_patterns_units_ranks_and_skips(model, describe, write):
    lexicon = write(
        "mine.toml",
        """
        skip = ["Colour"]
        prefixes.ex = "http://example.org/"
        [predicates]
        "ex:product" = { say = "At {subject} they grind {object}.", rank = 1 }
        "http://example.org/height".unit = "metres"
        registerId = "{subject} is number {object} in the register"
    """,
    )
    result = describe(GRAPH, lexicon=lexicon, model=model)
    assert (result.sentences[0].text, result.sentences[0].by) == ("At Mill they grind flour and {subject}.", "lexicon")
    assert "12 metres" in result.text
    assert " is number 77 in the register" in result.text
    assert result.omitted["lexicon"] == 1
    assert "red" not in result.text


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('[predicates.owner]\nrank = 1\nsay = "{subject} is owned."', r"line 4: entry 'owner': say lacks \{object\}"),
        ('[predicates.owner]\nsay = "{subject.__class__} {object}"', r"line 3: .* holds \{subject.__class__\}"),
        ('[predicates.owner]\nsays = "x"', "line 3: .* did you mean 'say'"),
        ('[predicates.owner]\nrank = "first"', "line 3: .* rank must be a number"),
        ('[predicates."zz:owner"]\nrank = 1', "line 2: .* prefix"),
        ('format_version = 2\n[predicates]\n"schema:a/[schema:b" = "owner"', "line 4: .* bracket"),
        ('format_version = 2\n[predicates]\n"schema:a/" = "owner"', "line 4: .* missing"),
        ('[predicates]\n\nowner = "ownr"', "line 4: .* did you mean 'owner'"),
        ('[predicates.owner]\nof = "persons"', "line 3: .* did you mean 'person'"),
        ('[predicates.owner]\nroles = { when = "time" }', "line 3: .* unknown field 'when'"),
        ('[classes.animal]\nhorse = "horse"', "line 2: .* unknown kind"),
        ('names = [\n"name",\n"zz:name"]', "line 4: .* prefix"),
        ("[[values]]\njoin = ', '", "line 2: .* just one of"),
        ("[owner]\nrank = 1", "line 2: unknown key 'owner'"),
        ("[predicates.owner\n", "line 2"),
        ("format_version = 4", "newer"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_place(entry, message, describe, write):
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        describe(GRAPH, lexicon=write("mine.toml", f"# The owner.\n{entry}"))


def test_a_drafted_lexicon_loads_states_the_same_facts_and_is_never_overwritten(cli, tmp_path):
    mill, draft = ROOT / "examples" / "mill.ttl", tmp_path / "draft.toml"
    assert cli("inspect", mill, "--draft-lexicon", draft).status == 0
    plain, drafted = (kg2text.describe(mill, model="template", lexicon=lexicon) for lexicon in (None, draft))
    assert {f for s in plain.sentences for f in s.facts} == {f for s in drafted.sentences for f in s.facts}
    assert drafted.text == plain.text
    draft.write_text(draft.read_text().replace("is owned by", "belongs to"))
    assert " belongs to Ana Vell" in kg2text.describe(mill, model="template", lexicon=draft).text
    assert "may hold your edits" in cli("inspect", mill, "--draft-lexicon", draft).err


def test_a_lexicon_of_format_1_keeps_its_meaning(describe, write):
    lexicon = write(
        "old.toml",
        """
        format_version = 1
        [predicates]
        "grinds/sifts" = { say = "{subject} grinds {object}.", past = "{subject} used to grind {object}." }
        "dbo:Work/runtime" = { name = "playing time", unit = "minutes", same = ["dbo:duration"] }
        "foaf:depiction" = { skip = false, name = "portrait" }
        """,
    )
    graph = ':Mill :p "flour" ; <http://dbpedia.org/ontology/Work/runtime> 9 ; foaf:depiction "Old Burr" . :p rdfs:label "grinds/sifts" .'
    text = describe(graph, lexicon=lexicon).text
    assert all(words in text for words in ("grinds flour", "playing time of 9 minutes", "portrait is Old Burr"))
    assert (
        "used to grind flour"
        in describe(
            ':Mill :p "flour" ; dbo:dissolutionDate "1900" . :p rdfs:label "grinds/sifts" .', lexicon=lexicon
        ).text
    )


def test_a_users_pattern_fuses_and_keeps_its_words(describe, write):
    lexicon = write(
        "mine.toml", '[predicates]\nmason = { say = "{subject} was raised, stone by stone, by {object}.", rank = 9 }'
    )
    text = describe(":Weir_Hall a :Hall ; :mason :Ana .", lexicon=lexicon).text
    assert text == "Weir Hall is a hall raised, stone by stone, by Ana."


STRUCTURE = """
format_version = 2
names = ["ex:title/ex:text"]
merge = ["ex:proxyFor"]
record = ["ex:Entry"]
topic = ["ex:describes"]
prefixes.ex = "http://example.org/"

[predicates]
"ex:madeIn" = { relation = "production", roles = { agent = "ex:by", time = "ex:when/ex:year" } }
'ex:credit[ex:role = "engraver"]/ex:who' = { verb = "was engraved by", object = "person", rank = 30 }
"ex:credit/ex:who" = "contributor"
"^ex:holds" = { verb = "hangs in", rank = 40 }
"ex:created" = [{ class = "ex:Entry", skip = "provenance" }, { class = "ex:Etching", verb = "was signed on", object = "date" }]
"ex:size" = { noun = "size" }

[[values]]
when = "ex:Size"
text = ["{ex:high}", "{ex:wide} cm"]
join = " by "

[classes.work]
"ex:Etching" = "etching"
"""
CATALOGUE = """
:e1 a :Entry ; :describes :o17 ; :created "2011" ; :clerk :Di ; :shelf 4 ; :drawer 9 ; :status "checked" .
:o17 a :Etching ; :title [ :text "Low Water" ] ; :created "1935" ; :size [ a :Size ; :high 20 ; :wide 30 ] .
:x9 :proxyFor :o17 ; :madeIn [ :by :Ana_Vell ; :when [ :year 1934 ] ] ;
    :credit [ :role "Engraver" ; :who :Bo_Lind ], [ :role "inker" ; :who :Cy_Moor ] .
:Tarn_Hall :holds :o17 .
"""


def test_a_lexicon_can_say_structure(describe, write):
    result = describe(CATALOGUE, lexicon=write("mine.toml", STRUCTURE))
    assert (result.id, result.topic) in {(f"http://example.org/{node}", "Low Water") for node in ("o17", "x9")}
    assert result.sentences[0].text == "Low Water is an etching made by Ana Vell in 1934 and signed in 1935."
    for words in (
        "Engraved by Bo Lind",
        "contributions by Cy Moor",
        "hangs in Tarn Hall",
        "20 by 30 cm",
    ):
        assert words in result.text
    assert "2011" not in result.text


def test_only_keeps_just_some_facts(describe, write):
    result = describe(CATALOGUE, lexicon=write("mine.toml", 'only = ["rdf:type", "production"]' + STRUCTURE))
    assert result.text == "Low Water is an etching made by Ana Vell in 1934."
    assert result.omitted["lexicon"] > 3


def test_cyclic_merges_paths_and_values_end(describe, write):
    lexicon = write(
        "mine.toml",
        'format_version = 2\nmerge = ["twin"]\n[predicates]\n"next/next/next/size" = { noun = "size" }\n[[values]]\nsame = "wraps"',
    )
    graph = ":Mill :twin :b ; :next :Mill ; :size 3 ; :p _:w . :b :twin :c ; :owner :Ana . :c :twin :Mill . _:w :wraps _:w ."
    result = describe(graph, lexicon=lexicon)
    assert sorted(objects(result)) == ["3", "Ana", "Mill"]
    assert result.omitted["nested too deep"] == 1


def test_a_files_own_labels_domains_and_superproperties_are_used(describe):
    schema = """
    :p1 rdfs:subPropertyOf dbo:birthPlace . :p2 rdfs:subPropertyOf rdfs:label . :p3 rdfs:label "favourite grain" ; rdfs:domain foaf:Person .
    :n7 :p2 "Ana Vell" ; :p1 :Tarn ; :p3 "rye" ."""
    assert describe(schema, about="Ana Vell").text == "Ana Vell was born in Tarn, and their favourite grain is rye."


def test_a_bare_predicate_borrows_a_wording_and_never_a_unit():
    assert kg2text.describe([("Low Water", "runtime", "90")], model="template").text.endswith(" 90.")
    assert kg2text.describe([("Ana", "date of birth", "1931")], model="template").text == "Ana was born in 1931."


def test_inspect_says_which_packs_applied_and_no_packs_uses_none(cli, write):
    path = write("a.ttl", PREFIXES + ":Ana dbo:birthPlace :Tarn .")
    packs = json.loads(cli("inspect", path, "--json").out)["packs"]
    assert "dbpedia" in packs and "schema" not in packs
    assert json.loads(cli("inspect", path, "--json", "--no-packs").out)["packs"] == ["rdf", "defaults"]
    assert cli("describe", path, "--model", "template", "--no-packs").out == "The birth place of Ana is Tarn.\n"


def test_a_key_in_brackets_matches_a_heading_with_a_slash(write):
    lexicon = write(
        "own.toml", 'format_version = 2\n[predicates]\n"<births/deaths>" = { verb = "has a balance that is" }'
    )
    result = kg2text.describe([("Tarn", "births/deaths", "low")], model="template", lexicon=lexicon)
    assert result.text == "Tarn has a balance that is low."


def test_properties_with_no_label_never_share_a_clause(describe):
    text = describe('wd:Q1 rdfs:label "Low Water" ; wdt:P478 "80" ; wdt:P433 "5" .').text
    assert "volume 80" in text and "issue 5" in text


@pytest.mark.parametrize("kind", ["", 'object = "boolean"'])
@pytest.mark.parametrize(
    ("verb", "true", "false"),
    [
        ("has integrated graphics", "has integrated graphics", "has no integrated graphics"),
        ("has heated seats", "has heated seats", "has no heated seats"),
        ("has won awards", "has won awards", "has not won awards"),
        ("has passed the test", "has passed the test", "has not passed the test"),
    ],
)
def test_a_flags_verb_is_negated_by_its_meaning(describe, write, kind, verb, true, false):
    lexicon = write("own.toml", f'[predicates.flag]\nverb = "{verb}"\n{kind}\n')
    assert describe(":Kestrel :flag true .", lexicon=lexicon).text == f"Kestrel {true}."
    assert describe(":Kestrel :flag false .", lexicon=lexicon).text == f"Kestrel {false}."


@pytest.mark.parametrize(
    ("wording", "text"),
    [
        ('verb = "grinds"', "Mill grinds 7 and 9."),
        ('noun = "gauge"', "The gauges of Mill are 7 and 9."),
        ('say = "{subject} takes {object}."', "Mill takes 7 and 9."),
    ],
)
def test_predicates_that_are_the_same_make_one_list(describe, write, wording, text):
    lexicon = write("own.toml", f'[predicates.first]\n{wording}\nsame = ["second"]\n')
    assert describe(":Mill :first 7 ; :second 9 .", lexicon=lexicon).text == text
