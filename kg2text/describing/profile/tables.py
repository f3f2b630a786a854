"""What a table's rows are, by the name of its file and the heading of its names."""

from collections.abc import Iterator, Sequence

from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS, parts_of_speech, two_words
from kg2text.common.words import folded_words
from kg2text.graphs.names import split_camel_case
from kg2text.graphs.source import Table

_LONGEST_NOUN = 3  # Words.


def nouns_in(title: str) -> Iterator[str]:
    """`board game` and then `game`, for `board_games_2020_clean`. Each may be the rows' noun, or no noun at all."""
    words = [word for word in folded_words(split_camel_case(title)) if word.isalpha()]
    words = [word for word in words if word not in LISTS["conjunctions"]]
    while words:
        endings = (nouns.singular(" ".join(words[-size:])) for size in range(min(_LONGEST_NOUN, len(words)), 0, -1))
        yield from (each for each in endings if each not in LISTS["about_tables"])
        last = words.pop()
        if not parts_of_speech(last) and (halves := two_words(last)):
            words += halves
        elif nouns.singular(last) not in LISTS["about_tables"]:
            return


def marks_of_rows(noun: str, tables: Sequence[Table]) -> frozenset[str]:
    """The predicates that only the tables of such things have."""
    wanted = nouns.singular(" ".join(folded_words(split_camel_case(noun))))
    own, others = set[str](), set[str]()
    for table in tables:
        is_wanted = wanted in (*nouns_in(table.name), *nouns_in(table.heading))
        (own if is_wanted else others).update(table.predicates)
    return frozenset(own - others)
