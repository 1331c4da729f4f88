import importlib
import io
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest

import playground as pg
from playground.lab import batch, pickling
from tests.examples import Pebbles, PebblesRules

SHORT = {
    pg.CarJam: (pg.CarJamRules(characters=18, slots=3), "greedy"),
    pg.Eel: (pg.EelRules(lines_to_finish=2, move_limit=30), "greedy"),
    pg.Shamano: (pg.ShamanoRules(), "priority"),
    Pebbles: (PebblesRules(), "random"),
}


def here(rules=None, games=12, bots="random", **more):
    return pg.simulate(rules or pg.ShamanoRules(), games, bots, workers=1, **more)


@pytest.mark.parametrize("kind", SHORT)
def test_a_row_replays_as_the_game_that_it_measured(kind):
    rules, bot = SHORT[kind]
    run = here(rules, 6, [bot, "random"], rotate=True)
    for row in run.table.itertuples():
        game = run.replay(row.Index)
        assert type(game) is kind
        assert (game.over, game.seed, len(game.history)) == (True, row.seed, row.moves)
        if kind is pg.Shamano:
            assert game.snapshot()["winner"] == row.winner
        elif kind is not Pebbles:
            assert (game.snapshot()["outcome"] == "won") == row.won
    assert pg.load(game.link()).position == game.position


def test_in_a_replay_the_bot_explains_the_move_that_it_made():
    game = here(bots="priority").replay(3)
    for ply, move in enumerate(list(game.history)):
        game.seek(ply)
        assert str(game.decide("priority").move) == move


def test_the_table_is_the_same_whoever_plays_the_games(monkeypatch):
    offset = 1

    def closure(seen, moves, rng):
        return moves[(int(rng.random() * 9) + offset) % len(moves)]

    class Remembering:
        calls = 0

        def __call__(self, seen, moves, rng):
            self.calls += 1
            return moves[self.calls % len(moves)]

    def table(**how):
        bots = ["eager", closure, Remembering(), "random", "random"]
        return pg.sweep(pg.ShamanoRules(), {"hand_size": [3, 7]}, 60, bots, 4, rotate=True, **how).table

    expected = table(workers=1)
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(1, get_context("spawn")) as processes:
        for how in [{"workers": 2}, {"executor": threads}, {"executor": processes}]:
            pd.testing.assert_frame_equal(table(**how), expected)
    monkeypatch.setattr(batch, "SECONDS", 0)  # a game to each batch
    pd.testing.assert_frame_equal(table(workers=1), expected)


def python(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_dask_cluster_gives_the_same_table_with_a_bot_from_main():
    script = """
import playground as pg
from dask.distributed import Client

def mine(seen, moves, rng):
    return rng.choice(moves)

asked = pg.ShamanoRules(), 200, [mine, "random", "random", "eager"]
with Client(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as client:
    table = pg.simulate(*asked, executor=client.get_executor()).table
print(len(table), table.equals(pg.simulate(*asked, workers=1).table))
"""
    assert python(script) == "200 True\n"


@pytest.mark.parametrize("held", ["contextlib.nullcontext()", "threading.Lock()"])
def test_workers_play_a_reloaded_modules_new_bot(tmp_path, monkeypatch, held):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    for place in (0, -1):
        code = f"""
import contextlib, threading
HELD = {held}
def pick(moves):
    with HELD: return moves[{place}]
def mine(seen, moves, rng): return pick(moves)
"""
        (tmp_path / "my_bots.py").write_text(code)
        importlib.invalidate_caches()
        bots = [importlib.reload(importlib.import_module("my_bots")).mine, "eager", "eager", "eager"]
        assert pg.simulate(pg.ShamanoRules(), 12, bots, workers=2).table.equals(here(bots=bots).table)


def test_a_bot_that_cannot_go_by_value_is_refused_rather_than_imported(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    code = "import threading\nHELD = [threading.Lock()]\ndef mine(seen, moves, rng): return HELD and moves[0]"
    (tmp_path / "locked_bots.py").write_text(code)
    with pytest.raises(ValueError, match=r"cannot be sent to a worker: .*lock.*workers=1"):
        pg.simulate(pg.ShamanoRules(), 2, importlib.import_module("locked_bots").mine, workers=2)


def test_the_standard_library_is_not_sent_where_pythons_folder_is_a_link(tmp_path, monkeypatch):
    (tmp_path / "python").symlink_to(sys.base_prefix)
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path / "python"))
    monkeypatch.setitem(sys.modules, "linked", linked := type(sys)("linked"))
    linked.__file__ = str(tmp_path / "python" / os.path.relpath(io.__file__, (tmp_path / "python").resolve()))
    sent = {module.__name__ for module in pickling._own_modules()}
    assert __name__ in sent
    assert not sent & {"linked", "numpy", *sys.stdlib_module_names}


def test_a_module_that_has_been_emptied_is_no_obstacle(monkeypatch):
    monkeypatch.setitem(sys.modules, "emptied", emptied := type(sys)("emptied"))
    vars(emptied).clear()  # as Bokeh leaves a closed session's
    assert len(pg.simulate(pg.ShamanoRules(), 2, workers=2)) == 2


def test_runs_of_different_lengths_are_compared_on_the_games_that_they_share():
    assert set(here(games=20).against(here(games=60)).verdict) == {"No difference in any game."}


@pytest.mark.parametrize("players", [2, 6])
def test_rotation_treats_the_shamans_alike_at_any_table(players):
    table = here(pg.ShamanoRules(players=players, max_turns=1), players * 8, rotate=True).table
    assert list(table.shamans.str.split(", ").explode().value_counts()) == [players * players * 2] * 4


def test_a_longer_run_begins_with_the_shorter_and_other_seeds_share_nothing():
    short, long, other = here(games=5, seed=1), here(games=12, seed=1), here(games=12, seed=2)
    pd.testing.assert_frame_equal(short.table, long.table.head(5))
    assert len({*long.table.seed, *other.table.seed}) == 24


@pytest.mark.parametrize("entrants", [3, 4, 6])
def test_rotation_gives_every_bot_every_seat_and_every_shaman_equally(entrants):
    bots = dict.fromkeys("abcdef"[:entrants], "random")
    table = here(pg.ShamanoRules(max_turns=1), entrants * 4 * 3, bots, rotate=True).table
    seats, shamans = Counter(), Counter()
    for row in table.to_dict("records"):
        for seat, shaman in enumerate(row["shamans"].split(", ")):
            seats[row[f"bot_{seat}"], seat] += 1
            shamans[row[f"bot_{seat}"], shaman] += 1
    assert list(seats.values()) == list(shamans.values()) == [12] * entrants * 4


def test_wins_are_given_by_seat_shaman_and_bot():
    run = here(games=60, bots=["priority", lambda s, m, r: m[0], lambda s, m, r: m[-1], "priority"])
    value = run.summary().value
    assert value["priority wins"] == pytest.approx((value["seat 0 wins"] + value["seat 3 wins"]) / 2)
    assert value["<lambda> wins"] == value["Rain wins"] == (run.table.winner == 1).mean() > 0
    assert value["<lambda> 2 wins"] == value["seat 2 wins"]


@pytest.mark.parametrize("players", [3, 4, 6])
def test_wins_are_for_each_seat_that_a_bot_or_a_shaman_had(players):
    run = here(pg.ShamanoRules(players=players), 48, ["random", "random", "priority"], rotate=True)
    table, summary = run.table, run.summary()
    for bot in "random", "priority":
        seats = (table.filter(regex=r"bot_\d") == bot).sum().sum()
        assert summary.value[f"{bot} wins"] == pytest.approx((table.winner_bot == bot).sum() / seats)
        assert summary.low[f"{bot} wins"] < summary.value[f"{bot} wins"] < summary.high[f"{bot} wins"]
    wind = (table.winner_shaman == "wind").sum() / table.shamans.str.count("wind").sum()
    assert summary.value["Wind wins"] == pytest.approx(wind)


def test_a_game_without_measures_gets_them_from_its_result():
    class Scored(Pebbles.Engine):
        def result(self):
            return {"winner": None if self.held[0] == self.held[1] else self.turn, "held_first": self.held[0]}

    class ScoredPebbles(Pebbles):
        Engine = Scored

    run = pg.simulate(ScoredPebbles(PebblesRules(pebbles=6)), 80, workers=1)
    summary, draws = run.summary(), run.table.winner.isna().mean()
    assert set(summary.index) == {"moves", "held first", "seat 0 wins", "seat 1 wins"}
    assert draws > 0
    assert summary.value["seat 0 wins"] + summary.value["seat 1 wins"] + draws == pytest.approx(1)


def test_a_sweep_plays_each_combination_on_the_same_seeds():
    run = pg.sweep(pg.ShamanoRules(), {"max_health": [5, 60], "anger": [False, True]}, 20, "eager", workers=1)
    groups = dict(list(run.table.groupby(["max_health", "anger"])))
    alone = here(pg.ShamanoRules(max_health=60, anger=True), 20, "eager")
    pd.testing.assert_frame_equal(groups[60, True].iloc[:, 2:].reset_index(drop=True), alone.table)
    assert run.summary().loc[60, True, "turns"].value == alone.table.turns.mean()
    assert (run.replay(79).rules.max_health, run.replay(79).seed) == (60, alone.table.seed[19])
    frail = here(pg.ShamanoRules(max_health=5), 20, "eager")
    assert alone.against(frail).verdict["turns"].startswith("Higher by")
    with pytest.raises(ValueError, match="on the same seed"):
        alone.against(here(seed=9))


def test_a_bot_that_has_changed_cannot_be_replayed():
    place = [0]
    run = here(SHORT[pg.CarJam][0], 3, lambda seen, moves, rng: moves[place[0]])
    run.replay(1)
    place[0] = -1
    with pytest.raises(ValueError, match="a bot has changed"):
        run.replay(1)


def fragile(seen, moves, rng):
    return moves[0] if rng.random() > 0.002 else 1 / 0


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bot_that_raises_is_reported_with_a_seed_that_repeats_it(workers):
    bots = ["random", fragile, "random", "eager"]
    with pytest.raises(
        ValueError, match=r"with seed \d+ failed. The bot fragile raised ZeroDivision"
    ) as caught:
        pg.simulate(pg.ShamanoRules(anger=True), 2000, bots, seed=3, workers=workers)
    fault = caught.value
    assert f"ShamanoRules(anger=True) with games=1, seed={fault.seed}" in fault.__notes__[0]
    assert ", in fragile" in fault.__notes__[0]
    assert fault.run.partial
    assert workers > 1 or len(fault.run.table) > 0
    with pytest.raises(ValueError, match="ZeroDivision") as again:
        here(pg.ShamanoRules(anger=True), 1, bots, seed=fault.seed)
    assert str(again.value) == str(fault)


def test_a_killed_worker_costs_a_retry_and_no_row(tmp_path):
    parent, mark = os.getpid(), tmp_path / "died"

    def mortal(seen, moves, rng):
        if rng.random() < 0.001 and os.getpid() != parent and not mark.exists():
            mark.touch()
            os._exit(9)
        return moves[0]

    run = pg.simulate(pg.ShamanoRules(), 300, mortal, workers=2)
    assert mark.exists()
    pd.testing.assert_frame_equal(run.table, here(games=300, bots=mortal).table)


def test_a_game_that_always_kills_its_worker_is_named():
    with pytest.raises(ValueError, match=r"seed 7 failed\. It killed its worker process"):
        pg.simulate(pg.ShamanoRules(), 1, lambda seen, moves, rng: os._exit(9), seed=7, workers=2)


def test_an_interrupt_returns_the_finished_games_marked_as_partial(capsys):
    def interrupted(seen, moves, rng):
        if next(calls) == 3000:
            raise KeyboardInterrupt
        return moves[0]

    calls = iter(range(10**6))
    run = here(games=10**6, bots=interrupted)
    assert run.partial
    assert run.table.attrs["partial"]
    assert "partial" in repr(run)
    assert f"partial, with {len(run)} of 1,000,000" in capsys.readouterr().err
    pd.testing.assert_frame_equal(run.table, here(games=len(run), bots=interrupted).table)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_an_interrupt_frees_workers_from_a_bot_that_never_answers():
    script = """
import os, signal, playground as pg
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
parent = os.getpid()

def stuck(seen, moves, rng):
    os.kill(parent, signal.SIGINT)
    while True: pass

run = pg.simulate(pg.ShamanoRules(), 1, stuck, workers=2)
print(run.partial, len(run.table), len(run.summary()), len(pg.simulate(pg.ShamanoRules(), 9, workers=2)))
"""
    assert python(script) == "True 0 0 9\n"


def test_a_process_that_has_simulated_can_end():
    script = """
import multiprocessing, playground as pg
spawn = multiprocessing.get_context("spawn")
child = spawn.Process(target=pg.simulate, args=[pg.ShamanoRules(), 4], kwargs={"workers": 2})
child.start()
child.join(120)
print(child.exitcode)
child.kill()
"""
    assert python(script) == "0\n"


def test_a_long_run_shows_its_progress_in_a_terminal(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)  # which a notebook's test may have imported
    monkeypatch.setattr("playground.runtime.progress.QUIET_SECONDS", 0)
    here(games=40)
    assert "/40 " in screen.getvalue()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pg.simulate("shamano"), "starts from rules"),
        (lambda: here(games=0), "from 1 to 10000000, not 0"),
        (lambda: here(bots="priorty"), "Did you mean 'priority'"),
        (lambda: here(bots=["random"] * 3), "4 seats, but there are 3 bots"),
        (lambda: here(bots=[]), "no bots"),
        (lambda: here(seed=-1), "The seed"),
        (lambda: pg.simulate(pg.EelRules(), workers=0), "workers must be"),
        (lambda: pg.simulate(pg.EelRules(), executor=4), "concurrent.futures"),
        (lambda: pg.sweep(pg.EelRules(), {"kind": [2]}), "Did you mean 'kinds'"),
        (lambda: pg.sweep(pg.EelRules(), {"kinds": [2, 60]}), "from 2 to 6, not 60"),
        (lambda: pg.sweep(pg.EelRules(), {"kinds": 3}), "a list of values"),
        (lambda: pg.sweep(pg.EelRules(), {"kinds": []}), "at least one value"),
        (
            lambda: pg.sweep(pg.EelRules(), {"move_limit": range(1, 99), "patience": range(1, 99)}),
            "the limit",
        ),
        (lambda: here().replay(12), "from 0 to 11"),
        (
            lambda: pg.simulate(pg.EelRules(), 2, lambda *_, held=(n for n in ""): held, workers=2),
            "workers=1",
        ),
    ],
)
def test_what_is_wrong_is_said(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "tenths",
    [
        np.linspace(0, 1, 11),
        np.arange(0, 1.05, 0.1),
        np.arange(0, 1.05, 0.1, dtype=np.float32),
        pd.Series(np.linspace(0, 1, 11), dtype="float32"),
        np.arange(1, -0.05, -0.1)[::-1],
        [n * 0.1 for n in range(11)],
    ],
)
def test_a_sweep_has_the_values_that_were_meant(tenths):
    run = pg.sweep(
        pg.CarJamRules(characters=6),
        {"tangle": [*tenths, 1 / 3] if type(tenths) is list else tenths},
        1,
        "random",
        workers=1,
    )
    assert list(map(str, run.table.tangle[:11])) == [str(n / 10) for n in range(11)]
    assert list(run.table.tangle[11:]) in ([], [1 / 3])
    assert run.replay(3).rules.tangle == 0.3
