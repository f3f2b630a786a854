"""CSV and TSV as spreadsheets save them: from text to rows of cells."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from kg2text.common.errors import InputError
from kg2text.graphs.readers import limits
from kg2text.graphs.readers.document import Reading

Row = tuple[int, list[str]]  # A line number, and the cells.

SAMPLE_ROWS = 200
_SEPARATORS = "\t;,|"
_UNSEEN = " \u200b\ufeff"  # Files that were joined keep their byte order marks.
_SAMPLE_CHARACTERS = 1 << 16
# Tab-separated files are often written without quoting, and may hold a lone quote or a tagged literal.
_BARE_QUOTE = re.compile(r'(?:^|\t)"[^"\t\n]*"[^"\t\r\n ]|(?:^|\t)"[^"\t\n]*" +[^\s]', re.MULTILINE)
_SPACE_AFTER_QUOTE = re.compile(r'"(?<=[^\s"]") +(?=[,;|\t]|\r?$)', re.MULTILINE)


class _Lines:
    """A text's lines, of which those that a broken row has swallowed can be read again."""

    def __init__(self, text: str) -> None:
        # Through bytes, since a StringIO would hold four for each character.
        self._lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), encoding="utf-8", newline="")
        self._again: deque[str] = deque()
        self.of_row: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        self.of_row.append(line)
        return line

    def give_back_all_but_first(self) -> None:
        self._again.extendleft(reversed(self.of_row[1:]))
        del self.of_row[1:]


def rows_of(text: str, separator: str, reading: Reading | None = None) -> Iterator[Row]:
    """The rows that are neither empty nor a comment. With no `reading`, a quote that is not closed is let pass."""
    csv.field_size_limit(limits.LITERAL_CHARACTERS)
    # The quotes in SPARQL's TSV are those of literals, unless a spreadsheet has saved it again.
    is_sparql = "\t?" in text[:1000] and (text.startswith("?") or "\n?" in text[:1000]) and '\t"""' not in text
    unquoted = separator == "\t" and (is_sparql or _BARE_QUOTE.search(text))
    quoting: Any = csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL
    lines, line = _Lines(_SPACE_AFTER_QUOTE.sub('"', text)), 1
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=quoting, strict=bool(reading))
    while True:
        try:
            cells = [cell.strip(_UNSEEN).strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            if not reading or ("limit" in str(error) and len(lines.of_row) == 1):
                raise limits.too_long() from None
            refuse_row(line, "has a quote that is not closed properly", reading)
            lines.give_back_all_but_first()
            cells = []
        if any(cells) and not _is_remark(cells):
            yield line, cells
        line += len(lines.of_row)
        lines.of_row.clear()


def _is_remark(cells: list[str]) -> bool:
    """A comment alone on its line, Excel's note of the separator, or Markdown's fence or rule."""
    if cells[0].startswith(("#", "sep=", "```")):
        return not any(cells[1:])
    return len(cells) > 1 and "---" in cells[1] and not "".join(cells).strip("-:")


def extent(cells: list[str]) -> int:
    """The number of cells up to the last one that is filled."""
    return max((at + 1 for at, cell in enumerate(cells) if cell), default=0)


def filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def sample_of(text: str, separator: str) -> list[Row]:
    """The first rows. Quotes that are not closed are let pass, since the separator may be a wrong one."""
    rows = list(islice(rows_of(text[:_SAMPLE_CHARACTERS], separator), SAMPLE_ROWS))
    return rows[:-1] if len(text) > _SAMPLE_CHARACTERS and len(rows) > 1 else rows


def find_separator(text: str, needed: int) -> str:
    """The separator that gives the most rows of one width. Of two as good, the one that gives `needed` cells."""
    if text[:4].lower() == "sep=" and text[4:5] in tuple(_SEPARATORS):
        return text[4]

    def merit(separator: str) -> tuple[int, ...]:
        rows = [cells for _, cells in sample_of(text, separator) if filled(cells) > 1]
        if not rows:
            return (0,)
        width, number = Counter(map(len, rows)).most_common(1)[0]
        # A wrong separator cuts through quoted values, and leaves their quotes in the cells.
        whole = sum(len(cells) == width and not any(cell.count('"') % 2 for cell in cells) for cells in rows)
        return number + whole, min(width, needed), len(rows), sum(min(filled(cells), needed) for cells in rows)

    merits = {separator: merit(separator) for separator in _SEPARATORS}
    best, second = sorted(merits, key=merits.__getitem__, reverse=True)[:2]
    if merits[best] == merits[second] and merits[best][1:2] == (needed,) and best != "\t":
        raise InputError(
            f"its cells could be separated by {best!r} or by {second!r}; add a first line such as sep={best}"
        )
    return best


def refuse_row(line: int, problem: str, reading: Reading) -> None:
    """Raises, unless the user has asked for such rows to be skipped."""
    if not reading.options.skip_bad_lines:
        raise InputError(f"line {line} {problem}; --skip-bad-lines skips such lines")
    reading.dropped["bad lines"] += 1


def within(
    rows: Iterator[Row], header: list[str] | None, columns: range | list[int], reading: Reading
) -> Iterator[Row]:
    """The rows that fill no cell outside `columns`. A header may be repeated."""
    allowed, needed = set(columns), max(columns) + 1
    has_gaps = len(allowed) < needed
    for line, cells in rows:
        if cells == header:
            continue
        if (has_gaps or len(cells) > needed) and any(cell and at not in allowed for at, cell in enumerate(cells)):
            fix = "quote any value that holds the separator" + ("" if header else ", or add a header")
            refuse_row(line, f"has {filled(cells)} cells, not {len(allowed)}; {fix}", reading)
        else:
            yield line, cells
