"""Gymnasium's interface, for a game that one agent plays."""

from typing import Any

import gymnasium

from playground.core.chance import checked_seed
from playground.envs.adapter import METADATA, Adapter, Mask, Observation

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
        """Gymnasium lets an agent take any action of the space, so a masked one is no error."""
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
