"""What a thing's facts show of it: whether it has ended, its gender, its short name, and what to call it."""

from dataclasses import replace

from kg2text.common.dates import Interval
from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS, TABLES
from kg2text.common.english.frames import Form
from kg2text.common.english.labels import Filler, label_frames
from kg2text.describing.facts.facts import Fact
from kg2text.describing.facts.values import Referent, last_date, words_of
from kg2text.describing.reading.literals import PROSE
from kg2text.describing.reading.senses import OTHER_TYPE
from kg2text.describing.reading.things import NAME
from kg2text.describing.selection.ledger import Ledger


def as_its_facts_show(
    subject: Referent, facts: list[Fact], has_ended: bool, ledger: Ledger
) -> tuple[Referent, list[Fact]]:
    """`subject` as its facts show it, and those of them that its name and its pronoun do not say already."""
    shown = replace(subject, ended=True) if has_ended or any(map(_ends_subject, facts)) else subject
    wanted = (fact.relation for fact in facts if not fact.relation.unwanted)
    has_more = any(relation.object not in ("class", "gender", "family name", PROSE) for relation in wanted)
    kept = []
    for fact in facts:
        reason = ""
        if not (fact.negated or ledger.things.verbatim):
            shown, reason = _shown_by(fact, shown, has_more)
        if reason:
            ledger.leave_out_facts([fact], reason)
        else:
            kept.append(fact)
    if any(map(_says_it_came_to_nothing, kept)):
        kept = list(map(_with_no_verb_of_ours, kept))
    return shown, kept if shown is subject else [replace(fact, subject=shown) for fact in kept]


def _says_it_came_to_nothing(fact: Fact) -> bool:
    is_a_status = fact.relation.is_induced and fact.label.rpartition(" ")[2] in LISTS["states"] | LISTS["deciding"]
    return is_a_status and words_of(fact.value).lower() in LISTS["unrealised"]


def _with_no_verb_of_ours(fact: Fact) -> Fact:
    """What was cancelled has a date and never took place, and what was rejected is not funded by its `funder`."""
    relation = fact.relation
    is_a_deed = relation.is_induced and relation.object in ("date", "agent", "organisation", "person")
    if not (is_a_deed and label_frames(fact.label, Filler.NAME)[0].form is Form.NOUN):
        return fact
    return replace(fact, relation=relation.as_only_a_noun(fact.label))


def _shown_by(fact: Fact, subject: Referent, has_more: bool) -> tuple[Referent, str]:
    """`subject` with what `fact` shows of it, and the reason not to say that fact, if there is one."""
    takes, words = fact.relation.object, words_of(fact.value)
    if takes == "family name" and words and words in subject.name:
        return replace(subject, family_name=words), NAME
    if takes == "gender" and subject.is_person and (gender := TABLES["genders"].get(words.lower())):
        return replace(subject, gender=gender), "pronoun"
    if takes != "class":
        return subject, ""
    if words != fact.subject.noun:
        subject = replace(subject, noun=words)
    if not subject.name:
        return subject, NAME
    return subject, OTHER_TYPE if has_more and _goes_without_saying(words, subject.name) else ""


def _goes_without_saying(noun: str, name: str) -> bool:
    """That someone is a person, or that Room 101 is a room. Nor are `Salvage materials` a material."""
    if name.endswith(f" {nouns.plural(noun)}") and nouns.plural(noun) != noun:
        return True
    return noun.casefold() in ("person", name.casefold().rstrip(" 0123456789"))


def _ends_subject(fact: Fact) -> bool:
    if not fact.relation.ends or fact.negated or (isinstance(fact.value, Interval) and not fact.value.end):
        return False
    date = last_date(fact.value) or last_date(fact.role("time"))
    return not (date and date.is_future)
