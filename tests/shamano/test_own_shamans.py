import subprocess
import sys

import pytest

import playground as pg
from playground.core.registry import GAMES
from playground.games.shamano.view import board, scene
from playground.lab import experiments
from playground.lab.batch import play_batch
from playground.lab.findings import findings
from playground.lab.results import Results
from tests.examples import played
from tests.shamano.helpers import after, each, table

FROST = """
import playground as pg

frost = pg.Shaman("frost", like="rain")

@frost.skill("red", "attack", "{damage} damage to every opponent.", damage=6)
def blizzard(battle, me, damage):
    battle.attack(me, battle.opponents(me), damage, piercing=True)

class Frosty(pg.Shamano):
    shamans = [frost]

game = Frosty(Frosty.Rules(shamans=["frost", "wind", "fire", "thunder"], blizzard_damage=9))
"""


@pytest.fixture(autouse=True)
def forget_the_games():
    known = dict(GAMES)
    yield
    GAMES.clear()
    GAMES.update(known)


@pytest.fixture
def frosty():
    names = {"__name__": "notebook"}
    exec(FROST, names)
    return names["Frosty"]


def game_with(*shamans):
    return type("Own", (pg.Shamano,), {"shamans": list(shamans)})


def about_to_cast(kind, hand="RSkill B1", other=None):
    players = [{"hand": hand.split()}, {"hand": ["B1"], "shield": 4} | (other or {}), {"hand": ["B2"]}]
    return kind(start={"players": players, "top": "R3", "draw_pile": ["Y1"] * 5})


def caster(effect, text="Something.", color="red", **numbers):
    shaman = pg.Shaman("ash", like="fire")
    shaman.skill(color, "attack", text, **numbers)(effect)
    return game_with(shaman)


def test_its_numbers_are_live_rules_and_shamano_is_untouched(frosty):
    game = about_to_cast(frosty)
    game.rules.blizzard_damage = 9
    assert scene.player_at(game.position, game.position.players[0], False)["skills"][:2] == [
        ["red", "Blizzard", "9 damage to every opponent."],
        ["yellow", "Flood", "Every opponent with fewer cards draws 1."],
    ]
    assert each(after(game, "play RSkill"), "health") == [25, 16, 16]
    assert frosty().rules.shamans == ("frost", "wind", "fire", "thunder")
    assert "Frost wins" in frosty.measures.keys() - pg.Shamano.measures.keys()
    assert frosty.Rules.declared().keys() - pg.ShamanoRules.declared().keys() == {"blizzard_damage"}
    assert "blizzard_damage" not in pg.ShamanoRules.groups
    with pytest.raises(ValueError, match="no choice 'frost'"):
        pg.ShamanoRules(shamans=["frost"])


@pytest.mark.parametrize("bot", ["priority", "mcts", "minimax", "alphabeta", "expectimax"])
def test_the_bots_find_its_win(frosty, bot):
    game = about_to_cast(frosty, "Y3 RSkill B1")
    game.rules.blizzard_damage = 25
    settings = {"priority": {}, "mcts": {"playouts": 60}}.get(bot, {"depth": 1})
    assert str(game.decide(pg.bot(bot, **settings)).move) == "play RSkill"


def test_priority_finds_its_win_in_a_simulation_too(frosty):
    game = about_to_cast(frosty, "Y3 RSkill B1")
    game.rules.blizzard_damage = 25
    assert set(pg.simulate(game, games=2, workers=1).table.moves) == {1}


def test_priority_finds_the_win_of_a_signature():
    storm = pg.Shaman("storm", like="rain")

    @storm.skill("wild", "healing", "Knocks everybody else out.")
    def tempest(battle, me):
        battle.attack(me, battle.opponents(me), 99)

    hands = [["R3", "Wild", "B1"], ["G1"], ["G2"]]
    game = game_with(storm)(start={"players": [{"hand": h} for h in hands], "top": "R1", "draw_pile": []})
    assert str(game.decide("priority").move).startswith("play Wild")
    assert set(pg.simulate(game, games=2, workers=1).table.moves) == {1}


def test_it_is_saved_linked_and_charted(frosty, tmp_path):
    game = played(frosty(frosty.Rules(blizzard_damage=9), seed=3), 40, "priority")
    game.save(tmp_path / "game.json")
    for loaded in (pg.load(tmp_path / "game.json"), pg.load(game.link())):
        assert (type(loaded), loaded.snapshot()) == (frosty, game.snapshot())
    assert len(set(board.ByMove.of([game.position], "Health")["columns"]["color"])) == 4


def test_a_script_simulates_and_tunes_it_in_workers(tmp_path):
    script = """
here, there = (pg.simulate(game.rules, games=12, rotate=True, workers=n) for n in (1, 2))
assert here.table.equals(there.table) and "Frost wins" in there.summary().index
tuned = pg.tune(game.rules, {"blizzard_damage": [0, 30]}, goals={"turns": (None, 42)}, games=900, workers=2)
assert tuned.rules.blizzard_damage == 30, tuned.table
"""
    subprocess.run([sys.executable, "-c", FROST + script], check=True, cwd=tmp_path)


def test_a_shaman_whose_name_holds_anothers_is_measured_apart():
    kind = game_with(pg.Shaman("acid rain", like="rain"))
    summary = pg.simulate(kind, games=4, bots="random", workers=1).summary()
    assert "Acid Rain wins" in summary.index
    assert "Rain wins" not in summary.index


def test_a_game_keeps_the_skills_that_it_was_defined_with():
    shaman = pg.Shaman("ash", like="fire")
    kinds = []
    for damage in (1, 2):

        @shaman.skill("red", "attack", "Burns.", damage=damage)
        def ember(battle, me, target, damage):
            battle.attack(me, target, damage)

        kinds.append(game_with(shaman))
    assert [each(after(about_to_cast(k), "play RSkill at 2"), "health")[2] for k in kinds] == [24, 23]


def test_a_game_of_ones_own_can_be_added_to(frosty):
    class Colder(frosty):
        shamans = (*frosty.shamans, pg.Shaman("sleet", like=frosty.shamans[0]))

    assert Colder().rules.shamans == ("frost", "sleet", "wind", "fire")
    assert Colder.Rules.roster["sleet"].by_color["red"].name == "blizzard"


def test_a_verb_does_nothing_to_a_player_who_is_out():
    def overkill(battle, me, target):
        battle.attack(me, [target, target], 99)
        battle.attack(me, target, 1)
        battle.hurt(target, 1, by=me)
        battle.swap_health(me, target)
        battle.stun(target)
        for verb in (battle.heal, battle.draw, battle.raise_shield):
            verb(target, 2)

    battle = after(about_to_cast(caster(overkill)), "play RSkill at 1")
    assert [event["kind"] for event in battle.events] == ["casts", "is hurt", "is out"]
    assert (each(battle, "health"), each(battle, "cards")) == ([25, 0, 25], [1, 0, 1])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("battle.shield(me, 3)", "no verb 'shield'. Did you mean"),
        ("battle.heal(me, 3 / 2)", "The healing must be a whole number from 0"),
        ("battle.attack(me, me, -1)", "The damage must be a whole number from 0"),
        ("battle.draw(battle.opponents(me), 1)", "must give one player"),
        ("me.health -= 25", "0 health and 1 card. Change a player only through the battle"),
        ("me.health += 1", "26 health"),
        ("1 / 0", "It raised ZeroDivisionError"),
    ],
)
def test_a_skill_that_goes_wrong_is_named_and_changes_nothing(code, words):
    def botch(battle, me):
        exec(code)

    game = about_to_cast(caster(botch))
    before = game.snapshot()
    with pytest.raises(ValueError, match=f"The skill botch went wrong.*{words}"):
        game.play("play RSkill")
    assert game.snapshot() == before
    assert words in scene.way(game.position, game.legal_moves()[0])["preview"]


def plain(battle, me): ...
def aimed(battle, me, target): ...
def late(battle, me, damage, target): ...
def gale(battle, me): ...
def rage(battle, me, damage): ...


def two_reds():
    shaman = pg.Shaman("ash")
    for effect in (plain, aimed):
        shaman.skill("red", "attack", "Something.")(effect)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: pg.Shaman("a, b"), "cannot be a shaman's name"),
        (lambda: pg.Shaman("<b>ash</b>"), "cannot be a shaman's name"),
        (lambda: pg.Shaman("none"), "cannot be a shaman's name"),
        (lambda: pg.Shaman("ash", like="rian"), "Did you mean 'rain'"),
        (lambda: pg.Shaman("ash").skill("red", "heal", "Heals."), "Did you mean 'healing'"),
        (lambda: caster(plain, color="purple"), "red, yellow, green, blue, wild"),
        (lambda: caster(plain, text=""), "text must be 1 to 200"),
        (lambda: caster(plain, text="{"), "lone brace"),
        (lambda: caster(rage, text="{damage.real}", damage=1), r"numbers \(damage\)"),
        (lambda: caster(rage, damage=1.5), "damage must be a whole number"),
        (lambda: caster(rage, Damage=1), "lower-case word"),
        (lambda: caster(rage), r"def rage\(battle, me\)"),
        (lambda: caster(plain, damage=1), r"def plain\(battle, me, damage\)"),
        (lambda: caster(late, damage=1), r"def late\(battle, me, target, damage\)"),
        (lambda: caster(lambda battle, me: None), "function with a lower-case name"),
        (lambda: caster(aimed, color="wild"), "takes no target"),
        (two_reds, "has a red skill already, plain"),
        (lambda: caster(gale), "wind has a skill called gale already"),
        (lambda: caster(rage, damage=1), "the rule rage_damage, and that name is taken"),
        (lambda: game_with(pg.Shaman("ash")), "no skill for red, yellow, green, blue, wild"),
        (lambda: game_with(pg.Shaman("wind", like="rain")), "called wind already"),
        (lambda: game_with(pg.Shaman("frost", like="rain"), "wind"), "each made by pg.Shaman"),
    ],
)
def test_a_mistake_in_a_definition_is_explained(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()
    assert "own" not in GAMES


def test_a_removed_skill_takes_no_target_answers_no_penalty_and_does_nothing():
    game = table({"hand": "BSkill GSkill", "shaman": "rain", "health": 3}, {}, top="B3")
    game.rules.without_skills = ["tide"]
    assert each(after(game, "play BSkill"), "health") == [3, 25]
    game = table({"hand": "BSkill GSkill", "shaman": "rain"}, {}, top="RDraw2", pending=2)
    game.rules.without_skills = ["still_water"]
    assert list(map(str, game.legal_moves())) == ["draw"]


def test_the_skills_study_counts_casts_and_removes_each_skill(frosty):
    study = frosty.studies["skills"]
    results = Results(experiments.studied(frosty, study, games=4, seed=0))
    for arm in results.arms:
        arm.batches.append(play_batch(arm.plan, 0, 4))
    found = findings(results, study.measures)
    assert [results.plans[each.arm].rules.without_skills for each in found["Frost wins"]] == [
        (),
        *[(name,) for name in ("blizzard", "flood", "still_water", "tide", "dew")],
    ]
    [casts] = found["Dew casts"]
    same_games = pg.simulate(frosty, games=4, rotate=True, workers=1)
    for number, count in casts.sample.values.items():
        frames = same_games.replay(number).timeline.frames
        assert count == sum(e.get("skill") == "Dew" for f in frames for e in f.position.events or [])
    assert casts.sample.values.sum() > 0
