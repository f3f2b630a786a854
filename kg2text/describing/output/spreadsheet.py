"""Paragraphs as CSV, in which no cell can be taken for a formula."""

import csv
import io
from collections.abc import Iterable

from kg2text.describing.output.result import Description

HEADER = "id,topic,text,doubts\n"
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel takes a file to be in the system's own encoding.
_FORMULA_MARKS = tuple("=+-@＝＋－＠")


def csv_row(description: Description) -> str:
    doubts = "gone" if description.gone else "; ".join(description.doubts)
    cells = description.id, description.topic, description.text, doubts
    row = io.StringIO()
    # Quoted, a cell stays whole where the spreadsheet's separator is a semicolon.
    writer = csv.writer(row, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(f"'{cell}" if cell.lstrip().startswith(_FORMULA_MARKS) else cell for cell in cells)
    return row.getvalue()


def to_csv(descriptions: Iterable[Description]) -> str:
    """What `kg2text describe --csv` prints. For Excel, save it with the encoding `utf-8-sig`."""
    return HEADER + "".join(map(csv_row, descriptions))
