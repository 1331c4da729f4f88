"""The board of a game that has no view of its own."""

import asyncio

import panel as pn
import pytest
from bokeh.document import Document

import playground as pg
from playground.examples import NoughtsAndCrosses, Pig
from tests.examples import Pebbles, Pile
from tests.ui.harness import displayed, everything_sent, mounted, send, shown, until

pytestmark = pytest.mark.usefixtures("own_games")


def pebbles(**methods):
    return type("Changed", (Pebbles,), {"Engine": type("Changed", (Pile,), methods)})(seed=1)


def scene(dashboard):
    return shown(dashboard.board)["scene"]


@pytest.mark.parametrize(
    ("seats", "moves", "status"),
    [
        (["human", "mcts"], "0", "Seat 1 (mcts) to move"),
        (["human", "mcts"], "03142", "You win!"),
        (["mcts", "human"], "03142", "Seat 0 (mcts) wins."),
        (["human", "human"], "031485", "Seat 1 wins."),
        (["human", "mcts"], "012435768", "It is a draw."),
    ],
)
def test_the_turn_the_winner_or_a_draw_is_announced(seats, moves, status):
    game = NoughtsAndCrosses()
    with displayed(game, seats=seats) as dashboard:
        for move in moves:
            game.play(move)
        assert (scene(dashboard)["status"], scene(dashboard)["changed"]) == (status, [int(moves[-1])])


@pytest.mark.parametrize("successor", ["random", "human"])
def test_a_win_is_not_credited_to_whoever_takes_the_seat_afterwards(successor):
    game = NoughtsAndCrosses()
    with displayed(game, seats=["mcts", "beam"]) as dashboard:
        for move in "03142":
            game.play(move)
        send(dashboard.board, "seat", seat=0, player=successor)
        assert scene(dashboard)["status"] == "Seat 0 (mcts) wins."
        game.undo()
        game.redo()
        assert scene(dashboard)["status"] == "Seat 0 (mcts) wins."
    with displayed(pg.load(game.link())) as reopened:
        assert scene(reopened)["status"] == "Seat 0 wins."
        send(reopened.timeline, "undo")
        send(reopened.timeline, "redo")
        assert scene(reopened)["status"] == "Seat 0 wins."


def test_a_game_that_names_no_winner_is_not_called_a_draw():
    with displayed(Pebbles(start={"pile": 0, "held": [1, 1], "turn": 0})) as dashboard:
        assert scene(dashboard)["status"] == "The game is over."


def test_a_bots_setting_is_chosen_and_kept_within_its_range():
    game = Pig()
    with displayed(game) as dashboard:
        assert scene(dashboard)["seats"][1]["player"] == "expectimax"
        send(dashboard.board, "seat", seat=1, player="mcts")
        for playouts in (40, 50, 10**9):
            send(dashboard.board, "setting", seat=1, value=playouts)
        assert "from 1 to 5" in shown(dashboard)["notice"]
        assert scene(dashboard)["choices"] == ["human", *game.bots]
        assert scene(dashboard)["seats"][1]["dial"]["value"] == 50
    assert pg.load(game.link()).seated[1] == pg.bot("mcts", playouts=50)
    game.take_seats([pg.bot("beam", width=10**9), pg.bot("alphabeta", evaluate=len, depth=0)])
    assert pg.load(game.link()).seated == [pg.bot("beam", width=100), pg.bot("alphabeta", depth=1)]


def test_a_click_counts_after_a_change_of_seats_but_not_after_an_undo():
    game = NoughtsAndCrosses()
    with displayed(game) as dashboard:
        aimed_at = game.revision
        send(dashboard.board, "setting", seat=1, value=2)
        send(dashboard.board, "move", move="4", revision=aimed_at)
        assert game.history == ["4"]
        game.undo()
        send(dashboard.board, "move", move="5", revision=aimed_at)
        assert game.history == []


def test_a_game_may_list_a_search_under_its_own_name_with_a_setting():
    class Shallow(NoughtsAndCrosses):
        bots = {"minimax": pg.bot("minimax", depth=1)}  # noqa: RUF012

    assert Shallow().decide("minimax").nodes == 10
    assert Shallow().decide(pg.bot("minimax", depth=2)).nodes == 82


def test_a_picture_that_raises_leaves_the_game_playable():
    with displayed(pebbles(picture=lambda self: 1 / 0)) as dashboard:
        assert "ZeroDivisionError" in scene(dashboard)["trouble"]
        assert "pile: 21" in scene(dashboard)["text"]
        assert scene(dashboard)["moves"] == ["take 1", "take 2", "take 3"]


def test_secrets_stay_behind_a_curtain_between_people_at_one_screen():
    game = pebbles(
        has_secrets=True,
        deal=classmethod(lambda cls, rules, rng: cls(rules, pile=9, held=[0, 0], cards=["ACE", "KING"])),
        seen_by=lambda self, seat: {"cards": [self.cards[seat]]},
        picture=lambda self: pg.board([self.cards]),
    )
    with displayed(game, seats=["human", "human"]) as dashboard:

        def sent():
            return [card for card in ("ACE", "KING") if card in everything_sent(dashboard)]

        assert (scene(dashboard)["curtain"], sent()) == (True, [])
        send(dashboard.board, "lift", seat=0)
        assert ("svg" in scene(dashboard), sent()) == (True, ["ACE"])
        game.play("take 1")
        assert (scene(dashboard)["curtain"], sent()) == (True, [])
        send(dashboard.board, "reveal", on=True)
        assert sent() == ["ACE", "KING"]


def test_parts_placed_alone_follow_the_game_until_the_last_is_closed():
    async def scenario():
        game = Pebbles(seed=1)
        parts = game.dashboard(seats=["human", pg.bot("alphabeta", depth=1)])
        parts._driver.speed = 8
        layout = pn.Row(parts.stepper, parts.timeline)
        root = layout.get_root(Document())
        with mounted(parts.board):
            send(parts.board, "move", move="take 1", revision=game.revision)
            send(parts.board, "move", move="take 1", revision=game.revision)
            assert shown(parts.board)["notice"] == "It is a bot's turn."
            await until(lambda: shown(parts.board)["ply"] == 2)
        assert "alphabeta" in shown(parts.stepper)["title"]
        game.undo()
        assert shown(parts.timeline)["at"] == 1
        layout._cleanup(root)
        game.undo()
        assert shown(parts.timeline)["at"] == 1

    asyncio.run(scenario())
