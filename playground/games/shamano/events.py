"""What a move did, for the board to animate and the log to tell. No event names a hidden card."""

from playground.core.watcher import Watcher
from playground.games.shamano.engine import Battle
from playground.games.shamano.player import Player
from playground.games.shamano.skill import Skill


class Narrator(Watcher):
    def after_draw(self, battle: Battle, drawn: int, player: Player, count: int) -> None:
        if not battle.over:
            battle.tell("draws", seat=player.seat, count=drawn)

    def before_reshuffle(self, battle: Battle) -> None:
        if battle.discards:
            battle.tell("reshuffles")

    def before_skip(self, battle: Battle, player: Player) -> None:
        battle.tell("is skipped", seat=player.seat)

    def after_force_draw(self, battle: Battle, forced: bool, target: Player, number: int) -> None:
        if not forced:
            battle.tell("resists", seat=target.seat)

    def before_reverse(self, battle: Battle, me: Player) -> None:
        battle.tell("reverses")

    def before_cast(self, battle: Battle, me: Player, skill: Skill, target: Player | None) -> None:
        battle.tell("casts", seat=me.seat, skill=skill.title, shaman=me.shaman)

    def after_add_penalty(self, battle: Battle, _: None, me: Player, count: int) -> None:
        battle.tell("threatens", seat=battle.next_after(me).seat, count=battle.pending)

    def before_reflect(self, battle: Battle, me: Player) -> None:
        battle.tell("reflects", seat=me.seat, target=battle.pending_from)

    def before_stun(self, battle: Battle, player: Player) -> None:
        battle.tell("is stunned", seat=player.seat)

    def before_play_again(self, battle: Battle, me: Player) -> None:
        battle.tell("plays again", seat=me.seat)

    def before_burn(self, battle: Battle, attacker: Player, by: Player) -> None:
        battle.tell("burns", seat=by.seat, target=attacker.seat)

    def after_hit(
        self, battle: Battle, split: tuple[int, int], player: Player, damage: int, by: Player, piercing: bool
    ) -> None:
        absorbed, lost = split
        battle.tell("is hurt", seat=player.seat, by=by.seat, damage=damage, absorbed=absorbed, lost=lost)

    def after_heal(self, battle: Battle, gained: int, player: Player, health: int) -> None:
        battle.tell("heals", seat=player.seat, gained=gained)

    def after_swap_health(self, battle: Battle, _: None, me: Player, target: Player) -> None:
        battle.tell("swaps", seat=me.seat, target=target.seat, health=[me.health, target.health])

    def after_raise_shield(self, battle: Battle, _: None, player: Player, shield: int) -> None:
        battle.tell("shields", seat=player.seat, shield=player.shield)

    def before_drop_shield(self, battle: Battle, player: Player) -> None:
        if player.shield:
            battle.tell("loses shield", seat=player.seat)

    def before_knock_out(self, battle: Battle, player: Player) -> None:
        battle.tell("is out", seat=player.seat)
