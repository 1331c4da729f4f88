"""Small games whose values are known, written as a user would."""

import param

import playground as pg

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Crosses(pg.Game):
    class Engine(pg.Position):
        seats = 2

        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, cells=[None] * 9, turn=0, winner=None)

        def legal_moves(self):
            return [] if self.winner is not None else [n for n in range(9) if self.cells[n] is None]

        def apply(self, move, rng):
            cells = self.cells
            cells[move] = self.turn
            if any(cells[a] == cells[b] == cells[c] == self.turn for a, b, c in LINES):
                self.winner = self.turn
            self.turn = 1 - self.turn


class Heap(pg.Game):
    """Nim with one pile. Whoever takes the last match wins."""

    class Rules(pg.Rules):
        pile = param.Integer(5)
        players = param.Integer(2)

    class Engine(pg.Position):
        @property
        def seats(self):
            return self.rules.players

        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, left=rules.pile, turn=0, winner=None)

        def legal_moves(self):
            return [f"take {n}" for n in (1, 2, 3) if n <= self.left]

        def apply(self, move, rng):
            self.left -= int(move[-1])
            self.winner = None if self.left else self.turn
            self.turn = (self.turn + 1) % self.seats


class Written(pg.Game):
    """A tree: a number is an end, and `[seat, branches]` a choice. A branch lists equally likely outcomes."""

    class Engine(pg.Position):
        seats = 3

        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, tree=0)

        @property
        def turn(self):
            return self.tree[0] if isinstance(self.tree, list) else 0

        def legal_moves(self):
            return list(range(len(self.tree[1]))) if isinstance(self.tree, list) else []

        def apply(self, move, rng):
            outcomes = self.tree[1][move]
            self.tree = rng.choice(outcomes) if len(outcomes) > 1 else outcomes[0]

        def returns(self):
            return [self.tree, -self.tree, -self.tree]


def written(tree):
    return Written(start={"tree": tree})
