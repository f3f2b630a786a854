"""Of places that lie in one another, a list names only the narrowest."""

from kg2text.describing.facts.facts import Fact, by_relation, without
from kg2text.describing.facts.values import Referent, words_of
from kg2text.describing.selection.ledger import DUPLICATE, Ledger

_LONGEST_LIST = 12


def with_narrowest_places(facts: list[Fact], ledger: Ledger) -> list[Fact]:
    placing = [each for each in facts if each.relation.verb[:1] == ("is in",) and not (each.roles or each.negated)]
    if len(placing) < 2:
        return facts
    # A city and its region may have one name.
    induced = [each for each in placing if each.relation.is_induced]
    repeats = without(induced, {words_of(each.value): each for each in induced}.values())
    for group in by_relation(placing):
        repeats += _wider(group, ledger) if 1 < len(group) <= _LONGEST_LIST else []
    ledger.leave_out_facts(repeats, DUPLICATE)
    return without(facts, repeats)


def _wider(group: list[Fact], ledger: Ledger) -> list[Fact]:
    """Those in which another of them is, by the same predicate."""
    nodes = {each.value.node: each for each in group if isinstance(each.value, Referent) and each.value.node}
    around = {
        term for node, fact in nodes.items() for term in ledger.view.objects(node, fact.predicate) if term != node
    }
    wider = [fact for node, fact in nodes.items() if node in around]
    return wider if len(wider) < len(group) else []
