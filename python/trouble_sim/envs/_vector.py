"""Many games that step together, for Gymnasium."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._bots import AnyBot
from .._run import Rules
from ._games import Flags, Games, Info, Observation, check_render_mode, draw, observation_space

MOST_ENVS = 1_000_000


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]], EzPickle):
    """So many of `Env`, stepped in Rust on one core with the GIL released.

    A game that has ended begins again on the next step, which ignores its action. With the seed
    `s`, game `i` is that of an `Env` with the seed `s + i`. Every step gives new arrays.
    """

    metadata = {"render_modes": ["ansi"], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules = "classic",
        opponents: Sequence[AnyBot] = ("greedy",),
        *,
        changes: Mapping[str, object] | None = None,
        seat: int | None = None,
        rotate_seats: bool = False,
        max_pops: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if not (isinstance(num_envs, Integral) and 1 <= num_envs <= MOST_ENVS):
            raise ValueError(f"num_envs: it takes 1 to {MOST_ENVS:,}")
        named: dict[str, Any] = dict(
            changes=changes, seat=seat, rotate_seats=rotate_seats, max_pops=max_pops, strict=strict
        )
        EzPickle.__init__(self, num_envs, rules, opponents, **named, render_mode=render_mode)
        self.num_envs, self.render_mode = int(num_envs), check_render_mode(render_mode)
        self._games: Games = Games(rules, opponents, **named)
        self.game = self._games.game
        self.single_observation_space = observation_space(self.game)
        self.single_action_space = gymnasium.spaces.Discrete(len(self.game.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        if options and "reset_mask" in options:
            raise ValueError("reset_mask: games begin again by themselves; leave it out")
        observations, info = self._games.reset(self._seeds(seed))
        return observations, self._with_marks(info)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], Flags, Flags, Info]:
        observations, rewards, terminated, truncated, info = self._games.step(actions)
        return observations, rewards, terminated, truncated, self._with_marks(info)

    def action_masks(self) -> Flags:
        """Which actions are legal in each game. In one that has ended, any is."""
        return self._games.masks()

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return tuple(draw(self._games.native, index) for index in range(self.num_envs))

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None and self._games.has_begun:
            return [None] * self.num_envs
        if seed is None:
            seed = int(self.np_random.integers(2**63))
        elif isinstance(seed, int):
            super().reset(seed=seed)
        seeds = range(seed, seed + self.num_envs) if isinstance(seed, int) else seed
        if len(seeds) != self.num_envs:
            raise ValueError(f"seed: give one number, or a list of {self.num_envs}")
        return seeds

    def _with_marks(self, info: Info) -> Info:
        """Gymnasium marks the games that have each key."""
        info["_action_mask"] = np.ones(self.num_envs, np.bool_)
        if "illegal_action" in info:
            info["_illegal_action"] = info["illegal_action"].copy()
        return info
