"""Whatever any version has stored opens to the same state, whatever has been changed since.

If one of these fails, mend the code and not the files: see docs/formats.md.
"""

import json
import shutil
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

import param
import pytest

import playground as pg
from playground.app.pages.campaign import campaign as queries
from playground.app.pages.campaign import player as players
from playground.app.pages.campaign import rounds
from playground.app.pages.pathfinding.editor import experiment_from
from playground.app.server.tab_game import TabGame
from playground.core.history.record import Record
from playground.core.values import Lineup, Names, Order
from playground.games.eel.view.board import career_in
from playground.games.shamano.skills import SKILLS
from playground.store import database
from playground.store.store import Store
from playground.ui.profile import Profile
from tests.campaign.helpers import play
from tests.stored import states
from tests.stored.states import ADA, NOW, TAB
from tests.stored.typed_game import begun

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
FIRST = Path(__file__).with_name("0.1.0")
GAMES = [pg.CarJam, pg.Eel, pg.Shamano]


def read(path):
    return json.loads(path.read_bytes())


def within(found, expected):
    """`found` as JSON data, without the keys that a later version has added."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: within(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list | tuple) and isinstance(expected, list) and len(found) == len(expected):
        return [*map(within, found, expected)]
    return found


def assert_same(found, expected):
    assert within(found, expected) == expected


# What a later version may do


def nothing(patch):
    pass


def another(rule):
    if isinstance(rule, param.Boolean):
        return not rule.default
    if isinstance(rule, Order | Lineup):
        return rule.default[::-1]
    if isinstance(rule, Names):
        return rule.objects[-2:]
    return rule.default + 1 if rule.default + 1 <= rule.bounds[1] else rule.bounds[0]


def every_default(patch):
    for game in GAMES:
        for rule in game.Rules.declared().values():
            patch.setattr(rule, "default", another(rule))


def every_skills_number(patch):
    for skill in (skill for skills in SKILLS.values() for skill in skills.values()):
        for name, number in skill.numbers.items():
            patch.setitem(skill.numbers, name, number + 3)
            patch.setattr(pg.ShamanoRules.param[skill.rule(name)], "default", number + 3)


def the_dealers(patch):
    for game in GAMES:
        patch.setattr(game.Engine, "deal", None)
    patch.setattr(rounds, "deal_with_solution", None)


def the_levels(patch):
    harder = [level._replace(rules=level.rules.replace(slots=2, rows=8)) for level in players.LEVELS]
    patch.setattr(players, "LEVELS", harder)
    patch.setattr(players, "RACE_RULES", harder[-1].rules)


def a_new_rule(patch, formerly=True):
    """In each game, one that is on by default and makes every move do nothing."""

    def frozen_by_rule(apply):
        return lambda self, *move: None if self.rules.frost else apply(self, *move)

    for game in GAMES:
        added = {"frost": param.Boolean(True), "formerly": {"frost": False} if formerly else {}}
        patch.setattr(game, "Rules", type(game.Rules.__name__, (game.Rules,), added))
        patch.setattr(game.Engine, "apply", frozen_by_rule(game.Engine.apply))


def a_new_schema(patch):
    patch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, "ALTER TABLE players ADD hat TEXT"])


def forget_the_rounds():
    rounds._games.clear()
    queries._record_before_schema_5.cache_clear()


@pytest.fixture(
    params=[nothing, every_default, every_skills_number, the_dealers, the_levels, a_new_rule, a_new_schema]
)
def later(request, monkeypatch):
    forget_the_rounds()
    request.param(monkeypatch)
    yield
    forget_the_rounds()


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def expected(folder):
    return read(folder / "expected.json")


@pytest.fixture
def store(folder, tmp_path, monkeypatch):
    with closing(Store(Path(shutil.copy(folder / "playground.sqlite3", tmp_path)), lambda: NOW)) as store:
        monkeypatch.setattr("playground.ui.profile.STORE", store)
        yield store


@pytest.mark.parametrize("key", [game.key for game in GAMES])
def test_a_save_and_its_link(folder, expected, key, later, tmp_path):
    assert_same(states.of_game(pg.load(read(folder / "links.json")[key])), expected[key])
    game = pg.load(folder / f"{key}.json")
    assert_same(states.of_game(game), expected[key])
    game.save(tmp_path / "again.json")
    assert_same(states.of_game(pg.load(tmp_path / "again.json")), expected[key])


@pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda folder: folder.name)
def test_a_task(folder, expected, later):
    for source in (folder / "task.json", read(folder / "links.json")["task"]):
        assert_same(states.of_game(pg.load(source)), expected["task"])


@pytest.mark.parametrize("folder", FOLDERS[2:], ids=lambda folder: folder.name)
def test_a_state_with_types(folder, expected):
    for source in (folder / "typed.json", read(folder / "links.json")["typed"]):
        assert_same(states.of_game(game := pg.load(source)), expected["typed"])
        assert game.position == begun().position


@pytest.mark.parametrize("folder", FOLDERS[2:], ids=lambda folder: folder.name)
def test_a_pack_and_a_class(folder, store, expected, later):
    for source in (folder / "pack.json", read(folder / "links.json")["pack"]):
        assert_same(states.of_pack(pg.load(source)), expected["pack"])
    assert_same(states.of_class(states.class_in(store)), expected["classroom"])


def test_a_grid_and_its_link(folder, expected):
    for source in (folder / "grid.txt", read(folder / "links.json")["grid"]):
        assert_same(states.of_experiment(experiment_from(source, *[None] * 4)), expected["grid"])


def test_a_tabs_game_and_a_career(store, expected, later):
    game = TabGame(store, ADA, print, TAB).resume(pg.Shamano)
    assert_same(states.of_game(game), expected["sandbox"])
    assert_same(asdict(career_in(Profile(ADA))), expected["career"])


def test_a_campaign(store, expected, later):
    campaign = states.campaign_in(store)
    with campaign.player(store.profile(ADA)) as player:
        assert_same(states.of_player(player), expected["campaign"]["player"])
    for finished in expected["campaign"]["finished"]:
        played, _ = campaign.challenge(finished["id"])
        assert_same(states.of_round(played), finished)
        assert_same(played.game.snapshot(), finished["now"])


def test_an_open_round_can_be_played_on(store, expected):
    [stored] = expected["campaign"]["player"]["rounds"]
    with states.campaign_in(store).player(store.profile(ADA)) as player:
        play(player, [str(player.playing.game.position.legal_moves()[0])])
    with states.campaign_in(store).player(store.profile(ADA)) as player:
        assert player.latest.game.history[:-1] == stored["moves"]
    [(data, record)] = store._run("SELECT data, record FROM rounds WHERE id = ?", stored["id"])
    assert "moves" not in json.loads(data)
    assert pg.CarJam.from_record(Record.from_json(record)).history == player.latest.game.history


def test_a_shared_table(store, expected, later):
    table = states.registry_in(store).find(expected["table"]["code"])
    assert_same(states.of_table(table), expected["table"]["table"])
    replay = pg.Shamano.from_record(Record.from_json(table.result(1).record))
    assert_same(states.of_game(replay), expected["table"]["replay"])


# That the above can fail


@pytest.mark.parametrize("game", GAMES)
def test_a_rule_added_since_says_what_it_was_formerly(game):
    added = game.Rules.declared().keys() - read(FIRST / f"{game.key}.json")["rules"].keys()
    assert added == game.Rules.formerly.keys()


@pytest.mark.parametrize("game", GAMES)
def test_without_that_the_new_rule_breaks_a_save(game, monkeypatch):
    a_new_rule(monkeypatch, formerly=False)
    with pytest.raises(ValueError, match=r"cannot be replayed|digest differs"):
        pg.load(FIRST / f"{game.key}.json")


def test_a_new_game_and_a_start_with_a_few_rules_get_the_new_default(monkeypatch):
    apply = pg.CarJam.Engine.apply
    a_new_rule(monkeypatch)
    monkeypatch.setattr(pg.CarJam.Engine, "apply", apply)  # the dealer plays each deal to its end
    start = pg.CarJam(seed=1).snapshot()
    assert start["rules"]["frost"]
    assert pg.CarJam(start=start | {"rules": {"slots": 4}}).rules.frost


def test_the_stored_battle_casts_every_skill_and_depends_on_their_numbers(monkeypatch):
    frames = pg.load(FIRST / "shamano.json").timeline.frames
    cast = {event.get("skill") for frame in frames for event in frame.position.events or []}
    assert cast >= {skill.title for skills in SKILLS.values() for skill in skills.values()}

    record = Record.read(FIRST / "shamano.json")
    every_skills_number(monkeypatch)
    numbers = {s.rule(name) for skills in SKILLS.values() for s in skills.values() for name in s.numbers}
    retuned = {name: pg.ShamanoRules.param[name].default for name in numbers}
    with pytest.raises(ValueError, match="cannot be replayed"):
        pg.Shamano.from_record(replace(record, rules=record.rules | retuned))
