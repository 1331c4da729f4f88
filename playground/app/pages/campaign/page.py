"""The campaign's page, at `?page=campaign`."""

import json
import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import param
from panel.viewable import Child

from playground.app.pages.campaign import scene
from playground.app.pages.campaign.campaign import Campaign
from playground.app.pages.campaign.player import Campaigner
from playground.app.pages.campaign.rounds import Round
from playground.app.pages.campaign.rules import SECONDS_A_POINT, Points
from playground.core.checks import LONGEST, checked_name
from playground.core.errors import IllegalMove
from playground.games.carjam.view.board import JamBoard
from playground.store.database import StoreError
from playground.store.store import STORE, Store
from playground.ui.assets import script, styles
from playground.ui.page import Arrival, Page
from playground.ui.part import Part
from playground.ui.sound.sound import Sound, effects_of

# The campaign's page. It passes requests on to the player, and draws what came of them.

STYLES = ["../../../games/carjam/view/board.css", "../../../games/carjam/view/stepper.css"]
STYLES += [f"screens/{name}.css" for name in ("app", "menu", "sheets", "game", "popups")]


class RoundProgress(NamedTuple):
    """How far a round had got at the last look, to tell which sounds are due."""

    id: str
    ply: int
    result: str | None
    countdown: int


class CampaignView(Part):
    sound: Any = Child()
    fixed = param.String(doc="What does not change during a visit, as JSON.")

    _esm = script(__file__, "app.js")
    _stylesheets = styles(__file__, *STYLES)

    def __init__(self, campaign: Campaign, profile: int, arrival: Arrival, unsaved: str = "") -> None:
        """Show a profile's campaign. `unsaved` is why nothing is being saved, if so."""
        self._campaign = campaign
        self._profile = profile
        challenge = None
        if "challenge" in arrival.query:
            shared, by = campaign.challenge(arrival.query["challenge"])
            challenge = scene.summary(shared) | {"by": by, "board": scene.board([], shared.deal, shared.deal)}
        fixed = {
            "levels": scene.levels(),
            "points": campaign.points._asdict(),
            "recovery": SECONDS_A_POINT,
            "longest": LONGEST,
            "links": arrival.links,
            "challenge": challenge,
            "unsaved": unsaved,
        }
        if arrival.profile.recall("music") is None:
            arrival.profile.note("music", True)
        sound = Sound(None, arrival.profile, self._notify, tune=JamBoard.tune)
        super().__init__(self._notify, sound=sound, fixed=json.dumps(fixed))
        self._on_leaderboard = False
        self._progress: RoundProgress | None = None
        self._replay: tuple[str, str | None] = ("", None)
        self._draw(campaign.look(profile, arriving=True))

    def _notify(self, text: str) -> None:
        self.send_message({"notice": text})

    def _ask(self, request: Callable[[Campaigner], object]) -> None:
        with self._campaign.player(self._profile) as player:
            request(player)
        self._draw(player)  # only now, so that whatever is on screen is in the store

    def _draw(self, player: Campaigner) -> None:
        state = scene.player(player, self._campaign.points) | {"audio": self.sound.switches()}
        if self._on_leaderboard:
            state["leaders"] = [row._asdict() for row in self._campaign.leaderboard(self._profile)]
        if player.latest and player.latest.result:
            state["replay"] = self._link_to(player.latest)
        self.draw(state)
        if player.latest and (effects := self._new_sounds(player.latest)):
            self.sound.play(*effects)
        else:
            self.sound.refresh()

    def _link_to(self, finished: Round) -> str | None:
        if self._replay[0] != finished.id:
            self._replay = (finished.id, None)
            with suppress(ValueError):  # hundreds of continues do not fit in a link
                self._replay = (finished.id, finished.game.link(""))
        return self._replay[1]

    def _new_sounds(self, played: Round) -> list[str]:
        """The sounds of what has happened since the last look."""
        count = math.ceil(max(0, -played.rival.seconds)) if played.rival else 0
        ply = len(played.game.history)
        before, self._progress = self._progress, RoundProgress(played.id, ply, played.result, count)
        effects = []
        if before and before.id == played.id:
            if before.ply != ply:
                jam = played.game.position
                effects += effects_of(jam, JamBoard.sound_effects) + ([jam.outcome] if jam.outcome else [])
            if played.result == "outraced" and not before.result:
                effects.append("lost")
            if before.countdown != count:
                effects.append("beep" if count else "go")
        return effects

    # All that a page can ask for

    def do_look(self, leaderboard: bool) -> None:
        self._on_leaderboard = bool(leaderboard)
        self._draw(self._campaign.look(self._profile))

    def do_level(self, number: int, after: str | None) -> None:
        self._ask(lambda player: player.start_level(number, after))

    def do_race(self, after: str | None) -> None:
        self._ask(lambda player: player.start_race(after))

    def do_challenge(self, round_id: str, after: str | None) -> None:
        shared, _ = self._campaign.challenge(str(round_id))
        self._ask(lambda player: player.start_challenge(shared, after))

    def do_restart(self, after: str) -> None:
        self._ask(lambda player: player.restart(after))

    def do_move(self, round_id: str, revision: int, move: str) -> None:
        with suppress(IllegalMove):  # the board has shown why not
            self._ask(lambda player: player.move(round_id, revision, move))

    def do_give_up(self, round_id: str) -> None:
        self._ask(lambda player: player.give_up(round_id))

    def do_stamina(self) -> None:
        self._ask(Campaigner.ask_for_stamina)

    def do_close_ad(self, number: int) -> None:
        self._ask(lambda player: player.close_ad(number))

    def do_switch(self, name: str, on: bool) -> None:
        self.sound.do_switch(name, on)
        self._draw(self._campaign.look(self._profile))

    def do_name(self, name: str) -> None:
        try:
            name = checked_name(name)
        except ValueError as error:
            self.send_message({"named": {"error": str(error)}})
        else:
            self._ask(lambda player: setattr(player, "name", name))
            self.send_message({"named": {"name": name}})

    def do_recover(self, code: str) -> None:
        """Say whose code it is, so that a mistyped one cannot replace the browser's own."""
        if (profile := self._campaign.store.known_profile(str(code))) is None:
            error = "No profile on this server has that code. Check that all 64 characters are there."
            self.send_message({"found": {"error": error}})
            return
        player = self._campaign.look(profile)
        self.send_message({"found": {"name": player.name, "levels": len(player.stars), "wins": player.wins}})


# `?page=campaign`.


def page(clock: Callable[[], float] = time.time) -> Page:
    return Page("Campaign", partial(_open, clock))


def _open(clock: Callable[[], float], arrival: Arrival) -> Part:
    points = Points.from_environment()
    why = "This browser blocks local storage."
    if arrival.secret:
        try:
            return CampaignView(Campaign(STORE, clock, points), STORE.profile(arrival.secret), arrival)
        except StoreError as error:
            why = str(error)
    if "challenge" in arrival.query:
        raise ValueError(f"A challenge needs a saved profile. {why}")
    store = Store.in_memory()
    return CampaignView(Campaign(store, clock, points), store.local_profile(), arrival, unsaved=why)


PAGE = page()
