"""A game of one move whose truth is known, for the tuner's tests and its benchmark."""

import math

import param

import playground as pg


class SpinnerRules(pg.Rules):
    a = param.Integer(2, bounds=(0, 19))
    b = param.Integer(3, bounds=(0, 19))
    c = param.Integer(1, bounds=(0, 9))
    idle = param.Integer(4, bounds=(0, 9), doc="It changes nothing.")
    land = param.Selector(objects=["slope", "peak", "rugged"])


def chance(rules):
    a, b, c = rules.a / 19, rules.b / 19, rules.c / 9
    if rules.land == "peak":
        return 0.3 + 0.4 * math.exp(-((a - 0.7) ** 2 + (b - 0.8) ** 2 + (c - 0.6) ** 2) / 0.05)
    if rules.land == "rugged":
        return 0.15 + 0.25 * a + 0.2 * (rules.b % 3 == 2) * b + 0.15 * (rules.c == 7)
    return 0.2 + 0.3 * a + 0.2 * b * c


def cost(rules):
    return 20 + 2 * rules.a + rules.b - rules.c


def share(rules):
    return 0.1 + 0.3 * (rules.b + 9 - rules.c) / 28


class Spin(pg.Position):
    @classmethod
    def deal(cls, rules, rng):
        return cls(rules, luck=rng.random(), wobble=rng.uniform(-20, 20), toss=rng.random(), done=False)

    def legal_moves(self):
        return [] if self.done else ["spin"]

    def apply(self, move, rng):
        self.done = True

    def result(self):
        won, first = self.luck < chance(self.rules), self.toss < share(self.rules)
        return {"won": won, "cost": cost(self.rules) + self.wobble, "first": first}


class Spinner(pg.Game):
    key, title, Rules, Engine = "spinner", "Spinner", SpinnerRules, Spin


TRUTH = {"win rate": chance, "cost": cost, "first": share}
SPACE = {"a": range(20), "b": range(20), "c": range(10)}
