"""Shamano as a PettingZoo environment, in which agents take turns."""

from collections import Counter
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike
from pettingzoo import AECEnv

from playground.core.chance import checked_seed
from playground.core.errors import unknown
from playground.envs.adapter import METADATA, Adapter, one_hot
from playground.envs.frames import HEIGHT, MARGIN, Canvas, Tile
from playground.games.shamano.cards import CARDS, COLORS, deck
from playground.games.shamano.game import Shamano
from playground.games.shamano.moves import DRAW, PASS, RAGE_HEAL, Move, rage_at, ways_to_play
from playground.games.shamano.skills import ROSTER

MOST_COPIES = max(Counter(deck(True, COLORS)).values())


class ShamanoEnv(Adapter, AECEnv):  # type: ignore[misc]
    """Shamano for PettingZoo.

    Seats are counted from the agent's own, in actions and observations, so one policy fits every seat.
    """

    _Game = Shamano
    metadata = METADATA | {"name": "shamano_v0", "is_parallelizable": False}

    def __init__(self, rules: Any = None, render_mode: str | None = None) -> None:
        super().__init__(rules, render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        self.agents: list[str] = []
        actions = len(self._moves[0])
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._observation_box(), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }
        self._seeds = np.random.default_rng()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            seed = checked_seed(seed)
            self._seeds = np.random.default_rng(seed)
        self._deal(seed, self._seeds)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self._position.turn]

    def observe(self, agent: str) -> dict[str, Any]:
        self._begun()
        if agent not in self.possible_agents:
            raise unknown("agent", agent, self.possible_agents)
        seat = self.possible_agents.index(agent)
        return {"observation": self._observation(seat), "action_mask": self._mask(seat)}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise ValueError("No episode is under way. Call reset() first.")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        battle, move = self._position, self._move(action)
        battle.check(move)
        self._play(move)
        self._clear_rewards()
        for player, agent in zip(battle.players, self.possible_agents, strict=True):
            if agent in self.agents and (battle.over or not player.health):
                self.terminations[agent] = True
                self.rewards[agent] = 1.0 if player.seat == battle.winner else -1 / (battle.seats - 1)
        self._accumulate_rewards()  # an agent is paid once, as it leaves, so there is nothing to reset
        self.agent_selection = self.possible_agents[battle.turn]
        self._deads_step_first()

    def _from(self, seat: int) -> list[int]:
        """All the seats, starting with this one."""
        return [(seat + offset) % self.rules.players for offset in range(self.rules.players)]

    def _all_moves(self, seat: int) -> list[Move]:
        """Whether a Skill needs a target depends on the shaman, so both forms have an action."""
        others = tuple(self._from(seat)[1:])
        ways = [ways_to_play(skills.targeted, others) for skills in ROSTER.values()]
        plays = [play for card in CARDS for each in ways for play in each[card]]
        return [*dict.fromkeys(plays), *map(rage_at, others), RAGE_HEAL, DRAW, PASS]

    def _encode(self, seen: dict[str, Any], seat: int) -> dict[str, ArrayLike]:
        rules, seats = self.rules, self._from(seat)
        players = [seen["players"][each] for each in seats]
        cards = len(deck(rules.skills, rules.reverse_colors))

        def each(key: str) -> Any:
            return np.array([player[key] for player in players])

        def copies(pile: list[str]) -> list[float]:
            counts = Counter(pile)
            return [counts.get(card, 0) / MOST_COPIES for card in CARDS]

        return {
            "hand": copies(players[0]["hand"]),
            "drawn": one_hot([seen["drawn"]], CARDS)[0],
            "top": one_hot([seen["top"]], CARDS)[0],
            "color": one_hot([seen["color"]], COLORS)[0],
            "discards": copies(seen["discards"]),
            "draw_pile": len(seen["draw_pile"]) / cards,
            "pending": _squeezed(seen["pending"], 4),
            "pending_from": one_hot([seen["pending_from"]], seats)[0],
            "turn": one_hot([seen["turn"]], seats)[0],
            "direction": seen["direction"] > 0,
            "turns": seen["turns"] / rules.max_turns,
            "shaman": one_hot(each("shaman"), list(ROSTER), len(seats)),
            "cards": [_squeezed(len(player["hand"]), rules.hand_size) for player in players],
            "health": each("health") / rules.max_health,
            "shield": _squeezed(each("shield"), rules.max_health),
            "shield_age": each("shield_age") / rules.shield_duration,
            "burning": each("burning"),
            "anger": each("anger") / rules.anger_limit,
            "lost_turns": _squeezed(each("lost_turns"), 1),
        }

    def _draw(self, canvas: Canvas) -> None:
        battle = self._position
        height = (HEIGHT - 100) // max(battle.seats, 4)
        for player in battle.players:
            y = MARGIN + player.seat * height
            if player.seat == battle.turn and not battle.over:
                canvas.write(">", MARGIN, y, 22)
            canvas.write(f"{player.seat}  {player.shaman}", 36, y, 22)
            state = f"health {player.health}, shield {player.shield}" if player.health else "out"
            canvas.write(state, 36, y + 28, 16)
            if player.health:
                canvas.queue([_tile(card, card.color) for card in player.hand], 210, y, height - 8, aspect=2)
        canvas.queue([_tile(battle.top, battle.color)], 36, HEIGHT - 72, 40, aspect=2)
        status = str(battle).splitlines()[battle.seats :]
        canvas.write("\n".join(status), 130, HEIGHT - 64)


def _tile(card: str, color: str | None) -> Tile:
    return Tile(card, color[0].upper() if color else "K")


def _squeezed(count: Any, half: int) -> Any:
    """A count with no useful limit, brought below 1 without clipping. `half` becomes 0.5."""
    return count / (count + half)
