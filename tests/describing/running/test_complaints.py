import html
import json
from urllib.parse import quote, quote_plus

import pytest

from kg2text.describing.running.endpoint.complaints import complaint

SECRET = 'plum "tree"/<é>&77'


@pytest.mark.parametrize("content_type", ["text/plain", "text/html", "application/json"])
@pytest.mark.parametrize(
    "echo",
    [
        SECRET,
        quote(SECRET),
        quote_plus(SECRET),
        quote(quote(SECRET)),
        html.escape(SECRET),
        json.dumps(SECRET)[1:-1],
        SECRET.encode().decode("latin-1"),
    ],
)
def test_a_secret_is_hidden_however_it_is_escaped(echo, content_type):
    assert complaint(f"Bad key {echo}!".encode(), content_type, [SECRET]) == "Bad key ***!"


@pytest.mark.parametrize(
    ("body", "content_type", "words"),
    [
        (b'{"query": "SELECT", "exception": "Operation timed out"}', "application/json", "Operation timed out"),
        (b"<h1>Bad\n Gateway</h1>", "text/html", "Bad Gateway"),
        (b"No \x1b[2J\x07way\r\nout", "text/plain", "No way out"),
        (b"No banana for ana", "text/plain", "No banana for ***"),
        (b"Got Authorization: Bearer abc\nand failed", "text/plain", "Got Authorization: *** and failed"),
        (b"x" * 295 + b"plumtree" + b"y" * 99, "text/plain", "x" * 295 + "***yy…"),
        (b"x" * (2 << 20), "text/plain", ""),
    ],
    ids=["json", "html", "controls", "short secret", "header", "long", "huge"],
)
def test_a_message_is_one_short_plain_line(body, content_type, words):
    assert complaint(body, content_type, ["ana", "plumtree", ""]) == words
