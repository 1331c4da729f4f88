"""A secret move's notation reaches no other seat."""

import asyncio

import param
import pytest

import playground as pg
from playground.examples import SealedBids
from tests.ui.harness import displayed, everything_sent, send, shown, until

pytestmark = pytest.mark.usefixtures("own_games")


class Whisper(pg.Position):
    """Seat 0 chooses a word, and seat 1 guesses whether it is the long one."""

    seats, has_secrets = 2, True

    @classmethod
    def deal(cls, rules, rng):
        return cls(rules, word=None, turn=0, winner=None)

    def legal_moves(self):
        return [] if self.winner is not None else ["long", "short"] if self.turn else ["zebra", "zorilla"]

    def apply(self, move, rng):
        if self.turn:
            self.winner = int((move == "long") == (self.word == "zorilla"))
        else:
            self.word = move
        self.turn = 1 - self.turn


def whispering(**methods):
    rules = type("Rules", (pg.Rules,), {"loud": param.Boolean(False)})
    return type("Whispers", (pg.Game,), {"Engine": type("Whisper", (Whisper,), methods), "Rules": rules})(
        seed=1
    )


def sample(self, seat, rng):
    guess = self.copy()
    guess.word = self.word and rng.choice(["ox", "aardvark"]) if seat else self.word
    return guess


def seen_by(self, seat):
    return {"word": "?" if seat else self.word}


def leaks(dashboard):
    return [word for word in ("zebra", "zorilla") if word in everything_sent(dashboard)]


@pytest.mark.parametrize(
    ("methods", "told"),
    [
        ({"sample": sample}, "Seat 0 moved"),
        (
            {"sample": sample, "seen_by": seen_by, "move_in_words": lambda self, move: "A whisper"},
            "A whisper",
        ),
        ({"sample": sample, "move_in_words": lambda self, move: {}[move]}, "raised KeyError"),
    ],
)
def test_no_part_of_a_dashboard_tells_the_other_seats_move(methods, told):
    async def scenario():
        game = whispering(**methods)
        with displayed(game, seats=["random", "human"]) as dashboard:
            send(dashboard.board, "move", move="nonsense", revision=game.revision)
            await until(lambda: game.history)
            assert told in shown(dashboard.board)["scene"]["last"]
            assert told in shown(dashboard.timeline)["words"]
            assert leaks(dashboard) == []
            first = game.history[0]
            game.undo()
            game.play("zebra" if first == "zorilla" else "zorilla")
            send(dashboard.timeline, "lines", on=True)
            assert leaks(dashboard) == []
            send(dashboard.timeline, "compare", one=0, other=1)
            assert leaks(dashboard) == []
            game.play("long")
            send(dashboard.review, "open")
            await until(lambda: not shown(dashboard.review)["review"]["running"])
            assert leaks(dashboard) == []
            assert not any("z" in tip for tip in dashboard.review.chart.objects[0].data["columns"]["tip"])
            send(dashboard.board, "reveal", on=True)
            assert leaks(dashboard) == ["zebra", "zorilla"]

    asyncio.run(scenario())


def test_a_move_is_hidden_again_when_the_screen_is_passed_on():
    game = SealedBids(seed=1)
    with displayed(game, seats=["human", "human"]) as dashboard:
        send(dashboard.board, "move", move="bid 9", revision=game.revision)
        assert shown(dashboard)["notice"] == "Lift the curtain first."
        send(dashboard.board, "lift", seat=0)
        send(dashboard.board, "move", move="bid 5", revision=game.revision)
        assert "bid 5" not in everything_sent(dashboard)
        send(dashboard.board, "lift", seat=1)
        assert (shown(dashboard.timeline)["words"], shown(dashboard.timeline)["entry"]) == (
            "Seat 0 seals a bid",
            "",
        )
        assert "Face down" in shown(dashboard.board)["scene"]["svg"]


@pytest.mark.parametrize(
    "bot", ["mcts", "alphabeta", "beam", "strong", lambda seen, moves, rng: seen.sample(rng)]
)
def test_without_sample_nothing_looks_ahead_and_the_opponent_is_random(bot):
    game = whispering(seen_by=seen_by)
    assert str(game.seated[1]) == "random"
    with pytest.raises(ValueError, match=r"Whisper has secrets.* sample\(seat, rng\)"):
        game.decide(bot)


def test_a_search_cannot_read_a_sealed_bid():
    def replies(bid):
        game = SealedBids(seed=1)
        game.play(f"bid {bid}")
        return game.decide(pg.bot("strong", budget=500)).move, game.decide(pg.bot("alphabeta", depth=2)).value

    assert replies(1) == replies(7)
