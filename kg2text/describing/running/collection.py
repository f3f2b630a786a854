"""One graph, opened for those who write its outlines: `inspect`, `draft`, `check` and the workbench."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from kg2text.common.errors import InputError
from kg2text.describing.lexicon.format import Pack
from kg2text.describing.outlines.checking import Finding, check
from kg2text.describing.outlines.paragraphs import Outliner, Paragraph, language_tag
from kg2text.describing.profile.classes import GROUP, Branch
from kg2text.describing.profile.profile import Profile
from kg2text.describing.profile.studying import study
from kg2text.describing.reading.links import Links
from kg2text.describing.reading.things import Things
from kg2text.describing.running.job import Job
from kg2text.describing.selection.idle import idle_in_graph
from kg2text.describing.selection.request import Request
from kg2text.describing.selection.selector import Selector, selector_for
from kg2text.graphs.readers.document import ReadOptions

_MOST_MAIN_CLASSES, _MINOR_CLASS, _NEARLY_ALL, _ALIKE = 3, 0.15, 0.9, 0.7


class Collection:
    def __init__(self, job: Job) -> None:
        selector = selector_for(job.content, job.request, job.remarks)
        if not isinstance(selector, Selector):
            raise InputError(f"{job.name}: it is a data set, whose examples have no classes to write outlines for")
        self.job, self.selector, self.classes = job, selector, selector.classes
        self.profile = cache(self._study)

    @classmethod
    def of(cls, source: Any, request: Request, options: ReadOptions = ReadOptions()) -> "Collection":
        return cls(Job.of(source, request, options))

    def with_lexicon(self, lexicon: Pack) -> "Collection":
        return Collection(replace(self.job, request=replace(self.job.request, lexicon=lexicon)))

    @property
    def title(self) -> str:
        """The names of its files, without their folders."""
        return ", ".join(Path(each).name for each in self.job.name.split(" + "))

    @cached_property
    def tree(self) -> list[Branch]:
        return self.classes.tree()

    def _study(self, name: str | None, language: str = "en") -> Profile:
        sample, things = self.classes.sample(name), self.selector.labelled
        if not sample.nodes:
            if name:
                self.selector.lookup.check_class(name)
            raise InputError("no topic has facts to describe")
        if language_tag(language) != "en":
            things = Things(things.view, things.names.in_language(language_tag(language)))
        return study(name or "", sample, Links(things))

    def main_classes(self) -> list[str | None]:
        """Those that the most is said of. None stands for all topics, where they are all alike."""
        branches = [_narrowest_whole(each) for each in self.tree]
        if len(branches) < 2:
            return [each.name if not each.name.startswith(GROUP) else None for each in branches] or [None]
        shapes = {each.name: self._shape(each.name) for each in branches[: 4 * _MOST_MAIN_CLASSES]}
        first = shapes[branches[0].name]
        if all(len(first & own) >= _ALIKE * len(first | own) for own in shapes.values()):
            return [None]
        weights = {each.name: each.things * len(shapes[each.name]) ** 1.5 for each in branches if each.name in shapes}
        main = sorted(weights, key=lambda name: -weights[name])[:_MOST_MAIN_CLASSES]
        return [name for name in main if weights[name] >= _MINOR_CLASS * weights[main[0]]]

    def _shape(self, name: str) -> set[str]:
        """The predicates that most things of a class have."""
        view, nodes = self.selector.view, self.classes.sample(name).nodes[:50]
        counts = Counter(each for node in nodes for each in view.predicates_of(node))
        return {each for each, count in counts.items() if 2 * count >= len(nodes)}

    def outliner(self, lexicon: Pack | None = None) -> Outliner:
        return Outliner((lexicon or self.job.request.lexicon).outlines, self.selector.labelled, self.classes)

    def topics(self, outliner: Outliner, name: str | None = None) -> Iterable[str]:
        """What `--type name` describes, or with no name `--all`."""
        if name is not None:
            return self.classes.members(name)
        is_topic = self.selector.topics.gets_a_paragraph
        return (node for node in self.selector.view.subjects() if outliner.of_its_class(node) or is_topic(node))

    def check(self, name: str | None = None, watch: Callable[[Paragraph], None] = lambda _: None) -> list[Finding]:
        """Of its lexicon, for the things of one class or for all."""
        outliner, lexicon = self.outliner(), self.job.request.lexicon
        if name is not None:
            self.profile(name)  # It refuses a class that nothing has.
        idle = idle_in_graph(self.selector.things, self.job.request).values()
        findings = check(outliner, self.topics(outliner, name), name is None, watch) if lexicon.outlines else []
        return [*findings, *(Finding("idle key", "the lexicon", 0, message) for message in idle)]


def _narrowest_whole(branch: Branch) -> Branch:
    """A class that is nearly all one subclass is known better by that."""
    while branch.below and branch.below[0].things >= _NEARLY_ALL * branch.things:
        branch = branch.below[0]
    return branch
