from random import Random

import playground as pg
from playground.games.carjam.bots.solver import verdict


def wins(jam):
    """The length of every winning order."""
    if jam.over:
        return {0} if jam.outcome == "won" else set()
    return {1 + length for tap in jam.legal_moves() for length in wins(jam.after(tap))}


def test_a_verdict_agrees_with_trying_every_order():
    rng, found = Random(1), set()
    for _ in range(40):
        cells = "".join(rng.sample("RRBBGG....", 10))
        start = {"board": [cells[:3], cells[3:6], cells[6:9]], "reserve": cells[9].strip("."), "cars": "RBG"}
        jam = pg.CarJam(start=start | {"slots": rng.choice([1, 2])}).position
        told, lengths = verdict(jam), wins(jam)
        assert told.can_win == bool(lengths)
        assert lengths == ({len(told.way)} if told.can_win else set())
        found.add(told.can_win)
    assert found == {True, False}


def test_a_spent_budget_proves_nothing():
    told = verdict(pg.CarJam(seed=1).position, budget=10)
    assert told.can_win is None
    assert told.text.startswith("Cannot tell")
