"""One sentence of an outline, from its text."""

import difflib
import re
from collections.abc import Callable, Collection
from dataclasses import replace

from kg2text.describing.lexicon.notation import (
    FILTERS,
    Alternative,
    Choice,
    Condition,
    Element,
    Extent,
    Filter,
    Loop,
    Option,
    Route,
    Series,
    Slot,
    Words,
)
from kg2text.describing.lexicon.paths import Path

LONGEST_SENTENCE, _DEEPEST, _LONGEST_PATH = 4000, 12, 8
_QUOTED = r'"(?:[^"\\]|\\.)*"'
# A filter's bar and a loop's colon have a space after them, unlike those of a path.
_IN_A_PATH = rf'{_QUOTED}|<[a-z]+:[^<>\s]*>|\[(?:{_QUOTED}|[^\[\]{{}}"]|\[[^\[\]]*\])*\]|[|:](?![\s}}])'
_PATH = re.compile(rf'(?:{_IN_A_PATH}|[^{{}}\[\]|:"])*+')
_TESTED_PATH = re.compile(rf'(?:{_IN_A_PATH}|[^{{}}\[\]|:"=<>!~])*+')
_ARGUMENT = re.compile(rf"{_QUOTED}|(?:[^{{}}|:]|[|:](?![\s}}]))*+")
_TESTED_ARGUMENT = re.compile(rf"{_QUOTED}|[^{{}}|=<>!~]*")
_OPERAND = re.compile(rf'{_QUOTED}|[^{{}}|"]*')
_COMPARISON = re.compile(r"[!<>=]?=|[<>~]|")
_CONJUNCTION = re.compile(r"(?:and|or):(?![\w/]+[}/|])|")
_NAME, _SPACES, _WHOLE_NUMBER = re.compile(r"[a-z]*"), re.compile(r"\s*"), re.compile(r"-?[0-9]{1,3}")
_SPACED_START = re.compile(r"[,;:]? ")


class NotationError(ValueError):
    def __init__(self, message: str, at: int) -> None:
        super().__init__(message)
        self.at = at  # How many of the sentence's characters come before the mistake.


def parse_sentence(text: str, read_path: Callable[[str], Path], tables: Collection[str]) -> Choice:
    """`read_path` raises `ValueError` for a malformed path. `tables` are those that `as` may name."""
    if len(text) > LONGEST_SENTENCE:
        raise NotationError(f"a sentence may have {LONGEST_SENTENCE:,} characters at most", 0)
    return _Parser(text, read_path, tables).choice("")


def parse_route(text: str, read_path: Callable[[str], Path]) -> Route:
    text = text.strip()
    steps = () if text == "." else read_path(text.removeprefix("./"))
    if len(steps) > _LONGEST_PATH:
        raise ValueError(f"a path may have {_LONGEST_PATH} steps at most")
    return Route(text, steps)


class _Parser:
    def __init__(self, text: str, read_path: Callable[[str], Path], tables: Collection[str]) -> None:
        self._text, self._read_path, self._tables = text, read_path, tables
        self._at = self._depth = 0

    def _take(self, mark: str) -> bool:
        is_next = self._text.startswith(mark, self._at)
        self._at += len(mark) * is_next
        return is_next

    def _match(self, pattern: re.Pattern[str]) -> str:
        """Each of the patterns may match nothing."""
        match = pattern.match(self._text, self._at)
        assert match
        self._at = match.end()
        return match[0]

    def _close(self, mark: str, opened: int) -> None:
        self._match(_SPACES)
        if self._at == len(self._text):
            raise NotationError(f"this {self._text[opened]} is not closed", opened)
        if not self._take(mark):
            raise NotationError(f"{mark} should come here, and not {self._text[self._at]}", self._at)

    def choice(self, ends: str) -> Choice:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise NotationError(f"parts may be nested {_DEEPEST} deep at most", self._at)
        alternatives = [self._alternative(ends)]
        while self._take("||"):
            alternatives.append(self._alternative(ends))
        self._depth -= 1
        return _spaced(alternatives, keeps_spaces=ends == "]")

    def _alternative(self, ends: str) -> Alternative:
        start, elements = self._at, list[Element]()
        while self._at < len(self._text) and not self._text.startswith(("||", *ends), self._at):
            opened = self._at
            if self._take("["):
                elements.append(Option(self.choice("]")))
                self._close("]", opened)
            elif self._take("{"):
                elements.append(self._in_braces(opened))
            else:
                elements.append(self._words(ends))
        return Alternative(tuple(elements), self._text[start : self._at].strip())

    def _words(self, ends: str) -> Words:
        start, letters = self._at, []
        while self._at < len(self._text) and not self._text.startswith(("||", "[", "{", *ends), self._at):
            if self._text[self._at] in "]}":
                mark = self._text[self._at]
                raise NotationError(
                    f"this {mark} closes nothing that is open; for the mark itself, write \\{mark}", self._at
                )
            if self._take("\\") and self._at == len(self._text):
                raise NotationError("a backslash needs a mark after it", self._at - 1)
            letter = self._text[self._at]
            letters.append(letter if letter.isprintable() or letter in "\u00a0\u202f" else " ")
            self._at += 1
        return Words(re.sub(" +", " ", "".join(letters)), Extent(start, self._at))

    def _in_braces(self, opened: int) -> Element:
        self._match(_SPACES)
        if self._take("?"):
            return self._condition(opened)
        if conjunction := self._match(_CONJUNCTION):
            parts = [self.choice(";}")]
            while self._take(";"):
                parts.append(self.choice(";}"))
            self._close("}", opened)
            return Series(conjunction.rstrip(":"), tuple(parts))
        is_of_statements = self._take("@")
        route, filters = self._route(_PATH), self._filters()
        body = self.choice("}") if self._take(":") else None
        self._close("}", opened)
        if is_of_statements and not (body and route.steps):
            raise NotationError("a loop over statements needs a path and a text, as in {@employer: at {.}}", opened)
        at = Extent(opened, self._at)
        return Slot(route, filters, at) if body is None else Loop(route, filters, at, body, is_of_statements)

    def _route(self, pattern: re.Pattern[str]) -> Route:
        start, text = self._at, self._match(pattern).strip()
        if not text:
            raise NotationError("a path should come here; {.} is the thing itself", start)
        for part in re.sub(_QUOTED, "", text).split("|")[1:]:
            if (name := part.partition(" ")[0]) in FILTERS:
                raise NotationError(f"a filter's bar needs a space after it: write | {name}", start + text.index("|"))
        return self._checked(text, start)

    def _checked(self, path: str, start: int) -> Route:
        try:
            return parse_route(path, self._read_path)
        except ValueError as error:
            raise NotationError(f"the path {path}: {error}", start) from None

    def _filters(self, is_tested: bool = False) -> tuple[Filter, ...]:
        filters = []
        while self._match(_SPACES) is not None and self._take("|"):
            self._match(_SPACES)
            start, name = self._at, self._match(_NAME)
            if name not in FILTERS:
                near = difflib.get_close_matches(name, FILTERS, n=1)
                advice = f"did you mean {near[0]!r}?" if near else f"use {', '.join(FILTERS)}"
                raise NotationError(f"unknown filter {name!r}; {advice}", start)
            self._match(_SPACES)
            filters.append(self._filter(name, start, is_tested))
        return tuple(filters)

    def _filter(self, name: str, start: int, is_tested: bool) -> Filter:
        needs = FILTERS[name]
        if needs == "path":
            sign = "-" if self._take("-") else ""
            return Filter(name, sign, self._route(_TESTED_PATH if is_tested else _PATH))
        argument = _unquoted(self._match(_TESTED_ARGUMENT if is_tested else _ARGUMENT).strip())
        problem = ""
        if bool(argument) != bool(needs):
            problem = f"needs its {needs} after it" if needs else "takes nothing after it"
        elif needs == "number" and not (_WHOLE_NUMBER.fullmatch(argument) and (name == "round" or int(argument) > 0)):
            problem = f"needs a whole number, not {argument!r}"
        elif needs == "forms" and "/" not in argument:
            problem = "needs two forms or more, as in is/are"
        elif needs == "table" and argument not in self._tables:
            problem = f"names the table {argument!r}, which [outlines.terms] lacks"
        if problem:
            raise NotationError(f"the filter {name} {problem}", start)
        return Filter(name, argument)

    def _condition(self, opened: int) -> Condition:
        is_negated, route = self._take("!"), self._route(_TESTED_PATH)
        filters = self._filters(is_tested=True)
        comparison, operands = self._match(_COMPARISON).replace("==", "="), list[str | Route]()
        while comparison and (not operands or self._take("|")):
            operands.append(self._operand())
            self._match(_SPACES)
        self._close("}", opened)
        return Condition(route, Extent(opened, self._at), is_negated, filters, comparison, tuple(operands))

    def _operand(self) -> str | Route:
        self._match(_SPACES)
        start = self._at
        if self._take("{"):
            route = self._route(_PATH)
            self._close("}", start)
            return route
        if not (text := self._match(_OPERAND).strip()):
            raise NotationError("a value to compare with should come here", start)
        return _unquoted(text)


def _unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
    unescaped = re.sub(r"\\(.)", r"\1", text[1:-1] if is_quoted else text)
    return "".join(letter if letter.isprintable() or letter in "\u00a0\u202f" else " " for letter in unescaped)


def _spaced(alternatives: list[Alternative], keeps_spaces: bool) -> Choice:
    """The spaces beside `||` go. Those just inside a bracket belong to whichever alternative is taken."""
    printed = [[each for each in own.elements if not isinstance(each, Condition)] for own in alternatives]
    first, last = printed[0][:1], printed[-1][-1:]
    opening = _SPACED_START.match(first[0].text) if keeps_spaces and first and isinstance(first[0], Words) else None
    is_closed = keeps_spaces and last and isinstance(last[0], Words) and last[0].text.endswith(" ")
    spaced = []
    for place, alternative in enumerate(alternatives):
        elements = list(alternative.elements)
        if elements and isinstance(elements[0], Words):
            elements[0] = replace(elements[0], text=elements[0].text.lstrip(" "))
        if elements and isinstance(elements[-1], Words):
            elements[-1] = replace(elements[-1], text=elements[-1].text.rstrip(" "))
        before = [Words(" ", Extent(0, 0))] if opening and (place or opening[0] == " ") else []
        after = [Words(" ", Extent(0, 0))] if is_closed else []
        kept = (each for each in (*before, *elements, *after) if not isinstance(each, Words) or each.text)
        spaced.append(replace(alternative, elements=tuple(kept)))
    return tuple(spaced)
