import asyncio

import pytest

import playground as pg
from playground.ui.stepper import DECISION
from tests.ai.games import Heap
from tests.ai.test_review import after, duel, lost_jam, played
from tests.ui.harness import displayed, everything_sent, send, shown, until


def in_a_loop(story):
    return lambda: asyncio.run(story())


async def reviewed(dashboard, **details):
    send(dashboard.review, "open", **details)
    await until(lambda: not shown(dashboard.review)["review"]["running"])
    return shown(dashboard.review)["review"]


@in_a_loop
async def test_a_lost_game_opens_at_its_turning_point_whose_better_move_starts_a_second_line():
    game = lost_jam()
    lost, review = game.history, game.review()
    ply, better = review.turning_point, str(review.why(review.turning_point).move)
    with displayed(game) as dashboard:
        dashboard.review.open_when_shown("0")
        send(dashboard.review, "mount", number=0)
        await until(lambda: shown(dashboard.review)["review"]["chosen"] == ply)
        assert (len(game.history), shown(dashboard.board)["hint"]) == (ply - 1, better)
        story = shown(dashboard.stepper)
        assert (story["tab"], story["action"]) == (DECISION, "Try it")
        send(dashboard.stepper, "act", number=story["number"])
        assert game.lines == [lost, [*lost[: ply - 1], better]]
        assert shown(dashboard.stepper)["action"] != "Try it"
        assert shown(dashboard.review)["review"]["lines"] == {"one": 0, "other": 1}

        send(dashboard.review, "go", ply=len(lost))
        assert game.history == lost
        game.deal(2)
        assert "review" not in shown(dashboard.review)


@in_a_loop
async def test_a_task_starts_before_the_mistake_with_its_maker_to_move_and_has_no_review_until_it_is_over():
    game = after(Heap(), "take 1", "take 1", "take 1", "take 2")
    sent = []
    with displayed(game) as dashboard:
        dashboard.review.send_message = sent.append
        await reviewed(dashboard)
        send(dashboard.review, "go", ply=3)
        send(dashboard.review, "task", address="")
    task = pg.load(sent[0]["link"])
    assert (task.lines, task.task.text) == ([["take 1", "take 1"]], "This can still be won. Find the way.")
    assert task.human_seats == [task.turn]
    with pytest.raises(ValueError, match="locked"):
        task.review()
    with displayed(task) as dashboard:
        assert not shown(dashboard.review)["offered"]
        send(dashboard.review, "open")
        assert "review" not in shown(dashboard.review)
        task.play("take 3")
        assert (await reviewed(dashboard))["findings"] == ["No mistake in 3 moves, proved."]


@in_a_loop
async def test_another_seats_mistake_is_not_shown_while_its_hand_is_hidden():
    players = [
        {"shaman": "wind", "hand": ["R2", "G7", "G8"], "health": 9},
        {"shaman": "fire", "hand": ["R9", "R1", "B2"], "health": 8},
    ]
    game = pg.Shamano(start=duel(["R8"]).snapshot() | {"players": players})
    after(game, "play R2 at 1", "play R1 at 0")
    assert str(game.review().why(2).move) == "play R9 at 0"
    with displayed(game) as dashboard:
        assert 2 not in dict((await reviewed(dashboard))["mistakes"])
        send(dashboard.review, "go", ply=2)
        send(dashboard.review, "open", seat=1)
        assert "hidden hand" in shown(dashboard)["notice"]
        assert "R9" not in everything_sent(dashboard) + str(dashboard.review.chart[0].data)
        send(dashboard.board, "reveal", on=True)
        assert 2 in dict((await reviewed(dashboard))["mistakes"])
        send(dashboard.review, "go", ply=2)
        assert "R9" in dashboard.stepper.state
        send(dashboard.board, "reveal", on=False)
        assert "R9" not in everything_sent(dashboard)


@in_a_loop
async def test_a_review_in_mid_game_is_closed_when_the_screen_is_passed_on():
    game = pg.Shamano(seed=1)
    with displayed(game, seats=["human"] * game.position.seats) as dashboard:
        mover = game.turn
        send(dashboard.board, "lift", seat=mover)
        assert (await reviewed(dashboard))["seat"] == mover
        while game.turn == mover:
            game.play(game.legal_moves()[0])
        assert "review" not in shown(dashboard.review)


@in_a_loop
async def test_a_recolouring_that_loses_the_game_is_said_at_once_and_until_it_is_undone():
    rules = pg.CarJamRules(rows=3, cols=3, characters=9, gaps=0, slots=2, colors=["red", "blue"])
    game = played(pg.CarJam(rules, seed=140), "solver", moves=1)
    with displayed(game) as dashboard:
        game.rules.colors = ["red", "blue", "green"]
        assert game.decide("solver").summary == "no win"
        await until(lambda: dashboard.state and "unwinnable" in shown(dashboard)["notice"])
        assert "Colours" in shown(dashboard)["notice"]
        game.undo()
        assert shown(dashboard)["notice"] == ""
