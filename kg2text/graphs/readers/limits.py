"""How large an input may be. Each limit is above what real files hold, and below what would harm the process."""

from kg2text.common.errors import InputError

FILE_BYTES = 1 << 30  # Before and after decompression.
BYTES_A_CELL = 16  # The least that one of a table takes in memory, however well it was packed.
NESTING = 200  # Levels of JSON, XML or triple terms.
ENTITY_CHARACTERS = 1 << 16  # What one XML entity may expand to.
ENTITY_GROWTH = 20  # How many times its own size a document may become by expanding entities.
LITERAL_CHARACTERS = 4_000_000


class LimitError(InputError):
    """An input is past a limit. No option skips this."""


def too_deep() -> LimitError:
    return LimitError(f"the nesting is deeper than the limit of {NESTING} levels")


def too_long() -> LimitError:
    return LimitError(f"a literal is longer than the limit of {LITERAL_CHARACTERS:,} characters")
