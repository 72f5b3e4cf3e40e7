"""MaskablePPO learns in `envs.VectorEnv`, and its policy then plays `greedy`.

    pip install sb3-contrib
    python maskable_ppo.py [STEPS]

`Adapter` suits any learner of Stable-Baselines3, whose vectors differ from Gymnasium's.
"""

import sys
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

import trouble_sim as ts
from trouble_sim import envs


class Adapter(VecEnv):  # type: ignore[misc, unused-ignore]
    """An `envs.VectorEnv` with these arguments, as a vector of Stable-Baselines3."""

    def __init__(self, num_envs: int, **arguments: Any) -> None:
        self.env = envs.VectorEnv(num_envs, autoreset_mode="SameStep", **arguments)
        super().__init__(num_envs, self.env.single_observation_space, self.env.single_action_space)

    def reset(self) -> Any:
        observations, _ = self.env.reset(seed=self._seeds, options=self._options[0])
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, rewards, terminated, truncated, info = self.env.step(self.actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for game in np.flatnonzero(terminated | truncated):
            infos[game]["terminal_observation"] = info["final_obs"][game]
            infos[game]["TimeLimit.truncated"] = not terminated[game]
        return observations, rewards, terminated | truncated, infos

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        """The method must give something for each game, as `action_masks` does."""
        return getattr(self.env, method_name)(*args, **kwargs)[list(self._get_indices(indices))]

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self.env.close()


def ppo(batch: ts.Batch) -> Any:
    return model.predict(batch.features, action_masks=batch.masks, deterministic=True)[0]


if __name__ == "__main__":
    torch.set_num_threads(1)
    env = Adapter(125, rules="classic", opponents=["greedy"], observation="features")
    # A win is mostly luck, so the policy leans on its own values, and its steps shrink to nothing.
    model = MaskablePPO(
        "MlpPolicy",
        env,
        learning_rate=lambda left: 3e-3 * left,
        n_steps=40,
        batch_size=500,
        n_epochs=4,
        gamma=1,
        gae_lambda=0.7,
        seed=1,
    )
    model.learn(int(sys.argv[1]) if sys.argv[1:] else 300_000)
    print(ts.play([ts.Bot(ppo, batch=True), "greedy"], 100_000, rules="classic", seed=2))
