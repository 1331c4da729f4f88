"""What all the environments share: an episode on an engine, numbered moves, and observations as arrays."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike, NDArray

from playground.core.chance import checked_seed, stream
from playground.core.checks import whole_number
from playground.core.errors import quoted, unknown
from playground.core.game import Game
from playground.core.position import Move
from playground.core.values import tidy
from playground.envs.frames import Canvas

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}


def one_hot(items: Iterable[Any], kinds: Sequence[Any], length: int = 1) -> Observation:
    """A row for each item and a column for each kind. Other items, and rows left over, are all 0."""
    rows = np.zeros((length, len(kinds)), np.float32)
    for row, item in enumerate(items):
        if item in kinds:
            rows[row, kinds.index(item)] = 1
    return rows


class Adapter:
    """A game's environment names its `_Game`, numbers its moves and encodes what a seat may know."""

    _Game: ClassVar[type[Game]]

    def __init__(self, rules: Any = None, render_mode: str | None = None) -> None:
        if render_mode is not None and render_mode not in METADATA["render_modes"]:
            raise unknown("render mode", render_mode, METADATA["render_modes"])
        self.render_mode = render_mode
        # The rules alone set every size, so any deal shows them.
        self._first_deal = self._position = self._Game(rules, seed=0).position
        self._seed: int | None = None
        self._played: list[Move] = []
        self._moves = [self._all_moves(seat) for seat in range(self._position.seats)]
        self._actions = [{move: action for action, move in enumerate(moves)} for moves in self._moves]
        self._shapes = {name: np.shape(part) for name, part in self._parts(0).items()}

    def _all_moves(self, seat: int) -> list[Move]:
        """Every move that this seat could ever make. An action is a place in this list."""
        raise NotImplementedError

    def _encode(self, seen: dict[str, Any], seat: int) -> dict[str, ArrayLike]:
        """The parts of an observation, all from 0 to 1."""
        raise NotImplementedError

    def _draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    @property
    def rules(self) -> Any:
        """The rules, which are frozen since they set the spaces. Other rules need another environment."""
        return self._first_deal.rules

    def move_of(self, action: int) -> str:
        """The notation of an action, for the seat to move."""
        return str(self._move(action))

    def action_of(self, move: Move) -> int:
        """The action for a move or its notation, for the seat to move."""
        action = self._actions[self._position.turn].get(self._position.parse(tidy(str(move))))
        if action is None:
            raise ValueError(f"This environment has no action for {quoted(str(move))}.")
        return int(action)

    def unpack(self, observation: ArrayLike) -> dict[str, Observation]:
        """An observation's parts by name, each in its own shape."""
        flat = np.asarray(observation)
        ends = np.cumsum([np.prod(shape, dtype=int) for shape in self._shapes.values()])
        if flat.shape != (ends[-1],):
            raise ValueError(f"An observation is an array of {ends[-1]} numbers, not {quoted(observation)}.")
        parts = zip(self._shapes.items(), np.split(flat, ends[:-1]), strict=True)
        return {name: part.reshape(shape) for (name, shape), part in parts}

    def game(self) -> Any:
        """The episode so far as a new Game, to watch, rewind or save. It holds the hidden things too."""
        game = self._Game(self.rules, self._begun())
        for move in self._played:
            game.play(move)
        return game

    def render(self) -> Any:
        """The whole position as text in the mode "ansi", as pixels in "rgb_array", and printed in "human"."""
        if self.render_mode == "rgb_array":
            self._draw(canvas := Canvas())
            return canvas.pixels()
        self._show()
        return str(self._position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing, since there is nothing to release."""

    def _show(self) -> None:
        if self.render_mode == "human":
            print(self._position, end="\n\n")

    def _begun(self) -> int:
        if self._seed is None:
            raise ValueError("No episode has begun. Call reset() first.")
        return self._seed

    def _deal(self, seed: int | None, seeds: np.random.Generator) -> None:
        """Deal as a Game does. Without a seed, it takes the next of `seeds`."""
        self._seed = int(seeds.integers(2**63)) if seed is None else seed
        self._position = self._Game.Engine.deal(self.rules, stream(self._seed, "deal"))
        self._played = []
        self._show()

    def _move(self, action: Any) -> Move:
        moves = self._moves[self._position.turn]
        if isinstance(action, np.ndarray) and action.shape == ():  # as a network's argmax comes
            action = action.item()
        return moves[whole_number(action, "An action", high=len(moves) - 1)]

    def _play(self, move: Move) -> None:
        self._position.apply(move, stream(self._begun(), "move", len(self._played)))
        self._played.append(move)
        self._show()

    def _parts(self, seat: int) -> dict[str, ArrayLike]:
        # The encoder is given what a bot is given, so it has nothing hidden to show.
        return self._encode(self._position.seen_by(seat), seat)

    def _observation(self, seat: int) -> Observation:
        return np.concatenate(list(self._parts(seat).values()), axis=None, dtype=np.float32)

    def _observation_box(self) -> Box[Any]:
        return Box(0, 1, self._observation(0).shape, np.float32)

    def _mask(self, seat: int) -> Mask:
        """1 for each of a seat's legal actions.

        All 0 out of turn: another seat's legal moves would give its hand away.
        """
        mask = np.zeros(len(self._moves[seat]), np.int8)
        if seat == self._position.turn:
            mask[[self._actions[seat][move] for move in self._position.legal_moves()]] = 1
        return mask


# Gymnasium's interface, for a game that one agent plays.

ILLEGAL_REWARD = -1.0
MOST_REFUSALS = 100
"""Masked actions in a row before the episode is truncated: a stuck policy would never end it."""


class SoloEnv(Adapter, gymnasium.Env[Any, Any]):
    metadata = METADATA

    def __init__(self, rules: Any = None, render_mode: str | None = None) -> None:
        super().__init__(rules, render_mode)
        self.action_space = gymnasium.spaces.Discrete(len(self._moves[0]))
        self.observation_space = self._observation_box()
        self._refused = 0

    def _score(self) -> float:
        """A step's reward is what it adds to this."""
        raise NotImplementedError

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        seed = None if seed is None else checked_seed(seed)
        super().reset(seed=seed)
        self._deal(seed, self.np_random)
        self._refused = 0
        return self._observation(0), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action.

        Gymnasium lets an agent take any action of the space, so a masked one is no error.
        """
        self._begun()
        if self._position.over:
            raise ValueError("The episode is over. Call reset() for the next.")
        if (move := self._move(action)) in self._position.legal_moves():
            before = self._score()
            self._play(move)
            reward, self._refused = round(self._score() - before, 1), 0
        else:
            reward, self._refused = ILLEGAL_REWARD, self._refused + 1
        return self._observation(0), reward, self._position.over, self._refused >= MOST_REFUSALS, self._info()

    def action_masks(self) -> Mask:
        """1 for each legal action, under the name that maskable learners look for."""
        self._begun()
        return self._mask(self._position.turn)

    def _info(self) -> dict[str, Any]:
        won = self._position.outcome == "won"
        return {"action_mask": self.action_masks(), "illegal": self._refused > 0, "won": won}
