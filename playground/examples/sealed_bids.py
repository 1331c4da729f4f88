"""Sealed bids. Both bid a card for each prize at once, which is written as two secret moves in turn."""

from random import Random
from typing import Any, Self

import param

import playground as pg


class BidRules(pg.Rules):
    cards = param.Integer(7, bounds=(2, 13), doc="How many cards each holds, and how many prizes there are.")
    carry_over = param.Boolean(False, doc="Whether a prize with equal bids is added to the next.")

    deals_again = ("cards",)


class Auction(pg.Position[str, BidRules]):
    seats = 2
    has_secrets = True
    hands: list[list[int]]
    prizes: list[int]
    prize: int
    sealed: Any
    """Seat 0's bid, until seat 1 has made its own. The card stays in the hand, so that no gap tells of it."""
    shown: list[int]
    points: list[int]

    @classmethod
    def deal(cls, rules: BidRules, rng: Random) -> Self:
        cards = list(range(1, rules.cards + 1))
        prize = rng.choice(cards)
        prizes = [card for card in cards if card != prize]
        return cls(
            rules,
            hands=[cards, cards[:]],
            prizes=prizes,
            prize=prize,
            sealed=None,
            shown=[],
            points=[0, 0],
            turn=0,
        )

    def legal_moves(self) -> list[str]:
        return [f"bid {card}" for card in self.hands[self.turn]]

    def apply(self, move: str, rng: Random) -> None:
        bid = int(move.split()[1])
        if self.turn == 0:
            self.sealed = bid
        else:
            self.open_bids([self.sealed, bid], rng)
        self.turn = 1 - self.turn

    def open_bids(self, bids: list[int], rng: Random) -> None:
        self.sealed, self.shown = None, bids
        for hand, bid in zip(self.hands, bids, strict=True):
            hand.remove(bid)
        if bids[0] != bids[1]:
            self.points[bids.index(max(bids))] += self.prize
        carried = self.prize if bids[0] == bids[1] and self.rules.carry_over else 0
        self.prize = carried + self.prizes.pop(rng.randrange(len(self.prizes))) if self.prizes else 0

    @property
    def winner(self) -> int | None:
        return self.points.index(max(self.points)) if self.over and len(set(self.points)) > 1 else None

    def seen_by(self, seat: int) -> dict[str, Any]:
        """All but the other seat's sealed bid."""
        return self.state() | {"sealed": "?" if seat == 1 and self.sealed else self.sealed, "viewer": seat}

    def sample(self, seat: int, rng: Random) -> Self:
        """To seat 1, the sealed bid might be any card that seat 0 holds."""
        guess = self.copy()
        if seat == 1 and self.sealed:
            guess.sealed = rng.choice(self.hands[0])
        return guess

    def move_in_words(self, move: str) -> str:
        """Both seats read this, so it names the bids only once they are opened."""
        if self.turn == 0:
            return "Seat 0 seals a bid"
        return f"The bids are {self.sealed} and {move.split()[1]}, for {self.prize} points"

    def picture(self) -> object:
        """Drawn from `seen_by`, or from the whole position when all hands are shown."""
        me = getattr(self, "viewer", self.turn)
        mine = f"Seat {me}, with {self.points[me]} points"
        bids = {"Seat 0’s sealed bid": self.sealed} if self.sealed else {"The last bids": self.shown}
        piles = {
            f"Seat {1 - me}, with {self.points[1 - me]} points": self.hands[1 - me],
            "The prize, in points": self.prize or None,
            **bids,
            mine: self.hands[me],
        }
        return pg.cards(piles, move=lambda pile, card: f"bid {card}" if pile == mine else None)


class SealedBids(pg.Game[str, BidRules, Auction]):
    """Bid a card for each prize, in secret. The higher bid takes it, and both cards are spent."""

    key = "sealed-bids"
    title = "Sealed bids"
    Rules = BidRules
    Engine = Auction

    class Reviewer(pg.Reviewer[Auction]):
        def describe(self, state: dict[str, Any]) -> dict[str, str]:
            facts = {"The prize": f"{state['prize']} points"}
            for seat, (points, hand) in enumerate(zip(state["points"], state["hands"], strict=True)):
                facts[f"Seat {seat} has"] = f"{points} points"
                facts[f"Seat {seat} holds"] = ", ".join(map(str, hand)) or "nothing"
            return facts
