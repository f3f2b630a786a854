"""Sentences that are right by construction, for any predicate."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from kg2text.graphs import grammar
from kg2text.graphs.facts.fact import Fact, Kind, Value
from kg2text.graphs.facts.gathering import band
from kg2text.graphs.grammar import Form, join_words, with_article, with_the
from kg2text.graphs.words import PREPOSITIONS


class Clause(NamedTuple):
    """What is said of a subject: `verb_phrase`, or `the noun of the subject` and then `verb_phrase`."""

    verb_phrase: str
    noun: str = ""


def said_predicate(fact: Fact) -> str:
    """The predicate as a sentence holds it: a noun, or a verb phrase with its preposition."""
    words = fact.wording
    if built_in := re.fullmatch(r"\{subject\} (.*) \{object\}\.", fact.entry.say):
        words = built_in[1]
        preposition = grammar.time_preposition(fact.values[0].name)
        return re.sub(r"(?<= )on$", preposition or "in", words)
    return grammar.predicate_phrase(words, fact.values[0].name)


def write_name(value: Value) -> str:
    """A value as it stands in a sentence."""
    if value.details or (value.kind is Kind.CLASS and value.node.startswith("_:")):
        nouns, verbs = _details(value)
        opening = with_article(value.name) if value.name else "one"
        return " ".join(filter(None, (opening, nouns and f"with {nouns}", verbs and f"that {verbs}")))
    if (
        value.kind is Kind.TEXT
        and re.search(r"\w \w+ \w.*[.!?]$|[.!?] [A-Z].* ", value.name)
        and not re.search(r"\b[A-Z]\w{0,3}\.$", value.name)
    ):
        return f"“{value.name}”"
    return with_the(value.name) if value.kind is not Kind.CLASS else value.name


def _details(value: Value) -> tuple[str, str]:
    """A nameless node's properties: `the street A and the town B`, and `is owned by C`."""
    clauses = [(fact, write_clause(fact, past=False)) for fact in value.details]
    nouns = [_detail(clause.noun, fact) for fact, clause in clauses if clause.noun]
    return join_words(nouns), join_words([clause.verb_phrase for _, clause in clauses if not clause.noun])


def _detail(noun: str, fact: Fact) -> str:
    values = _write_values(fact)
    if not re.fullmatch(r"[\d.,]+(?: [a-z ]+)?", values) or re.search(r"number|code|year", noun):
        return f"the {noun} {values}"
    return values if values.endswith(noun) else f"{with_article(noun)} of {values}"


def _write_values(fact: Fact, after_verb: bool = False) -> str:
    names = [write_name(value) for value in fact.values]
    if after_verb and len(names) == 1 and (qualifier := fact.values[0].qualifier):
        return f"{names[0]} {qualifier}"
    qualified = [f"{name} ({v.qualifier})" if v.qualifier else name for name, v in zip(names, fact.values, strict=True)]
    if any(len(value.details) > 1 for value in fact.values) and len(names) > 1:
        return f"{'; '.join(qualified[:-1])}; and {qualified[-1]}"
    return join_words(qualified)


def write_clause(fact: Fact, past: bool) -> Clause:
    """A fact without its subject. `past` is for a subject that is dead or has ended."""
    clause = _present_clause(fact)
    return clause._replace(verb_phrase=grammar.in_past(clause.verb_phrase)) if is_over(fact, past) else clause


def is_over(fact: Fact, past: bool) -> bool:
    """Whether a fact takes the past tense. What the dead are known for, they are known for still."""
    return (past and fact.entry.name not in ("notable work", "known for")) or all(value.ended for value in fact.values)


def _present_clause(fact: Fact) -> Clause:
    first, many = fact.values[0], len(fact.values) > 1
    if first.kind in (Kind.TRUE, Kind.FALSE) and not many:
        return Clause(_yes_or_no(fact.wording, first.kind is Kind.TRUE))
    if is_kind(fact):
        names = [value.name + f" ({value.qualifier})" * bool(value.qualifier) for value in fact.values]
        return Clause(f"is {with_article(join_words(names))}" + ", among others" * fact.partial)
    predicate = said_predicate(fact)
    is_count = first.kind is Kind.NUMBER and not many and not first.qualifier and first.name.replace(",", "").isdigit()
    if fact.entry.say or (
        grammar.parse_predicate(predicate)[0] is Form.VERB
        and not (is_count and predicate.isalpha() and predicate.endswith("s"))
    ):
        ending = ", among others" * fact.partial + ", in that order" * (fact.ordered and many)
        return Clause(f"{predicate} {_write_values(fact, after_verb=True)}{ending}")
    if is_count and first.name != "1" and grammar.is_plural(counted := predicate.removeprefix("number of ")):
        return Clause(f"has {first.name} {counted}")
    if first.details and not many and not first.name:
        nouns, verbs = _details(first)
        return Clause(" and ".join(filter(None, (nouns and f"has {nouns}", verbs))), predicate)
    if many:
        verb = "include" if fact.partial else "are, in order," if fact.ordered else "are"
        return Clause(f"{verb} {_write_values(fact)}", grammar.plural(predicate))
    if grammar.is_plural(predicate):
        return Clause(
            f"{'are' if first.kind is not Kind.THING or ' and ' in first.name else 'include'} {_write_values(fact)}",
            predicate,
        )
    return Clause(f"is {_write_values(fact)}", predicate)


def is_kind(fact: Fact) -> bool:
    """Whether the fact says what its subject is, in common nouns that can follow `is a`."""
    if fact.entry.by_user or any(value.details for value in fact.values):
        return False
    if fact.wording == "type" and all(value.kind is Kind.CLASS for value in fact.values):
        return True
    nouns = (re.fullmatch(r"[a-z][a-z' -]*(?:[^s]|ss)", value.name) for value in fact.values)
    return fact.wording in ("type", "occupation", "job title") and all(nouns)


def _yes_or_no(words: str, holds: bool) -> str:
    first, *rest = words.split()
    if first in ("is", "was", "has") and rest:
        noun = " ".join(rest)
        bare = (
            rest[0] in ("a", "an", "the", "been", *PREPOSITIONS)
            or grammar.is_adjective(rest[-1])
            or grammar.is_participle(rest[-1])
        )
        if first == "has" and not holds:
            return grammar.negated(f"has {noun.removeprefix('a ')}")
        uncounted = grammar.is_plural(noun) or re.search(
            r"(?:ing|access|wi-?fi|water|power|electricity|al|ous|ive|ic|ful|less|ly)$", noun
        )
        phrase = f"{first} {noun if bare or uncounted else with_article(noun)}"
    elif grammar.is_finite_verb(first) and (rest or not grammar.is_plural(first) or first in ("exists", "works")):
        phrase = words
    elif rest and rest[-1] in ("allowed", "required", "available", "accepted", "included", "permitted"):
        noun = " ".join([first, *rest[:-1]])
        phrase = f"has {noun} {rest[-1]}"
    elif grammar.is_adjective(words.split()[-1]) or grammar.is_participle(words.split()[-1]) or first in PREPOSITIONS:
        phrase = f"is {words}"
    else:
        return _yes_or_no(f"has {words}", holds)
    return phrase if holds else grammar.negated(phrase)


def write_sentence(facts: Sequence[Fact], past: bool, possessive: str = "") -> str:
    """One sentence for facts that share a subject and that `can_join` accepts."""
    subject = with_the(facts[0].subject.name)
    first, *rest = (write_clause(fact, past) for fact in facts)
    if first.noun:
        # `The part of speech of X` reads worse than `X's part of speech`.
        owned = f"{subject}'s {first.noun}" if " of " in first.noun else f"the {first.noun} of {subject}"
        text = f"{owned} {first.verb_phrase}" + "".join(f", and {possessive} {c.noun} {c.verb_phrase}" for c in rest)
        return finish(text)
    text, earlier = f"{subject} {first.verb_phrase}", first.verb_phrase.split()
    for at, clause in enumerate(rest):
        words = clause.verb_phrase.split()
        if at == 0 and is_kind(facts[0]) and _is_passive(words):
            text += " " + " ".join(words[1:])  # `is a film directed by`
        elif (verb := _shared_event(earlier, words)) and len(facts[at].values) == 1:
            text += " " + " ".join(words[verb:])  # `was born on D in P`
        else:
            is_parallel = (_is_passive(earlier) and _is_passive(words)) or (
                all(each[1:2] in (["a"], ["an"]) for each in (earlier, words))
            )
            shares_auxiliary = is_parallel and earlier[0] == words[0]
            text += "," * (" and " in " ".join(earlier)) + " and " + " ".join(words[shares_auxiliary:])
        earlier = words
    return finish(text)


def _is_passive(words: list[str]) -> bool:
    return (
        len(words) > 2
        and words[0] in ("is", "was")
        and grammar.is_participle(words[1])
        and words[1] not in ("born", "married")
    )


def _shared_event(earlier: list[str], words: list[str]) -> int:
    """How many words two verb phrases share, if they give the time, the place or the agent of one event."""
    for verb in (["was", "born"], ["died"], ["was", "founded"]):
        size = len(verb)
        if all(each[:size] == verb and PREPOSITIONS.intersection(each[size : size + 1]) for each in (earlier, words)):
            return size
    return 0


def fuses(facts: Sequence[Fact]) -> bool:
    """Whether one sentence of `facts` says their shared words once, which clause by clause it could not."""
    phrases = [write_clause(fact, past=False).verb_phrase.split() for fact in facts]
    return is_kind(facts[0]) or (len(facts) > 1 and bool(_shared_event(*phrases[:2])))


def can_join(facts: Sequence[Fact], following: Fact, possessive: str) -> bool:
    """Whether `following` reads well at the end of the sentence of `facts`."""
    last = facts[-1]
    if following.subject != last.subject or following.entry.by_user or last.entry.by_user:
        return False
    if any(
        len(f.values) > 3 or f.partial or f.ordered or any(v.details or v.qualifier for v in f.values)
        for f in (last, following)
    ):
        return False
    before, after = write_clause(last, past=False), write_clause(following, past=False)
    if _shared_event(before.verb_phrase.split(), after.verb_phrase.split()):
        return True
    opens_with_kind = is_kind(facts[0]) and len(facts) == 2 and _is_passive(before.verb_phrase.split())
    if (
        len(facts) > 1 + opens_with_kind
        or len(before.verb_phrase + after.verb_phrase) > 110
        or bool(before.noun) != bool(after.noun)
    ):
        return False
    if opens_with_kind or (is_kind(last) and _is_passive(after.verb_phrase.split())):
        return _is_passive(after.verb_phrase.split())
    if not is_kind(last) and band(last) != band(following):
        return False
    # An event is kept for a sentence of its own, where its time and place can meet.
    return bool(possessive) if after.noun else not re.match("was born|died", after.verb_phrase)


def fill_pattern(fact: Fact, past: bool) -> str:
    """The user's own pattern, word for word."""
    pattern = fact.entry.past if is_over(fact, past) and fact.entry.past else fact.entry.say
    names = [
        (write_name(value) if value.details else value.name) + f" ({value.qualifier})" * bool(value.qualifier)
        for value in fact.values
    ]
    fillers = {"{subject}": fact.subject.name, "{object}": join_words(names)}
    return finish(re.sub(r"\{subject\}|\{object\}", lambda slot: fillers[slot[0]], pattern).replace("..", "."))


def split_by_tense(fact: Fact) -> list[Fact]:
    """A fact whose values have partly ended, as one in the past and one in the present."""
    ordered = fact.values if fact.ordered else sorted(fact.values, key=lambda value: not value.ended)
    return [replace(fact, values=tuple(values)) for _, values in groupby(ordered, key=lambda value: value.ended)]


def finish(text: str) -> str:
    """With a capital, unless the first word has its own as `iPhone` does, and with one final stop."""
    if text.partition(" ")[0].islower():
        text = text[0].upper() + text[1:]
    return text if re.search(r"[.!?。]”?$", text) else text + "."
