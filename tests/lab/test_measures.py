"""Each game's counts, against what a person would read from the replay."""

from itertools import pairwise

import pytest

import playground as pg


def replays(rules, bot, games):
    run = pg.simulate(rules, games, bot, workers=1)
    for row in run.table.itertuples():
        yield row, [frame.position for frame in run.replay(row.Index).timeline.frames]


def test_most_spots_in_use():
    for row, jams in replays(pg.CarJamRules(characters=24), "greedy", 6):
        assert row.most_spots == max(len(jam.waiting) for jam in jams)


def test_chains_lines_and_score():
    chains = 0
    for row, shops in replays(pg.EelRules(kinds=2, size=5, lines_to_finish=12), "beam", 4):
        scored = "".join("x" if b.lines > a.lines else " " for a, b in pairwise(shops))
        assert row.chains == sum(len(chain) > 1 for chain in scored.split())
        assert row.longest_chain == max(map(len, scored.split()))
        assert (row.lines, row.score) == (shops[-1].lines, shops[-1].score)
        chains += row.chains
    assert chains


def test_a_round_that_hits_the_limit_without_a_line_has_no_moves_per_line():
    summary = pg.simulate(pg.EelRules(move_limit=1), 5, "random", workers=1).summary()
    assert summary.value["hit the move limit"] == 1
    assert "moves per line" not in summary.index


def test_the_first_hit_and_comebacks():
    seen = set()
    for row, battles in replays(pg.ShamanoRules(), "eager", 120):
        hits = (
            {
                e["seat"]
                for e in battle.events
                if e["kind"] == "is hurt" and e["lost"] and e["by"] != e["seat"]
            }
            for battle in battles[1:]
        )
        first = next(filter(None, hits), set())
        assert [row.first_hit] == pytest.approx(
            list(first) if len(first) == 1 else [float("nan")], nan_ok=True
        )
        assert row.comeback == any(battle.players[row.winner].health <= 25 / 4 for battle in battles)
        seen |= {("hit at once", min(2, len(first))), ("comeback", row.comeback)}
    assert seen >= {("hit at once", 1), ("hit at once", 2), ("comeback", True), ("comeback", False)}
