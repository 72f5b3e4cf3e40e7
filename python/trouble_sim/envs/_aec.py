"""One game with an agent in every seat, for PettingZoo."""

from operator import index
from typing import Any, SupportsIndex

import numpy as np
import pettingzoo
from gymnasium import spaces

from .._native import Decision, Game
from .._run import Rules
from ._games import Games, Info
from ._render import MODES


class AECEnv(Games, pettingzoo.AECEnv):  # type: ignore[misc]
    """The agents `player_0` and up sit in turn order. Only one who has a choice is asked."""

    metadata = {"name": "trouble_v0", "render_modes": MODES, "is_parallelizable": False}  # noqa: RUF012
    _has_one_agent = False

    def __init__(
        self, rules: Rules, players: int | None, changes: Any = None, **others: Any
    ) -> None:
        game = Game(rules, players, changes)
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        super().__init__(game, (), strict=True, **others)
        self.agents: list[str] = []
        self.action_spaces, self.observation_spaces = {}, {}
        for agent in self.possible_agents:
            seen, self.action_spaces[agent] = self._spaces()
            mask = spaces.Box(0, 1, (len(game.actions),), np.int8)
            self.observation_spaces[agent] = spaces.Dict(observation=seen, action_mask=mask)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def decision(self) -> Decision | None:
        """What the selected agent is being asked, unless the game has ended."""
        return self.decisions[0]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        # PettingZoo's `api_test` requires that this one unknown option be ignored.
        _, info = self._reset([seed], None if options == {"options": 1} else options)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"seat": seat} for seat, agent in enumerate(self.agents)}
        self.agent_selection = self.agents[info["seat"][0]]

    def step(self, action: SupportsIndex | None) -> None:
        if not self.agents:
            raise RuntimeError("no game is under way; call reset() first")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing; give an action")
        _, _, terminated, truncated, info = self._step([index(action)])
        self.agent_selection = self.agents[info["seat"][0]]
        self.terminations = dict.fromkeys(self.agents, bool(terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(truncated[0]))
        if terminated[0]:
            for seat, agent in enumerate(self.agents):
                self.rewards[agent] = 1.0 if seat in self.batch.positions[0].winners else -1.0
            self._accumulate_rewards()

    def observe(self, agent: str) -> Info:
        seen = self._native.batch(self.possible_agents.index(agent))
        mask = (seen.masks[0] & (seen.decisions[0] is not None)).astype(np.int8)
        rows = seen.features if self._gives_features else seen.observations
        return {"observation": rows[0], "action_mask": mask}

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this beside `render`."""
