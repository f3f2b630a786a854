"""The one message that asks a chat model for an outline."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from string import Template

from kg2text.describing.profile import report
from kg2text.describing.profile.profile import Kind, PathProfile, Profile
from kg2text.describing.profile.studying import FURTHER_THINGS

LONGEST_REQUEST = 24_000  # Characters.
_WHOLE_THINGS, _SHARE_OF_THINGS = 3, 0.3
_LEAST_SHARE = 0.005


def request_for(profiles: Sequence[Profile], files: str, code: str) -> str:
    """`files` is what the collection is called, and `code` the language to write."""
    start = f"{_instructions(code)}\nTHE COLLECTION: {report.cut(files, 300)}\n"
    if len(profiles) > 1:
        start += f"Write one [[outlines]] table for each of these {len(profiles)} classes.\n"
    room, parts = LONGEST_REQUEST - len(start) - 1, list[str]()
    for left, profile in zip(range(len(profiles), 0, -1), profiles, strict=True):
        # The first class is the main one, and may take half.
        parts.append("".join(f"{line}\n" for line in _lines(profile, room // min(left, left if parts else 2))))
        room -= len(parts[-1])
    return start + "".join(parts)


def revision_request() -> str:
    return _template("revision").template.rstrip()


def _instructions(code: str) -> str:
    from babel import Locale

    language = Locale.parse(code.replace("-", "_")).get_display_name("en") or code
    is_english = language.startswith("English")
    advice = "" if is_english else _template("other_language").substitute(language=language, code=code)
    return _template("request").substitute(language=language, advice=advice).rstrip() + "\n"


def _template(name: str) -> Template:
    return Template(Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8"))


def _lines(profile: Profile, room: int) -> list[str]:
    """Whole lines, of at most `room` characters between them."""
    which = f'class = "{profile.name}"' if profile.name else "no class"
    start = ["", f"PROFILE, for an outline with {which}", report.heading(profile)]
    start.append("Each line has a path, the share of things that have it, its kind, and values with their counts.")
    paths = sorted(filter(_is_of_use, profile.paths), key=_order)
    things = ["Whole things:", *_whole_things(profile, paths, int(_SHARE_OF_THINGS * room))]
    shown = _path_lines(paths, room - _size([*start, *things]) - 60)
    in_place = [shown[path.text] for path in sorted(profile.paths, key=_tree_order(profile)) if path.text in shown]
    rest = [f"{len(paths) - len(shown)} rarer paths are not shown."] if len(shown) < len(paths) else []
    lines = [*start, *in_place, *rest, *things]
    while _size(lines) > room:
        lines.pop()
    return lines


def _size(lines: Sequence[str]) -> int:
    return sum(len(line) + 1 for line in lines)


def _is_of_use(path: PathProfile) -> bool:
    is_empty = not path.values and len(path.steps) > 1  # The paths that go on from it show that it is there.
    return path.share >= _LEAST_SHARE and not is_empty


def _order(path: PathProfile) -> float:
    """The likeliest to be said first."""
    worth = path.share**0.5 * 0.5 ** len(path.steps) * 0.3 ** sum(step.backward for step in path.steps[1:])
    if path.same_as or path.kind is Kind.ADDRESS:
        return -0.3 * worth
    return -2 * worth if path.kind in (Kind.DATE, Kind.MEASURE) else -worth


def _tree_order(profile: Profile) -> Callable[[PathProfile], list[int]]:
    """Each path comes under the one that it goes on from."""
    places = {path.steps: place for place, path in enumerate(profile.paths)}
    return lambda path: [places[path.steps[: end + 1]] for end in range(len(path.steps))]


def _path_lines(paths: Sequence[PathProfile], room: int) -> dict[str, str]:
    """Brief lines for the first paths take up to three quarters of the room, and then the first become full."""
    shown: dict[str, str] = {}
    used = 0
    for share, is_brief in ((0.75, True), (1, False), (1, True)):
        for path in (each for each in paths if (each.text in shown) != is_brief):
            line = report.path_line(path, is_brief)
            more = len(line) + 1 - (len(shown[path.text]) + 1 if path.text in shown else 0)
            if used + more <= share * room:
                shown[path.text], used = line, used + more
    return shown


def _whole_things(profile: Profile, paths: Sequence[PathProfile], room: int) -> Iterator[str]:
    """A full one, a usual one and a bare one."""
    direct = [path for path in paths if len(path.steps) == 1]
    places = sorted(range(len(profile.nodes)), key=lambda place: -sum(place in path.by_thing for path in direct))
    early = [place for place in places if place < FURTHER_THINGS]
    for place in dict.fromkeys(early[len(early) * tenths // 10] for tenths in (0, 5, 9)[:_WHOLE_THINGS]):
        own = [path for path in paths if place in path.by_thing and not path.same_as]
        while own and len(report.thing_line(profile, place, own)) > room // _WHOLE_THINGS:
            own.pop()
        yield report.thing_line(profile, place, sorted(own, key=_tree_order(profile)))
