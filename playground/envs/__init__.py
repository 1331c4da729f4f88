"""Gymnasium and PettingZoo environments, on the games' own engines. See docs/environments.md."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"The environments need {missing.name}, which comes with the extra 'envs'. "
        'In Playground\'s folder, run: pip install -e ".[envs]"',
        name=missing.name,
    ) from None

from playground.envs.any_game import GameEnv
from playground.envs.carjam import CarJamEnv
from playground.envs.eel import EelEnv
from playground.envs.shamano import ShamanoEnv

__all__ = ["CarJamEnv", "EelEnv", "GameEnv", "ShamanoEnv"]

gymnasium.register("playground/CarJam-v0", "playground.envs:CarJamEnv")
gymnasium.register("playground/Eel-v0", "playground.envs:EelEnv")
