"""What the environments share."""

import warnings
from collections.abc import Mapping, Sequence
from numbers import Integral
from operator import index
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._bots import AnyBot, Roster
from .._run import Rules
from ._render import MODES, render

Observation: TypeAlias = NDArray[Any]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]
Step: TypeAlias = tuple[Observation, NDArray[np.float32], Flags, Flags, Info]


class Discrete(spaces.Discrete[np.int64]):
    """Gymnasium's own space samples from no mask of truths."""

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        return super().sample(mask if mask is None else np.asarray(mask, np.int8), probability)


class Games:
    """Games of one agent against bots, with a row of every array for each game."""

    _has_one_agent = True

    def __init__(
        self,
        rules: Rules = "classic",
        opponents: Sequence[AnyBot] = ("greedy",),
        *,
        changes: Mapping[str, object] | None = None,
        observation: Literal["bytes", "features"] = "bytes",
        seat: int | None = None,
        rotate_seats: bool = False,
        max_pops: int | None = None,
        max_episode_steps: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        names, steps = (roster := Roster()).names(opponents), max_episode_steps
        if len(names) > 3 or (self._has_one_agent and not names):
            raise ValueError("opponents: give one to three, such as ['greedy', 'random']")
        if observation not in ("bytes", "features"):
            raise ValueError("observation: it takes 'bytes' or 'features'")
        if render_mode not in (None, *MODES):
            raise ValueError(f"render_mode: it takes None or one of {MODES}")
        if steps is not None and not (isinstance(steps, Integral) and 1 <= steps <= 10**9):
            raise ValueError("max_episode_steps: it takes 1 to 1,000,000,000")
        # One opponent plays one seat, or both of a team.
        self.game = _native.Game(rules, 1 + len(names) if len(names) > 1 else None, changes)
        self.render_mode, self._gives_features = render_mode, observation == "features"
        options = seat, rotate_seats, max_pops, steps, self._gives_features
        self._native = _native.Environment(self.game, names, roster.functions, *options)
        self._masks: Flags | None = None
        self._is_strict, self._has_warned = strict, False
        if self._has_one_agent:
            vars(self).update(
                zip(["observation_space", "action_space"], self._spaces(), strict=True)
            )

    @property
    def batch(self) -> _native.Batch:
        """Its games as a bot of a batch would get them. Ask it what a built-in bot would do."""
        return self._native.batch(None)

    @property
    def decisions(self) -> list[_native.Decision | None]:
        """What the agent is being asked in each game, unless that has ended."""
        return self.batch.decisions

    def render(self) -> Any:
        return render(self.batch, self.render_mode)[0] if self.render_mode else None

    def _spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """Those of one game's observations and actions."""
        actions = len(self.game.actions)
        if self._gives_features:
            return spaces.Box(-1, 1, (1 + actions, len(self.game.features))), Discrete(actions)
        high = np.tile(np.array(list(self.game.columns.values()), np.uint8), (1 + actions, 1))
        return spaces.Box(0, high, dtype=np.uint8), Discrete(actions)

    def _legal(self) -> Flags:
        if self._masks is None:
            raise RuntimeError("no game has begun; call reset() first")
        return self._masks.copy()

    def _reset(self, seeds: Sequence[Any], options: Info | None) -> tuple[Observation, Info]:
        if unknown := sorted((options or {}).keys() - {"position"}):
            raise ValueError(f"options: there is no option `{unknown[0]}`; use `position`")
        games = [
            (game, seed if seed is None else index(seed) % 2**64) for game, seed in enumerate(seeds)
        ]
        arrays = self._native.reset(games, (options or {}).get("position"))
        self._masks, (observations, *_, info) = arrays[2], self._read(arrays)
        return observations, info

    def _step(self, actions: ArrayLike) -> Step:
        arrays = self._native.step(actions, self._is_strict)
        self._masks = arrays[2]
        return self._read(arrays)

    def _read(self, arrays: "_native._Step") -> Step:
        cells, features, masks, rewards, terminated, truncated, illegal = arrays
        # Other libraries sample only from masks of this type.
        info = {"action_mask": masks.astype(np.int8), "seat": cells[:, 0, -2].astype(int)}
        if illegal is not None:
            info["illegal_action"], first = illegal
            if not self._has_warned:
                self._has_warned = True
                warnings.warn(
                    f"{first}. The first option was played instead, as it will be from now on with "
                    "only info['illegal_action'] to say so. Use the action mask, or strict=True",
                    stacklevel=4,
                )
        return cells if features is None else features, rewards, terminated, truncated, info
