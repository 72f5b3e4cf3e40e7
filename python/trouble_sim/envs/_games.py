"""What the environments share."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._bots import AnyBot, Roster
from .._run import Rules

Observation: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]
Seeds: TypeAlias = int | Sequence[int | None] | None
Step: TypeAlias = tuple[Observation, NDArray[np.float32], Flags, Flags, Info]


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


class Games(EzPickle):
    """Games of one agent against bots, with a row of every array for each game."""

    np_random: np.random.Generator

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
        EzPickle.__init__(self, **{name: it for name, it in locals().items() if name != "self"})
        self.render_mode, roster = check_render_mode(render_mode), Roster()
        names = roster.names(opponents)
        if not 1 <= len(names) <= 3:
            raise ValueError("opponents: give one to three, such as ['greedy', 'random']")
        # One opponent plays one seat, or both of a team.
        self.game = _native.Game(rules, 1 + len(names) if len(names) > 1 else None, changes)
        self._native = _native.Environment(
            self.game, names, roster.functions, seat, rotate_seats, max_pops
        )
        self.observation_space = observation_space(self.game)
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(self.game.actions))
        self._masks: Flags | None = None
        self._is_strict, self._has_warned = strict, False

    def action_masks(self) -> Flags:
        """Which actions are legal in each game. In one that has ended, any is."""
        if self._masks is None:
            raise RuntimeError("no game has begun; call reset() first")
        return self._masks.copy()

    def _reset(self, seed: Seeds, count: int) -> tuple[Observation, Info]:
        if seed is None and self._masks is None:
            seed = int(self.np_random.integers(2**63))
        seeds = range(seed, seed + count) if isinstance(seed, int) else seed
        seeds = [None] * count if seeds is None else [it and it % 2**64 for it in seeds]
        if len(seeds) != count:
            raise ValueError(f"seed: give one number, or a list of {count}")
        observations, masks = self._native.reset(seeds)
        return observations, self._info(masks)

    def _step(self, actions: ArrayLike) -> Step:
        arrays, rewards, terminated, truncated, illegal = self._native.step(
            actions, self._is_strict
        )
        info = self._info(arrays[1])
        if illegal is not None:
            info["illegal_action"], first = illegal
            if not self._has_warned:
                self._has_warned = True
                warnings.warn(
                    f"{first}. The first option was played instead, as it will be from now on with "
                    "only info['illegal_action'] to say so. Use the action mask, or strict=True",
                    stacklevel=3,
                )
        return arrays[0], rewards, terminated, truncated, info

    def _info(self, masks: Flags) -> Info:
        self._masks = masks
        # Gymnasium's spaces sample only from masks of this type.
        return {"action_mask": masks.astype(np.int8)}
