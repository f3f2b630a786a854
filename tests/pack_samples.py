"""Every relation of the packs, said of made-up values. Run it with packs' names to read what their entries give."""

import sys
from dataclasses import replace
from decimal import Decimal

from kg2text.common.dates import Date, Precision
from kg2text.common.english.frames import verb_frame
from kg2text.describing.english.clauses import make_clause
from kg2text.describing.english.frames import plain_frames
from kg2text.describing.english.fusion import noun_phrase
from kg2text.describing.english.reference import Mentions
from kg2text.describing.english.sentences import propose
from kg2text.describing.english.spans import sentence_text
from kg2text.describing.facts.facts import Fact
from kg2text.describing.facts.values import KINDS, Code, Duration, Quantity, Referent, Text
from kg2text.describing.lexicon.loading import core_packs, core_relations, load_pack, pack_names, read_lexicon
from kg2text.describing.lexicon.lookup import Lexicon

NAMES = {
    "person": ("Ana Vell", "Bo Lind"), "organisation": ("Crumb Ltd", "Weir & Sons"), "place": ("Oakby", "Tarn"),
    "work": ("Low Water", "Fen Song"), "event": ("Weir Gala", "Tarn Fair"), "product": ("Weir Pump", "Fen Valve"),
    "organism": ("Grey Thistle", "Reed Cap"), "concept": ("Reedwork", "Millcraft"), "thing": ("Old Burr", "Quern"),
}  # fmt: skip
NOUNS = {"person": "miller", "organisation": "firm", "place": "town", "work": "book", "organism": "plant"}
VALUES = {
    "date": (Date(1851, 6, 14, Precision.DAY), Date(1860)),
    "number": (Quantity(Decimal(4200)), Quantity(Decimal(1))),
    "duration": (Duration((Quantity(Decimal(90), "minute"),)), Duration((Quantity(Decimal(1), "hour"),))),
    "language": (Code("language", "fr"), Code("language", "sv")),
    "country": (Code("country", "NO"), Code("country", "PE")),
    "code": (Code("code", "K-17"), Code("code", "M-4")),
    "hours": (Code("hours", "Mo-Fr 09:00-17:00"), Code("hours", "Sa 10:00-14:00")),
    "common": (Text("reedwork"), Text("thatch")),
    "text": (Text("Grind on"), Text("Rest well")),
    "boolean": (True, True),
}


def sample_facts(relation, count=1, ended=False):
    kind = next(kind for kind in NAMES if kind in relation.of) if relation.of != KINDS else "thing"
    subject = Referent("s", NAMES[kind][0], NOUNS.get(kind, kind), frozenset({kind}), ended=ended)
    takes = "number" if relation.counts else "person" if relation.object == "agent" else relation.object
    names = ("Cy Moor", "Ida Fenn") if takes == "person" else ("Harrow", "Fell End")
    values = VALUES.get(takes) or [Referent(name, name) for name in names]
    if relation.event:
        roles = {"agent": (Referent("a", "Cy Moor"),), "time": (Date(1851),)}
        return [Fact(subject, relation, None, label=relation.key, roles=roles)]
    return [
        Fact(subject, relation, value, label=relation.key) for value in values[: 1 if takes == "boolean" else count]
    ]


def sentence(clause):
    return sentence_text(Mentions(clause.facts).write(propose([clause])[0].spans, clause.subject, ()))


def sentences(relation):
    """The relation in each frame; the first also in the past, with two values and denied; and its other forms."""
    one, two, past = sample_facts(relation), sample_facts(relation, 2), sample_facts(relation, ended=True)
    frames = plain_frames(one[0])
    clauses = [make_clause(one, frame) for frame in frames]
    clauses += [make_clause(facts, frames[0]) for facts in (past, two, [replace(one[0], negated=True)])]
    first, subject = clauses[0], one[0].subject
    if relation.modifier or relation.adjective:
        kind_fact = Fact(subject, core_relations()["type"], Referent("c", subject.noun))
        kind = make_clause([kind_fact], plain_frames(kind_fact)[0])
        clauses += [noun_phrase(kind, [first], [])] if first.attribute else []
        clauses += [noun_phrase(kind, [], [first])] if first.modifier else []
    if relation.inverse and isinstance(one[0].value, Referent):
        turned = Fact(one[0].value, replace(relation, object="", modifier="", adjective=""), subject)
        clauses.append(make_clause([turned], verb_frame(relation.inverse)))
    return list(dict.fromkeys(map(sentence, clauses)))


def entries(name):
    """Each key of a pack with its first relation, if that is worded and not skipped."""
    pack = load_pack(name)
    lexicon = Lexicon([pack, *core_packs()], read_lexicon(None), core_relations())
    for key, rules in pack.predicates.items():
        for rule in rules:
            entry = lexicon.entry((key,), "", rule.fields.get("class", frozenset()))
            if not entry.skip and entry.relations[0].is_worded:
                yield key, entry.relations[0]
    for rule, entry in lexicon.path_rules:
        if not entry.skip and entry.relations[0].is_worded:
            yield rule.key, entry.relations[0]


if __name__ == "__main__":
    for name in sys.argv[1:] or pack_names():
        listed = load_pack(name).relations.items() if name.startswith("core/") else entries(name)
        for key, relation in listed:
            print(f"{key}: {' '.join(sentences(relation))}")
