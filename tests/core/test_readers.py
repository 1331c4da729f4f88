"""Whatever a reader is given, it gives a result that works, or an error written for people.

For a longer run with fresh cases: PLAYGROUND_FUZZ=5000 pytest tests/core/test_readers.py
"""

import copy
import json
import os
import re
import time
import traceback
import tracemalloc
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playground as pg
from playground.app.pages.pathfinding import editor
from playground.app.pages.pathfinding import experiment as saved
from playground.app.pages.pathfinding.comparison import PathComparison
from playground.core.history import record as records
from playground.core.history.links import pack as packed
from playground.core.history.record import Record
from playground.runtime.files import check_writable
from tests.examples import played

CASES = int(os.environ.get("PLAYGROUND_FUZZ", "0"))
fuzz = settings(max_examples=CASES or 60, derandomize=not CASES)
every_game = pytest.mark.parametrize("kind", [pg.CarJam, pg.Eel, pg.Shamano])

STORED = Path(__file__).parents[1] / "stored" / "0.1.0"
MAPS = [(STORED / "grid.txt").read_bytes(), b"type octile\nheight 2\nwidth 3\nmap\n.@T\nGS.\n", b"..#\n.5.\n"]


@contextmanager
def result_or_refusal():
    """A refusal is a short sentence of ours, and not whatever `int` or `zip` had to say."""
    try:
        yield
    except ValueError as error:
        while (
            error.__context__
            and str(error.__context__) in str(error)
            and type(error.__context__) is ValueError
        ):
            error = error.__context__  # passed on, with the place in front
        if not traceback.extract_tb(error.__traceback__)[-1].line.startswith("raise "):
            raise
        message = str(error)
        assert len(message.encode()) < 1500
        assert message.endswith((".", "?"))


def use(game):
    """What opened can be drawn, played on, saved and opened again."""
    assert str(game)
    for move in game.legal_moves()[-2:]:
        game.play(move)
        game.undo()
    again = game.from_record(Record.from_json(game.record().to_json()))
    assert again.snapshot() == game.snapshot()


@cache
def sample(kind):
    game = played(kind(seed=3), 2, "random")
    game.deal(4)
    return played(game, 6, "random").record()


@cache
def sample_with_lines(kind):
    """A task, too. Its lines leave the entries and each other, and one has a deal of its own."""
    game = kind.from_record(sample(kind))
    for place in (4, 4, 1):
        game.seek(place)
        game.deal(len(game.lines))
        played(game, 2, "random")
    return replace(game.record(), task={"text": "Win", "start": 1})


def link_to(record):
    """Past the checks that `to_link` makes."""
    return f"http://localhost:5006/apps?game={packed(record.to_json(compact=True).encode())}"


# Strategies

WORDS = [
    *[
        "set",
        "deal",
        "tap",
        "exchange",
        "delete",
        "unlock",
        "continue",
        "row",
        "col",
        "left",
        "right",
        "up",
        "down",
        "after",
        "shuffle",
    ],
    *[
        "play",
        "at",
        "draw",
        "pass",
        "rage",
        "heal",
        "R7",
        "Wild4",
        "GSkill",
        "BDraw2",
        "red",
        "blue",
        "none",
        "true",
        "off",
        ";",
        ",",
    ],
    *["0", "1", "2", "-1", "12", "0.5", ".5", "1e999", "nan", "٣", "²", "1_0", "9" * 5000, "\ud800", "\0"],
]
scalars = (
    st.sampled_from([None, True, -1, 0, 1, 2, 5, 99, 500, 10**9, 10**400, 10**4299, 0.5, "", *WORDS])
    | st.integers()
    | st.floats()
    | st.text("RGBabc.*#O", max_size=12)
)
nonsense = scalars | st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


@st.composite
def edited(draw, data):
    """JSON data with a few of its values replaced, dropped, repeated or changed by a letter."""
    data = copy.deepcopy(data)
    for _ in range(draw(st.integers(1, 3))):
        holder = data
        while holder:
            key = draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
            value = holder[key]
            if isinstance(value, dict | list) and value and draw(st.integers(0, 4)) < 4:
                holder = value
                continue
            way = draw(st.sampled_from(["alike", "alike", "replace", "drop"]))
            if way == "drop":
                del holder[key]
            elif way == "alike" and isinstance(value, str):
                place = draw(st.integers(0, len(value)))
                holder[key] = value[:place] + draw(st.sampled_from("RGab.*#O7")) + value[place + 1 :]
            elif way == "alike" and isinstance(value, list):
                holder[key] = value * draw(st.sampled_from([0, 2, 5]))
            elif way == "alike" and isinstance(value, int | None):
                holder[key] = draw(st.integers(0, 6) | st.sampled_from([99, 500, 10**9 - 1, 10**9]))
            else:
                holder[key] = draw(nonsense)
            break
    return data


@st.composite
def spliced(draw, content):
    """Bytes with a few stretches replaced by others, or by a stretch of their own."""
    for _ in range(draw(st.integers(1, 3))):
        place, source = (draw(st.integers(0, len(content))) for _ in range(2))
        new = draw(st.binary(max_size=4) | st.sampled_from([content[source:][:20], b"\n", b"9", b"%", b"["]))
        content = content[:place] + new + content[place + draw(st.sampled_from([0, 1, 5, 10**6])) :]
    return content


# Fuzzing


@every_game
@fuzz
@given(data=st.data())
def test_a_position(kind, data):
    """Given as a start, since in a save the digest would refuse nearly all of them."""
    start = data.draw(edited(kind.from_record(sample(kind)).snapshot()))
    game = None
    with result_or_refusal():
        game = kind(start=start)
    if game:
        use(game)


@every_game
@fuzz
@given(data=st.data())
def test_a_save_and_a_link(kind, data):
    record = data.draw(st.sampled_from([sample, sample_with_lines]))(kind)
    text, link = record.to_json(compact=True).encode(), record.to_link().encode()
    content = data.draw(spliced(text) | edited(json.loads(text)).map(lambda data: json.dumps(data).encode()))
    link = data.draw(spliced(link)).decode(errors="replace")
    for read in (
        lambda: kind.from_record(Record.from_json(content)),
        lambda: kind.from_record(Record.unpack(packed(content))),
        lambda: pg.load(link),
    ):
        game = None
        with result_or_refusal():
            game = read()
        if game:
            use(game)


@fuzz
@given(data=st.data())
def test_the_lines_and_the_task_of_a_save(data):
    """The digest covers none of this, so most edits reach the tree."""
    saved = json.loads(sample_with_lines(pg.Eel).to_json())
    saved |= data.draw(edited({key: saved[key] for key in ("lines", "line", "task")}))
    game = None
    with result_or_refusal():
        game = pg.Eel.from_record(Record.from_json(json.dumps(saved)))
    if game:
        assert game.record().size == game.tree.entries
        while len(lines := game.lines) > 1:
            game.follow(0)
            assert game.history == lines[0]
            game.delete_line(0)
            assert game.lines == lines[1:]
        use(game)


@every_game
@fuzz
@given(data=st.data())
def test_notation(kind, data):
    game = kind.from_record(sample(kind))
    rules, words = st.sampled_from(list(kind.Rules.declared())), st.sampled_from(WORDS)
    moves = st.sampled_from([str(move) for move in game.legal_moves()])
    text = data.draw(
        st.text(max_size=20)
        | st.lists(words | rules, max_size=6).map(" ".join)
        | st.tuples(st.just("set"), rules, words).map(" ".join)
        | st.tuples(moves, st.lists(words, max_size=2).map(" ".join)).map(" ".join)
        | moves.flatmap(lambda move: spliced(move.encode())).map(lambda move: move.decode(errors="replace"))
    )
    before = game.record()
    with result_or_refusal():
        try:
            game.play(text)
        except ValueError:
            assert game.record() == before
            raise
    use(game)


@fuzz
@given(data=st.data())
def test_a_map_and_its_link(data):
    rows, _, note = MAPS[0].rpartition(b"; lab ")
    content = data.draw(
        st.sampled_from(MAPS).flatmap(spliced)
        | edited(json.loads(note)).map(lambda note: rows + b"; lab " + json.dumps(note).encode())
    )
    damaged = data.draw(spliced(packed(content).encode())).decode(errors="replace")
    for read in (
        lambda: editor.from_file(content),
        lambda: editor.from_query({"grid": packed(content)}),
        lambda: editor.from_query({"grid": damaged}),
    ):
        experiment = None
        with result_or_refusal():
            experiment = read()
        if experiment:
            assert len(PathComparison(experiment).summaries) == 2
            assert saved.unpack(saved.pack(experiment)) == experiment


def with_an_endless_number(text):
    """The text once for each of its numbers, which is then nearly as long as Python will read."""
    return [text[: each.start()] + "9" * 4000 + text[each.end() :] for each in re.finditer(r"\d+", text)]


@every_game
def test_an_endless_number_in_a_save_or_a_move_is_not_quoted_whole(kind):
    record = sample(kind)
    for text in with_an_endless_number(record.to_json(compact=True)):
        with result_or_refusal():
            kind.from_record(Record.from_json(text))
    game = kind.from_record(record)
    changes = [f"set {rule} 1" for rule in kind.Rules.declared()]
    for entry in [*map(str, game.legal_moves()[:9]), *record.entries, *changes]:
        for text in with_an_endless_number(entry):
            with result_or_refusal():
                game.play(text)


def test_an_endless_number_in_a_map_is_not_quoted_whole():
    for content in MAPS:
        for text in with_an_endless_number(content.decode()):
            with result_or_refusal():
                editor.from_file(text.encode())


@pytest.mark.parametrize("place", ['"slots":5', '"colors":["red"', '"cursor":9', '"aboard":0'])
def test_nesting_of_any_depth(place):
    text = sample(pg.CarJam).to_json(compact=True)
    assert place in text
    for depth in [30, *range(900, 1000), 5_000, 20_000]:
        nested = place.rpartition(":")[0] + ":" + "[" * ("[" in place) + "[" * depth + "]" * depth
        with pytest.raises(ValueError, match=r"must|no tie-break|damaged"):
            saved.from_text(MAPS[0].decode().replace('"newest"', "[" * depth + "]" * depth))
        with pytest.raises(ValueError, match=r"must|damaged|no choice|nests too deeply"):
            pg.CarJam.from_record(Record.from_json(text.replace(place, nested, 1)))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("http://[?game=abc", "damaged"),
        ("~nobody-here.json", "There is no file"),
        ("a\0b", "named by its path"),
        ("?&" * 200_000, "cannot be read"),
    ],
    ids=range(4),
)
def test_an_odd_name_or_address(source, cause):
    with pytest.raises(ValueError, match=cause):
        pg.load(source)


@pytest.mark.parametrize("name", ["part/" * 400, "x" * 5000 + "/game.json"], ids=["deep", "long"])
@pytest.mark.parametrize("work", [pg.load, pg.Eel(seed=1).save, check_writable])
def test_an_endless_file_name_is_not_quoted_whole(work, name, tmp_path):
    with pytest.raises(ValueError, match=r"There is no file|cannot be") as refusal:
        work(tmp_path / name)
    assert len(str(refusal.value)) < 400


# Small things that were made to take long, or much memory


@pytest.fixture
def slow(monkeypatch):
    """Every entry takes 0.1 seconds by the replay's clock."""
    ticks = count()
    monkeypatch.setattr(time, "thread_time", lambda: next(ticks) / 10)


def sliders(entries):
    game = pg.Eel(seed=1)
    for number in range(entries):
        game.rules.patience = 1 + number % 2
    return game


def test_a_server_gives_up_on_a_slow_replay_and_python_waits_longer(slow, tmp_path):
    game = sliders(40)
    game.save(tmp_path / "slow.json")
    for record in (Record.from_link(game.link()), Record.from_json((tmp_path / "slow.json").read_bytes())):
        with pytest.raises(ValueError, match="too long to replay: 2 seconds reached only entry 21 of 40"):
            pg.Eel.from_record(record)
    assert pg.load(tmp_path / "slow.json").history == pg.load(game.link()).history == game.history
    with pytest.raises(ValueError, match="120 seconds reached only"):
        pg.load(sliders(1300).link())


def test_a_link_of_repeats_is_neither_made_nor_opened():
    for change, cause in [
        ({"entries": ["set slots 4", "set slots 5"] * 2501}, "or 5,000 entries"),
        ({"entries": [" " * records.MAX_INFLATED] + ["unlock"] * 9}, "inflate to 512 KB"),
    ]:
        record = replace(sample(pg.CarJam), **change)
        with pytest.raises(ValueError, match=cause):
            pg.load(link_to(record))
        with pytest.raises(ValueError, match="Save it as a file"):
            record.to_link()
    with pytest.raises(ValueError, match="101 seats"):
        pg.load(link_to(replace(sample(pg.CarJam), seats=["human"] * 101)))


def battle(**player):
    return {"players": [{"hand": ["R1"]} | player] * 6, "top": "R2", "draw_pile": []}


@pytest.mark.parametrize(
    ("kind", "start", "cause"),
    [
        (pg.Shamano, battle(hand=["R1"] * 500), "3,001 cards; the limit is 500"),
        (pg.Shamano, battle(lost_turns=100_000), "lost_turns must be a whole number from 0 to 30"),
        (pg.Shamano, battle() | {"turns": 10**400}, "'turns' must be"),
        (pg.Shamano, battle() | {"chance": {"moves": 10**400}}, "'moves' must be"),
        (pg.Eel, {"board": ["ab..."] * 5, "lines": 10**400}, "'lines' must be"),
        (pg.Eel, {"board": ["ab..."] * 5, "trail": ["a" * 10**6]}, "'trail' must"),
    ],
    ids=range(6),
)
def test_a_position_out_of_all_proportion(kind, start, cause):
    with pytest.raises(ValueError, match=cause):
        kind(start=start)


def test_a_link_of_many_large_positions_takes_little_memory():
    record = pg.Shamano(start=battle(hand=["R1"] * 83)).record()
    entries = ["set max_turns 900", "set max_turns 1000"] * (records.MAX_LINK_ENTRIES // 2)
    record = replace(record, entries=entries, ends=None)
    tracemalloc.start()
    try:
        assert len(pg.Shamano.from_record(record).timeline.frames) == 5001
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()
