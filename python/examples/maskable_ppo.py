"""MaskablePPO learns in `envs.Env`, and its policy then plays `greedy` and `random`.

pip install sb3-contrib
python maskable_ppo.py [STEPS]
"""

import sys
from typing import Any

from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import trouble_sim as ts
from trouble_sim import envs

games = make_vec_env(lambda: envs.Env(rules="classic", opponents=["greedy"]), n_envs=16, seed=1)
env = VecNormalize(games, norm_reward=False)
model = MaskablePPO("MlpPolicy", env, n_steps=256, batch_size=512, n_epochs=4, gamma=1, seed=1)
model.learn(int(sys.argv[1]) if sys.argv[1:] else 300_000)


def ppo(batch: ts.Batch) -> Any:
    observations = env.normalize_obs(batch.observations)
    return model.predict(observations, action_masks=batch.masks, deterministic=True)[0]


for rival in ["random", "greedy"]:
    print(ts.play([ts.Bot(ppo, batch=True), rival], 10_000, rules="classic", seed=2))
