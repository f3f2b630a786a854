import json

import pytest
from support import PREFIXES

import kg2text


@pytest.fixture
def lexicon(write):
    """Save an outline of these sentences, with any further lines of TOML."""
    return lambda *sentences, more="": write(
        "lexicon.toml", f"format_version = 3\n[[outlines]]\nsentences = {json.dumps(sentences)}\n{more}"
    )


@pytest.fixture
def fill(write, lexicon):
    def filled(turtle, *sentences, more=""):
        return kg2text.describe(
            write("graph.ttl", PREFIXES + turtle), about="Mill", lexicon=lexicon(*sentences, more=more)
        )

    return filled
