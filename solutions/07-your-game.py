# %% entry_count
entry_count = 3  # the first move, the new reach, and the two rules that were set together

# %% entry_count, wrong: A rule change is an entry
entry_count = 1

# %% entry_count, wrong: no change
entry_count = 4


# %% outlook
def outlook(position, seat, depth):
    if depth == 0 or position.over:
        return position.lead(seat)
    outlooks = [outlook(position.after(move), seat, depth - 1) for move in position.legal_moves()]
    return max(outlooks) if position.turn == seat else min(outlooks)


# %% outlook, wrong: hopes for the opponent's help
def outlook(position, seat, depth):
    if depth == 0 or position.over:
        return position.lead(seat)
    return max(outlook(position.after(move), seat, depth - 1) for move in position.legal_moves())


# %% outlook, wrong: It raised an error
def outlook(position, seat, depth):
    if depth == 0:
        return position.lead(seat)
    outlooks = [outlook(position.after(move), seat, depth - 1) for move in position.legal_moves()]
    return max(outlooks) if position.turn == seat else min(outlooks)


# %% trapper_wins
def trapper_wins(games):
    decided = games.dropna()
    return decided.winner == decided.trapper


# %% trapper_wins, wrong: A draw is not a defeat
def trapper_wins(games):
    return games.winner == games.trapper


# %% trapper_wins, wrong: The lab does the averaging
def trapper_wins(games):
    return (games.winner == games.trapper).mean()


# %% Thaw
class Thaw(ThinIce):
    Rules = ThawRules

    class Engine(Floes):
        def apply(self, move, rng):
            super().apply(move, rng)
            floes = [(r, c) for r, row in enumerate(self.ice) for c, fish in enumerate(row) if fish]
            if floes and rng.random() < self.rules.melt:
                row, col = rng.choice(floes)
                self.ice[row][col] = 0


# %% Thaw, wrong: water cannot sink
class Thaw(ThinIce):
    Rules = ThawRules

    class Engine(Floes):
        def apply(self, move, rng):
            super().apply(move, rng)
            if rng.random() < self.rules.melt:
                rng.choice(self.ice)[rng.randrange(self.rules.size)] = 0


# %% Thaw, wrong: never from the `random` module
import random


class Thaw(ThinIce):
    Rules = ThawRules

    class Engine(Floes):
        def apply(self, move, rng):
            super().apply(move, rng)
            floes = [(r, c) for r, row in enumerate(self.ice) for c, fish in enumerate(row) if fish]
            if floes and random.random() < self.rules.melt:
                row, col = random.choice(floes)
                self.ice[row][col] = 0


# %% MyGame
class MyGame(pg.Game):
    """Roll as often as you dare. A 1 loses the pot, and holding banks it."""

    title = "One More"

    class Rules(pg.Rules):
        goal = param.Integer(30, bounds=(1, 100), label="Goal", doc="Banked points that win.")

    class Engine(pg.Position):
        seats = 2

        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, banks=[0, 0], pot=0, die=None, turn=0, winner=None)

        def legal_moves(self):
            return [] if self.winner is not None else ["roll", "hold"] if self.pot else ["roll"]

        def apply(self, move, rng):
            if move == "roll":
                self.die = rng.randint(1, 6)
                self.pot = 0 if self.die == 1 else self.pot + self.die
            else:
                self.banks[self.turn] += self.pot
                self.pot = 0
            if self.banks[self.turn] >= self.rules.goal:
                self.winner = self.turn
            elif not self.pot:
                self.turn = 1 - self.turn


# %% MyGame, wrong: is not over after
class MyGame(pg.Game):
    class Engine(pg.Position):
        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, total=0)

        def legal_moves(self):
            return [] if self.total == 101 else ["add 2", "add 4"]

        def apply(self, move, rng):
            self.total += int(move[-1])


# %% MyGame, wrong: Use lists for sets
class MyGame(pg.Game):
    class Engine(pg.Position):
        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, left={1, 2, 3})

        def legal_moves(self):
            return sorted(self.left)

        def apply(self, move, rng):
            self.left.remove(move)
