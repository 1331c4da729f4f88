import json
import pickle
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playground as pg
from playground.core.history import lines as history
from playground.core.history import record
from playground.core.history.record import Record
from tests.examples import Pebbles, played


def through_json(game):
    return game.from_record(Record.from_json(game.record().to_json()))


def standing(game):
    return game.lines, game.history, [frame.entry for frame in game.timeline.undone], game.snapshot()


@pytest.fixture
def game():
    """Three lines: one of six taps, one that leaves it after two, and a new deal off that."""
    game = played(pg.CarJam(seed=7), 6)
    game.seek(2)
    game.play("unlock")
    played(game, 2).undo()
    game.deal(8)
    return game


ACTIONS = st.tuples(
    st.sampled_from(["play", "play", "play", "deal", "undo", "undo", "redo", "follow", "delete"]),
    st.integers(0, 5),
)


@settings(max_examples=40, derandomize=True)
@given(st.lists(ACTIONS, min_size=10, max_size=40))
def test_the_tree_does_what_plain_lists_would(actions):
    """`entries` and `cursor` are kept as 0.1.0 kept them."""
    game, lines, entries, cursor = Pebbles(seed=1), [[]], [], 0
    for action, n in actions:
        if action in ("play", "deal"):
            moves = game.legal_moves() if action == "play" else []
            entry = str(moves[n % len(moves)]) if moves else f"deal {n % 2}"
            game.play(entry)
            before = entries[:cursor]
            entries, cursor = [*before, entry], cursor + 1
            if before in lines:
                lines[lines.index(before)] = entries
            elif not any(line[:cursor] == entries for line in lines):
                lines.append(entries)
        elif action == "undo":
            game.undo()
            cursor = max(cursor - 1, 0)
        elif action == "redo":
            game.redo()
            cursor = min(cursor + 1, len(entries))
        elif action == "follow":
            game.follow(n % len(lines))
            entries = lines[n % len(lines)]
            cursor = len(entries)
        elif len(lines) > 1:
            game.delete_line(n % len(lines))
            del lines[n % len(lines)]
            if not any(line[: len(entries)] == entries for line in lines):
                while not any(line[:cursor] == entries[:cursor] for line in lines):
                    cursor -= 1
                entries = [frame.entry for frame in game.timeline.frames[1:]]
                assert entries in lines
        assert standing(game)[:3] == (lines, entries[:cursor], entries[cursor:])
        assert game.record().size == len({tuple(line[: k + 1]) for line in lines for k in range(len(line))})
    for twin in (through_json(game), game.copy()):
        assert standing(twin) == standing(game)
        assert twin.record() == game.record()


def test_every_line_is_saved_linked_and_pickled_with_its_positions(game, tmp_path, monkeypatch):
    game.follow(0)
    game.save(tmp_path / "lines.json")
    monkeypatch.setattr(pg.CarJam.Engine, "deal", None)
    for twin in (pg.load(tmp_path / "lines.json"), pg.load(game.link()), pickle.loads(pickle.dumps(game))):
        for line in range(3):
            twin.follow(line)
            game.follow(line)
            assert standing(twin) == standing(game)


def test_a_copy_goes_its_own_way(game):
    before, twin = standing(game), game.copy()
    twin.delete_line(0)
    twin.rules.slots = 4
    assert (standing(game), game.rules.slots, len(twin.lines)) == (before, 6, 2)


@pytest.mark.parametrize("line", [-1, 3, "1", True, None])
def test_a_line_that_is_not_there(game, line):
    for act in (game.follow, game.delete_line):
        with pytest.raises(ValueError, match="The line must be a whole number from 0 to 2"):
            act(line)


def test_the_only_line_stays():
    with pytest.raises(ValueError, match="only line"):
        played(pg.CarJam(seed=7), 1).delete_line(0)


def test_the_limit_counts_all_lines_and_a_refusal_changes_nothing(game, monkeypatch):
    monkeypatch.setattr(history, "MAX_ENTRIES", 11)
    game.follow(0)
    before = game.record()
    assert before.size == 10
    with pytest.raises(ValueError, match="up to 11 entries, in all its lines"):
        game.what_if(slots=7)
    assert (game.record(), game.rules.slots) == (before, 5)
    game.play("unlock")
    game.seek(2)
    with pytest.raises(ValueError, match="up to 11 entries"):
        game.deal(1)
    game.play("unlock")  # a line has it already
    game.delete_line(2)
    game.deal(1)
    monkeypatch.setattr(record, "MAX_ENTRIES", 10)
    with pytest.raises(ValueError, match="has 11 entries; the limit is 10"):
        through_json(game)


def test_a_link_that_is_too_large_holds_the_present_line_alone(game, caplog):
    for seed in range(200):
        game.undo()
        game.deal(seed)
    opened = pg.load(game.link())
    assert (opened.lines, opened.snapshot()) == ([game.history], game.snapshot())
    assert "present line alone" in caplog.text


def test_the_same_moves_under_another_rule():
    game = played(pg.CarJam(seed=7), 100)
    taps = game.history
    outcome = game.what_if(slots=7)
    assert game.lines == [taps, ["set slots 7", *taps]]
    assert (outcome.played, outcome.stopped_at, game.rules.slots) == (len(taps), None, 7)

    game.follow(0)
    game.play("deal 9")
    game.undo()
    assert game.what_if(3, slots=7).moves == len(taps) - 3
    assert game.history == [*taps[:3], "set slots 7", *taps[3:]]


def test_the_same_moves_stop_where_one_is_illegal_and_say_why():
    game = played(pg.CarJam(seed=7), 100, "random")
    taps = game.history
    outcome = game.what_if(slots=2)
    assert game.history == ["set slots 2", *taps[: outcome.played]]
    assert outcome.stopped_at == taps[outcome.played]
    assert (
        f"{outcome.played} of {len(taps)} moves again, and stopped at the next entry, “{outcome.stopped_at}”"
        in str(outcome)
    )
    assert outcome.reason == "The game is over by then."
    game.follow(0)
    with pytest.raises(ValueError, match="Change at least one"):
        game.what_if(slots=5)


def test_deleted_lines_come_back_as_they_were(game):
    before = standing(game)
    while len(game.lines) > 1:
        game.delete_line(0)
    while game.deleted_lines:
        game.undo_delete_line()
    assert standing(game) == before
    with pytest.raises(ValueError, match="No line has been deleted"):
        game.undo_delete_line()


def test_a_link_holds_the_deal_in_play_when_the_earlier_ones_are_too_long(caplog):
    game = pg.Shamano(seed=1)
    for seed in range(2, 40):
        while not game.over:
            game.play(game.decide("random").move)
        game.deal(seed)
    game.play(game.legal_moves()[0])
    assert pg.load(game.link()).snapshot() == game.snapshot()
    assert "holds the deal in play alone" in caplog.text


@pytest.mark.parametrize(
    ("line", "change", "cause"),
    [
        (0, {"from": 0}, "line 0 of 'lines': 'from' must be null or an earlier"),
        (0, {"after": 9}, "'after' must be a whole number from 0 to 5"),
        (1, {"from": 0, "after": 1}, "'after' must be a whole number from 2 to 6"),
        (0, {"entries": ["tap 9 9"]}, "line 0 of 'lines': Entry 3, 'tap 9 9', cannot be replayed"),
        (0, {"entries": ["unlock"]}, "Another line has it there"),
        (0, {"entries": ["deal 1"]}, "no position under '3'"),
        (0, {"entries": []}, "only its beginning"),
        (0, {"entries": [3]}, "Expected `str`, got `int`"),
    ],
)
def test_a_damaged_line_is_refused_with_the_cause(game, line, change, cause):
    data = json.loads(game.record().to_json())
    data["lines"][line] |= change
    with pytest.raises(ValueError, match=cause):
        pg.CarJam.from_record(Record.from_json(json.dumps(data)))


def test_the_present_line_must_be_the_one_of_the_entries(game):
    for line, cause in [(0, "does not begin with"), (3, "'line' must be a whole number from 0 to 2")]:
        with pytest.raises(ValueError, match=cause):
            pg.CarJam.from_record(Record.from_json(replace(game.record(), line=line).to_json()))
