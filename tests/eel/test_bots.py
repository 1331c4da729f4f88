import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.games.eel.bots.beam import first_shift, search
from playground.games.eel.career import STAGES
from tests.eel.test_engine import ONE_AWAY, workshop
from tests.examples import played


@pytest.mark.parametrize("bot", ["beam", pg.bot("beam", width=3)], ids=str)
@pytest.mark.parametrize(
    "rules", [STAGES[3].rules(), STAGES[5].rules(), {"players": 2}], ids=["4 kinds", "Holes", "two"]
)
@pytest.mark.parametrize("seed", range(3))
def test_following_hints_leads_to_lines_and_never_round_in_a_circle(bot, rules, seed):
    game, met = pg.Eel(pg.EelRules(**rules | {"lines_to_finish": 3}), seed), set()
    while not game.over:
        assert (game.position.lines, game.position.board) not in met
        met.add((game.position.lines, game.position.board))
        game.play(game.decide(bot).move)
    assert game.position.outcome == "won"


@pytest.mark.parametrize("bot", ["beam", "greedy"])
def test_no_bot_sees_a_refill_in_advance(bot):
    games = [workshop(ONE_AWAY, seed=seed) for seed in range(5)]
    assert len({str(game.decide(bot).steps) + str(game.decide(bot).steps[-1].picture) for game in games}) == 1
    assert len({played(game, 1, bot).position.board for game in games}) > 1


def test_a_users_bot_cannot_see_one_either():
    foreseen = []

    def peek(seen, moves, rng):
        foreseen.append(seen.sample(rng).after("col 5 up", rng).board)
        return "col 5 up"

    actual = [played(workshop(ONE_AWAY, seed=seed), 1, peek).position.board for seed in range(5)]
    assert foreseen != actual


def test_a_narrow_beam_misses_what_a_wide_one_finds():
    def length(game, width):
        decision = game.decide(pg.bot("beam", width=width))
        return sum("ghost" in step.picture for step in decision.steps) or 99

    games = [pg.Eel(pg.EelRules(kinds=4), seed) for seed in range(6)]
    assert sum(length(game, 1) > length(game, 40) for game in games) >= 3


def test_the_ghosts_are_what_the_plan_really_does():
    game = pg.Eel(pg.EelRules(holes=False), seed=2)
    ghosts = [step for step in game.decide("beam").steps if "ghost" in step.picture]
    assert len(ghosts) == len(ghosts[-1].picture["groups"][0]["boards"]) > 1
    for step in ghosts:
        assert (game.position.board, game.position.lines) == (step.picture["ghost"]["from"], 0)
        game.play(step.text.split(": ")[1].rstrip("."))
    assert game.position.lines


@given(
    st.builds(
        pg.EelRules,
        size=st.integers(5, 10),
        kinds=st.integers(2, 6),
        players=st.integers(1, 2),
        immovable_shields=st.booleans(),
        hole_every=st.just(3),
    ),
    st.integers(0, 999),
    st.sampled_from([(1, 1), (3, 4), (12, 6)]),
)
def test_the_quick_beam_answers_as_the_one_that_is_stepped(rules, seed, size):
    rows = pg.Eel(rules, seed).snapshot()["board"]
    rows[1], rows[3] = "#" + rows[1][1:], rows[3][:2] + "*" + rows[3][3:]
    game = pg.Eel(rules, seed, start={"board": rows})
    for _ in range(5):
        stepped = search(game.position, *size)
        to_a_line = len(stepped.levels) if stepped.found else 0
        assert first_shift(game.position, *size) == (stepped.best and stepped.best.shifts[0], to_a_line)
        game.play(game.decide("random").move)
