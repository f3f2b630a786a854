"""A profile in lines, for a person or a chat model, and as a record."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from kg2text.describing.profile.classes import Branch
from kg2text.describing.profile.profile import ALL_VALUES, Kind, PathProfile, Profile
from kg2text.graphs.addresses import key_words

_SAMPLES, _LONGEST_VALUE, _LONGEST_PROSE, _LONGEST_COMMENT = 6, 48, 170, 160
_SOME = 0.02


def tree_lines(branches: Iterable[Branch], depth: int = 0) -> Iterator[str]:
    for branch in branches:
        yield f"{'  ' * depth}{branch.name} ({branch.things:,})"
        yield from tree_lines(branch.below, depth + 1)


def tree_records(branches: Iterable[Branch]) -> list[dict[str, Any]]:
    return [{"name": each.name, "things": each.things, "below": tree_records(each.below)} for each in branches]


def tree_from(records: Iterable[dict[str, Any]]) -> tuple[Branch, ...]:
    return tuple(Branch(each["name"], each["things"], tree_from(each["below"])) for each in records)


def heading(profile: Profile) -> str:
    looked_at = f", of which {len(profile.nodes):,} were looked at" if len(profile.nodes) < profile.total else ""
    named = sum(map(bool, profile.names))
    names = f"Names, as {{.}} gives them: {quoted(list(filter(None, profile.names))[:_SAMPLES])}" if named else ""
    nameless = (
        f"{1 - named / len(profile.names):.0%} have no name, so {{.}} is empty" if named < len(profile.names) else ""
    )
    parts = (
        f"{profile.name or 'Every topic'}: {profile.total:,} things{looked_at}",
        cut(profile.comment, _LONGEST_COMMENT),
        names,
        nameless,
    )
    return ". ".join(part.rstrip(".") for part in parts if part) + "."


def path_line(path: PathProfile, is_brief: bool = False) -> str:
    parts = [f"{max(path.share, 0.01):.0%}", _kinds(path)]
    if path.most > 1:
        parts.append(f"up to {path.most} each, {path.mean:.1f} on average")
    parts.append(f"same as {path.same_as}" if path.same_as else _values(path, is_brief))
    if path.roles:
        roles = ", ".join(f"{role} ({quoted(values[:2])})" for role, values in path.roles.items())
        parts.append(
            f"its statements have {roles}"
            + f", and {path.limited / path.total:.0%} have ended or are of a share" * bool(path.limited)
        )
    if path.goes_with and not is_brief:
        parts.append(f"occurs with {path.goes_with}")
    if key_words(path.label) not in key_words(path.text.rpartition("/")[2].strip('^"')) and path.text[-1:] != "a":
        parts.append(f"labelled {quoted([path.label])}")
    if path.comment:
        parts.append(f"comment {quoted([path.comment], _LONGEST_COMMENT)}")
    return f"{path.text}: {'; '.join(filter(None, parts))}"


def _kinds(path: PathProfile) -> str:
    kinds = " or ".join(kind for kind, count in path.kinds.items() if count >= _SOME * path.total)
    if path.kind in (Kind.NUMBER, Kind.DATE) and path.least_and_greatest and path.distinct > _SAMPLES:
        least, greatest = path.least_and_greatest
        return f"{kinds} from {least:.8g} to {greatest:.8g}"
    return f"{kinds} ({path.leads_to})" if path.leads_to else kinds


def _values(path: PathProfile, is_brief: bool) -> str:
    texts = [text for text, _ in path.values]
    if not texts:
        return ""
    if path.kind is Kind.PROSE:
        return f"such as {quoted(texts[: 1 if is_brief else 2], _LONGEST_PROSE)}"
    is_listed = path.distinct <= (_SAMPLES if is_brief or path.kind in (Kind.NUMBER, Kind.DATE) else ALL_VALUES)
    if is_listed and (path.distinct < path.total or path.distinct <= _SAMPLES):
        return "all values: " + ", ".join(f"{quoted([text])} {count}" for text, count in path.values)
    return f"{path.distinct:,} distinct, such as {quoted(texts[: _SAMPLES // 2 if is_brief else _SAMPLES])}"


def thing_line(profile: Profile, place: int, paths: Sequence[PathProfile]) -> str:
    """One whole thing."""
    own = ((path.text, list(filter(None, path.by_thing.get(place, ())))) for path in paths)
    facts = "; ".join(f"{text} = {quoted(values[:4], 2 * _LONGEST_VALUE)}" for text, values in own if values)
    return f"{quoted([profile.names[place]])}: {facts}"


def profile_record(profile: Profile) -> dict[str, Any]:
    paths = [
        {
            "path": path.text, "label": path.label, "comment": path.comment, "range": path.range,
            "share": round(path.share, 4), "most": path.most, "kind": path.kind.value, "distinct": path.distinct,
            "values": dict(path.values), "between": [str(each) for each in path.least_and_greatest or ()],
            "leads_to": path.leads_to, "same_as": path.same_as, "occurs_with": path.goes_with,
            "roles": dict(path.roles),
        }
        for path in profile.paths
    ]  # fmt: skip
    counts = {"class": profile.name, "things": profile.total, "looked_at": len(profile.nodes)}
    return counts | {"paths": paths, "lines": [heading(profile), *map(path_line, profile.paths)]}


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(texts: Iterable[str], most: int = _LONGEST_VALUE) -> str:
    return ", ".join(f'"{cut(text, most)}"' for text in texts)
