"""`GameEnv`: any game as a Gymnasium environment, with bots in the other seats."""

from collections.abc import Callable, Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike

from playground.core.bots import Bot, Seen, as_bot, ask
from playground.core.chance import checked_seed, stream
from playground.core.checks import whole_number
from playground.core.ending import has_won
from playground.core.errors import quoted, unknown
from playground.core.game import Game
from playground.core.moves import Spellings, plain_move
from playground.core.position import Move, Position, make_move
from playground.envs.adapter import ILLEGAL_REWARD, MOST_REFUSALS, Mask, Observation

LARGEST = 1e9
"""Of an observation's numbers. Gymnasium wants a bound."""
MOST_DEALS = 1_000


class GameEnv(gymnasium.Env[Any, Any]):
    """An action is a place in `moves`, and `observe(seen)` makes an array of what the agent's seat may know.

    A reward is what the step adds to a lone player's `score`, or else what the end returns.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 - as Gymnasium declares it

    def __init__(
        self,
        game: type[Game],
        moves: Iterable[Move],
        observe: Callable[[Seen], ArrayLike],
        opponent: str | Bot = "random",
        *,
        rules: Any = None,
        seat: int = 0,
        render_mode: str | None = None,
    ) -> None:
        if not (isinstance(game, type) and issubclass(game, Game)):
            raise ValueError(f"GameEnv needs a game's class, not {quoted(game)}.")
        if render_mode not in (None, "ansi"):
            raise unknown("render mode", render_mode, ["ansi"])
        self._kind, self._observe, self.render_mode = game, observe, render_mode
        self._opponent, self._position = as_bot(opponent, game.bots), game(rules, seed=0).position
        self.rules, self.seat = (
            self._position.rules,
            whole_number(seat, "The seat", high=self._position.seats - 1),
        )
        self._moves = [str(plain_move(move)) for move in moves]
        if not self._moves or len(set(self._moves)) < len(self._moves):
            raise ValueError("moves must list every move that the agent could ever make, each once.")
        self._actions = {notation: action for action, notation in enumerate(self._moves)}
        self._seed: int | None = None
        self._played: list[Move] = []
        self._refused = 0
        self.action_space = gymnasium.spaces.Discrete(len(self._moves))
        self.observation_space = gymnasium.spaces.Box(-LARGEST, LARGEST, self._observed().shape, np.float32)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Observation, dict[str, Any]]:
        """Deal as a game with that seed does. If it ends before the agent can move, another is dealt."""
        seed = None if seed is None else checked_seed(seed)
        super().reset(seed=seed)
        for _ in range(MOST_DEALS):
            self._seed = int(self.np_random.integers(2**63)) if seed is None else seed
            self._position = self._kind.Engine.deal(self.rules, stream(self._seed, "deal"))
            self._played, self._refused, seed = [], 0, None
            self._let_the_others_move()
            if not self._position.over:
                return self._observation(), self._info()
        raise ValueError(f"In {MOST_DEALS:,} deals, seat {self.seat} never had a move.")

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action, and the other seats' answers. Gymnasium allows any, so a masked one is no error."""
        if self._seed is None or self._position.over:
            raise ValueError("No episode is under way. Call reset().")
        position: Any = self._position
        scored = position.seats == 1 and hasattr(position, "score")
        if (move := Spellings(position.legal_moves()).get(self.move_of(action))) is None:
            reward, self._refused = ILLEGAL_REWARD, self._refused + 1
        else:
            before, self._refused = position.score if scored else 0, 0
            self._play(move)
            self._let_the_others_move()
            reward = (
                position.score - before if scored else position.returns()[self.seat] if position.over else 0
            )
        return (
            self._observation(),
            float(reward),
            bool(position.over),
            self._refused >= MOST_REFUSALS,
            self._info(),
        )

    def move_of(self, action: Any) -> str:
        return self._moves[whole_number(plain_move(action), "An action", high=len(self._moves) - 1)]

    def action_of(self, move: Move) -> int:
        if (notation := str(plain_move(move))) not in self._actions:
            if (spelt := Spellings(self._moves).get(notation)) is None:
                raise ValueError(
                    f"The move {quoted(notation)} is not among this environment's moves. Add it to them."
                )
            notation = spelt
        return self._actions[notation]

    def action_masks(self) -> Mask:
        """1 for each legal action, under the name that maskable learners look for."""
        mask = np.zeros(len(self._moves), np.int8)
        mask[[self.action_of(move) for move in self._position.legal_moves()]] = 1
        return mask

    def game(self) -> Any:
        """The episode so far as a new Game. It holds the hidden things too."""
        if self._seed is None:
            raise ValueError("No episode has begun. Call reset() first.")
        game = self._kind(self.rules, self._seed)
        for move in self._played:
            game.play(move)
        return game

    def render(self) -> Any:
        return str(self._position) if self.render_mode else None

    def _play(self, move: Move) -> None:
        make_move(self._position, move, stream(self._seed or 0, "move", len(self._played)))
        self._played.append(move)

    def _let_the_others_move(self) -> None:
        position: Position = self._position
        while not position.over and position.turn != self.seat:
            rng = stream(self._seed or 0, "bot", position.turn, len(self._played))
            self._play(ask(self._opponent, position, self._kind.bots, rng, explains=False).move)

    def _observed(self) -> Observation:
        return np.atleast_1d(
            np.array(self._observe(Seen(self._position, self._kind.bots, self.seat, False)), np.float32)
        )

    def _observation(self) -> Observation:
        if (observation := self._observed()).shape != self.observation_space.shape:
            raise ValueError(
                f"observe gave the shape {self.observation_space.shape} at first, now {observation.shape}."
            )
        return observation

    def _info(self) -> dict[str, Any]:
        won = has_won(self._position, [self.seat])
        return {"action_mask": self.action_masks(), "illegal": self._refused > 0, "won": won}
