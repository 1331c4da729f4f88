"""Connect Four as a teacher would write it, to be run by `--with`."""

import param

import playground as pg


class ConnectFour(pg.Game):
    """Four in a line."""

    class Rules(pg.Rules):
        connect = param.Integer(4, bounds=(2, 5), doc="Discs in a line that win.")

    class Engine(pg.Position):
        seats = 2

        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, rows=[[None] * 7 for _ in range(6)], turn=0, winner=None)

        def legal_moves(self):
            return [col for col in range(7) if self.rows[0][col] is None and self.winner is None]

        def apply(self, col, rng):
            row = max(row for row in range(6) if self.rows[row][col] is None)
            self.rows[row][col] = "RY"[self.turn]
            for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
                if self.run(row, col, down, right) + self.run(row, col, -down, -right) > self.rules.connect:
                    self.winner = self.turn
            self.turn = 1 - self.turn

        def run(self, row, col, down, right):
            ours = 0 <= row < 6 and 0 <= col < 7 and self.rows[row][col] == "RY"[self.turn]
            return 1 + self.run(row + down, col + right, down, right) if ours else 0

        def picture(self):
            return pg.board(self.rows, move=lambda row, col: col)


def leftmost(seen, moves, rng):
    return moves[0]
