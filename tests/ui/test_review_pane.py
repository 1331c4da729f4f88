import asyncio
import re
import sys
from functools import wraps
from unittest.mock import Mock

import pytest

import playground as pg
from playground.ui.review import review_pane
from playground.ui.stepper.stepper import DECISION
from tests.ai.games import Heap
from tests.ai.test_review import after, duel, lost_jam, played
from tests.ui.harness import displayed, everything_sent, send, shown, until


def in_a_loop(story):
    @wraps(story)
    def test(**fixtures):
        asyncio.run(story(**fixtures))

    return test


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
        assert shown(dashboard.board)["mistake"] == lost[ply - 1]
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
    secret = re.compile("R9|[Rr]ed 9")
    with displayed(game) as dashboard:
        assert 2 not in dict((await reviewed(dashboard))["mistakes"])
        send(dashboard.review, "go", ply=2)
        send(dashboard.review, "open", seat=1)
        assert "hidden hand" in shown(dashboard)["notice"]
        assert not secret.search(everything_sent(dashboard) + str(dashboard.review.chart[0].data))
        send(dashboard.board, "reveal", on=True)
        assert 2 in dict((await reviewed(dashboard))["mistakes"])
        send(dashboard.review, "go", ply=2)
        assert secret.search(dashboard.stepper.state)
        send(dashboard.board, "reveal", on=False)
        assert not secret.search(everything_sent(dashboard))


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
async def test_with_two_people_the_better_move_is_still_offered_once_the_curtain_is_lifted():
    game = after(duel(["R8", "R7"]), "play R1 at 1", "play R8 at 0")
    with displayed(game, seats=["human", "human"]) as dashboard:
        assert "Wind’s chance of winning" in (await reviewed(dashboard))["findings"][0]
        assert dashboard.review.chart[0].data["columns"]["value"][0] == pytest.approx(1)
        assert shown(dashboard.board)["scene"]["curtain"]
        assert not shown(dashboard.board).get("hint")
        send(dashboard.board, "lift", seat=0)
        board, story = shown(dashboard.board), shown(dashboard.stepper)
        assert (board["mistake"], board["hint"], story["action"]) == (
            "play R1 at 1",
            "play R9 at 1",
            "Try it",
        )
        send(dashboard.review, "close")
        assert (shown(dashboard.board)["mistake"], shown(dashboard.board)["hint"]) == (None, None)
        assert shown(dashboard.stepper)["action"] != "Try it"


@in_a_loop
async def test_moves_are_numbered_from_the_deal_in_play_and_a_rule_change_is_none():
    game = after(Heap(), "take 3", "deal 5", "take 2", "set pile 6", "take 2")
    with displayed(game) as dashboard:
        review = await reviewed(dashboard)
        assert [ply for ply, label in review["mistakes"] if label.startswith("2. Seat 1: “take 2”")] == [5]
        send(dashboard.review, "go", ply=5)
        assert shown(dashboard.stepper)["title"] == "Better at move 2: “take 3”"
        chart = dashboard.review.chart[0].data
        assert (chart["columns"]["entry"], chart["numbers"]) == ([0, 1, 2, 3], {2: "1", 3: "2"})
        assert chart["columns"]["tip"][3].startswith("Move 2: “take 2” turned a win into a loss")


@in_a_loop
async def test_a_task_offers_no_retry_of_the_moves_that_set_it_up():
    task = pg.load(after(Heap(), "take 2", "take 1").link(task="Win"))
    with displayed(after(task, "take 2")) as dashboard:
        assert (await reviewed(dashboard))["mistakes"] == []
        send(dashboard.review, "go", ply=1)
        assert not shown(dashboard.board).get("hint")


@in_a_loop
async def test_a_waiting_review_says_so_and_goes_on_when_the_page_ahead_is_closed(monkeypatch):
    monkeypatch.setattr("playground.ai.review.queue.QUICK_SECONDS", 0)
    monkeypatch.setattr(review_pane, "REDRAW_SECONDS", 0)

    class Endless(Heap):
        class Reviewer(pg.Reviewer):
            def prove(self, position):
                while True:
                    yield

    def findings():
        return shown(second.review)["review"]["findings"][0]

    session = Mock(connection_count=1)
    with displayed(Endless()) as first, displayed(after(Heap(), "take 1")) as second:
        with monkeypatch.context() as served:
            served.setattr(review_pane, "pn", Mock(**{"state.curdoc.session_context.session": session}))
            send(first.review, "open")
        send(second.review, "open")
        await until(lambda: findings().startswith("Waiting for 1 other review"))
        session.connection_count = 0
        await until(lambda: findings().startswith("No mistake"))


@in_a_loop
async def test_a_game_that_calls_exit_in_a_review_is_told_where_and_the_next_review_runs():
    class Quitter(Heap):
        class Engine(Heap.Engine):
            def apply(self, move, rng):
                if move == "take 3":
                    sys.exit()
                super().apply(move, rng)

    with displayed(after(Quitter(), "take 1")) as first, displayed(after(Heap(), "take 1")) as second:
        await reviewed(first)
        assert re.search(r"called exit\(\), at line \d+ in Quitter.Engine.apply", shown(first)["notice"])
        assert (await reviewed(second))["findings"][0].startswith("No mistake")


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
