import re
from pathlib import Path

import pytest

import playground as pg
from playground.examples import NoughtsAndCrosses
from playground.ui.profile import Profile
from playground.ui.sound import sound
from playground.ui.sound.sound import Sound
from tests.examples import Pebbles, Pile
from tests.ui.harness import send, shown

SCORES = Path(sound.__file__).with_name("sound-scores.js").read_text(encoding="utf-8")
SCORED = set(re.findall(r"^  (\w+): \{seconds", SCORES, re.MULTILINE))


def heard(part):
    part.refresh()
    return shown(part)["cue"]


def test_a_move_is_heard_once_and_undo_is_not():
    game = pg.CarJam(start={"board": ["...", "...", "RRR"], "cars": "R"})
    part = Sound(game, Profile())
    assert heard(part) == [0, []]
    game.play("tap 2 0")
    assert heard(part) == heard(part) == [1, ["steps", "pop"]]
    game.undo()
    assert heard(part)[0] == 1
    for col in range(3):
        game.play(f"tap 2 {col}")
        part.refresh()
    assert heard(part) == [4, ["steps", "pop", "horn", "won"]]


@pytest.mark.parametrize("kind", [pg.CarJam, pg.Eel, pg.Shamano])
def test_every_move_of_every_game_sends_only_the_names_of_effects(kind):
    game = kind(seed=3)
    part = Sound(game, Profile())
    while not game.over:
        game.play(game.decide("random").move)
        number, effects = heard(part)
        assert number == len(game.history)
        assert effects
        assert set(effects) <= SCORED
    assert effects[-1] in ("won", "lost")
    assert set(shown(part)) == {"on", "tune", "cue", "served"}
    assert set(game.view().sound_effects.values()) <= SCORED
    assert f"  {shown(part)['tune']}: tuneOf(" in SCORES


def test_only_the_winners_seat_hears_a_fanfare():
    game = pg.Shamano(seed=3)
    parts = [Sound(game, Profile(), seat=seat) for seat in range(game.position.seats)]
    while not game.over:
        game.play(game.decide("random").move)
        endings = [heard(part)[1][-1] for part in parts]
    assert [seat for seat, ending in enumerate(endings) if ending == "won"] == [game.position.winner]


def test_losing_a_game_of_ones_own_gets_no_fanfare():
    class Hopeless(Pile):
        won = False

    class Doom(Pebbles):
        Engine = Hopeless

    game = Doom(Doom.Rules(pebbles=1, slippery=False))
    part = Sound(game, Profile())
    game.play("take 1")
    assert heard(part)[1] == ["flick", "lost"]


def test_the_switches_are_saved_but_a_notebook_never_starts_with_music():
    first = Sound(pg.Eel(), Profile("a listener"))
    assert shown(first)["on"] == {"music": False, "effects": True}
    send(first, "switch", name="music", on=True)
    send(first, "switch", name="effects", on=False)
    assert shown(first)["on"] == {"music": True, "effects": False}
    assert Profile("a listener").recall("music") is True
    assert shown(Sound(pg.Eel(), Profile("a listener")))["on"] == {"music": False, "effects": False}


def test_a_switch_cannot_write_anything_else_in_the_profile():
    profile, reports = Profile(), []
    send(Sound(None, profile, reports.append), "switch", name="eel", on=True)
    assert profile.recall("eel") is None
    assert "There is no switch 'eel'" in reports[0]


def test_a_draw_sounds_like_neither_a_win_nor_a_loss():
    game = NoughtsAndCrosses()
    part = Sound(game, Profile())
    while not game.over:
        game.play(game.decide("alphabeta").move)
        part.refresh()
    assert heard(part)[1] == ["flick", "chime"]


@pytest.mark.usefixtures("own_games")
def test_a_lone_game_that_only_scores_does_not_sound_lost():
    class Patience(pg.Game):
        class Engine(pg.Position):
            @classmethod
            def deal(cls, rules, rng):
                return cls(rules, score=0)

            def legal_moves(self):
                return [] if self.score else ["score"]

            def apply(self, move, rng):
                self.score = 7

    game = Patience()
    part = Sound(game, Profile())
    game.play("score")
    assert heard(part)[1] == ["flick", "chime"]
