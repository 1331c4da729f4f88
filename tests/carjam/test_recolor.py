from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.games.carjam.rules import LETTERS
from tests.examples import SMALL, played

FIVE = ["red", "blue", "green", "yellow", "pink"]


def shape(game):
    return [[cell == "." for cell in row] for row in game.snapshot()["board"]]


def test_colours_deal_again_before_the_first_move():
    game = pg.CarJam(seed=7)
    game.rules.max_slots = 7  # an entry, but no move
    game.rules.colors = FIVE
    assert game.snapshot() == pg.CarJam(pg.CarJamRules(colors=FIVE, max_slots=7), seed=7).snapshot()


def test_a_colour_taken_away_turns_into_one_added():
    game = pg.CarJam(start=SMALL)
    game.rules.colors = ["red", "blue", "pink"]
    assert (game.position.board, game.position.reserve, game.position.cars) == (
        ["RB.", "PR.", "BRP"],
        "BP",
        "RPB",
    )


def test_or_else_merges_into_the_colour_with_the_fewest_and_boarding_runs():
    game = pg.CarJam(start={"board": ["...", "BB.", "RB."], "cars": "RGB", "aboard": 2, "waiting": "GGG"})
    game.rules.colors = ["red", "blue"]
    assert (game.position.cars, game.position.waiting) == ("RB", "")
    assert game.position.aboard == 2


@given(seed=st.integers(0, 999), moves=st.integers(1, 12))
def test_a_new_colour_takes_its_share_and_shows_on_the_board(seed, moves):
    game = played(pg.CarJam(seed=seed), moves, "greedy")
    before = game.position
    game.rules.colors = FIVE
    after = game.position
    assert after.cars.count("P") == (len(before.cars) - 1) // 5
    assert after.everybody().count("P") == 3 * after.cars.count("P")
    assert "P" in "".join(after.board)
    assert (after.cars[0], after.waiting) == (before.cars[0], before.waiting)


@given(st.integers(0, 999), st.data())
def test_through_any_recolouring_and_help_everybody_stays_put_and_has_a_seat(seed, data):
    game = played(pg.CarJam(seed=seed), 1, "random")
    while game.position.outcome != "won" and len(game.history) < 60:
        stood, reserve = shape(game), len(game.position.reserve)
        game.rules.colors = data.draw(st.lists(st.sampled_from(list(LETTERS)), min_size=1, unique=True))
        assert (shape(game), len(game.position.reserve)) == (stood, reserve)
        assert set(game.position.cars) <= {LETTERS[name] for name in game.rules.colors}
        assert pg.CarJam(start=game.snapshot()).snapshot() == game.snapshot()  # which checks the seats
        if game.position.outcome != "won":
            game.play(
                data.draw(st.sampled_from([*game.legal_moves(), "delete"])) if not game.over else "continue"
            )


def test_the_largest_crowd_recoloured_eighty_times_ends_as_it_always_has():
    game = pg.CarJam(pg.CarJamRules(rows=12, cols=12, characters=600, slots=10, car_capacity=1), seed=1)
    game.play(game.legal_moves()[0])
    colors = list(LETTERS)
    for n in range(80):
        game.rules.colors = colors if n % 2 else [colors[n % 10]]
    assert (game.position.board[-1], game.position.cars[:30]) == (
        "PGRBYV.LLKOP",
        "ARBGYPVOOPGRBYVLLKOPGRBYVLKKOP",
    )
