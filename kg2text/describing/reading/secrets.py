"""Passwords, keys, and card, bank and identity numbers. A view holds a stand-in for each, so no later step has one."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from fnmatch import translate
from functools import cache, lru_cache
from hashlib import blake2b

from kg2text.common.urls import without_credentials
from kg2text.describing.lexicon.format import Pack
from kg2text.describing.lexicon.loading import lexicon_for
from kg2text.describing.lexicon.lookup import Lexicon
from kg2text.graphs.addresses import key_words, local_name
from kg2text.graphs.source import REIFYING
from kg2text.graphs.terms import LABEL, RDFS, TYPE, Literal, Term, is_iri, text_of

SECRET = "secret"
_STAND_IN = "urn:kg2text:secret:"
_SHORTEST_FORM, _SHORTEST_PIN, _SHORTEST_KEY = 8, 4, 7  # Characters.
_WORD = re.compile(r"""[^\s"'(),<>]+(?<![.;])""")
_GROUPED_NUMBER = re.compile(r"(?<![\w.])(?:[A-Z]{2}\d\d(?: ?[A-Z\d]){11,30}|\d(?:[ -]?\d){12,15})(?!\w|\.\d)")

Properties = dict[str, list[Term]]


class Secrecy(Enum):
    """What a predicate shows of its values."""

    RELEASED = auto()  # The user's lexicon wants them said.
    KNOWN = auto()  # A pack knows it, so a number there is no card's.
    UNKNOWN = auto()
    PERHAPS = auto()
    SECRET = auto()


def is_withheld(term: Term) -> bool:
    return isinstance(term, Literal) and term.datatype.startswith(_STAND_IN)


def _stand_in(term: Term) -> Literal:
    """It has no text. Two secrets get two, so that each is counted."""
    return Literal("", _STAND_IN + blake2b(ascii(term).encode(), digest_size=8).hexdigest())


def _passes_luhn(digits: str) -> bool:
    doubled = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(doubled) % 10 == 0


def _passes_mod97(iban: str) -> bool:
    """ISO 7064, as ISO 13616 uses it."""
    return int("".join(str(int(mark, 36)) for mark in iban[4:] + iban[:4])) % 97 == 1


class Signs:
    """What the lexicons' `[secrets]` say, whatever the graph."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._has_secret_form = lru_cache(1 << 14)(self._find_secret_form)  # Dates and names recur.
        self._patterns = {name: re.compile("|".join(map(translate, own))) for name, own in lexicon.secrets.items()}

    def matches(self, name: str, text: str) -> bool:
        return bool(self._patterns[name].match(text))

    def secrecy(self, keys: Sequence[str], labels: Iterable[str]) -> Secrecy:
        """`keys` holds a predicate and those above it, and `labels` the graph's words for it."""
        words = [key_words(each) for each in (*map(local_name, keys), *labels)]
        if any(self.lexicon.own_fields(keys[0], each).get("skip") is False for each in words):
            return Secrecy.RELEASED
        listed = self.lexicon.listed(keys[0])
        if SECRET in (listed.get("skip"), self.lexicon.own_fields(keys[0], words[0]).get("skip")):
            return Secrecy.SECRET
        if (listed and not listed.get("skip")) or any(self.matches("public", each) for each in words):
            return Secrecy.KNOWN
        if any(self.matches("predicates", each) for each in words):
            return Secrecy.SECRET
        if self.lexicon.has_relation_called(words[0]):
            return Secrecy.KNOWN
        return Secrecy.PERHAPS if any(self.matches("perhaps", each) for each in words) else Secrecy.UNKNOWN

    def is_secret(self, term: Term, secrecy: Secrecy) -> bool:
        if secrecy is Secrecy.RELEASED:
            return False
        if secrecy is Secrecy.SECRET:
            return self.lexicon.truth(term) is None  # That a password is needed is no secret.
        text = text_of(term)
        if not isinstance(term, Literal) and (text.startswith("_:") or is_iri(text)):
            return False
        if secrecy is Secrecy.PERHAPS and _looks_generated(text):
            return True
        if len(text) < _SHORTEST_FORM or (secrecy is Secrecy.KNOWN and not any(map(str.isalpha, text))):
            return False
        return self._has_secret_form(text)

    def _find_secret_form(self, text: str) -> bool:
        if text.replace(" ", "").isalpha():
            return False
        if any(map(self._patterns["forms"].match, _WORD.findall(text))) or without_credentials(text) != text:
            return True
        numbers = (number.replace(" ", "").replace("-", "") for number in _GROUPED_NUMBER.findall(text))
        return any(map(self._checks_out, numbers))

    def _checks_out(self, number: str) -> bool:
        if number.isdecimal():
            return self.matches("luhn", number) and _passes_luhn(number)
        return self.matches("mod97", number) and _passes_mod97(number)


_signs_of = lru_cache(maxsize=32)(Signs)


def _looks_generated(text: str) -> bool:
    digits = sum(map(str.isdigit, text))
    if not any(map(str.isalpha, text)):
        return digits >= _SHORTEST_PIN
    return digits > 0 and " " not in text and len(text) >= _SHORTEST_KEY


@lru_cache(maxsize=8)
def secret_cells(own: Pack) -> Callable[[str, str], bool]:
    """Whether a cell is a secret under its heading, for a table's reader."""
    signs = _signs_of(lexicon_for((), own))
    secrecy = cache(lambda heading: signs.secrecy([heading], ()))
    return lambda heading, cell: signs.is_secret(Literal(cell), secrecy(heading))


class Secrets:
    """The secrets of one graph. `stated` gives a node's own properties, and `links` the predicates that point at it."""

    def __init__(
        self,
        lexicon: Lexicon,
        stated: Callable[[str], Properties],
        links: Callable[[str], Mapping[str, int]],
    ) -> None:
        self._signs, self._stated, self._links = _signs_of(lexicon), stated, links
        self._secrecy, self._is_listed = cache(self._find_secrecy), cache(self._find_if_listed)
        self._lets_addresses_by = cache(self._find_if_open)

    def _find_secrecy(self, predicate: str) -> Secrecy:
        own = self._stated(predicate)
        parents = map(text_of, own.get(RDFS + "subPropertyOf", ()))
        return self._signs.secrecy([predicate, *parents], map(text_of, own.get(LABEL, ())))

    def _find_if_open(self, predicate: str) -> bool:
        """Whether an IRI is never a secret under it, whatever else its subject has."""
        hangs_on_its_subject = predicate == REIFYING[2] or self._is_listed("wrappers", predicate)
        return not hangs_on_its_subject and self._secrecy(predicate) is not Secrecy.SECRET

    def _find_if_listed(self, name: str, predicate: str) -> bool:
        return self._signs.matches(name, key_words(local_name(predicate)))

    def is_spelled_by(self, name: str) -> bool:
        """Whether the name that a table or a data set gives a node is itself a secret."""
        return self._signs.is_secret(name, Secrecy.UNKNOWN)

    def withheld(self, node: str, predicate: str, terms: list[Term], properties: Properties) -> list[Term]:
        """`terms`, which are among the node's `properties`, with a stand-in for each secret."""
        if len(terms) == 1 and type(terms[0]) is str and self._lets_addresses_by(predicate) and is_iri(terms[0]):
            return terms
        secrecy, is_secret = self._secrecy_at(node, predicate, properties), self._signs.is_secret
        return [_stand_in(term) if is_secret(term, secrecy) else term for term in terms]

    def _secrecy_at(self, node: str, predicate: str, properties: Properties) -> Secrecy:
        if predicate == REIFYING[2] and REIFYING[1] in properties:
            return self._secrecy(text_of(properties[REIFYING[1]][0]))
        secrecy = self._secrecy(predicate)
        if secrecy is not Secrecy.RELEASED and self._is_listed("wrappers", predicate):
            return self._secrecy_of_wrapper(node, properties) or secrecy
        return secrecy

    def _secrecy_of_wrapper(self, node: str, properties: Properties) -> Secrecy | None:
        """A node wraps a secret if it is called like one, or if a secret's predicate leads to it."""
        naming = (each for each in properties if each == TYPE or self._is_listed("names", each))
        names = [node, *(text_of(term) for each in naming for term in properties[each])]
        shown = {self._signs.secrecy([name], ()) for name in names if name}
        shown.update(map(self._secrecy, self._links(node)))
        return next((each for each in (Secrecy.RELEASED, Secrecy.SECRET, Secrecy.PERHAPS) if each in shown), None)
