"""Sentences that state their facts, and that an editor would still send back."""

import re

from kg2text.checking.check import Verdict
from kg2text.checking.parse import Link, between
from kg2text.graphs.grammar import is_finite_verb, is_participle, is_plural
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.graphs.words import FUNCTION_WORDS, folded_words

# Clumsy joints, a stop inside the sentence, and claims about the present that the graph does not make.
_CLUMSY = re.compile(r"of which|\s[,.]|\b(\w+) \1\b|\b(?:currently|now|since|however|you|both)\b|[;:(]|\. ")
_MAIN_VERB_AFTER_ASIDE = re.compile(r"[^,]*, (?!and |which |who |that |whose |where |in |a |the )\w")
_TOO_BARE = ("", "have", "of", "for", "at", "be")


def reads_well(text: str, verdict: Verdict, graph: KnowledgeGraph) -> bool:
    """Whether a sentence that passed the check is also one to publish."""
    gaps, names = between(text, verdict.slots), [slot.name for slot in verdict.slots]
    predicates = re.compile("|".join(re.escape(triple.predicate) for triple in graph.triples))
    if any(_CLUMSY.search(predicates.sub("P", gap)) for gap in gaps):
        return False
    # `S, which is in A.` has no main verb.
    if re.match(r",? (?:which|who|that|whose|where) ", gaps[1]) and not any(
        map(_MAIN_VERB_AFTER_ASIDE.match, gaps[2:-1])
    ):
        return False
    return (
        not _repeats(gaps, names)
        and _is_one_sentence(gaps)
        and all(_is_clear(link, gaps[link.second], verdict, graph) for link in verdict.links)
    )


def _repeats(gaps: list[str], names: list[str]) -> bool:
    """A name or a content word twice, or a name's last word again after it, as in `3.5 litres litre engine`."""
    words = [word for word in folded_words(" ".join(gaps)) if word not in FUNCTION_WORDS]
    echoes = (
        following[0].rstrip("s") == own[-1].rstrip("s")
        for own, following in zip(map(folded_words, names), map(folded_words, gaps[1:]), strict=True)
        if own and following
    )
    return len(set(names)) < len(names) or len(set(words)) < len(words) or any(echoes)


def _is_one_sentence(gaps: list[str]) -> bool:
    """It has a verb, and joins its clauses as `A and B` or `A, B and C`."""
    if not any(is_finite_verb(word) or is_participle(word) for word in folded_words(" ".join(gaps))):
        return False
    joints = ""
    for gap in gaps[1:-1]:
        words = gap.partition(",")[2].split() if "," in gap else []
        if re.search(r"\band \w", gap):
            joints += "&"
        elif words and is_finite_verb(words[0]):
            joints += ","
        elif words:
            joints += "("  # An aside, which a comma before a verb may close.
    return bool(re.fullmatch(r"(?:\(,?)*(?:,?&)?\(*", joints)) and not (joints[:1] == "," and gaps[1].startswith(","))


def _is_clear(link: Link, gap: str, verdict: Verdict, graph: KnowledgeGraph) -> bool:
    frame = link.frame
    if frame.core in _TOO_BARE and not frame.lead and not frame.tail:
        return False
    predicate, words = graph.triples[link.triple].predicate, set(folded_words(gap))
    # In `A inhibits B with a mass of C`, the mass may be either's.
    if re.match(r",? with ", gap) and link.first != link.second - 1:
        return False
    if frame.forward and frame.core.split()[-1:] == ["be"] and (frame.lead or frame.core != "be"):  # `its capital is`
        if not frame.lead and not words & {"its", "their", "whose", "the", "s", "one"}:
            return False
        if is_plural(predicate) and words & {"is", "was"} and "one" not in frame.lead + frame.core:
            return False
    if gap.startswith(("'", "’")):
        return any(map(is_finite_verb, gap.split()))
    if gap.strip(", ") in ("", "and") and frame.core != ",":
        # A bare `and` repeats the verb before it, which must then be the same predicate's.
        before = (graph.triples[each.triple].predicate for each in verdict.links if each.second == link.second - 1)
        return "and" in gap and predicate in before
    return True
