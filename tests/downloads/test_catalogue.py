import re
from pathlib import Path

import pytest
from support import DATA, ROOT

from kg2text.downloads import catalogue
from kg2text.downloads.installing import CONVERTERS, differences
from kg2text.metrics.protocols import PROTOCOLS

pytestmark = pytest.mark.parametrize("name", catalogue.names())


def test_every_file_is_pinned_by_commit_and_checksum(server, name):
    data_set = catalogue.data_set_named(name)
    for remote in (data_set.copied | data_set.originals).values():
        assert re.fullmatch(rf"{server.address}/[\w-]+/[\w-]+/[0-9a-f]{{40}}(/[\w.%-]+)+", remote.url)
        assert re.fullmatch("[0-9a-f]{64}", remote.sha256)
    assert bool(data_set.converted) == bool(data_set.originals) == (name in CONVERTERS)


def test_every_split_has_files_and_a_protocol(name):
    data_set = catalogue.data_set_named(name)
    assert data_set.protocol in PROTOCOLS if data_set.splits else data_set.purpose
    for other, _, place in (split.rpartition(":") for split in data_set.splits.values()):
        holder = catalogue.data_set_named(other or name)
        assert any(Path(file).is_relative_to(place) for file in (*holder.files, *holder.unpinned))


def test_the_help_and_the_manual_have_every_set(name, cli):
    assert name in re.split(r"[\s,.]+", re.sub(r"-\n\s+", "-", cli("download", "--help").out))
    assert f"| `{name}` |" in (ROOT / "docs" / "data.md").read_text(encoding="utf-8")


def test_the_checksums_are_those_of_the_benchmarks_data(name):
    data_set = catalogue.data_set_named(name)
    if not (DATA / name).is_dir():
        pytest.skip("this data set is not here")
    assert differences(data_set, DATA / name, data_set.files) is None
