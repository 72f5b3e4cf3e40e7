"""A simulator and strategy lab for the board game Trouble.

`play`, `tournament` and the other functions here are the commands of `sim`. `Game` is the engine,
`Bot` makes a player of a function, and `trouble_sim.envs` has environments for learning agents.
"""

from . import _threads as _threads
from ._bots import Bot
from ._experiments import compare, explain, play, regret, test, tournament, train, tune
from ._native import Batch, Decision, Game, Option, Position, __version__
from ._questions import export, hint, load, replay, solve
from ._result import Result
from ._serve import serve

__all__ = ["Batch", "Bot", "Decision", "Game", "Option", "Position", "Result", "__version__"]
__all__ += ["compare", "explain", "play", "regret", "test", "tournament", "train", "tune"]
__all__ += ["export", "hint", "load", "replay", "serve", "solve"]
