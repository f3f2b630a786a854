"""Addresses as they may be shown: without a user, a password, or a secret in the query."""

import re
from functools import cache
from pathlib import Path

# A user ends at an `@` before the host. A password may hold any mark, but a port is no password.
_USER = re.compile(r"\b([a-z][a-z0-9+.-]{1,20}:/{1,2})(?:[^\s/:]{1,500}:(?!\d+[/?#])\S{0,500}|[^\s/]{1,500})@", re.I)
_PARAMETER = re.compile(r"[?&;#]([^\s=?&;#]{1,100})=[^\s&#]*?(?=[&#]|[:,;>'\"]{0,3}(?:\s|$))")
_WEB_ADDRESS = re.compile(r"https?:/", re.IGNORECASE)


@cache
def _secret_names() -> list[str]:
    lines = Path(__file__).with_name("secret-parameters.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _is_secret(parameter: str) -> bool:
    return parameter.lower().endswith(tuple(_secret_names()))


def without_credentials(text: str) -> str:
    """`text`, in which each URL has lost what would let a reader log in."""
    if ":/" not in text or ("@" not in text and "=" not in text):
        return text
    return re.sub(r"\S+", lambda word: _cleaned(word[0]), text)


def _cleaned(word: str) -> str:
    if ":/" not in word:
        return word
    cleaned = _PARAMETER.sub(lambda each: "" if _is_secret(each[1]) else each[0], _USER.sub(r"\1", word))
    has_lost_its_mark = "?" in word and "?" not in cleaned
    return cleaned.replace("&", "?", 1) if has_lost_its_mark else cleaned


def is_web_address(name: object) -> bool:
    """Whether a URL was given where a path belongs. A `Path` has lost one of its slashes."""
    return bool(_WEB_ADDRESS.match(str(name)))


def shown_name(name: object) -> str:
    """What to call an input. Any part of a server's query may be a key, so a URL loses all of it."""
    if not is_web_address(name):
        return str(name)
    scheme, _, rest = str(name).partition(":")
    place = re.split("[?#]", rest.rpartition("@")[2])[0]
    return f"{scheme}://{place.lstrip('/')}"
