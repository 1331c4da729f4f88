import subprocess
import sys

import pytest

import playground as pg
from playground.core.history import lines
from tests.examples import SMALL, Pebbles


def test_importing_and_playing_does_not_import_panel():
    script = "import sys, playground as pg; pg.CarJam().decide().steps; print('panel' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_a_new_entry_replaces_those_undone():
    game = pg.CarJam(start=SMALL)
    game.play("tap 2 1")
    game.play("unlock")
    game.undo()
    game.play("tap 2 2")
    game.redo()
    assert game.history == ["tap 2 1", "tap 2 2"]


def test_undo_at_the_start_does_nothing_and_seek_past_the_end_is_an_error():
    game = pg.CarJam(seed=1)
    game.undo()
    assert game.history == []
    with pytest.raises(ValueError, match="from 0 to 0, not 1"):
        game.seek(1)


def test_a_deal_is_an_entry_that_can_be_undone():
    game = pg.CarJam(seed=7)
    game.deal(seed=8)
    assert (game.history, game.seed, game.snapshot()) == (["deal 8"], 8, pg.CarJam(seed=8).snapshot())
    game.undo()
    assert game.seed == 7


@pytest.mark.parametrize("seed", [-1, 1.5, "7", True, 2**128])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(ValueError, match="The seed"):
        pg.CarJam(seed=seed)


def test_the_revision_only_grows():
    game = pg.CarJam(start=SMALL)
    revisions = [game.revision]
    for act in [lambda: game.play("tap 2 1"), game.undo, game.redo]:
        act()
        revisions.append(game.revision)
    assert revisions == sorted(set(revisions))


def test_watchers_see_the_whole_change():
    game = pg.CarJam(start=SMALL)
    seen = []

    def note(*events):
        seen.append((game.history, game.rules.slots, game.position.rules.slots))

    game.param.watch(note, ["position", "history"])
    game.rules.param.watch(note, "slots")
    game.play("unlock")
    assert seen == [(["unlock"], 6, 6)] * 2


def test_a_watcher_that_raises_leaves_rules_and_record_in_step():
    game = pg.CarJam(start=SMALL)
    watcher = game.param.watch(lambda event: 1 / 0, "position")
    with pytest.raises(ZeroDivisionError):
        game.rules.slots = 3
    game.param.unwatch(watcher)
    assert (game.rules.slots, game.history) == (3, ["set slots 3"])


def test_a_watcher_may_play():
    game = pg.CarJam(start=SMALL)
    game.param.watch(lambda event: len(event.new) == 1 and game.play("unlock"), "history")
    game.play("tap 2 1")
    assert (game.history, game.rules.slots) == (["tap 2 1", "unlock"], 6)


@pytest.mark.parametrize(
    ("name", "advice"), [("seed", "deal"), ("history", "play"), ("slots", r"game\.rules\.slots")]
)
def test_what_follows_the_record_cannot_be_assigned(name, advice):
    with pytest.raises(ValueError, match=advice):
        setattr(pg.CarJam(seed=1), name, 3)


def test_a_rule_change_and_a_bots_thinking_reroll_nothing():
    plain, meddled = Pebbles(seed=3), Pebbles(seed=3)
    for most in [2, 3, 4, 5] * 3:
        meddled.set(most=most)
        meddled.decide("random")
        for game in (plain, meddled):
            game.play("take 1")
    assert meddled.snapshot()["held"] == plain.snapshot()["held"]
    assert sum(plain.snapshot()["held"]) < 12  # so chance did play a part


def test_a_game_past_the_limit_refuses_entries(monkeypatch):
    monkeypatch.setattr(lines, "MAX_ENTRIES", 1)
    game = pg.CarJam(start=SMALL)
    game.play("unlock")
    with pytest.raises(ValueError, match="holds up to 1 entries"):
        game.play("tap 2 1")
