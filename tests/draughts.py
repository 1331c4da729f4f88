"""Draughts as a student writes it: a NumPy board, tuples for moves, and a set of them."""

import numpy as np

import playground as pg


class Draughts(pg.Game):
    """Small draughts, in which the first to reach the far row wins."""

    class Engine(pg.Position):
        seats = 2

        @classmethod
        def deal(cls, rules, rng):
            board = np.zeros((6, 6), dtype=np.int8)
            board[0, 1::2] = board[1, 0::2] = -1
            board[4, 1::2] = board[5, 0::2] = 1
            return cls(rules, board=board, turn=0, winner=None)

        def legal_moves(self):
            me, steps, jumps = 1 - 2 * self.turn, set(), set()
            for row, col in np.argwhere(self.board == me) if self.winner is None else []:
                for side in (-1, 1):
                    if self.is_free(row - me, col + side):
                        steps.add(((row, col), (row - me, col + side)))
                    elif (
                        self.is_free(row - 2 * me, col + 2 * side) and self.board[row - me, col + side] == -me
                    ):
                        jumps.add(((row, col), (row - 2 * me, col + 2 * side)))
            return jumps or steps

        def is_free(self, row, col):
            return 0 <= row < 6 and 0 <= col < 6 and self.board[row, col] == 0

        def apply(self, move, rng):
            source, target = move
            self.board[target], self.board[source] = self.board[source], 0
            if abs(source[0] - target[0]) == 2:
                self.board[(source[0] + target[0]) // 2, (source[1] + target[1]) // 2] = 0
            self.turn = 1 - self.turn
            if target[0] in (0, 5) or not self.legal_moves():
                self.winner = 1 - self.turn

        def estimate(self):
            share = 0.5 + self.board.sum() / 20
            return [share, 1 - share]

        def picture(self):
            return pg.board(self.board, from_to=lambda source, target: (source, target), coordinates=True)
