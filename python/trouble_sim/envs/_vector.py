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
from ._games import Games, Info, Observation, Seeds, Step, draw

MOST_ENVS = 1_000_000


class VectorEnv(Games, gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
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
        named = {name: it for name, it in locals().items() if name not in ("self", "num_envs")}
        if not (isinstance(num_envs, Integral) and 1 <= num_envs <= MOST_ENVS):
            raise ValueError(f"num_envs: it takes 1 to {MOST_ENVS:,}")
        Games.__init__(self, **named)
        EzPickle.__init__(self, num_envs, **named)
        self.num_envs, self.single_action_space = int(num_envs), self.action_space
        self.single_observation_space = self.observation_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        if options and "reset_mask" in options:
            raise ValueError("reset_mask: games begin again by themselves; leave it out")
        super().reset(seed=seed if isinstance(seed, int) else None)
        observations, info = self._reset(seed, self.num_envs)
        return observations, self._with_marks(info)

    def step(self, actions: ArrayLike) -> Step:
        observations, rewards, terminated, truncated, info = self._step(actions)
        return observations, rewards, terminated, truncated, self._with_marks(info)

    def render(self) -> Any:
        games = range(self.num_envs)
        return tuple(draw(self._native, index) for index in games) if self.render_mode else None

    def _with_marks(self, info: Info) -> Info:
        """Gymnasium marks the games that have each key."""
        info["_action_mask"] = np.ones(self.num_envs, np.bool_)
        if "illegal_action" in info:
            info["_illegal_action"] = info["illegal_action"].copy()
        return info
