import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PREFIXES, save_examples, toy_examples

from kg2text.common.shards import Shard

MILLS = PREFIXES + "".join(f':m{n} a :Mill ; rdfs:label "Mill {n}" ; :owner "Owner {n}" .\n' for n in range(7))


def shards(cli, total, *arguments):
    runs = [cli(*arguments, "--shard", f"{number}/{total}") for number in range(1, total + 1)]
    assert all(run.status == 0 for run in runs)
    return [run.out for run in runs]


@given(st.integers(0, 50), st.integers(1, 60))
def test_shards_are_even_and_join_into_the_whole(count, total):
    parts = [Shard(number, total).take(range(count)) for number in range(1, total + 1)]
    assert [item for part in parts for item in part] == list(range(count))
    assert max(map(len, parts)) - min(map(len, parts)) <= 1


@pytest.mark.parametrize(("total", "model"), [(3, "small"), (9, "template")])
@pytest.mark.parametrize("kind", ["rdf", "data set"])
def test_describes_shards_join_into_the_whole(cli, write, tmp_path, kind, total, model):
    path = write("mills.ttl", MILLS) if kind == "rdf" else save_examples(tmp_path / "mills.jsonl", toy_examples(7))
    arguments = "describe", path, "--all", "--json", "--model", model
    parts = shards(cli, total, *arguments)
    assert "".join(parts) == cli(*arguments).out and max(part.count("\n") for part in parts) == -(-7 // total)


def test_many_small_files_are_spread_over_the_shards(cli, write):
    files = [write(f"{n}.ttl", PREFIXES + f':m rdfs:label "Mill {n}" ; :owner "Ana" .') for n in range(4)]
    parts = [part.splitlines() for part in shards(cli, 2, "describe", *files, "--model", "template")]
    assert list(map(len, parts)) == [2, 2]
    assert parts[0] + parts[1] == cli("describe", *files, "--model", "template").out.splitlines()


@pytest.mark.parametrize("total", [2, 3, 5])
def test_the_shards_of_several_files_join_in_order(cli, write, total):
    files = [write(f"{town}.ttl", MILLS.replace('"Mill', f'"{town} Mill')) for town in ("Oakby", "Tarn", "Holm")]
    arguments = "describe", *files, "--all", "--model", "template"
    parts = shards(cli, total, *arguments)
    assert "".join(parts) == cli(*arguments).out and all(parts)


@given(st.lists(st.integers(0, 9), min_size=1, max_size=6), st.integers(1, 12))
def test_any_files_shards_join_into_the_whole(sizes, total):
    taken = [
        (place, item)
        for number in range(1, total + 1)
        for place, size in enumerate(sizes)
        if (own := Shard(number, total).within(place, len(sizes)))
        for item in own.take(range(size))
    ]
    assert taken == [(place, item) for place, size in enumerate(sizes) for item in range(size)]


def test_generates_shards_join_into_the_whole(cli, tmp_path, toy_folder):
    arguments = "generate", save_examples(tmp_path / "mills.jsonl", toy_examples(3)), "--model", toy_folder, "--json"
    assert "".join(shards(cli, 4, *arguments)) == cli(*arguments).out != ""


@pytest.mark.parametrize("text", ["0/4", "5/4", "1/0", "2", "a/b", "-1/4", ""])
def test_a_shard_that_does_not_exist_is_refused(cli, write, text):
    run = cli("describe", write("mills.ttl", MILLS), "--all", f"--shard={text}")
    assert run.status == 1 and "I from 1 to N" in run.err and not run.out
