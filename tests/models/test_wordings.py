import pytest

from kg2text.graphs import Example, KnowledgeGraph, Reference
from kg2text.graphs.pairs import align
from kg2text.models.wordings.patterns import Wordings
from kg2text.training.sentence_pairs import split_texts

MILLS = [("Oakby Mill", "Ana"), ("Tarn Mill", "Bo"), ("Fen Mill", "Cy"), ("Reed Mill", "Di")]


def mined(*patterns, mills=MILLS, trusted=False):
    examples = [
        Example("", KnowledgeGraph.from_triples([(mill, "owner", name)]), (Reference(pattern.format(mill, name)),))
        for pattern in patterns
        for mill, name in mills
    ]
    sentences = [sentence for text in split_texts(align(examples)) for sentence in text.sentences]
    return list(Wordings().learn(sentences, trusted).patterns.get("owner", []))


def test_what_several_texts_say_of_several_things_is_a_pattern():
    assert mined("{} belongs to {}.", "The owner of {} is {}.", "{1} owns {0}.") == [
        "{subject} belongs to {object}",
        "{subject}'s owner is {object}",
        "{object} owns {subject}",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "{} belngs to {}.",
        "{} once belonged to {}.",
        "The building {} belongs to {}.",
        "{} belongs to her friend {}.",
        "{} is an owner of {}.",
        "{} belongs to Sir {}.",
    ],
)
def test_a_slip_or_an_added_claim_is_none(text):
    assert mined(text) == []


def test_nor_is_what_is_said_once_or_of_one_thing():
    assert mined("{} belongs to {}.", mills=MILLS[:1]) == mined("{} belongs to {}.", mills=MILLS[:1] * 5) == []


def test_a_users_own_style_is_trusted():
    assert mined("The building {} belongs to {}.", trusted=True) == ["The building {subject} belongs to {object}"]


def test_a_stored_pattern_that_would_drop_part_of_a_fact_is_refused():
    with pytest.raises(ValueError, match="one subject and one object"):
        Wordings.from_json('{"patterns": {"owner": ["{subject} is owned"]}}')
