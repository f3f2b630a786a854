"""The places that a class's things are in, as an address has them."""

from collections.abc import Sequence

from kg2text.common.english.dictionary import LISTS
from kg2text.describing.profile.evidence import Sign


def in_order_of_size(places: Sequence[Sign]) -> list[Sign]:
    """The narrowest first. A `region` may lie in a country or hold many, and only the counts tell which."""
    countries = max((each.path.distinct for each in places if each.words[-1] in LISTS["countries"]), default=0)

    def size(sign: Sign) -> tuple[int, int]:
        head = sign.words[-1]
        if head in LISTS["countries"]:
            return 2, 0
        is_wider = head in LISTS["widest_places"] or (head in LISTS["regions"] and sign.path.distinct < countries)
        return 3 if is_wider else int(head in LISTS["divisions"]), -sign.path.distinct

    return sorted(places, key=size)


def address_of(places: Sequence[Sign]) -> list[Sign]:
    """Those that a reader wants: the narrowest, any state, and the country or else the widest."""
    countries = [each for each in places if each.words[-1] in LISTS["countries"]]
    divisions = [each for each in places if each.words[-1] in LISTS["divisions"]]
    wanted = {*places[:1], *divisions[:1], *(countries[:1] or places[-1:])}
    return [each for each in places if each in wanted]
