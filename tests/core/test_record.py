import base64
import json
import zlib
from pathlib import Path

import param
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.core.history.record import MAX_FILE, Record
from tests.examples import Pebbles, played


@pytest.fixture
def game():
    game = played(pg.CarJam(seed=7), 2)
    game.set(slots=4)
    game.deal(seed=8)
    played(game, 2).undo()
    return game


@pytest.fixture
def file(game, tmp_path):
    game.save(tmp_path / "ein Spiel ü.json")
    return tmp_path / "ein Spiel ü.json"


def edited(file, **changes):
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))
    return file


def test_a_save_is_readable_json(game, file):
    saved = json.loads(file.read_text())
    assert (saved["format"], saved["game"], saved["seed"], saved["cursor"]) == (3, "carjam", 7, 5)
    assert saved["entries"][:5] == game.history
    assert saved["rules"].keys() == pg.CarJamRules.declared().keys()
    assert list(saved["positions"]) == ["0", "4"]


def test_format_1_still_opens():
    game = pg.load(Path(__file__).with_name("carjam-format-1.json"))
    assert game.history[2:] == ["set slots 4; colors red, blue, green, yellow, pink", "delete", "unlock"]
    game.redo()
    assert (game.seed, game.rules.slots, len(game.rules.colors)) == (8, 5, 5)


def test_a_new_default_or_dealer_cannot_alter_a_saved_game(game, file, monkeypatch):
    monkeypatch.setattr(pg.CarJam.Engine, "deal", None)
    monkeypatch.setattr(pg.CarJamRules.param.car_capacity, "default", 2)
    assert pg.load(file).snapshot() == game.snapshot()


def test_a_rule_added_later_leaves_a_saved_game_whole(game, file, monkeypatch):
    later = type("CarJamRules", (pg.CarJamRules,), {"horn": param.Boolean(True)})
    monkeypatch.setattr(pg.CarJam, "Rules", later)
    loaded = pg.load(file)
    assert (loaded.position.state(), loaded.rules.horn) == (game.position.state(), True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-8"])
def test_a_byte_order_mark_and_crlf_are_no_error(game, file, encoding):
    file.write_bytes(file.read_text().replace("\n", "\r\n").encode(encoding))
    assert pg.load(str(file)).snapshot() == game.snapshot()


def test_a_file_cut_short_anywhere_says_so(file):
    whole = file.read_bytes().rstrip()
    for length in range(1, len(whole), 7):
        with pytest.raises(ValueError, match="cut short"):
            Record.from_json(whole[:length])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"hello", "not JSON"),
        (b"[1]", "no 'format'"),
        (b'{"format": 1,, "a": {}}', "line 1, column 14"),
        (b"\x89PNG\r\n\x1a\n", "not UTF-8"),
        (b"[" * 200_000, "nests too deeply"),
        (b'{"format": 1}', "has no 'game'"),
        (b" " * (MAX_FILE + 1), "up to 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_saved_game_is_refused_with_the_cause(file, content, cause):
    file.write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        pg.load(file)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 4}, "newer Playground"),
        ({"engine": 2}, "newer Playground"),
        ({"game": "os.system"}, "There is no game 'os.system'"),
        ({"cursor": 99}, "'cursor' must be a whole number from 0 to 6"),
        ({"cursor": 1}, "digest differs.* have been edited"),
        ({"ends": "0"}, "the digest in 'ends' differs"),
        (
            {"entries": ["unlock", "tap 9 9"] * 3},
            r"Entry 2, 'tap 9 9', cannot be replayed\. .* not on the board",
        ),
        ({"entries": ["unlock", 5] * 3}, r"Expected `str`, got `int` - at `\$.entries\[1\]`"),
        ({"entries": ["deal 3"] * 6}, "Entry 1, .* no position under '1'"),
        ({"entries": ["unlock"] * 20_001}, "the limit is 20,000"),
        ({"rules": {"slots": 5}}, "digest differs"),
        ({"positions": {}}, "no position under '0'"),
        ({"sede": 1}, "Did you mean 'seed'"),
    ],
)
def test_an_edited_file_is_refused_with_the_cause(file, change, cause):
    with pytest.raises(ValueError, match=cause):
        pg.load(edited(file, **change))


nonsense = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("RGB.# 1", max_size=6),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
)


def places(data, path=()):
    for key, value in (
        data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    ):
        yield (*path, key)
        yield from places(value, (*path, key))


@given(value=nonsense)
def test_nonsense_anywhere_in_a_file_is_a_value_error_or_harmless(value):
    game = pg.CarJam(pg.CarJamRules(rows=3, cols=3, characters=12), seed=1)
    game.play("unlock")
    game.deal(seed=2)
    text = game.record().to_json()
    for *parents, last in places(json.loads(text)):
        data = holder = json.loads(text)
        for key in parents:
            holder = holder[key]
        holder[last] = value
        try:
            loaded = pg.CarJam.from_record(Record.from_json(json.dumps(data)))
        except ValueError:
            continue
        assert loaded.snapshot() == game.snapshot()


def test_a_damaged_position_of_a_game_with_no_reader_of_its_own_is_a_value_error(tmp_path):
    played(Pebbles(seed=1), 2, "random").save(tmp_path / "pebbles.json")
    with pytest.raises(ValueError, match="The position has no 'held'"):
        pg.load(edited(tmp_path / "pebbles.json", positions={"0": {"pile": 3}}))


def takes_one_more(apply):
    def edited_apply(self, move, rng):
        apply(self, move, rng)
        self.pile -= 1

    return edited_apply


@pytest.mark.parametrize("place", ["end", "start", "another line"])
@pytest.mark.parametrize(
    ("method", "edit", "cause"),
    [
        ("apply", takes_one_more, "does not reach the position"),
        ("apply", lambda apply: lambda self, move, rng: self.held["bonus"], "Entry 1, .* raised TypeError"),
        ("from_state", lambda read: lambda state, rules: state["bonus"], "raised KeyError: 'bonus', at line"),
    ],
)
def test_a_save_from_before_the_engine_was_edited_says_so(tmp_path, monkeypatch, place, method, edit, cause):
    game = played(Pebbles(start=Pebbles(seed=1).snapshot()), 2, "random")
    if place != "end":
        game.seek(0)
    if place == "another line":
        game.deal(2)
    game.save(tmp_path / "old.json")
    monkeypatch.setattr(Pebbles.Engine, method, edit(getattr(Pebbles.Engine, method)))
    with pytest.raises(
        ValueError, match=f"as it is now.* {cause}.* open it with the earlier code"
    ) as refusal:
        pg.load(tmp_path / "old.json")
    assert "edited." not in str(refusal.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"There is no file .*gone\.json"):
        pg.load(tmp_path / "gone.json")
    with pytest.raises(ValueError, match="named by its path"):
        pg.load(None)


def test_a_failed_save_leaves_the_old_file(game, file, monkeypatch):
    def disk_full(path, content):
        path.write_text("{")
        raise OSError(28, "No space left on device")

    before = file.read_bytes()
    monkeypatch.setattr(Path, "write_bytes", disk_full)
    with pytest.raises(ValueError, match="cannot be written: No space left"):
        game.save(file)
    assert [path.read_bytes() for path in file.parent.iterdir()] == [before]


def test_a_link_is_an_address_of_the_app(game):
    assert game.link().startswith("http://localhost:5006/apps?page=carjam&game=")
    assert pg.load(f" {game.link('https://school.example/play/apps')}\n").snapshot() == game.snapshot()


def test_bad_links_are_refused_with_the_cause(game):
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * (MAX_FILE + 9), 9)).decode()
    address = "http://localhost:5006/apps?page=carjam"
    for link, cause in [
        (game.link()[:-20], "damaged or cut short"),
        (f"{address}&game=ü!", "damaged"),
        (f"{address}&game={bomb}", "inflate to 512 KB"),
        (f"{address}&game={'A' * 9000}", "8 KB"),
        (address, "holds no game"),
    ]:
        with pytest.raises(ValueError, match=cause):
            pg.load(link)


def test_a_game_too_long_for_a_link_is_offered_as_a_file(game):
    for seed in range(200):
        game.deal(seed)
    with pytest.raises(ValueError, match="Save it as a file"):
        game.record().to_link("")
