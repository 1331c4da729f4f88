import pytest

from playground.core.chance import MoveChance, Noticing, stream


def rolls(rng):
    return rng.gauss(), rng.choice("abcdefg"), rng.randint(1, 99), rng.sample(range(9), 3), rng.random()


@pytest.mark.parametrize("seed", range(3))
def test_the_lab_rolls_what_a_game_rolls_whichever_way_the_engine_asks(seed):
    chance = MoveChance(seed)
    for number in range(3):
        chance.move = number
        assert rolls(chance) == rolls(stream(seed, "move", number))
    assert rolls(Noticing(stream(seed))) == rolls(stream(seed))
