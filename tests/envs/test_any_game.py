import pytest
from gymnasium.utils.env_checker import check_env

import playground as pg
from playground.envs import GameEnv
from playground.examples import Gridworld, NoughtsAndCrosses, SealedBids


def cells(seen):
    return ["O.X".index(cell) - 1 for cell in seen.snapshot()["cells"]]


def robot():
    return GameEnv(
        Gridworld,
        ["up", "down", "left", "right"],
        lambda seen: [seen.snapshot()[key] for key in ("row", "col")],
    )


def bidding(**options):
    return GameEnv(
        SealedBids,
        [f"bid {n}" for n in range(1, 8)],
        lambda seen: seen.snapshot()["sealed"] == "?",
        **options,
    )


@pytest.mark.parametrize(
    "make", [robot, bidding, lambda: GameEnv(NoughtsAndCrosses, range(9), cells, seat=1)]
)
def test_it_passes_gymnasiums_check(make):
    check_env(make(), skip_render_check=True)


def episode(env, seed):
    (_, info), total, over = env.reset(seed=seed), 0, False
    while not over:
        _, reward, over, _, info = env.step(info["action_mask"].argmax())
        total += reward
    return total


def test_the_other_seats_answer_and_the_end_is_the_reward():
    env = GameEnv(NoughtsAndCrosses, range(9), cells, opponent=pg.bot("alphabeta", depth=3), seat=1)
    assert (episode(env, 1), env.game().position.winner) == (0, 0)
    env = bidding()
    assert [episode(env, seed) == env.game().position.returns()[0] for seed in range(5)] == [True] * 5


def test_a_lone_players_reward_is_the_change_in_score():
    (env := robot()).reset(seed=1)
    assert env.step(env.action_of("LEFT"))[1] == pytest.approx(-0.04)


def test_it_observes_only_what_its_seat_may_know():
    assert bidding(seat=1).reset(seed=1)[0].tolist() == [1]


def test_a_masked_action_changes_nothing_and_a_missing_move_is_named():
    (env := GameEnv(NoughtsAndCrosses, range(9), cells)).reset(seed=1)
    before = env.step(4)[0]
    observation, reward, _, _, info = env.step(4)
    assert (observation.tolist(), reward, info["illegal"]) == (before.tolist(), -1, True)
    with pytest.raises(ValueError, match="'8' is not among"):
        GameEnv(NoughtsAndCrosses, range(8), cells).reset()
