"""`draft`: a lexicon of outlines, checked against its collection before anything is written."""

import random
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import tomli

from kg2text.common.errors import InputError
from kg2text.describing.lexicon.loading import parse_lexicon
from kg2text.describing.lexicon.parsing import FORMAT_VERSION
from kg2text.describing.outlines.checking import Finding
from kg2text.describing.outlines.drafting import answers, offline
from kg2text.describing.outlines.drafting.request import request_for, revision_request
from kg2text.describing.outlines.flaws import REMEDIES
from kg2text.describing.outlines.paragraphs import Paragraph, varied
from kg2text.describing.outlines.units import claimed_units
from kg2text.describing.output.outlined import outlined
from kg2text.describing.profile.profile import Profile
from kg2text.describing.profile.studying import study
from kg2text.describing.running.collection import Collection
from kg2text.graphs.source import drawn
from kg2text.graphs.terms import text_of

MOST_ROUNDS = 3
SHOWN, _MOST_SHOWN, _MOST_FINDINGS = 3, 12, 30  # A chat is shown more paragraphs than a person.
_ANY_UNIT = "unit"
# A model can do nothing about these, or has already chosen to leave them.
_FOR_THE_OWNER = ("guessed unit", "idle key")
_MINOR = (*_FOR_THE_OWNER, "never said", "unsupported words", "duplicate", *REMEDIES)


class Draft(NamedTuple):
    lexicon: str
    findings: Sequence[Finding]
    paragraphs: Sequence[str] = ()
    previews: Sequence[str] = ()  # Sentences that wait for the owner to confirm a unit, without that unit.

    @property
    def errors(self) -> list[Finding]:
        return [each for each in self.findings if each.is_error]

    @property
    def needs_work(self) -> bool:
        return any(each.kind not in _MINOR for each in self.findings)

    def reply(self) -> str:
        """What to paste back into the chat."""
        lines = [f"- {each}" for each in self.findings if each.kind not in _FOR_THE_OWNER][:_MOST_FINDINGS]
        found = (
            ["I ran your outline over the collection. The checker found:", *lines]
            if lines
            else ["The checker found nothing."]
        )
        shown = ["Some of its paragraphs:", *(f"> {each}" for each in self.paragraphs)] if self.paragraphs else []
        if self.previews:
            shown += [
                "Once the owner has confirmed the units, it will also say:",
                *(f"> {each}" for each in self.previews),
            ]
        return "\n".join([*found, *shown, revision_request()])


class Drafter:
    """For the class `name`, or with none for the collection's main classes."""

    def __init__(self, collection: Collection, name: str | None, language: str) -> None:
        self._collection, self._name, self._language = collection, name, language

    @cached_property
    def _profiles(self) -> list[Profile]:
        names = self._collection.main_classes() if self._name is None else [self._name]
        return [self._collection.profile(name, self._language) for name in names]

    def request(self) -> str:
        return request_for(self._profiles, self._collection.title, self._language)

    def offline(self) -> Draft:
        return self.checked(self.offline_text())

    def offline_text(self) -> str:
        tables = (offline.draft_outline(each, self._collection.selector, self._language) for each in self._profiles)
        return f"{offline.HEADER}format_version = {FORMAT_VERSION}\n\n" + "\n".join(tables)

    def from_reply(self, reply: str) -> Draft:
        try:
            text = answers.lexicon_in(reply)
            own = self._collection.with_lexicon(parse_lexicon(text, "the reply"))
            _refuse_all_but_outlines(text)
        except InputError as error:
            return Draft("", [Finding("bad syntax", "the reply", 0, str(error), is_error=True)])
        outliner, claims = own.outliner(), []
        for compiled in outliner.compiled:
            nodes = [node for node in own.topics(outliner, self._name) if outliner.for_node(node) is compiled]
            finder = compiled.compiler.finder
            claims.append(
                list(claimed_units(compiled.outline, study("", drawn(nodes), finder.links), finder)) if nodes else []
            )
        return self.checked(answers.with_guesses_set_aside(text, claims))

    def from_chat(self, ask: Callable[[Sequence[str]], str], report: Callable[[str], None]) -> Draft:
        """The last draft that has no error, of up to `MOST_ROUNDS`."""
        messages, drafts = [self.request()], list[Draft]()
        for number in range(1, MOST_ROUNDS + 1):
            try:
                messages.append(ask(messages))
            except InputError as error:
                if all(each.errors for each in drafts):
                    raise
                report(f"{error}; an earlier round's outline is kept")
                break
            drafts.append(self.from_reply(messages[-1]))
            errors = len(drafts[-1].errors)
            report(f"round {number}: {errors} error(s), and {len(drafts[-1].findings) - errors} piece(s) of advice")
            if not drafts[-1].needs_work:
                break
            messages.append(drafts[-1].reply())
        return next((each for each in reversed(drafts) if not each.errors), drafts[-1])

    def checked(self, lexicon: str) -> Draft:
        own = self._collection.with_lexicon(parse_lexicon(lexicon, "the draft"))
        outliner = own.outliner()
        nodes = drawn([node for node in own.topics(outliner, self._name) if outliner.for_node(node)]).nodes
        findings = own.check(self._name)
        if any(each.kind == "too costly" for each in findings):
            return Draft(lexicon, findings)
        paragraphs = [each for each in map(outliner.fill, nodes) if each and each.sentences]
        # Others for each new draft, or a chat would mend only the things that it has seen.
        some = random.Random(lexicon).sample(paragraphs, min(len(paragraphs), _MOST_SHOWN))
        shown = {outlined("", each, False).text: each for each in (*varied(paragraphs, _MOST_SHOWN // 2), *some)}
        texts = list(shown)[:_MOST_SHOWN]
        return Draft(lexicon, findings, texts, self._previews(lexicon, [shown[text] for text in texts]))

    def _previews(self, lexicon: str, paragraphs: Sequence[Paragraph]) -> list[str]:
        guesses = answers.guesses_in(lexicon)
        if not any(guesses):
            return []
        for number, own in enumerate(guesses):
            lexicon = answers.with_units_settled(lexicon, number, dict.fromkeys(own, _ANY_UNIT))
        outliner = self._collection.with_lexicon(parse_lexicon(lexicon, "the draft")).outliner()
        later = filter(None, (outliner.fill(text_of(each.topic.link.term)) for each in paragraphs))
        known = {sentence.text for each in paragraphs for sentence in each.sentences}
        return [sentence.text for each in later for sentence in each.sentences if sentence.text not in known][
            : _MOST_SHOWN // 2
        ]


def _refuse_all_but_outlines(lexicon: str) -> None:
    """Other sections could release a secret, or give a unit that nothing checks."""
    if others := sorted(tomli.loads(lexicon).keys() - {"format_version", "outlines", "prefixes"}):
        raise InputError(
            f"it may hold only [[outlines]] and [prefixes], and not {others[0]}; terms go under [outlines.terms]"
        )
