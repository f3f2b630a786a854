"""Following a lexicon's paths through a graph."""

from collections.abc import Sequence

from kg2text.describing.facts.facts import Hit
from kg2text.describing.lexicon.paths import NAMESPACE, Path, Step, Test
from kg2text.describing.reading.view import View
from kg2text.graphs.addresses import key_words, local_name
from kg2text.graphs.terms import Literal, Term, is_iri


def follow(view: View, node: Term, path: Path) -> list[Hit]:
    """The distinct terms that `path` leads to from `node`. It passes through RDF lists as if they were not there."""
    if len(path) == 1 and len(path[0].predicates) > 0 and not path[0].tests:
        hits = _advance(view, node, path[0])
        if len(hits) < 2:
            return hits
    hits = [Hit(node)]
    for number, step in enumerate(path):
        if number:
            hits = [Hit(item.term, hit.trail + item.trail) for hit in hits for item in view.members_or_self(hit.term)]
        reached: dict[Term, Hit] = {}
        for hit in hits:
            for term, trail in _advance(view, hit.term, step):
                if term not in reached and all(passes(view, term, test) for test in step.tests):
                    reached[term] = Hit(term, hit.trail + trail)
        hits = list(reached.values())
        if not hits:
            break
    return hits


def follow_first(view: View, node: Term, paths: Sequence[Path]) -> list[Hit]:
    """The hits of the first of `paths` that has any."""
    return next(filter(None, (follow(view, node, path) for path in paths)), [])


def _advance(view: View, node: Term, step: Step) -> list[Hit]:
    if not step.predicates:
        return [Hit(node)]
    if isinstance(node, Literal):
        return []
    if step.predicates == (NAMESPACE,):
        return [Hit(each) for each in sorted({*map(view.node, view.source.starting_with(node))} - {node})]
    predicates = view.spellings(step.predicates)
    if step.backward:
        return [Hit(other, ((other, each, node),)) for each in predicates for other in view.linking(each, node)]
    return [Hit(term, ((node, each, term),)) for each in predicates for term in view.objects(node, each)]


def passes(view: View, node: Term, test: Test) -> bool:
    def is_listed(term: Term) -> bool:
        if isinstance(term, Literal) and is_iri(term.text):  # Without its context, JSON-LD gives a link as a string.
            term = view.node(term.text)
        if isinstance(term, Literal):
            return term.text in test.values or term.text.strip(" .,").casefold() in test.values
        words = key_words(local_name(term)) if is_iri(term) else key_words(term)
        return term in test.values or words in test.values

    return test.wanted == any(not test.values or is_listed(hit.term) for hit in follow(view, node, test.path))
