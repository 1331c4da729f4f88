"""What notebooks 6 and 7 say in their prose must be true of what their cells find."""

import json
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

import playground as pg
from playground.core.bots import GAME_BOTS
from playground.core.registry import GAMES
from playground.course.exercises import your_bot, your_game
from playground.course.handout.notebooks import solved

ROOT = Path(__file__).parents[2]


def run_solved(stem, folder):
    """Its names, with its `cells` and the `runs` that it simulated. Nothing is displayed."""
    notebook = json.loads((ROOT / "notebooks" / f"{stem}.ipynb").read_text(encoding="utf-8"))
    notebook = solved(notebook, (ROOT / "solutions" / f"{stem}.py").read_text(encoding="utf-8"))
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    names, runs, games = {"__name__": "notebook", "display": lambda shown: None}, [], set(GAMES)

    def noted(simulate, *arguments, **options):
        runs.append(simulate(*arguments, **options, workers=1))
        return runs[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name in ("simulate", "sweep"):
            patch.setattr(pg, name, partial(noted, getattr(pg, name)))
        for cell in cells:
            exec(cell, names)
    yield SimpleNamespace(**names, cells=cells, runs=[run.summary() for run in runs])
    for key in GAMES.keys() - games:
        del GAMES[key], GAME_BOTS[key]


@pytest.fixture(scope="module")
def six(tmp_path_factory):
    yield from run_solved("06-your-bot", tmp_path_factory.mktemp("six"))


@pytest.fixture(scope="module")
def seven(tmp_path_factory):
    yield from run_solved("07-your-game", tmp_path_factory.mktemp("seven"))


def test_the_check_counts_the_moves_of_the_position_shown(six):
    assert six.puzzle.legal_moves() == your_bot.made_up(*your_bot.PUZZLE).legal_moves()
    assert six.NAMES == your_bot.NAMES


def test_two_lines_beat_random(six):
    assert six.runs[0].low["hasty wins"] > 0.25


def test_random_comes_far_behind_in_the_tournament(six):
    others = [six.tournament.estimate(f"{name} wins") for name in ("my_bot", "hasty", "priority")]
    last = six.tournament.estimate("random wins")
    assert last.value < min(wins.value for wins in others)
    assert last.high < max(wins.low for wins in others)


def test_the_learner_values_health_and_does_not_mind_cards(six):
    cards, health, _, rivals_health = six.learned
    assert rivals_health < 0 < health
    assert cards > -health / 2


def test_the_learner_beats_random_on_new_deals_but_not_priority(six):
    at_home, random_games, away = six.runs[2:]
    assert at_home.low["learner wins"] > 0.35
    assert random_games.high["won by last card"] < 0.15
    assert away.low["learner wins"] < 0.25


def test_thin_ice_is_five_cells_of_under_a_hundred_lines(seven):
    game = seven.cells[1:6]
    assert sum(len(cell.splitlines()) for cell in game) < 100
    assert "class ThinIce" in game[-1]


def test_the_check_knows_the_entries_of_the_game_shown(seven):
    assert seven.trial.history == your_game.ENTRIES


@pytest.mark.parametrize("opponent", ["greedy", "planner"])
def test_the_opening_sea_can_be_won_and_lost(seven, opponent):
    game, winners = seven.ThinIce(seed=seven.game.seed), set()

    def explore():
        if game.over:
            winners.add(game.position.winner)
            return
        moves = [game.decide(getattr(seven, opponent)).move] if game.turn else game.legal_moves()
        for move in sorted(moves, key=lambda move: -seven.outlook(game.position.after(move), 0, 1)):
            if not winners >= {0, 1}:
                game.play(move)
                explore()
                game.undo()

    explore()
    assert winners >= {0, 1}


def test_the_bonus_turns_a_game_about_fish_into_one_about_space(seven):
    found = seven.runs[-1].value
    assert found[0, "greedy wins"] == pytest.approx(0.9, abs=0.05)
    assert found[10, "greedy wins"] == pytest.approx(0.5, abs=0.06)
    assert found[10, "trapper wins"] > 0.95


def test_both_games_end_drawn_with_their_moves_and_against_the_ai(seven):
    for game in (seven.DrawnIce(seed=3), seven.MyDrawnGame(seed=1)):
        assert all(f'data-move="{move}"' in game.picture().svg for move in game.legal_moves())
        assert str(game.seated[1]).startswith("alphabeta")
        game.play(game.decide(pg.bot("alphabeta", depth=2)).move)


def test_a_game_of_ones_own_goes_to_worker_processes(seven):
    run = pg.simulate(seven.Thaw, 20, seed=1, workers=2)
    assert run.table.equals(pg.simulate(seven.Thaw, 20, seed=1, workers=1).table)
    assert len(run.replay(7).history) == run.table.moves[7]
    assert "seat 0 wins" in pg.simulate(seven.MyGame, 20, workers=2).summary().index
