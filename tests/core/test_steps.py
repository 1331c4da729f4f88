"""Steps are plain lists, which can be kept and sent."""

import dataclasses
import json
import pickle

import pytest

import playground as pg
from tests.examples import SMALL


@pytest.mark.parametrize("side", [2, 40], ids=["traced", "untraced"])
def test_a_searchs_steps_are_a_list(side):
    found = pg.find_path(pg.Grid(("." * side,) * side), (0, 0), (side - 1, side - 1))
    assert (type(found.steps), found.steps is found.steps) == (list, True)
    assert pickle.loads(pickle.dumps(found)).steps == found.steps
    assert json.loads(json.dumps(found.steps, default=dataclasses.asdict))[0]["cell"] == [0, 0]


@pytest.mark.parametrize("bot", ["greedy", "solver", "random", "alphabeta", "mcts"])
def test_a_decisions_steps_are_a_list(bot):
    decision = pg.CarJam(start=SMALL).decide(bot)
    assert (type(decision.steps), decision.steps is decision.steps) == (list, True)
    assert pickle.loads(pickle.dumps(decision)).steps == decision.steps
