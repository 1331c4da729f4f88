"""The contract, checked from outside: OpenSpiel's games, wrapped as a user would, and searched by both.

Each is played at random, saved and linked. Near its end, our searches' values must be those of OpenSpiel's.
"""

import math
from random import Random
from typing import Any, ClassVar, Self

import pyspiel
from open_spiel.python.algorithms import minimax

import playground as pg

GAMES = {
    "tic_tac_toe": 5,
    "connect_four(rows=4,columns=4)": 6,
    "breakthrough(rows=5,columns=3)": 5,
    "hex(board_size=3)": 4,
    "nim(pile_sizes=1;2;3)": 6,
    "clobber(rows=3,columns=3)": 5,
    "othello": 4,
    "mancala": 5,
    "dots_and_boxes": 5,
    "pig(winscore=6,horizon=12,diceoutcomes=3)": 5,
    "einstein_wurfelt_nicht": 2,
    "pig(players=3,winscore=5,horizon=9,diceoutcomes=3)": 4,
    "kuhn_poker": 3,
    "kuhn_poker(players=3)": 5,
    "leduc_poker": 4,
}
"""With how many moves before a random game's end the searches begin, and how deep they go."""
POSITIONS = 10


class Wrapped(pg.Position):
    name: ClassVar[str]
    spiel: Any

    @classmethod
    def deal(cls, rules: Any, rng: Random) -> Self:
        position = cls(rules, spiel=pyspiel.load_game(cls.name).new_initial_state())
        position.roll(rng)
        return position

    @property
    def seats(self) -> int:
        return int(self.spiel.num_players())

    def copy(self) -> Self:
        return type(self)(self.rules, spiel=self.spiel.clone(), turn=self.turn)

    def roll(self, rng: Random) -> None:
        while self.spiel.is_chance_node():
            actions, chances = zip(*self.spiel.chance_outcomes(), strict=True)
            self.spiel.apply_action(rng.choices(actions, chances)[0])
        self.turn = max(self.spiel.current_player(), 0)

    def legal_moves(self) -> list[int]:
        return list(self.spiel.legal_actions())

    def apply(self, move: int, rng: Random) -> None:
        self.spiel.apply_action(move)
        self.roll(rng)

    def returns(self) -> list[float]:
        return list(self.spiel.returns())

    def estimate(self) -> list[float]:
        return [0.0] * self.seats


class WithSecrets(Wrapped):
    has_secrets = True

    def sample(self, seat: int, rng: Random) -> Self:
        return type(self)(
            self.rules, spiel=self.spiel.resample_from_infostate(seat, rng.random), turn=self.turn
        )


def paranoid(state: Any, seat: int, depth: int) -> float:
    """Minimax on OpenSpiel's own states, for three players: its searches take only two."""
    if state.is_chance_node():
        return float(
            sum(p * paranoid(state.child(action), seat, depth) for action, p in state.chance_outcomes())
        )
    if state.is_terminal() or not depth:
        return float(state.returns()[seat]) if state.is_terminal() else 0
    choose = max if state.current_player() == seat else min
    return choose(paranoid(state.child(action), seat, depth - 1) for action in state.legal_actions())


def their_value(state: Any, depth: int) -> float:
    seat = state.current_player()
    if state.num_players() > 2:
        return paranoid(state, seat, depth)
    # Theirs stops at a chance node once the depth is spent, where ours lets the dice fall first.
    return float(minimax.expectiminimax(state, depth, lambda end: paranoid(end, seat, 0), seat)[0])


def agrees(game: pg.Game, depth: int) -> bool:
    """With secrets there is no one value. Then a search must answer alike in worlds that look alike."""
    position, seat = game.position, game.turn
    if position.has_secrets:
        told = position.spiel.information_state_string(seat)
        decision = game.decide(pg.bot("mcts", playouts=50))
        worlds = [decision.tree.position, position.sample(seat, Random(1))]
        return all(world.spiel.information_state_string(seat) == told for world in worlds)
    expected = their_value(position.spiel, depth)
    bots = [pg.bot("minimax", depth=depth), pg.bot("alphabeta", depth=depth, table=True, ordering=True)]
    values = [game.decide(bot).value for bot in bots]
    if (strong := game.decide(pg.bot("strong", budget=5_000))).ends_in and strong.ends_in <= depth:
        values.append(strong.value)
    return all(value is not None and math.isclose(value, expected, abs_tol=1e-9) for value in values)


def main() -> None:
    for name, depth in GAMES.items():
        engine = type("Spiel", (WithSecrets if "poker" in name else Wrapped,), {"name": name})
        kind: Any = type("Spiel", (pg.Game,), {"Engine": engine})
        right = 0
        for seed in range(POSITIONS):
            game = kind(seed=seed)
            while not game.over:
                game.play(game.decide("random").move)
            game.seek(max(0, len(game.history) - depth))
            opened = pg.load(game.link())
            right += opened.position.spiel.history() == game.position.spiel.history() and agrees(
                opened, depth
            )
        print(f"{name:52} {right} of {POSITIONS} agree", flush=True)


if __name__ == "__main__":
    main()
