"""One game with an agent in every seat, for PettingZoo."""

from collections.abc import Mapping
from operator import index
from typing import Any, SupportsIndex

import numpy as np
import pettingzoo
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from .. import _native
from .._run import Rules
from ._games import check_render_mode, draw, observation_space


class AECEnv(pettingzoo.AECEnv, EzPickle):  # type: ignore[misc]
    """The agents `player_0` and up sit in turn order. Only one who has a choice is asked."""

    metadata = {"name": "trouble_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules = "classic",
        players: int | None = None,
        *,
        changes: Mapping[str, object] | None = None,
        max_pops: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        EzPickle.__init__(self, **{name: it for name, it in locals().items() if name != "self"})
        self.render_mode = check_render_mode(render_mode)
        self.game = _native.Game(rules, players, changes)
        self._native = _native.Environment(self.game, [], [], None, False, max_pops)
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        self.agents: list[str] = []
        actions = len(self.game.actions)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(self.game),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._arrays = self._native.reset([None if seed is None else seed % 2**64])
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._native.state(0)[2]]

    def step(self, action: SupportsIndex | None) -> None:
        if not self.agents:
            raise RuntimeError("no game is under way; call reset() first")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing; give an action")
        self._arrays, _, terminated, truncated, _ = self._native.step([index(action)], True)
        position, _, seat = self._native.state(0)
        self.agent_selection = self.agents[seat]
        self.terminations = dict.fromkeys(self.agents, bool(terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(truncated[0]))
        if terminated[0]:
            for seat, agent in enumerate(self.agents):
                self.rewards[agent] = 1.0 if seat in position.winners else -1.0
            self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(agent)
        _, pop, mover = self._native.state(0)
        is_asked = pop is not None and seat == mover
        observations, masks = self._arrays if is_asked else self._native.view(seat)
        mask = (masks[0] & is_asked).astype(np.int8)
        return {"observation": observations[0].copy(), "action_mask": mask}

    def render(self) -> str | None:
        return draw(self._native) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this beside `render`."""
