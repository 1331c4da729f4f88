"""What was written for 0.1.0 keeps working, whatever names it chose."""

import asyncio
import base64
import dataclasses
import json
import pickle

import param
import pytest

import playground as pg
from playground.core.shadowing import FREE_NAMES
from playground.store.store import Store
from playground.web.tab_game import TabGame
from tests.examples import SMALL, Pebbles, PebblesRules, Pile
from tests.ui.harness import displayed, send, shown, until

pytestmark = pytest.mark.usefixtures("own_games")

IN_0_1_0 = {
    pg.Game: "Engine Measured Rules bots dashboard deal decide history legal_moves link measures name over "
    "param play position quick_bot redo revision rules save seed seek set snapshot studies turn undo view",
    pg.Position: "adopt after apply check copy deal events from_state has_chance has_secrets implied_rules "
    "legal legal_moves over parse result sample seats seen_by snapshot state tell turn version",
    pg.Rules: "by_seat checked deals_again deals_until_played declared formerly frozen groups name param "
    "preset presets rule",
}


def added_to(kind):
    return {name for name in dir(kind) if not name.startswith("_")} - set(IN_0_1_0[kind].split())


GAME_NAMES = [*added_to(pg.Game), "_store", "_timeline", "_dashboards", "_replaced", "_uploaded"]


def mine(self):
    return "mine"


async def plays_and_shows(game):
    """Against the usual bot to the end, with a hint, a rule change, the editor and an upload."""
    start = game.snapshot()
    with displayed(game) as dashboard:
        send(dashboard.coach, "hint")
        send(dashboard.rule_panel, "set", name="slippery", value=False)
        send(dashboard.editor, "play", ticket="1", draft=dashboard.editor.draft(game))
        await until(lambda: not game.history)
        while not game.over:
            send(dashboard.board, "move", move="take 1", revision=game.revision)
            await until(lambda: game.over or game.turn == 0)
        scene = shown(dashboard.board)["scene"]
        assert (scene["status"], scene["text"]) == ("The game is over.", str(game))
        assert [seat["player"] for seat in scene["seats"]] == ["human", "random"]
        assert "trouble" not in scene
        assert dashboard.picture().svg
        send(dashboard.timeline, "lines", on=True)
        send(dashboard.toolbar, "download")
        saved = base64.b64encode(pg.Game.record(game).to_json().encode()).decode()
        revision = game.revision
        send(dashboard.toolbar, "upload", name="saved.json", size=1, content=saved)
        await until(lambda: game.revision > revision)
        assert "Recent" in dashboard._notice
    assert pg.load(game.link()).history == pickle.loads(pickle.dumps(game)).history == game.history
    run = pg.simulate(type(game), games=2, start=start, workers=1)
    assert run.replay(0).over


def defined(name, bases, body, monkeypatch):
    """Where pickle finds it."""
    kind = type(name, bases, {"__module__": __name__, **body})
    monkeypatch.setitem(globals(), name, kind)
    return kind


@pytest.mark.parametrize("value", ["mine", mine, property(mine)], ids=["text", "method", "property"])
def test_a_game_may_have_any_added_name(value, monkeypatch, tmp_path):
    kind = defined("Older", (Pebbles,), dict.fromkeys(GAME_NAMES, value), monkeypatch)
    game = kind(PebblesRules(pebbles=2), seed=1)
    store = Store(tmp_path / "games.db")
    tab = TabGame(store, "ab" * 32, print)
    tab.keep(game)
    asyncio.run(plays_and_shows(game))
    assert tab.open(kind, tab.id).history == game.history
    with displayed(game) as dashboard:
        send(dashboard.review, "open")
        assert not dashboard._notice
    store.close()
    assert {game.task(), game.opponent()} == {"mine"} if value is mine else game.task == "mine"


def test_a_game_may_set_any_added_name_as_it_is_played(monkeypatch):
    def play(self, move):
        Pebbles.play(self, move)
        for name in GAME_NAMES:
            setattr(self, name, "mine")

    game = defined("Older", (Pebbles,), {"play": play}, monkeypatch)(PebblesRules(pebbles=2), seed=1)
    asyncio.run(plays_and_shows(game))
    assert {getattr(game, name) for name in GAME_NAMES} == {"mine"}


def test_every_added_method_and_property_is_a_free_name():
    hooks = {"opponent", "Tally", "Narrator", "Reviewer", "dashboards_of", "review_of"}
    assert added_to(pg.Game) == FREE_NAMES | hooks


def test_new_methods_work_beside_a_games_own_names_and_a_mixins():
    class Scored:
        record = 12

    class Older(Pebbles, Scored):
        task = param.String("Empty the pile")
        opponent = "Grandma"

    game = Older(PebblesRules(pebbles=2))
    game.play(game.decide().move)
    assert (game.record, game.task, len(game.copy().review().moments) > 0) == (12, "Empty the pile", True)


def test_a_mistyped_opponent_is_named(caplog):
    assert type("Slip", (Pebbles,), {"opponent": "alphabeat"})().seated == ["human", "random"]
    assert "Did you mean 'alphabeta'?" in caplog.text


def test_a_built_in_game_may_be_given_such_names():
    game = pg.CarJam(start=SMALL)
    game.task = game.timeline = "mine"
    with displayed(game) as dashboard:
        send(dashboard.board, "move", move=str(game.decide().move), revision=game.revision)
    assert len(game.history) == 1


def test_a_shamano_may_list_names_as_its_shamans(caplog):
    assert type("Duel", (pg.Shamano,), {"shamans": ["wind", "fire"]})(seed=1).legal_moves()
    assert "set the rule" in caplog.text


@pytest.mark.parametrize("value", ["mine", mine], ids=["text", "method"])
def test_an_engine_and_rules_may_have_any_added_name(value, monkeypatch):
    once_methods = ["check_change", "declared_by", "mirror_record", "offer_to_game", "send_changes_to"]
    names = dict.fromkeys([*added_to(pg.Rules), *once_methods], value)
    engine = defined("OlderPile", (Pile,), dict.fromkeys(added_to(pg.Position), value), monkeypatch)
    rules = defined("OlderRules", (PebblesRules,), names, monkeypatch)
    kind = defined("Older", (Pebbles,), {"Engine": engine, "Rules": rules}, monkeypatch)
    asyncio.run(plays_and_shows(kind(rules(pebbles=2), seed=1)))


def test_a_rule_may_be_called_declared_by():
    rules = type("Bridge", (PebblesRules,), {"declared_by": param.Integer(1)})
    game = type("Older", (Pebbles,), {"Rules": rules})()
    game.play("set declared_by 2")
    assert game.position.rules.declared_by == game.rules.declared_by == 2


def test_a_winner_that_is_no_seat_does_not_stop_the_last_move():
    engine = type("Named", (Pile,), {"winner": "X"})
    game = type("Older", (Pebbles,), {"Engine": engine})(PebblesRules(pebbles=1, slippery=False))
    with displayed(game) as dashboard:
        game.play("take 1")
        assert shown(dashboard.board)["scene"]["status"].startswith("The game is over.")


@pytest.mark.parametrize("side", [2, 40], ids=["traced", "untraced"])
def test_a_searchs_steps_are_a_list(side):
    found = pg.find_path(pg.Grid(("." * side,) * side), (0, 0), (side - 1, side - 1))
    assert (type(found.steps), found.steps is found.steps) == (list, True)
    assert pickle.loads(pickle.dumps(found)).steps == found.steps
    assert json.loads(json.dumps(found.steps, default=dataclasses.asdict))[0]["cell"] == [0, 0]


@pytest.mark.parametrize("bot", ["greedy", "solver", "random", "alphabeta", "mcts"])
def test_a_decisions_steps_are_a_list(bot):
    decision = pg.CarJam(start=SMALL).decide(bot)
    assert (type(decision.steps), decision.steps is decision.steps) == (list, True)
    assert pickle.loads(pickle.dumps(decision)).steps == decision.steps
