"""What a thing's facts show of it: whether it has ended, its gender, its short name, and what to call it."""

from dataclasses import replace

from kg2text.content.facts import Fact
from kg2text.content.ledger import Ledger
from kg2text.content.literals import PROSE
from kg2text.content.senses import OTHER_TYPE
from kg2text.content.things import NAME
from kg2text.content.values import Interval, Referent, last_date, words_of

_GENDERS = ("male", "female")


def profiled(subject: Referent, facts: list[Fact], has_ended: bool, ledger: Ledger) -> tuple[Referent, list[Fact]]:
    """`subject` as its facts show it, and those of them that its name and its pronoun do not say already."""
    shown: dict[str, str | bool] = {"ended": True} if has_ended or any(map(_ends_subject, facts)) else {}
    has_more = any(fact.relation.object not in ("class", "gender", "family name", PROSE) for fact in facts)
    kept = []
    for fact in facts:
        takes, words = (
            fact.relation.object if not (fact.negated or ledger.things.verbatim) else "",
            words_of(fact.value),
        )
        if takes == "family name" and words and words in subject.name:
            shown["family_name"] = words
            ledger.leave_out_facts([fact], NAME)
        elif takes == "gender" and subject.is_person and words.lower() in _GENDERS:
            shown["gender"] = words.lower()
            ledger.leave_out_facts([fact], "pronoun")
        elif takes == "class" and (not subject.name or (has_more and _goes_without_saying(words, subject.name))):
            ledger.leave_out_facts([fact], OTHER_TYPE if subject.name else NAME)
        else:
            kept.append(fact)
        if takes == "class" and words != subject.noun:
            shown["noun"] = words
    if not shown:
        return subject, kept
    subject = replace(subject, **shown)  # type: ignore[arg-type]
    return subject, [replace(fact, subject=subject) for fact in kept]


def _goes_without_saying(noun: str, name: str) -> bool:
    """That someone is a person, or that Room 101 is a room."""
    return noun.casefold() in ("person", name.casefold().rstrip(" 0123456789"))


def _ends_subject(fact: Fact) -> bool:
    if not fact.relation.ends or fact.negated or (isinstance(fact.value, Interval) and not fact.value.end):
        return False
    date = last_date(fact.value) or last_date(next(iter(fact.roles.get("time", ())), None))
    return not (date and date.is_future)
