"""One game, for Gymnasium."""

from collections.abc import Mapping, Sequence
from operator import index
from typing import Any, SupportsIndex

import gymnasium
from gymnasium.utils import EzPickle

from .._bots import AnyBot
from .._native import Decision
from .._run import Rules
from ._games import Flags, Games, Info, Observation, check_render_mode, draw, observation_space


class Env(gymnasium.Env[Observation, Any], EzPickle):
    """An agent against one to three `opponents`, who sit in their given order.

    The agent takes each seat in turn, unless `seat` fixes one, counted from 0. Where the rules
    treat seats differently it keeps seat 0, unless it is to `rotate_seats` all the same.

    An action that the mask rules out is a `ValueError` if `strict`. Otherwise it is named in a
    warning and the first option is played, since Gymnasium's own tools pay no regard to masks.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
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
        named: dict[str, Any] = dict(
            changes=changes, seat=seat, rotate_seats=rotate_seats, max_pops=max_pops, strict=strict
        )
        EzPickle.__init__(self, rules, opponents, **named, render_mode=render_mode)
        self.render_mode = check_render_mode(render_mode)
        self._games = Games(rules, opponents, **named)
        self._is_playing = False
        self.game = self._games.game
        self.observation_space = observation_space(self.game)
        self.action_space = gymnasium.spaces.Discrete(len(self.game.actions))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if seed is None and not self._games.has_begun:
            seed = int(self.np_random.integers(2**63))
        observations, info = self._games.reset([seed])
        self._is_playing = True
        return observations[0], {"action_mask": info["action_mask"][0]}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no game is under way; call reset() first")
        observations, rewards, terminated, truncated, infos = self._games.step([index(action)])
        self._is_playing = not (terminated[0] or truncated[0])
        info = {key: values[0] for key, values in infos.items()}
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def action_masks(self) -> Flags:
        """Which actions are legal, under the name that MaskablePPO looks for."""
        mask: Flags = self._games.masks()[0]
        return mask

    @property
    def decision(self) -> Decision | None:
        """What the agent is being asked, unless the game has ended."""
        position, pop, _ = self._games.native.state(0)
        return None if pop is None else Decision(self.game, position, pop)

    def render(self) -> Any:
        return draw(self._games.native) if self.render_mode else None
