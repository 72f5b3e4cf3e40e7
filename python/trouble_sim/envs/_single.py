"""One game, for Gymnasium."""

from operator import index
from typing import Any, SupportsIndex

import gymnasium
import numpy as np

from .._native import Decision
from ._games import Flags, Games, Info, Observation
from ._render import MODES


class Env(Games, gymnasium.Env[Observation, Any]):
    """An agent against one to three `opponents`, who sit in their given order.

    The agent takes each seat in turn, unless `seat` fixes one, counted from 0. Where the rules
    treat seats differently it keeps seat 0, unless it is to `rotate_seats` all the same.

    Under `teams`, the bot that sits opposite is its partner. Against a single opponent, it plays
    both seats of its team, and sees each decision from the seat that makes it.

    With `reset(options={"position": ...})` a game begins there, and an agent with no seat of its
    own is the one to pop. `max_episode_steps` truncates a game after so many actions.

    An action that the mask rules out is a `ValueError` if `strict`. Otherwise it is named in a
    warning and the first option is played, since Gymnasium's own tools pay no regard to masks.
    """

    metadata = {"render_modes": MODES, "render_fps": 2}  # noqa: RUF012
    _is_playing = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed if seed is None else index(seed))
        if seed is None and self._masks is None:
            seed = int(self.np_random.integers(2**63))
        observations, info = self._reset([seed], options)
        self._is_playing = True
        return observations[0], first(info)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no game is under way; call reset() first")
        observations, rewards, terminated, truncated, info = self._step(np.array([index(action)]))
        self._is_playing = not (terminated[0] or truncated[0])
        return observations[0], rewards.item(), terminated.item(), truncated.item(), first(info)

    def action_masks(self) -> Flags:
        """Which actions are legal, under the name that MaskablePPO looks for."""
        return self._legal().ravel()

    @property
    def decision(self) -> Decision | None:
        """What the agent is being asked, unless the game has ended."""
        return self.decisions[0]


def first(info: Info) -> Info:
    """Gymnasium's vectors make arrays of Python's own numbers and truths, but not of NumPy's."""
    return {key: it.item() if it.ndim == 1 else it[0] for key, it in info.items()}
