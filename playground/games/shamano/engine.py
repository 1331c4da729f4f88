"""The rules of Shamano, in the order of docs/shamano.md."""

from functools import lru_cache
from random import Random
from typing import Any, Self

from playground.core.chance import shuffled
from playground.core.position import Position
from playground.games.shamano import cards
from playground.games.shamano.cards import BLUE, FITTING, GREEN, PENALTIES, RED, REVERSE, SKIP, STACKING, Card
from playground.games.shamano.moves import DRAW, PASS, RAGE_HEAL, Move, rage_at, ways_to_play
from playground.games.shamano.player import Player
from playground.games.shamano.skills import SKILLS

LAST_CARD, LAST_STANDING, TURN_LIMIT = "last card", "last standing", "turn limit"

Ways = dict[Card, tuple[Move, ...]]

REFLECTING = {
    shaman: frozenset(c for c in cards.CARDS if c.rank == cards.SKILL and skills[c.color].reflects)
    for shaman, skills in SKILLS.items()
}


@lru_cache(maxsize=1024)
def _seating(living: tuple[int, ...], shamans: tuple[str, ...]) -> tuple[dict[int, list[int]], list[Ways]]:
    """For each direction and seat, the next seat that is still in the game; and each seat's ways to play."""
    seats = range(len(shamans))

    def following(seat: int, way: int) -> int:
        return min(living, key=lambda other: (way * (other - seat) - 1) % len(seats), default=seat)

    ways = [ways_to_play(shamans[seat], tuple(other for other in living if other != seat)) for seat in seats]
    return {way: [following(seat, way) for seat in seats] for way in (1, -1)}, ways


class Battle(Position):
    def __init__(
        self, rules: Any, players: list[Player], top: Card, color: str, draw_pile: list[Card]
    ) -> None:
        self.rules = rules
        self.events = None
        self.players = players
        self.top = top
        self.color = color
        self.draw_pile = draw_pile  # its top card last
        self.discards: list[Card] = []  # under the top card
        self.turn = 0
        self.turns = 0
        self.direction = 1
        self.pending = 0
        self.pending_from: int | None = None  # who added to the penalty last
        self.drawn: Card | None = None  # a card just drawn that may be played
        self.winner: int | None = None
        self.won_by: str | None = None
        self._ways: list[Ways] = []
        self._following: dict[int, list[int]] = {}
        self._again = False
        self._rng: Any = None

    @classmethod
    def deal(cls, rules: Any, rng: Random) -> Self:
        pile = shuffled(cards.deck(rules.skills, rules.reverse_colors), rng)
        top = pile.pop(next(place for place, card in enumerate(pile) if card.number is not None))
        players = []
        for seat in range(rules.players):
            hand, pile = pile[-rules.hand_size :], pile[: -rules.hand_size]
            players.append(Player(seat, rules.shamans[seat % len(rules.shamans)], hand, rules.max_health))
        assert top.color
        battle = cls(rules, players, top, top.color, pile)
        battle.take_aim()
        return battle

    def copy(self) -> Self:
        twin = type(self)(
            self.rules, [p.copy() for p in self.players], self.top, self.color, self.draw_pile[:]
        )
        twin.discards, twin._ways, twin._following = self.discards[:], self._ways, self._following
        twin.turn, twin.turns, twin.direction = self.turn, self.turns, self.direction
        twin.pending, twin.pending_from, twin.drawn = self.pending, self.pending_from, self.drawn
        twin.winner, twin.won_by = self.winner, self.won_by
        return twin

    # The table

    @property
    def seats(self) -> int:
        return len(self.players)

    def opponents(self, me: Player) -> list[Player]:
        return [player for player in self.players if player.health and player is not me]

    def next_after(self, player: Player, way: int = 1) -> Player:
        """In the direction of play, or against it, passing over those who are out."""
        return self.players[self._following[self.direction * way][player.seat]]

    def neighbours(self, me: Player) -> list[Player]:
        return list(dict.fromkeys([self.next_after(me), self.next_after(me, -1)]))

    def take_aim(self) -> None:
        """Look up who follows whom, and the ways to play a card. These change only when somebody goes out."""
        living = tuple([player.seat for player in self.players if player.health])
        self._following, self._ways = _seating(living, tuple([player.shaman for player in self.players]))

    # A turn

    def fitting(self, me: Player) -> frozenset[Card]:
        if not self.pending:
            return FITTING[self.color][self.top]
        return (
            REFLECTING[me.shaman] | STACKING[self.top.rank] if self.rules.stacking else REFLECTING[me.shaman]
        )

    def legal_moves(self) -> list[Move]:
        """The last one is always `draw` or `pass`."""
        if self.winner is not None:
            return []
        me, ways = self.players[self.turn], self._ways[self.turn]
        if self.drawn:
            return [*ways[self.drawn], PASS]
        moves: list[Move] = []
        fitting = self.fitting(me) if self.pending else FITTING[self.color][self.top]
        for card in me.hand:
            if card in fitting and (plays := ways[card])[0] not in moves:  # equal cards give one move
                moves += plays
        if me.anger and self.rules.anger and me.anger >= self.rules.anger_limit:
            moves += [*(rage_at(opponent.seat) for opponent in self.opponents(me)), RAGE_HEAL]
        moves.append(DRAW)
        return moves

    def apply(self, move: Move, rng: Random) -> None:
        self._rng = rng
        me = self.players[self.turn]
        target = None if move.target is None else self.players[move.target]
        if move.card:
            self.play(me, move.card, target, move.color)
        elif move.verb == "draw":
            self.take_card(me)
        elif move.verb != "pass":
            self.rage(me, target)
        if self._again and me.health:
            self._again = False
        elif self.winner is None:
            self.pass_turn(me)

    def take_card(self, me: Player) -> None:
        if self.pending:
            self.pay_penalty(me)
        elif self.draw(me, 1) and me.hand[-1] in self.fitting(me):
            self.drawn, self._again = me.hand[-1], True

    def draw(self, player: Player, count: int) -> int:
        """As many as there are, reshuffling if need be. Nobody draws once the game is won."""
        drawn = 0
        while drawn < count and self.winner is None and (self.draw_pile or self.reshuffle()):
            player.hand.append(self.draw_pile.pop())
            drawn += 1
        if self.events is not None and self.winner is None:
            self.tell("draws", seat=player.seat, count=drawn)
        return drawn

    def reshuffle(self) -> bool:
        if self.discards:
            self.tell("reshuffles")
            self.draw_pile, self.discards = shuffled(self.discards, self._rng), []
        return bool(self.draw_pile)

    def pass_turn(self, me: Player) -> None:
        self.drawn, self._again = None, False
        self.turns += 1
        if self.turns >= self.rules.max_turns:
            self.call_time()
            return
        player = self.players[self._following[self.direction][me.seat]]
        while player.lost_turns and not self.pending:  # a penalty comes first
            player.lost_turns -= 1
            self.tell("is skipped", seat=player.seat)
            player = self.next_after(player)
        self.turn = player.seat
        if player.shield:
            player.shield_age += 1
            if player.shield_age >= self.rules.shield_duration:
                self.drop_shield(player)

    # The cards

    def play(self, me: Player, card: Card, target: Any, color: Any) -> None:
        me.hand.remove(card)
        self.discards.append(self.top)
        self.top, self.color, self.drawn = card, card.color or color, None
        if not me.hand:
            self.win(me, LAST_CARD)  # before the effect, which can no longer undo it
        if card.number is None:
            self.play_function(me, card, target)
        elif card.color == RED:
            self.attack(me, [target], card.number * self.rules.damage_multiplier)
        elif card.color == BLUE:
            self.heal(me, card.number * self.rules.heal_multiplier)
        elif card.color == GREEN:
            self.raise_shield(me, card.number * self.rules.shield_multiplier)
        elif card.number >= target.shield:
            self.draw(target, self.rules.forced_draw)
        else:
            self.tell("resists", seat=target.seat)

    def play_function(self, me: Player, card: Card, target: Player | None) -> None:
        if card.rank == SKIP:
            self.stun(self.next_after(me))
        elif card.rank == REVERSE:
            self.direction = -self.direction
            self.tell("reverses")
            if len(self.opponents(me)) == 1:
                self.stun(self.next_after(me))
        elif card.rank in PENALTIES:
            if self.winner is None:
                self.pending, self.pending_from = self.pending + PENALTIES[card.rank], me.seat
                if self.events is not None:
                    self.tell("threatens", seat=self.next_after(me).seat, count=self.pending)
        elif self.rules.skills:
            skill = SKILLS[me.shaman][card.color]
            if self.events is not None:
                self.tell("casts", seat=me.seat, skill=skill.title, shaman=me.shaman)
            if self.pending:
                self.reflect(me)
            else:
                skill.cast(self, me, target)
        if self.winner is not None:
            self.pending, self.pending_from = 0, None

    def pay_penalty(self, player: Player) -> None:
        count, self.pending, self.pending_from = self.pending, 0, None
        if player.health:
            self.draw(player, count)

    def reflect(self, me: Player) -> None:
        assert self.pending_from is not None
        self.tell("reflects", seat=me.seat, target=self.pending_from)
        self.pay_penalty(self.players[self.pending_from])

    def stun(self, player: Player) -> None:
        self.tell("is stunned", seat=player.seat)
        player.lost_turns += 1

    def play_again(self, me: Player) -> None:
        self.tell("plays again", seat=me.seat)
        self._again = True

    # Health and shields

    def attack(self, me: Player, targets: list[Player], damage: int, piercing: bool = False) -> None:
        """Every target is hit before any shield burns back."""
        burning = [target for target in targets if target.burning]
        for target in targets:
            self.hurt(target, damage, me, piercing)
        for target in burning:
            if me.health:
                self.tell("burns", seat=target.seat, target=me.seat)
                self.hurt(me, self.rules.fire_wall_burn, target)

    def hurt(self, player: Player, damage: int, by: Player, piercing: bool = False) -> int:
        absorbed, lost = player.hit(damage, piercing)
        if self.events is not None:
            self.tell("is hurt", seat=player.seat, by=by.seat, damage=damage, absorbed=absorbed, lost=lost)
        if self.rules.anger and by is not player:
            player.anger = min(player.anger + lost, self.rules.anger_limit)
        if not player.health:
            self.knock_out(player)
        return lost

    def heal(self, player: Player, health: int) -> None:
        gained = min(health, self.rules.max_health - player.health)
        player.health += gained
        if self.events is not None:
            self.tell("heals", seat=player.seat, gained=gained)

    def swap_health(self, me: Player, target: Player) -> None:
        self.tell("swaps", seat=me.seat, target=target.seat, health=[target.health, me.health])
        me.health, target.health = target.health, me.health

    def raise_shield(self, player: Player, shield: int) -> None:
        player.shield += shield
        player.shield_age = 0
        if self.events is not None:
            self.tell("shields", seat=player.seat, shield=player.shield)

    def drop_shield(self, player: Player) -> None:
        if player.shield:
            self.tell("loses shield", seat=player.seat)
        player.drop_shield()

    def rage(self, me: Player, target: Player | None) -> None:
        me.anger, self._again = 0, True
        if target:
            self.attack(me, [target], self.rules.rage_damage)
        else:
            self.heal(me, self.rules.rage_heal)

    # The end

    @property
    def over(self) -> bool:
        return self.winner is not None

    def knock_out(self, player: Player) -> None:
        self.tell("is out", seat=player.seat)
        self.discards += player.hand
        player.hand, player.anger, player.lost_turns = [], 0, 0
        player.drop_shield()
        if player.seat == self.turn:  # a penalty dies with whoever it was aimed at
            self.pending, self.pending_from = 0, None
        self.take_aim()
        if len(standing := self.opponents(player)) == 1:
            self.win(standing[0], LAST_STANDING)

    def call_time(self) -> None:
        living = (player for player in self.players if player.health)
        self.win(min(living, key=lambda player: (len(player.hand), -player.health, player.seat)), TURN_LIMIT)

    def win(self, player: Player, how: str) -> None:
        if self.winner is None:
            self.winner, self.won_by = player.seat, how
