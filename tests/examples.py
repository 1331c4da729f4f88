"""Positions and a second game, for all tests to share."""

import param

import playground as pg

SMALL = {"board": ["RB.", "GR.", "BRG"], "reserve": "BG", "cars": "RGB"}
ONE_SPOT_LEFT = {"board": ["...", "RRB", "RGB"], "cars": "RGB", "waiting": "GGB", "slots": 4}
DETOUR = {
    "board": [".R....", ".GBYG.", ".BRGY.", ".YG...", "..B.RB", "GYR.BG"],
    "reserve": "RYBRY",
    "cars": "RGBYGRYB",
}


def played(game, moves, bot="solver"):
    for _ in range(moves):
        if not game.over:
            game.play(game.decide(bot).move)
    return game


class PebblesRules(pg.Rules):
    pebbles = param.Integer(21, bounds=(1, 99), doc="In the pile at the start.")
    most = param.Integer(3, bounds=(1, 5), doc="The most that one move takes.")
    slippery = param.Boolean(True, doc="Whether a pebble may roll back.")
    winner = param.Selector(objects=["last", "most"], doc="What it takes to win.")

    deals_again = ("pebbles",)


class Pile(pg.Position):
    seats = 2

    @classmethod
    def deal(cls, rules, rng):
        return cls(rules, pile=rules.pebbles, held=[0, 0], turn=0)

    def legal_moves(self):
        return [f"take {n}" for n in range(1, min(self.rules.most, self.pile) + 1)]

    def apply(self, move, rng):
        taken = int(move.split()[1]) - (self.rules.slippery and rng.random() < 0.3)
        self.pile -= taken
        self.held[self.turn] += taken
        self.turn = 1 - self.turn


class Pebbles(pg.Game):
    """Two seats, chance in its moves and no view: all that Car Chaos Jam lacks."""

    Rules = PebblesRules
    Engine = Pile
