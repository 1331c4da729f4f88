"""The rules of Shamano, in the order of docs/shamano.md."""

from dataclasses import dataclass, field
from random import Random
from typing import Any, Self

from playground.core.chance import shuffled
from playground.core.errors import IllegalMove
from playground.core.position import Position
from playground.drawing.pictures import Picture
from playground.games.shamano import cards, moves, start, words
from playground.games.shamano.cards import (
    BLUE,
    FITTING,
    GREEN,
    PENALTIES,
    RED,
    REVERSE,
    SKIP,
    STACKING,
    Card,
    Glance,
    Player,
)
from playground.games.shamano.moves import DRAW, PASS, RAGE_HEAL, Move, Ways, rage_at, seating
from playground.games.shamano.picture import picture_of
from playground.games.shamano.rules import LAST_CARD, LAST_STANDING, TURN_LIMIT, ShamanoRules, skills_of
from playground.games.shamano.skill import Skill
from playground.games.shamano.words import why_not


@dataclass(eq=False, repr=False, slots=True)
class Battle(Position[Move, ShamanoRules]):
    has_secrets = True

    rules: ShamanoRules
    players: list[Player]
    top: Card
    color: str
    draw_pile: list[Card]  # its top card last
    discards: list[Card] = field(default_factory=list)  # under the top card
    turn: int = 0
    turns: int = 0
    direction: int = 1
    pending: int = 0
    pending_from: int | None = None  # who added to the penalty last
    drawn: Card | None = None  # a card just drawn that may be played
    winner: int | None = None
    won_by: str | None = None
    following: dict[int, list[int]] = field(default_factory=dict)  # see `update_seating`
    ways: list[Ways] = field(default_factory=list)
    _rng: Random = field(init=False)  # of the move being made
    _again: bool = field(init=False)  # whether that move leaves the turn with its player

    @classmethod
    def deal(cls, rules: ShamanoRules, rng: Random) -> Self:
        pile = shuffled(cards.deck(rules.skills, rules.reverse_colors), rng)
        top = pile.pop(next(place for place, card in enumerate(pile) if card.number is not None))
        players = []
        for seat in range(rules.players):
            hand, pile = pile[-rules.hand_size :], pile[: -rules.hand_size]
            players.append(Player(seat, rules.shamans[seat % len(rules.shamans)], hand, rules.max_health))
        assert top.color
        battle = cls(rules, players, top, top.color, pile)
        battle.update_seating()
        return battle

    def copy(self) -> Self:
        return type(self)(
            self.rules,
            [player.copy() for player in self.players],
            self.top,
            self.color,
            self.draw_pile[:],
            self.discards[:],
            self.turn,
            self.turns,
            self.direction,
            self.pending,
            self.pending_from,
            self.drawn,
            self.winner,
            self.won_by,
            self.following,
            self.ways,
        )

    # The table

    @property
    def seats(self) -> int:
        return len(self.players)

    def opponents(self, me: Player) -> list[Player]:
        return [player for player in self.players if player.health and player is not me]

    def next_after(self, player: Player, way: int = 1) -> Player:
        """The next player in the direction of play, or against it, passing over those who are out."""
        return self.players[self.following[self.direction * way][player.seat]]

    def neighbours(self, me: Player) -> list[Player]:
        return list(dict.fromkeys([self.next_after(me), self.next_after(me, -1)]))

    def update_seating(self) -> None:
        """Who follows whom, and the ways to play a card. These change only with a knock-out or a rule."""
        living = tuple([player.seat for player in self.players if player.health])
        targeted = tuple([skills_of(player.shaman, self.rules).targeted for player in self.players])
        self.following, self.ways = seating(living, targeted)

    # A turn

    def fitting(self, me: Player) -> frozenset[Card]:
        if not self.pending:
            return FITTING[self.color][self.top]
        reflecting = skills_of(me.shaman, self.rules).reflecting
        return reflecting | STACKING[self.top.rank] if self.rules.stacking else reflecting

    def legal_moves(self) -> list[Move]:
        """The last one is always `draw` or `pass`."""
        if self.winner is not None:
            return []
        me, ways = self.players[self.turn], self.ways[self.turn]
        if self.drawn:
            return [*ways[self.drawn], PASS]
        found: list[Move] = []
        fitting = self.fitting(me) if self.pending else FITTING[self.color][self.top]
        for card in me.hand:
            if card in fitting and (plays := ways[card])[0] not in found:  # equal cards give one move
                found += plays
        if me.anger and self.rules.anger and me.anger >= self.rules.anger_limit:
            found += [*(rage_at(opponent.seat) for opponent in self.opponents(me)), RAGE_HEAL]
        found.append(DRAW)
        return found

    def parse(self, text: str) -> Move:
        return moves.parse(text)

    def move_in_words(self, move: Move) -> str:
        return words.deed(self, move)

    def check(self, move: Move) -> None:
        if move not in self.legal_moves():
            raise IllegalMove(why_not(self, move))

    def adopt(self, rules: ShamanoRules) -> None:
        self.rules = rules
        self.update_seating()
        if not self.over and self.turns >= rules.max_turns:
            self.end_at_turn_limit()

    def apply(self, move: Move, rng: Random) -> None:
        self._rng, self._again = rng, False
        me = self.players[self.turn]
        target = None if move.target is None else self.players[move.target]
        if move.card:
            self.play(me, move.card, target, move.color)
        elif move.verb == "draw":
            self.take_card(me)
        elif move.verb != "pass":
            self.rage(me, target)
        if self.winner is None and not (self._again and me.health):
            self.pass_turn(me)

    def take_card(self, me: Player) -> None:
        if self.pending:
            self.pay_penalty(me)
        elif self.draw(me, 1) and me.hand[-1] in FITTING[self.color][self.top]:
            self.drawn, self._again = me.hand[-1], True

    def draw(self, player: Player, count: int) -> int:
        """Draw up to `count` cards, reshuffling if need be. Nobody draws once the game is won."""
        drawn = 0
        while drawn < count and self.winner is None and (self.draw_pile or self.reshuffle()):
            player.hand.append(self.draw_pile.pop())
            drawn += 1
        return drawn

    def reshuffle(self) -> bool:
        if self.discards:
            self.draw_pile, self.discards = shuffled(self.discards, self._rng), []
        return bool(self.draw_pile)

    def pass_turn(self, me: Player) -> None:
        self.drawn = None
        self.turns += 1
        if self.turns >= self.rules.max_turns:
            self.end_at_turn_limit()
            return
        player = self.players[self.following[self.direction][me.seat]]
        while player.lost_turns and not self.pending:  # a penalty comes first
            player = self.skip(player)
        self.turn = player.seat
        if player.shield:
            player.shield_age += 1
            if player.shield_age >= self.rules.shield_duration:
                self.drop_shield(player)

    def skip(self, player: Player) -> Player:
        player.lost_turns -= 1
        return self.next_after(player)

    # The cards

    def play(self, me: Player, card: Card, target: Player | None, color: str | None) -> None:
        me.hand.remove(card)
        self.discards.append(self.top)
        self.top, self.color, self.drawn = card, card.color or color or self.color, None
        if not me.hand:
            self.win(me, LAST_CARD)  # before the effect, which can no longer undo it
        if card.number is None:
            self.play_function(me, card, target)
        elif card.color == BLUE:
            self.heal(me, card.number * self.rules.heal_multiplier)
        elif card.color == GREEN:
            self.raise_shield(me, card.number * self.rules.shield_multiplier)
        elif card.color == RED and target:
            self.attack(me, [target], card.number * self.rules.damage_multiplier)
        elif target:
            self.force_draw(target, card.number)

    def force_draw(self, target: Player, number: int) -> bool:
        """A yellow card, which a higher shield blocks."""
        if target.shield > number:
            return False
        self.draw(target, self.rules.forced_draw)
        return True

    def play_function(self, me: Player, card: Card, target: Player | None) -> None:
        if card.rank == SKIP:
            self.stun(self.next_after(me))
        elif card.rank == REVERSE:
            self.reverse(me)
        elif card.rank in PENALTIES:
            if self.winner is None:
                self.add_penalty(me, PENALTIES[card.rank])
        elif self.rules.skills:
            self.cast(me, skills_of(me.shaman, self.rules).by_color[card.color], target)
        if self.winner is not None:
            self.pending, self.pending_from = 0, None

    def reverse(self, me: Player) -> None:
        self.direction = -self.direction
        if len(self.opponents(me)) == 1:
            self.stun(self.next_after(me))

    def cast(self, me: Player, skill: Skill, target: Player | None) -> None:
        if self.pending:
            self.reflect(me)
        else:
            skill.cast(self, me, target)

    def add_penalty(self, me: Player, count: int) -> None:
        self.pending, self.pending_from = self.pending + count, me.seat

    def pay_penalty(self, player: Player) -> None:
        count, self.pending, self.pending_from = self.pending, 0, None
        if player.health:
            self.draw(player, count)

    def reflect(self, me: Player) -> None:
        assert self.pending_from is not None
        self.pay_penalty(self.players[self.pending_from])

    def stun(self, player: Player) -> None:
        player.lost_turns += 1

    def play_again(self, me: Player) -> None:
        self._again = True

    # Health and shields

    def attack(self, me: Player, targets: list[Player], damage: int, piercing: bool = False) -> None:
        """Every target is hit before any shield burns back."""
        burning = []
        for target in targets:
            if target.burning:
                burning.append(target)
            self.hurt(target, damage, me, piercing)
        for target in burning:
            if me.health:
                self.burn(me, target)

    def burn(self, attacker: Player, by: Player) -> None:
        self.hurt(attacker, self.rules.fire_wall_burn, by)

    def hurt(self, player: Player, damage: int, by: Player, piercing: bool = False) -> int:
        _, lost = self.hit(player, damage, by, piercing)
        if not player.health:
            self.knock_out(player)
        return lost

    def hit(self, player: Player, damage: int, by: Player, piercing: bool) -> tuple[int, int]:
        """The shield absorbs first, and is worn down by it. Returns what shield and health each lost."""
        absorbed = 0
        if player.shield and not piercing:
            absorbed = min(player.shield, damage)
            player.shield -= absorbed
        if not player.shield:
            player.drop_shield()
        lost = min(player.health, damage - absorbed)
        player.health -= lost
        if self.rules.anger and by is not player:
            player.anger = min(player.anger + lost, self.rules.anger_limit)
        return absorbed, lost

    def heal(self, player: Player, health: int) -> int:
        gained = min(health, self.rules.max_health - player.health)
        player.health += gained
        return gained

    def swap_health(self, me: Player, target: Player) -> None:
        me.health, target.health = target.health, me.health

    def raise_shield(self, player: Player, shield: int) -> None:
        player.shield += shield
        player.shield_age = 0

    def drop_shield(self, player: Player) -> None:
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
        self.discards += player.hand
        player.hand, player.anger, player.lost_turns = [], 0, 0
        player.drop_shield()
        if player.seat == self.turn:  # a penalty dies with whoever it was aimed at
            self.pending, self.pending_from = 0, None
        self.update_seating()
        if len(standing := self.opponents(player)) == 1:
            self.win(standing[0], LAST_STANDING)

    def end_at_turn_limit(self) -> None:
        living = (player for player in self.players if player.health)
        self.win(min(living, key=lambda player: (len(player.hand), -player.health, player.seat)), TURN_LIMIT)

    def win(self, player: Player, how: str) -> None:
        if self.winner is None:
            self.winner, self.won_by = player.seat, how

    def result(self) -> dict[str, Any]:
        shaman = None if self.winner is None else self.players[self.winner].shaman
        return {"winner": self.winner, "winner_shaman": shaman, "won_by": self.won_by, "turns": self.turns}

    def returns(self) -> list[float]:
        return [1.0 if player.seat == self.winner else 0.0 for player in self.players]

    def estimate(self) -> list[float]:
        """Each seat's prospects, by health and by the size of the hand, which every seat can see."""
        if self.over:
            return self.returns()
        strengths = [player.health / (1 + len(player.hand)) for player in self.players]
        return [strength / sum(strengths) for strength in strengths]

    # What a seat may know: everything but the other hands and the draw pile

    def seen_by(self, seat: int) -> dict[str, Any]:
        return start.face_down(self.state(), seat)

    def glance(self, seat: int) -> Glance:
        me, opponents, unseen = self.players[seat], [], len(self.draw_pile)
        for player in self.players:
            if player is not me:
                unseen += (held := len(player.hand))
                if player.health:
                    opponents.append((player.seat, player.health, player.shield, held))
        return Glance(me.shaman, me.hand[:], me.health, opponents, unseen, self.pending, self.turns)

    def sample(self, seat: int, rng: Random) -> Self:
        """Deal the unseen cards afresh. They are sorted first, so that where they lay cannot matter."""
        world = self.copy()
        others = [player for player in world.players if player.seat != seat]
        unseen = world.draw_pile
        for player in others:
            unseen += player.hand
        world.draw_pile = unseen = shuffled(sorted(unseen), rng)
        if world.drawn and world.turn != seat:  # of that card, this seat knows only that it may be played
            mover = world.players[world.turn]
            world.drawn = next(card for card in unseen if card in world.fitting(mover))
            unseen.remove(world.drawn)
            others.remove(mover)
            mover.hand = [*(unseen.pop() for _ in mover.hand[1:]), world.drawn]
        for player in others:
            player.hand = [unseen.pop() for _ in player.hand]
        return world

    # Reading and writing

    def state(self) -> dict[str, Any]:
        return start.write(self)

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: ShamanoRules) -> Self:
        return start.read(cls, state, rules)

    def picture(self, seat: int = 0) -> Picture:
        return picture_of(self, [seat])

    def __str__(self) -> str:
        return words.table(self)
