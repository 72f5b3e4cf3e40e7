from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Final, Literal, Self, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._bots import Bot
from ._host import Host

__all__ = ["Batch", "Decision", "Environment", "Game", "Option", "Position", "__version__"]
__all__ += ["choose", "complete", "export", "hint", "load", "main", "play_shard", "run", "save"]
__all__ += ["solve", "spelled"]

__version__: str

_Flags: TypeAlias = NDArray[np.bool_]
_Floats: TypeAlias = NDArray[np.float32]
# Bytes, any features, masks, rewards, terminated, truncated, and any illegal actions.
_Step: TypeAlias = tuple[NDArray[np.uint8], _Floats | None, _Flags, _Floats, _Flags, _Flags, Any]
_Where: TypeAlias = Position | str

@final
class Game:
    def __new__(
        cls,
        rules: str | PathLike[str] | Game = "classic",
        players: int | None = None,
        changes: Mapping[str, object] | None = None,
    ) -> Self: ...
    players: Final[int]
    settings: Final[dict[str, Any]]
    starts: Final[list[int]]
    opening: Final[Position]
    pops: Final[list[tuple[str, float]]]
    actions: Final[list[str]]
    columns: Final[dict[str, int]]
    features: Final[list[str]]
    def position(self, text: _Where) -> Position: ...
    def options(self, position: _Where, pop: str | int) -> list[Option]: ...
    def forecast(self, position: _Where, bot: str = "expectimax") -> list[float]: ...
    def choose(self, bot: str, position: _Where, pop: str | int, luck: int = 0) -> int: ...
    def draw(self, position: _Where) -> str: ...

@final
class Position:
    game: Final[Game]
    pegs: Final[list[list[int]]]
    turn: Final[int]
    winners: Final[list[int]]
    winner: Final[int | None]
    shield: Final[int | None]
    extra: Final[int]
    tries: Final[int]

@final
class Option:
    kind: Final[Literal["enter", "forward", "backward", "swap", "shield", "stay"]]
    start: Final[int | None]
    end: Final[int | None]
    slide: Final[int | None]
    number: Final[int]
    adds_one: Final[bool]
    captures: Final[bool]
    knocked_to: Final[int | None]
    swapped_with: Final[int | None]
    pops_again: Final[bool]
    result: Final[Position]

@final
class Decision:
    def __new__(cls, game: Game, position: _Where, pop: str | int, luck: int = 0) -> Self: ...
    game: Final[Game]
    position: Final[Position]
    player: Final[int]
    pop: Final[str]
    luck: Final[int]
    options: Final[list[Option]]
    def choose(self, bot: str) -> int: ...

@final
class Batch:
    game: Final[Game]
    observations: Final[NDArray[np.uint8]]
    masks: Final[_Flags]
    features: Final[_Floats]
    luck: Final[NDArray[np.uint32]]
    positions: Final[list[Position]]
    decisions: Final[list[Decision | None]]
    def choose(self, bot: str) -> NDArray[np.int64]: ...
    def forecast(self, bot: str = "expectimax") -> NDArray[np.float64]: ...
    def __len__(self) -> int: ...

@final
class Environment:
    def __new__(cls, *arguments: object) -> Self: ...
    def reset(self, games: Sequence[tuple[int, int | None]], start: _Where | None) -> _Step: ...
    def step(self, actions: ArrayLike, strict: bool) -> _Step: ...
    def batch(self, seat: int | None) -> Batch: ...

def choose(bot: Bot, game: Game, decisions: list[tuple[str, str, int]]) -> list[int]: ...
def complete(kind: str, fields: str, rules: list[object], changes: object) -> str: ...
def export(host: Host, export: str) -> bytes: ...
def hint(host: Host, game: Game, position: _Where, pop: str | int, bot: str | None) -> str: ...
def load(folder: str | PathLike[str]) -> str: ...
def main(arguments: list[str]) -> int: ...
def play_shard(host: Host, experiment: str, shard: tuple[int, int]) -> str: ...
def run(host: Host, experiment: str, shards: list[str]) -> str: ...
def save(stored: str, folder: str | PathLike[str], overwrite: bool) -> tuple[Path, list[str]]: ...
def solve(host: Host, game: Game, fields: tuple[float, str | None, bool, object, bool]) -> str: ...
def spelled(value: object) -> str: ...
