import pytest
from support import ROOT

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
    assert "Mill is number 77 in the register." in result.text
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
        ("[owner]\nrank = 1", "line 2: unknown key 'owner'"),
        ("[predicates.owner\n", "line 2"),
        ("format_version = 2", "newer"),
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
    assert ("Oakby Mill is owned by Ana Vell.", "lexicon") in [(each.text, each.by) for each in drafted.sentences]
    assert "may hold your edits" in cli("inspect", mill, "--draft-lexicon", draft).err
