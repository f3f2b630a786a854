"""Public data sets by name. What each consists of is in `sets/`."""

from kg2text.downloads.installing import download
from kg2text.downloads.splits import Splits, read_splits

__all__ = ["Splits", "download", "read_splits"]
