import subprocess
import sys

import pytest
import safetensors.torch
import torch
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import kg2text
from kg2text.describing.english.spans import Part
from kg2text.describing.profile.general.answers import Answers
from kg2text.describing.profile.general.features import MEAN_RANK, NAME, RANK, RANK_SCALE, WORTH
from kg2text.describing.profile.general.folder import FOLDER, WEIGHTS
from kg2text.describing.profile.general.networks import Networks
from kg2text.describing.profile.sketches import Form, Known, Link, Point, Sketch, Token

WORDS = st.sampled_from(["owner", "birth date", "last modified", "title", "height", "located in", "checksum", "zzyzx"])


@st.composite
def sketches(draw):
    points = draw(st.lists(st.builds(Point, st.sampled_from(Form), WORDS), min_size=2, max_size=9))
    ends = st.integers(0, len(points) - 1)
    link = st.builds(Link, ends, WORDS, ends, st.integers(1, 8), st.sampled_from(Known))
    return Sketch(tuple(points), tuple(draw(st.lists(link, min_size=1, max_size=12))))


@pytest.fixture(scope="module")
def networks():
    networks = Networks().eval().requires_grad_(False)
    networks.load_state_dict(safetensors.torch.load_file(FOLDER / WEIGHTS))
    return networks


TOKENS = st.builds(
    Token, WORDS, st.sampled_from([each.value for each in Part]), st.none() | st.sampled_from(Form), st.booleans()
)


@settings(phases=[Phase.generate])
@given(sketches(), st.lists(st.lists(TOKENS, min_size=1, max_size=9), min_size=1, max_size=5))
def test_the_exported_networks_answer_as_their_modules_do(networks, sketch, sentences):
    answers = Answers(FOLDER)
    graphs, verdict = answers.features.graphs([sketch]), answers.verdict(sketch)
    topic, links = networks.selector(graphs)
    expected = [links[:, WORTH].sigmoid(), links[:, NAME].sigmoid(), MEAN_RANK + RANK_SCALE * links[:, RANK]]
    assert verdict.topic == pytest.approx(topic.sigmoid().item(), abs=1e-4)
    torch.testing.assert_close(torch.tensor(verdict.links), torch.stack(expected, 1), atol=1e-4, rtol=1e-4)

    scores = networks.chooser(graphs, answers.features.sentences(sentences), [0] * len(sentences))
    assert answers.scores(sketch, sentences) == pytest.approx(scores.tolist(), abs=1e-3)


def test_it_is_small_and_needs_no_torch(write):
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) < 15e6
    program = "import sys, kg2text; kg2text.describe(sys.argv[1], model='general'); sys.exit('torch' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", program, write("export.ttl", EXPORT)], capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")


EXPORT = """
@prefix v: <http://vocabulary.example/> .
<http://data.example/r/48213> a v:Lighthouse ; v:displayTitle "Skerry Light" ; v:architect "Edith Harrow" ;
    v:height 31 ; v:keeper "Ana Vell" ; v:recordChecksum "9f8a7c6b5d4e" ; v:lastModified "2021-03-04T10:22:31Z" ;
    v:internalId "A-77120" ; v:thumbnailWidth 240 .
"""


def describe(tmp_path, lexicon="", **options):
    (tmp_path / "export.ttl").write_text(EXPORT)
    (tmp_path / "own.toml").write_text(lexicon)
    return kg2text.describe(tmp_path / "export.ttl", model="general", lexicon=tmp_path / "own.toml", **options)


def test_in_a_vocabulary_with_no_pack_it_finds_the_name_and_leaves_out_the_record_keeping(tmp_path):
    result = describe(tmp_path, packs=False)
    assert result.topic == "Skerry Light"
    assert "Edith Harrow" in result.text
    assert not any(debris in result.text for debris in ("9f8a", "2021", "A-77120"))
    assert sum(result.omitted.values()) + sum(len(each.facts) for each in result.sentences) == 9


def test_a_users_rank_skip_and_only_win(tmp_path):
    ranked = '[predicates."http://vocabulary.example/recordChecksum"]\nrank = 1\n'
    assert "9f8a" in describe(tmp_path, ranked).text
    assert "Harrow" not in describe(tmp_path, 'skip = ["http://vocabulary.example/architect"]').text
    only = describe(tmp_path, 'only = ["http://vocabulary.example/recordChecksum"]').text
    assert "9f8a" in only and "Harrow" not in only


def test_a_packs_compact_sentence_is_not_undone(describe):
    film = """:Low_Water a dbo:Film ; dbo:director :Ana_Vell ;
        dbo:releaseDate "1981-05-01"^^xsd:date ; dbo:runtime 5400 ; dbo:editing :Rob_Tarn ."""
    assert "Released on 1 May 1981, " in describe(film).text
    assert describe(film, model="general").text == describe(film).text
