"""The four shamans, defined as anybody's are. A skill is its card, class, text, numbers and effect.

Its numbers become rules (`gale_damage`), and its text goes on the card, into the help and into the docs.
"""

from playground.games.shamano.cards import ATTACK, BLUE, CONTROL, GREEN, HEALING, RED, SHIELD, YELLOW, Player
from playground.games.shamano.shaman import SIGNATURE, Shaman, joined
from playground.games.shamano.skill import BUILT_IN, Verbs

wind, rain, fire, thunder = map(Shaman, BUILT_IN)


@wind.skill(RED, ATTACK, "{damage} damage to each neighbour.", damage=5)
def gale(battle: Verbs, me: Player, damage: int) -> None:
    battle.attack(me, battle.neighbours(me), damage)


@wind.skill(YELLOW, CONTROL, "The next player draws {cards}.", reflects=True, cards=1)
def headwind(battle: Verbs, me: Player, cards: int) -> None:
    battle.draw(battle.next_after(me), cards)


@wind.skill(GREEN, SHIELD, "Shield {shield}, and play again.", shield=4)
def tailwind(battle: Verbs, me: Player, shield: int) -> None:
    battle.raise_shield(me, shield)
    battle.play_again(me)


@wind.skill(BLUE, HEALING, "Heal {health} for each card in hand.", health=2)
def deep_breath(battle: Verbs, me: Player, health: int) -> None:
    battle.heal(me, health * len(me.hand))


@wind.skill(SIGNATURE, CONTROL, "The next player's shield is blown away.")
def gust(battle: Verbs, me: Player) -> None:
    battle.drop_shield(battle.next_after(me))


@rain.skill(RED, ATTACK, "{damage} damage to every opponent.", damage=3)
def hail(battle: Verbs, me: Player, damage: int) -> None:
    battle.attack(me, battle.opponents(me), damage)


@rain.skill(YELLOW, CONTROL, "Every opponent with fewer cards draws {cards}.", cards=1)
def flood(battle: Verbs, me: Player, cards: int) -> None:
    for opponent in battle.opponents(me):
        if len(opponent.hand) < len(me.hand):
            battle.draw(opponent, cards)


@rain.skill(GREEN, SHIELD, "Shield {shield}.", reflects=True, shield=6)
def still_water(battle: Verbs, me: Player, shield: int) -> None:
    battle.raise_shield(me, shield)


@rain.skill(BLUE, HEALING, "Swap health with a target.")
def tide(battle: Verbs, me: Player, target: Player) -> None:
    battle.swap_health(me, target)


@rain.skill(SIGNATURE, HEALING, "Heal {health}.", health=2)
def dew(battle: Verbs, me: Player, health: int) -> None:
    battle.heal(me, health)


@fire.skill(
    RED, ATTACK, "{damage} damage to a target and {recoil}, never fatal, to oneself.", damage=12, recoil=3
)
def inferno(battle: Verbs, me: Player, target: Player, damage: int, recoil: int) -> None:
    battle.attack(me, [target], damage)
    if me.health:
        battle.hurt(me, min(recoil, me.shield + me.health - 1), by=me)


@fire.skill(YELLOW, CONTROL, "A target draws {cards}.", cards=2)
def smoke(battle: Verbs, me: Player, target: Player, cards: int) -> None:
    battle.draw(target, cards)


@fire.skill(
    GREEN, SHIELD, "Shield {shield}, which burns attackers for {burn} while it stands.", shield=5, burn=3
)
def fire_wall(battle: Verbs, me: Player, shield: int, burn: int) -> None:
    battle.raise_shield(me, shield, burning=True)


@fire.skill(BLUE, HEALING, "Health rises to half of the maximum, or by {health} if that is more.", health=3)
def phoenix(battle: Verbs, me: Player, health: int) -> None:
    battle.heal(me, max(battle.rules.max_health // 2 - me.health, health))


@fire.skill(SIGNATURE, ATTACK, "{damage} damage to the next player.", damage=3)
def spark(battle: Verbs, me: Player, damage: int) -> None:
    battle.attack(me, [battle.next_after(me)], damage)


@thunder.skill(RED, ATTACK, "{damage} damage to a target, through shields.", damage=8)
def lightning(battle: Verbs, me: Player, target: Player, damage: int) -> None:
    battle.attack(me, [target], damage, piercing=True)


@thunder.skill(YELLOW, CONTROL, "A target loses their next turn.")
def thunderclap(battle: Verbs, me: Player, target: Player) -> None:
    battle.stun(target)


@thunder.skill(GREEN, SHIELD, "Shield {shield} for each card in hand.", shield=2)
def storm_cloud(battle: Verbs, me: Player, shield: int) -> None:
    battle.raise_shield(me, shield * len(me.hand))


@thunder.skill(BLUE, HEALING, "Take {health} health from a target.", health=4)
def siphon(battle: Verbs, me: Player, target: Player, health: int) -> None:
    battle.heal(me, battle.hurt(target, health, by=me, piercing=True))


@thunder.skill(SIGNATURE, CONTROL, "The next player draws {cards}.", cards=1)
def rumble(battle: Verbs, me: Player, cards: int) -> None:
    battle.draw(battle.next_after(me), cards)


ROSTER = joined({}, [wind, rain, fire, thunder])

SKILLS = {shaman: skills.by_color for shaman, skills in ROSTER.items()}
"""By shaman, then by the card's colour. A battle goes by its own rules instead: see `skills_of`."""
