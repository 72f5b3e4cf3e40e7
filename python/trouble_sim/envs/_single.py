"""One game, for Gymnasium."""

from operator import index
from typing import Any, SupportsIndex

import gymnasium

from .._native import Decision
from ._games import Flags, Games, Info, Observation, draw


class Env(Games, gymnasium.Env[Observation, Any]):
    """An agent against one to three `opponents`, who sit in their given order.

    The agent takes each seat in turn, unless `seat` fixes one, counted from 0. Where the rules
    treat seats differently it keeps seat 0, unless it is to `rotate_seats` all the same.

    Under `teams`, the bot that sits opposite is its partner. Against a single opponent, it plays
    both seats of its team, and sees each decision from the seat that makes it.

    An action that the mask rules out is a `ValueError` if `strict`. Otherwise it is named in a
    warning and the first option is played, since Gymnasium's own tools pay no regard to masks.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012
    _is_playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        observations, info = self._reset(seed, 1)
        self._is_playing = True
        return observations[0], {"action_mask": info["action_mask"][0]}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no game is under way; call reset() first")
        observations, rewards, terminated, truncated, infos = self._step([index(action)])
        self._is_playing = not (terminated[0] or truncated[0])
        info = {key: values[0] for key, values in infos.items()}
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def action_masks(self) -> Flags:
        """Which actions are legal, under the name that MaskablePPO looks for."""
        mask: Flags = super().action_masks()[0]
        return mask

    @property
    def decision(self) -> Decision | None:
        """What the agent is being asked, unless the game has ended."""
        position, pop, _ = self._native.state(0)
        return None if pop is None else Decision(self.game, position, pop)

    def render(self) -> Any:
        return draw(self._native) if self.render_mode else None
