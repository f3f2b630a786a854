"""What a table's rows are, by the name of its file and the heading of its names."""

from collections import Counter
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


def marks_of_each(tables: Sequence[Table]) -> list[frozenset[str]]:
    """Where there are several tables, the predicates that each has to itself, those of the widest first."""
    uses = Counter(predicate for table in tables for predicate in set(table.predicates))
    widest_first = sorted(tables, key=lambda table: -len(table.predicates)) if len(tables) > 1 else []
    marks = (frozenset(each for each in table.predicates if uses[each] == 1) for table in widest_first)
    return list(filter(None, marks))


def tables_with(predicates: set[str], tables: Sequence[Table]) -> list[Table]:
    """The one that things with these predicates are the rows of, with any that has those same headings."""
    best = max(tables, key=lambda table: len(predicates.intersection(table.predicates)), default=None)
    if not best or 2 * len(shared := predicates.intersection(best.predicates)) < len(best.predicates):
        return []
    return [table for table in tables if shared.issubset(table.predicates)]
