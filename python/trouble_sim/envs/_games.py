"""What the environments share."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._bots import AnyBot, Roster
from .._run import Rules

Observation: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]


def observation_space(game: _native.Game) -> spaces.Space[Any]:
    high = np.tile(np.array(list(game.columns.values()), np.uint8), (1 + len(game.actions), 1))
    return spaces.Box(0, high, dtype=np.uint8)


def check_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise ValueError("render_mode: it takes 'ansi' or None")
    return render_mode


def draw(environment: _native.Environment, index: int = 0) -> str:
    position, pop, _ = environment.state(index)
    return f"{position.game.draw(position)}\n{position}" + (f", and the pop {pop}" if pop else "")


class Games:
    """Games of one agent against bots, with a row of every array for each game."""

    def __init__(
        self,
        rules: Rules,
        opponents: Sequence[AnyBot],
        changes: Mapping[str, object] | None,
        seat: int | None,
        rotate_seats: bool,
        max_pops: int | None,
        strict: bool,
    ) -> None:
        roster = Roster()
        names = roster.names(opponents)
        if not 1 <= len(names) <= 3:
            raise ValueError("opponents: give one to three, such as ['greedy', 'random']")
        self.game = _native.Game(rules, 1 + len(names), changes)
        self.native = _native.Environment(
            self.game, names, roster.functions, seat, rotate_seats, max_pops
        )
        self._masks: Flags | None = None
        self._is_strict, self._has_warned = strict, False

    @property
    def has_begun(self) -> bool:
        return self._masks is not None

    def masks(self) -> Flags:
        if self._masks is None:
            raise RuntimeError("no game has begun; call reset() first")
        return self._masks.copy()

    def reset(self, seeds: Sequence[int | None]) -> tuple[Observation, Info]:
        observations, masks = self.native.reset([None if s is None else s % 2**64 for s in seeds])
        return observations, self._info(masks)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], Flags, Flags, Info]:
        step, illegal = self.native.step(actions, self._is_strict)
        (observations, masks), rewards, terminated, truncated = step
        info = self._info(masks)
        if illegal is not None:
            info["illegal_action"], first = illegal
            if not self._has_warned:
                self._has_warned = True
                warnings.warn(
                    f"{first}. The first option was played instead, as it will be from now on with "
                    "only info['illegal_action'] to say so. Use the action mask, or strict=True",
                    stacklevel=3,
                )
        return observations, rewards, terminated, truncated, info

    def _info(self, masks: Flags) -> Info:
        self._masks = masks
        # Gymnasium's spaces sample only from masks of this type.
        return {"action_mask": masks.astype(np.int8)}
