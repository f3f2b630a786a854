"""The lists in `words.toml`, and the spelling in which a heading is compared with them."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from kg2text.graphs.names import split_camel_case


@cache
def word_lists() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def words(*names: str) -> frozenset[str]:
    """The words of one or more lists."""
    return frozenset(word for name in names for word in word_lists()[name])


@lru_cache(maxsize=1 << 12)
def key_of(heading: str) -> str:
    """`startDate`, `START_DATE` and `?start-date` as `start date`."""
    spaced = split_camel_case(unicodedata.normalize("NFC", heading))
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower()
