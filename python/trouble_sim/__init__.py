"""A simulator and strategy lab for the board game Trouble.

`play`, `test`, `tournament`, `compare`, `tune` and `explain` run the experiments of the `sim`
command. `Game` is the engine, `Bot` makes a player of a function, and `trouble_sim.envs` has
environments for learning agents.
"""

from . import _threads as _threads
from ._bots import Bot
from ._experiments import compare, explain, play, test, tournament, tune
from ._native import Batch, Decision, Game, Option, Position, __version__
from ._result import Result
from ._serve import serve

__all__ = [
    "Batch",
    "Bot",
    "Decision",
    "Game",
    "Option",
    "Position",
    "Result",
    "__version__",
    "compare",
    "explain",
    "play",
    "serve",
    "test",
    "tournament",
    "tune",
]
