"""When a paragraph uses its graph's own description, and which facts that makes needless."""

from dataclasses import replace

from kg2text.common.dates import Date
from kg2text.common.english import nouns
from kg2text.common.english.dates import date_in_words
from kg2text.common.english.dictionary import LISTS
from kg2text.common.english.frames import KIND_PATTERN, escaped
from kg2text.common.words import FUNCTION_WORDS, folded_words
from kg2text.describing.facts.facts import Fact, Relation, by_relation, without
from kg2text.describing.facts.values import Referent, Text, words_of
from kg2text.describing.reading.literals import PROSE
from kg2text.describing.reading.prose import Prose, Use, fragment_in, read_prose, shares_name
from kg2text.describing.reading.roles import QUALIFIED
from kg2text.describing.selection.ledger import DUPLICATE, OVER_THE_LIMIT
from kg2text.describing.selection.request import Quote, Selection
from kg2text.graphs.terms import SENTENCE

MODES = ("auto", "lead", "never")
_VERY_FEW_FACTS, _FEW_FACTS, _SOME_FACTS, _ENOUGH_FACTS = 4, 5, 8, 10
_MOST_KINDS = 3  # A longer list of what someone is says less than a gloss does.
_TELLING_GLOSS, _LONG_GLOSS = 6, 8  # Words. A shorter one says no more than a class does.
_LONGEST_QUOTE = 380  # Characters. The first sentence is taken whatever its length.
_LONGEST_CLOSING, _MOSTLY = 500, 0.85
_MOST_NAMINGS = 3  # Each edge's sentence stands alone, and so names the topic again.


def add_quote(selection: Selection, mode: str) -> None:
    if mode != "never":
        _add_description(selection, mode)
        selection.quote = selection.quote._replace(closing=_edge_sentences(selection))


def _edge_sentences(selection: Selection) -> tuple[Fact, ...]:
    """Those that nothing limits, and that say something new."""
    quote, ledger, kept = selection.quote, selection.ledger, list[Fact]()
    said = [_content_words(fact) for fact in (*filter(None, [quote.opening]), *quote.sentences)]
    for fact in (each for each in selection.prose if each.predicate == SENTENCE):
        own, length = _content_words(fact), sum(len(words_of(each.value)) for each in (*kept, fact))
        if fact.negated or fact.hedge or fact.ended:
            ledger.leave_out_facts([fact], QUALIFIED, overrule=True)
        elif any(len(own & other) >= _MOSTLY * len(own) for other in said):
            ledger.leave_out_facts([fact], DUPLICATE, overrule=True)
        elif not selection.is_whole and ((kept and length > _LONGEST_CLOSING) or _wears(selection, [*kept, fact])):
            ledger.leave_out_facts([fact], OVER_THE_LIMIT, overrule=True)
        else:
            kept.append(fact)
            said.append(own)
    return tuple(kept)


def _wears(selection: Selection, closing: list[Fact]) -> bool:
    quote, name = selection.quote, selection.topic.name
    by_the_grammar = bool(quote.opening) + bool(selection.facts and not quote.leads)
    quoted = sum(words_of(fact.value).count(name) for fact in (*quote.sentences, *closing))
    return len(closing) + len(quote.sentences) > 1 and len(name) > 1 and by_the_grammar + quoted > _MOST_NAMINGS


def _content_words(fact: Fact) -> set[str]:
    return set(folded_words(words_of(fact.value))) - FUNCTION_WORDS


def _add_description(selection: Selection, mode: str) -> None:
    """Take the first description that can be used, and leave out the facts that it says already."""
    groups = by_relation(selection.facts)
    count = len(groups) + sum(
        len(own) - 1 for own in groups if own[0].relation.ordered and own[0].relation.object == "common"
    )
    for fact in (each for each in selection.prose if each.predicate != SENTENCE):
        prose = _usable(fact, selection.topic)
        if not prose or (mode == "auto" and not _helps(prose, selection, count)):
            continue
        parts = _fitting(prose.parts, room=_LONGEST_QUOTE if count < _ENOUGH_FACTS else 0)
        names_it = shares_name(parts[0], selection.topic.name)
        is_defining = prose.use in (Use.GLOSS, Use.DEFINITION)
        leads = mode == "lead" or is_defining or not count or (names_it and _says_little(selection, count))
        selection.quote = _quote(fact, prose._replace(parts=parts), is_alone=not (count or names_it))._replace(
            leads=leads
        )
        if leads:
            _leave_out_repeated(selection, " ".join(parts), is_defining)
        return
    if 0 < count <= _FEW_FACTS and not selection.is_whole:
        _add_fragment(selection)


def _add_fragment(selection: Selection) -> None:
    """Where there is little else, a description that is no sentence is quoted as one."""
    for fact in (each for each in selection.prose if each.predicate != SENTENCE and isinstance(each.value, Text)):
        text, language = words_of(fact.value), getattr(fact.value, "language", "")
        if not _usable(fact, selection.topic) and (fragment := fragment_in(text, language, selection.topic.name)):
            relation = Relation(fact.relation.key, verb=("is described as",), object=PROSE)
            selection.quote = Quote(replace(fact, relation=relation, value=Text(f"“{fragment}”")), leads=False)
            return


def _usable(fact: Fact, topic: Referent) -> Prose | None:
    prose = read_prose(fact.value.text, fact.value.language, topic.name) if isinstance(fact.value, Text) else None
    is_a_headline = prose and prose.use is Use.GLOSS and nouns.head(topic.noun) in LISTS["reports"]
    return None if is_a_headline else prose


def _fitting(parts: list[str], room: int) -> list[str]:
    return [part for at, part in enumerate(parts) if not at or len(" ".join(parts[: at + 1])) <= room]


def _says_little(selection: Selection, count: int) -> bool:
    kinds = (words_of(fact.value) for fact in selection.facts if _says_what_it_is(fact))
    return count < _VERY_FEW_FACTS and all(kind in _broad(selection) for kind in kinds)


def _quote(fact: Fact, prose: Prose, is_alone: bool) -> Quote:
    """A quote `is_alone` if nothing else would name the topic, and then its sentences need an introduction."""
    first, said = prose.parts[0], tuple(replace(fact, value=Text(part)) for part in prose.parts)
    if prose.use is Use.SENTENCES and is_alone:
        introduction = Relation(fact.relation.key, verb=("is described in these words:",), object="text")
        return Quote(replace(fact, relation=introduction, value=Text(" ".join(prose.parts))))
    if prose.use in (Use.SENTENCES, Use.DEFINITION):
        return Quote(None, said)
    verb, _, rest = (prose.copula, "", first) if prose.use is Use.GLOSS else first.partition(" ")
    relation = Relation(fact.relation.key, verb=(escaped(verb),), object=PROSE)
    return Quote(replace(fact, relation=relation, value=Text(rest)), said[1:])


def _helps(prose: Prose, selection: Selection, count: int) -> bool:
    """A definition always does. Anything else does where the facts are few, or do not say what the topic is."""
    if prose.use is not Use.GLOSS:
        return prose.use is Use.DEFINITION or count < _SOME_FACTS
    kinds = [fact for fact in selection.facts if fact.subject == selection.topic and _says_what_it_is(fact)]
    is_vague = (
        all(fact.among or words_of(fact.value) in _broad(selection) for fact in kinds) or len(kinds) > _MOST_KINDS
    )
    if prose.is_encyclopaedic:  # Beside many facts, it would say them twice.
        return is_vague or count < _SOME_FACTS
    size = len(prose.parts[0].split())
    return is_vague or count < 3 or size >= (_TELLING_GLOSS if count < _FEW_FACTS else _LONG_GLOSS)


def _broad(selection: Selection) -> list[str]:
    return selection.ledger.things.lexicon.broad


def _says_what_it_is(fact: Fact) -> bool:
    return fact.relation.verb[:1] == (KIND_PATTERN,)


def _leave_out_repeated(selection: Selection, text: str, is_defining: bool) -> None:
    """A quote that leads may have said what the topic is, and where, when or by whom."""
    words = f" {' '.join(folded_words(text))} "

    def is_quoted(fact: Fact) -> bool:
        is_telling = isinstance(fact.value, Referent | Date | Text) and not fact.roles and not fact.negated
        own = date_in_words(fact.value) if isinstance(fact.value, Date) else words_of(fact.value)
        return is_telling and f" {' '.join(folded_words(own))} " in words

    repeated = [
        fact
        for group in by_relation(fact for fact in selection.facts if fact.subject == selection.topic)
        if all(map(is_quoted, group))
        or (_says_what_it_is(group[0]) and (is_defining or words_of(group[0].value) in _broad(selection)))
        for fact in group
    ]
    selection.ledger.leave_out_facts(repeated, DUPLICATE, overrule=True)
    selection.facts = without(selection.facts, repeated)
