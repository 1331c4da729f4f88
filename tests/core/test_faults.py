"""An error changes nothing, and nothing is taken for something else."""

import os
import stat
import warnings
from pathlib import Path
from random import Random

import param
import pytest

import playground as pg
from playground.core.faults import IN_POSITION, BotFault
from playground.runtime import files
from tests.examples import Pebbles

pytestmark = pytest.mark.usefixtures("own_games")


class Odds(pg.Rules):
    odds = param.Number(0.5, bounds=(0, 1), inclusive_bounds=(False, False))
    bet = param.Integer(1, bounds=(1, 9))
    house = param.Integer(2, constant=True)


def game_of(moves, after=lambda position: None, name="Trial"):
    class Engine(pg.Position):
        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, made=[], turn=0)

        def legal_moves(self):
            return moves(self)

        def apply(self, move, rng):
            self.made.append(move)
            after(self)

    return type(name, (pg.Game,), {"Rules": Odds, "Engine": Engine})(seed=1)


def everything(game):
    return game.record(), game.history, game.revision, game.rules.frozen(), game.snapshot(), game.turn


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: setattr(game.rules, "odds", 0), "odds must be a number above 0 to below 1, not 0"),
        (lambda game: game.set(bet=2, odds=1), "above 0 to below 1, not 1"),
        (lambda game: game.play("set odds 1"), "above 0 to below 1, not 1"),
        (lambda game: game.rules.param.update(bet=2, house=3), "house is constant"),
        (lambda game: game.set(bet=7), "bet must be a whole number from 1 to 5, not 7"),
    ],
)
def test_a_value_that_param_refuses_changes_nothing(change, cause):
    game = game_of(lambda position: ["go"])
    game.rules.param.bet.bounds = (1, 5)
    before = everything(game)
    with pytest.raises(ValueError, match=cause):
        change(game)
    assert everything(game) == before


def test_a_move_after_which_the_engine_raises_is_not_made():
    game = game_of(lambda position: ["go"] * (1 // (1 - len(position.made))))
    before = everything(game)
    with pytest.raises(ZeroDivisionError):
        game.play("go")
    assert everything(game) == before


def test_a_move_that_leaves_nobody_to_move_is_not_made():
    game = game_of(lambda position: ["go"], lambda position: setattr(position, "turn", None))
    before = everything(game)
    with pytest.raises(ValueError, match=r"After 'go', Engine.turn is None. It must be the number of a seat"):
        game.play("go")
    assert everything(game) == before


def test_a_games_own_deal_and_set_are_moves_also_when_loaded():
    own = ["deal 1", "Set trap", "set bet 5"]
    game = game_of(lambda position: own)
    game.deal(1)
    game.set(bet=5)
    for move in own:
        game.play(move)
    game.play("set bet 2")
    with pytest.raises(pg.IllegalMove, match="'deal 2' is not a legal move"):
        game.play("deal 2")
    for each in (game, pg.load(game.link())):
        assert (each.position.made, each.rules.bet) == (own, 2)
        assert each.history == ["deal 1", "set bet 5", *own, "set bet 2"]


def test_looking_ahead_with_fixed_dice_warns_only_where_they_are_rolled():
    with pytest.warns(UserWarning, match=r"'take 1' uses chance.*after\(move, rng\)") as caught:
        fixed = Pebbles(seed=1).position.after("take 1")
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        assert Pebbles(seed=1).position.after("take 1", Random(0)) == fixed
        Pebbles(Pebbles.Rules(slippery=False)).position.after("take 1")


def test_a_namesake_and_the_built_in_game_each_open_their_own_saves():
    ours, theirs = pg.Eel(seed=1), game_of(lambda position: ["go"], name="Eel")
    assert type(pg.load(ours.link())) is pg.Eel
    assert type(pg.load(theirs.link())) is type(theirs)
    assert pg.simulate(pg.EelRules(move_limit=1), games=1, workers=1).replay(0).key == "eel"


def test_a_namesakes_save_from_the_first_release_still_opens(tmp_path):
    theirs = game_of(lambda position: ["go"], name="Eel")
    theirs.save(tmp_path / "old.json")
    (tmp_path / "old.json").write_text((tmp_path / "old.json").read_text().replace("own-eel", "eel"))
    assert type(pg.load(tmp_path / "old.json")) is type(theirs)


def test_rules_are_copied_the_way_that_param_objects_are():
    rules, game = pg.ShamanoRules(anger=True, players=3), pg.Shamano(seed=1)
    assert pg.ShamanoRules(**rules.param.values()).frozen() == rules.frozen()
    game.rules.param.update(rules.param.values())
    assert game.rules.frozen() == rules.frozen()


def test_a_change_is_stored_before_any_watcher_hears_of_it():
    game, order = Pebbles(seed=1), []
    game.param.watch(lambda event: order.append("shown"), "revision")
    game.rules.param.watch(lambda event: order.append("shown"), "most")
    game.store_with(lambda: order.append(game.record().entries))
    game.rules.most = 2
    assert order == [["set most 2"], "shown", "shown"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_save_keeps_a_files_mode_and_leaves_a_read_only_one(tmp_path):
    file = tmp_path / "game.json"
    file.touch(0o600)
    Pebbles(seed=1).save(file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.chmod(0o444)
    for attempt in (Pebbles(seed=2).save, files.check_writable):
        with pytest.raises(ValueError, match="it is read-only"):
            attempt(file)
    assert (pg.load(file).seed, list(tmp_path.iterdir())) == (1, [file])


def test_a_file_in_use_is_noticed_first_and_else_its_draft_is_kept(tmp_path, monkeypatch):
    def in_use(*arguments):
        raise PermissionError(13, "Permission denied")

    (marks := tmp_path / "marks.csv").write_text("old")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", in_use)
        with pytest.raises(ValueError, match="open in another program"):
            files.check_writable(marks)
    monkeypatch.setattr(Path, "replace", in_use)
    with pytest.raises(ValueError, match="cannot be replaced") as refusal:
        files.write_whole(marks, "new")
    [draft] = tmp_path.glob("marks.draft-*.csv")
    assert (marks.read_text(), draft.read_text()) == ("old", "new")
    assert str(draft) in str(refusal.value)


def test_a_fault_inside_a_fault_shows_neither_position_on_screen():
    fault = BotFault(f"The bot raised an error{IN_POSITION}ACE{IN_POSITION}KING")
    assert fault.without_position() == "The bot raised an error in the position on the board."
