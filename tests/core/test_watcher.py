import pickle

import pytest

import playground as pg
from playground.core.watcher import Watcher
from tests.examples import SMALL, Pebbles, Pile


def test_a_watcher_is_called_around_a_step_and_leaves_the_engine_as_it_was():
    class Heap(Pile):
        pass

    class Story(Watcher):
        def before_apply(self, heap, move, rng):
            heap.tell("reaches", pile=heap.pile)

        def after_apply(self, heap, returned, move, rng):
            heap.tell("leaves", pile=heap.pile)

    class Narrated(Pebbles):
        Engine, Narrator = Heap, Story

    game = Narrated(Pebbles.Rules(slippery=False))
    game.play("take 2")
    assert game.position.events == [{"kind": "reaches", "pile": 21}, {"kind": "leaves", "pile": 19}]
    assert type(game.position) is Heap
    assert game.position.state() == {"pile": 19, "held": [2, 0], "turn": 1}


def test_a_watcher_of_a_step_that_the_engine_lacks_is_refused():
    class Misspelt(Watcher):
        def after_aply(self, pile, returned, move, rng): ...

    with pytest.raises(AttributeError, match="aply"):
        type("Counted", (Pebbles,), {"Tally": Misspelt})


def test_an_engine_may_tell_its_own_events_and_have_a_measured_subclass():
    class Telling(Pile):
        def apply(self, move, rng):
            self.tell("takes")
            super().apply(move, rng)

    class Counting(Telling):
        def result(self):
            return {"first_holds": self.held[0]}

    class Older(Pebbles):
        Engine, Measured = Telling, Counting

    game = Older()
    game.play("take 1")
    assert game.position.events == [{"kind": "takes"}]
    assert pg.simulate(Older(), 3, "random", workers=1).table.first_holds.between(1, 21).all()


def test_a_changed_engine_of_a_shipped_game_is_narrated_and_measured():
    class Roomy(pg.CarJam.Engine):
        outcome = property(lambda jam: None if jam.cars else "won")

    class Easy(pg.CarJam):
        Engine = Roomy

    game = Easy(start=SMALL)
    game.play(game.legal_moves()[0])
    assert game.position.events[0]["kind"] == "walks"
    table = pg.simulate(Easy(pg.CarJamRules(slots=1, characters=24)), 3, "random", workers=1).table
    assert table.won.all()
    assert table.most_spots.max() > 1


@pytest.mark.parametrize("kind", [pg.CarJam, pg.Eel, pg.Shamano])
def test_a_narrated_position_can_go_to_a_worker(kind):
    game = kind(seed=1)
    game.play(game.legal_moves()[0])
    twin = pickle.loads(pickle.dumps(game.position))
    assert (twin, twin.events) == (game.position, game.position.events)
