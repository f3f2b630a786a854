import json
import shutil

import pytest

from kg2text import InputError
from kg2text.models.config import BUNDLED, Config, load_config, parse_settings
from kg2text.models.folder import load, model_folder


def test_a_file_changes_its_base_and_set_changes_both(write):
    config = load_config(write("mine.toml", 'base = "graphwriter-paper"\nlayers = 2\n', "utf-8-sig"))
    config = config.updated(parse_settings(["dropout=0", "coverage=True", "init=small"]))
    assert (config.width, config.layers, config.dropout, config.coverage, config.init) == (500, 2, 0.0, True, "small")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("widht=8", "unknown config key 'widht'; did you mean 'width'"),
        ("width=wide", "'width' must be a whole number"),
        ("width=130", "multiple of heads"),
        ("heads=0", "1 or more"),
        ("dropout=1.5", "between 0 and 1"),
        ("learning_rate=nan", "0 or more"),
        ("optimizer=lion", "one of adamw"),
        ("copy=maybe", "true or false"),
        ("epochs", "KEY=VALUE"),
    ],
)
def test_a_wrong_setting_is_named(setting, message):
    with pytest.raises(InputError, match=message):
        Config().updated(parse_settings([setting]))


@pytest.mark.parametrize("name", ["config.json", "vocabulary.json", "model.safetensors", "wordings.json"])
@pytest.mark.parametrize("damage", ["missing", "cut", "other"])
def test_a_damaged_folder_names_the_file(name, damage, tmp_path):
    folder = shutil.copytree(model_folder("small"), tmp_path / "model")
    content = (folder / name).read_bytes()
    (folder / name).unlink()
    if damage != "missing":
        (folder / name).write_bytes(content[: len(content) // 2] if damage == "cut" else b"[]")
    with pytest.raises(InputError, match=name):
        load(folder)


def test_a_newer_format_is_refused(toy_folder, tmp_path):
    folder = shutil.copytree(toy_folder, tmp_path / "model")
    (folder / "config.json").write_text(json.dumps({"format_version": 4, "new_key": 1}))
    with pytest.raises(InputError, match=r"format 4, newer .* upgrade"):
        load(folder)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_model_is_under_10_mb_and_has_its_card(name):
    files = {file.name: file.stat().st_size for file in model_folder(name).iterdir()}
    assert sum(files.values()) < 10_000_000
    assert {"README.md", "model.safetensors"} <= set(files)
