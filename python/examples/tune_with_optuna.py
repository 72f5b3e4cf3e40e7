"""Optuna tunes the weights of a heuristic, on win rates with the luck of the dice taken out.

pip install optuna
python tune_with_optuna.py [TRIALS]
"""

import sys

import numpy as np
import optuna
from numpy.typing import NDArray

import trouble_sim as ts

TRACK = 28
RANGES = {"out": (0, 60), "finished": (0, 40), "rivals": (0, 2), "danger": (0, 0.5)}

# An observation has 0 for home, and otherwise one more than the step.
PROGRESS = np.arange(TRACK + 5)
ON_TRACK = (PROGRESS > 0) & (PROGRESS <= TRACK)
GAPS = (PROGRESS[:, None] - PROGRESS + TRACK // 2) % TRACK
THREATENS = np.outer(ON_TRACK, ON_TRACK) & (GAPS >= 1) & (GAPS <= 6)


def heuristic(out: float, finished: float, rivals: float, danger: float) -> ts.Bot:
    """Takes the action that leaves its own pegs worth most, against those of its rival."""
    worth = out * (PROGRESS > 0) + PROGRESS + finished * (PROGRESS > TRACK)

    def choose(batch: ts.Batch) -> NDArray[np.intp]:
        mine, theirs = batch.observations[:, 1:, :4], batch.observations[:, 1:, 4:8]
        threats = THREATENS[mine[..., None], theirs[..., None, :]].sum(axis=3)
        scores = (worth[mine] * (1 - danger * threats) - rivals * worth[theirs]).sum(axis=2)
        actions: NDArray[np.intp] = np.where(batch.masks, scores, -np.inf).argmax(axis=1)
        return actions

    return ts.Bot(choose, name="heuristic", batch=True)


def objective(trial: optuna.Trial) -> float:
    bot = heuristic(**{name: trial.suggest_float(name, *ends) for name, ends in RANGES.items()})
    result = ts.play([bot, "greedy"], 2000, rules="classic", luck_adjusted=True, seed=1)
    return float(result.rows[0]["adjusted_rate"])


if __name__ == "__main__":
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(objective, n_trials=int(sys.argv[1]) if sys.argv[1:] else 60)
    # The best of many trials was lucky in its dice, so it is measured again on fresh ones.
    best = heuristic(**study.best_params)
    print(study.best_params)
    print(ts.play([best, "greedy"], 10_000, rules="classic", luck_adjusted=True, seed=2))
