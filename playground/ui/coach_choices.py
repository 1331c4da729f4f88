"""A visitor's choice of bot, speed and pace for a game, kept in their profile so that a reload finds it."""

from playground.core.bots import bot, dial_of, name_of
from playground.lab.driver import Driver
from playground.ui.profile import Profile

CHOICES = ["bot", "speed", "pace"]


def save_choices(driver: Driver, profile: Profile) -> None:
    game = driver.game
    dial = dial_of(driver.bot, game.bots)
    choices = {
        "bot": dial["bot"] if dial else name_of(driver.bot),
        "settings": {dial["setting"]: dial["value"]} if dial and dial["bot"] != name_of(driver.bot) else {},
        "speed": driver.speed,
        "pace": driver.pace,
    }
    profile.note("coach", (profile.recall("coach") or {}) | {game.key: choices})


def restore_choices(driver: Driver, profile: Profile) -> None:
    game = driver.game
    if not (choices := (profile.recall("coach") or {}).get(game.key)):
        return
    driver.param.update(speed=choices["speed"], pace=choices["pace"])
    name, settings = choices["bot"], choices["settings"]
    # A game that no person plays keeps its own bot, and a user's game may have lost the one that was chosen.
    if game.human_seats and name in game.bots:
        driver.bot = bot(name, **settings)
