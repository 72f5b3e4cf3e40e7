"""Many games that step together, for Gymnasium."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from operator import index
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._bots import AnyBot
from .._run import Rules
from ._games import Flags, Games, Info, Observation, Step
from ._render import MODES, render

MOST_ENVS = 1_000_000


class MultiDiscrete(gymnasium.spaces.MultiDiscrete):
    """Gymnasium's own space samples from no array of masks."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        return super().sample(mask if mask is None else (*np.asarray(mask, np.int8),), probability)


class VectorEnv(Games, gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """So many of `Env`, stepped in Rust on one core with the GIL released.

    A game that has ended begins again on the next step, which ignores its action, or at once with
    `autoreset_mode="SameStep"`. With the seed `s`, game `i` is that of an `Env` with the seed
    `s + i`. Every step gives new arrays.
    """

    metadata = {"render_modes": MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules = "classic",
        opponents: Sequence[AnyBot] = ("greedy",),
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **as_for_env: Any,
    ) -> None:
        if not (isinstance(num_envs, Integral) and 1 <= num_envs <= MOST_ENVS):
            raise ValueError(f"num_envs: it takes 1 to {MOST_ENVS:,}")
        if getattr(autoreset_mode, "value", autoreset_mode) not in ("NextStep", "SameStep"):
            raise ValueError("autoreset_mode: it takes 'NextStep' or 'SameStep'")
        super().__init__(rules, opponents, **as_for_env)
        self.num_envs = int(num_envs)
        self.metadata = {**self.metadata, "autoreset_mode": AutoresetMode(autoreset_mode)}
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = MultiDiscrete([len(self.game.actions)] * self.num_envs)

    def reset(
        self, *, seed: int | Iterable[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        if seed is None and self._masks is None:
            seed = int(self.np_random.integers(2**63))
        if not (seed is None or isinstance(seed, Iterable)):
            super().reset(seed=index(seed))
            seed = range(index(seed), index(seed) + self.num_envs)
        seeds = [None] * self.num_envs if seed is None else list(seed)
        if len(seeds) != self.num_envs:
            raise ValueError(f"seed: give one number, or a list of {self.num_envs}")
        observations, info = self._reset(seeds, options)
        return observations, marked(info, np.ones(self.num_envs, np.bool_))

    def step(self, actions: ArrayLike) -> Step:
        observations, rewards, terminated, truncated, info = self._step(actions)
        ended, last = terminated | truncated, {}
        if self.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP and ended.any():
            games, final = np.flatnonzero(ended).tolist(), np.full(self.num_envs, None)
            final[ended] = np.fromiter(observations[ended], object)
            final_info = marked({key: (it.T * ended).T for key, it in info.items()}, ended)
            last = marked({"final_obs": final, "final_info": final_info}, ended)
            begun = self._native.reset([(game, None) for game in games], None)
            observations[ended], *_, news = self._read(begun)
            for key, values in news.items():
                info[key][ended] = values
            self._masks = info["action_mask"] > 0
        info = marked(info, np.ones(self.num_envs, np.bool_)) | last
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """Which actions are legal in each game. In one that has ended, any is."""
        return self._legal()

    def render(self) -> Any:
        return render(self.batch, self.render_mode) if self.render_mode else None


def marked(info: Info, games: Flags) -> Info:
    """Gymnasium marks the games that have each key."""
    return info | {
        f"_{key}": (it if key == "illegal_action" else games).copy() for key, it in info.items()
    }
