import pytest

from playground.games.shamano.skills import SKILLS
from tests.shamano.helpers import OUT, after, each, table

BY_NAME = {skill.name: skill for skills in SKILLS.values() for skill in skills.values()}

# The caster has 8 health and keeps 3 cards. Seat 1 has a shield of 2 and 4 cards. Targets are seat 2.
EXPECTED = {
    "gale": {"health": [8, 22, 25, 20]},
    "headwind": {"cards": [3, 5, 2, 2]},
    "tailwind": {"shield": [4, 2, 0, 0], "turn": 0},
    "deep_breath": {"health": [14, 25, 25, 25]},
    "gust": {"shield": [0, 0, 0, 0]},
    "hail": {"health": [8, 24, 22, 22]},
    "flood": {"cards": [3, 4, 3, 3]},
    "still_water": {"shield": [6, 2, 0, 0]},
    "tide": {"health": [25, 25, 8, 25]},
    "dew": {"health": [10, 25, 25, 25]},
    "inferno": {"health": [5, 25, 13, 25]},
    "smoke": {"cards": [3, 4, 4, 2]},
    "fire_wall": {"shield": [5, 2, 0, 0], "burning": [True, False, False, False]},
    "phoenix": {"health": [12, 25, 25, 25]},
    "spark": {"health": [8, 24, 25, 25]},
    "lightning": {"health": [8, 25, 17, 25]},
    "thunderclap": {"lost_turns": [0, 0, 1, 0]},
    "storm_cloud": {"shield": [6, 2, 0, 0]},
    "siphon": {"health": [12, 25, 21, 25]},
    "rumble": {"cards": [3, 5, 2, 2]},
}


def cast(name, me=None, others=({"hand": "B1 B2 B3 B4", "shield": 2}, {}, {}), rules=None, **state):
    skill = BY_NAME[name]
    card = f"{skill.color[0].upper()}Skill" if skill.color else "Wild"
    caster = {"hand": f"{card} B1 B2 B3", "shaman": skill.shaman, "health": 8} | (me or {})
    game = table(caster, *others, rules={"shield_duration": 2} | (rules or {}), **{"top": "RSkill"} | state)
    return after(game, f"play {card}{' at 2' * skill.targeted}{' red' * (not skill.color)}")


@pytest.mark.parametrize("name", BY_NAME)
def test_a_skill_does_what_its_card_says(name):
    battle, expected = (
        cast(name),
        {"cards": [3, 4, 2, 2], "health": [8, 25, 25, 25], "turn": 1} | EXPECTED[name],
    )
    assert {key: battle.turn if key == "turn" else each(battle, key) for key in expected} == expected


@pytest.mark.parametrize(
    ("name", "number"), [(skill.name, n) for skill in BY_NAME.values() for n in skill.numbers if n != "burn"]
)
def test_a_skills_numbers_are_rules_that_change_its_effect_and_its_text(name, number):
    skill = BY_NAME[name]
    changed = cast(name, rules={skill.rule(number): 7})
    assert changed.state() != cast(name).state()
    assert "7" in skill.describe(changed.rules)


@pytest.mark.parametrize("name", ["headwind", "still_water"])
def test_a_reflect_sends_the_whole_penalty_back_and_costs_no_turn(name):
    battle = cast(name, others=[{}], top="Wild4", color="blue", pending=6)
    assert (each(battle, "cards"), each(battle, "shield"), battle.pending, battle.turn) == (
        [3, 8],
        [0, 0],
        0,
        1,
    )


def test_gale_hits_a_lone_neighbour_once():
    assert each(cast("gale", others=[OUT, {}, OUT]), "health") == [8, 0, 20, 0]


def test_playing_again_ages_no_shield():
    assert cast("tailwind", {"shield": 3}, rules={"shield_duration": 1}).players[0].shield == 7


def test_infernos_recoil_is_never_fatal_and_fills_no_gauge():
    me = cast("inferno", {"health": 2}, rules={"anger": True}).players[0]
    assert (me.health, me.anger) == (1, 0)


def test_phoenix_heals_three_above_half():
    assert cast("phoenix", {"health": 20}).players[0].health == 23


def test_lightning_and_siphon_pass_shields():
    for name, health in [("lightning", 17), ("siphon", 21)]:
        target = cast(name, others=[{}, {"shield": 9}]).players[2]
        assert (target.health, target.shield) == (health, 9)


def test_a_swap_is_not_damage():
    battle = cast("tide", others=[{}, {"shield": 9, "burning": True}], rules={"anger": True})
    assert (each(battle, "health"), each(battle, "anger")) == ([25, 25, 8], [0, 0, 0])


def test_a_burning_shield_burns_the_blow_that_breaks_it_and_no_later_one():
    game = table("R5 B1", "R1 B1", {"shield": 5, "burning": True}, rules={"fire_wall_burn": 4})
    assert each(after(game, "play R5 at 2", "play R1 at 2"), "health") == [21, 25, 18]


@pytest.mark.parametrize(("hand", "victim", "winner"), [("R5 B1", 25, 1), ("R5", 25, 0), ("R5 B1", 1, 0)])
def test_a_burn_can_kill_but_never_undoes_a_win(hand, victim, winner):
    game = table({"hand": hand, "health": 2}, {"health": victim, "shield": 5, "burning": True})
    battle = after(game, "play R5 at 1")
    assert (battle.players[0].health, battle.winner) == (0, winner)


def test_with_skills_off_a_wild_only_names_the_colour():
    assert cast("spark", rules={"skills": False}, top="R3").players[1].shield == 2
