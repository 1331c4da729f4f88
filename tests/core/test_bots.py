import pytest

import playground as pg
from tests.examples import SMALL, Pebbles


@pytest.fixture
def game():
    return pg.CarJam(start=SMALL)


def test_a_function_is_a_bot(game):
    def first(seen, moves, rng):
        assert (seen.seat, seen.rules.slots, seen.snapshot()) == (0, 5, game.snapshot())
        return pg.Decision(moves[0], steps=["It came first."])

    decision = game.decide(first)
    assert (str(decision.move), decision.steps[0].text) == ("tap 2 0", "It came first.")


def test_a_bot_may_answer_in_notation_or_ask_another(game):
    assert game.decide(lambda seen, moves, rng: "TAP 2 2").move == game.legal_moves()[-1]
    assert game.decide(lambda *view: pg.bot("greedy")(*view)).move == game.decide("greedy").move


def test_a_bot_sees_no_seed():
    snapshots = []
    Pebbles(seed=1).decide(lambda seen, moves, rng: snapshots.append(seen.snapshot()) or moves[0])
    assert "chance" not in snapshots[0]


def test_steps_cost_nothing_until_they_are_read(game):
    told = []

    def reasons():
        told.append(True)
        yield "Because."

    decision = game.decide(lambda seen, moves, rng: pg.Decision(moves[0], reasons()))
    assert not told
    assert decision.steps == decision.steps
    assert told == [True]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (lambda: "tap 1 1", "chose 'tap 1 1'"),
        (lambda: "delete", "chose"),
    ],
)
def test_a_faulty_bot_is_named_with_the_position(game, answer, message):
    def clumsy(seen, moves, rng):
        return answer()

    with pytest.raises(ValueError, match=f"(?s)The bot clumsy {message}.*B R G"):
        game.decide(clumsy)


def test_mistyped_bots_and_settings_are_refused(game):
    with pytest.raises(ValueError, match="Did you mean 'solver'"):
        game.decide("sovler")
    with pytest.raises(ValueError, match="Did you mean 'greedy'"):
        pg.bot("gredy")
    with pytest.raises(ValueError, match="Did you mean 'budget'"):
        pg.bot("solver", buget=5)
    with pytest.raises(ValueError, match="A bot is a name or a function"):
        game.decide(3)


def test_there_is_nothing_to_decide_once_it_is_over(game):
    game.play("tap 2 0")
    game.rules.slots = 1
    with pytest.raises(ValueError, match="The game is over"):
        game.decide("random")
