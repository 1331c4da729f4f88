"""A first game, with each of the mistakes that could stop a server. The seed or the move picks one."""

import re
import sys
import time

import playground as pg


def spin():
    while True:
        pass


def sleep():
    time.sleep(600)


def swallow():
    while True:
        try:
            time.sleep(600)
        except:  # noqa: E722
            print("Try again")


def match():
    re.fullmatch("(a+)+b", "a" * 99)


def leave():
    sys.exit()


def hog():
    return [0] * 10**9


MISTAKES = {mistake.__name__: mistake for mistake in (spin, sleep, swallow, match, leave, hog)}


class Board(pg.Position):
    seats = 2

    @classmethod
    def deal(cls, rules, rng):
        return cls(rules, last="", turn=0, left=9, winner=None)

    def legal_moves(self):
        self.slip("legal_moves")
        methods = ("apply", "legal_moves", "picture")
        return ["pass", *(f"{method} {name}" for method in methods for name in MISTAKES)] if self.left else []

    def apply(self, move, rng):
        self.last, self.left = move, self.left - 1
        self.turn = int(move == "pass")
        self.slip("apply")

    def picture(self):
        self.slip("picture")
        return pg.board([["X"]])

    def slip(self, method):
        if self.last.startswith(method):
            MISTAKES[self.last.split()[1]]()


def quitter(seen, moves, rng):
    raise SystemExit


def dreamer(seen, moves, rng):
    spin()


def counter(seen, moves, rng):
    sum(range(10**18))


def planner(seen, moves, rng):
    seen.sample(rng).after("apply spin")


class Faulty(pg.Game):
    Engine = Board
    opponent = "quitter"
