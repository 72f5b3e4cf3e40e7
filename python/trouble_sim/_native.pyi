from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Final, Literal, Self, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._bots import Bot

__all__ = [
    "Batch",
    "Decision",
    "Environment",
    "Game",
    "Option",
    "Position",
    "__version__",
    "choose",
    "complete",
    "main",
    "play_shard",
    "render",
    "run",
    "save",
    "table",
]

__version__: str

_Flags: TypeAlias = NDArray[np.bool_]
_Arrays: TypeAlias = tuple[NDArray[np.uint8], _Flags]
_Step: TypeAlias = tuple[_Arrays, NDArray[np.float32], _Flags, _Flags, tuple[_Flags, str] | None]

@final
class Game:
    def __new__(
        cls,
        rules: str | PathLike[str] = "classic",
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
    def position(self, text: Position | str) -> Position: ...
    def options(self, position: Position | str, pop: str | int) -> list[Option]: ...
    def forecast(self, position: Position | str, bot: str = "expectimax") -> list[float]: ...
    def draw(self, position: Position | str) -> str: ...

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
    def __new__(
        cls, game: Game, position: Position | str, pop: str | int, luck: int = 0
    ) -> Self: ...
    game: Final[Game]
    position: Final[Position]
    player: Final[int]
    pop: Final[str]
    luck: Final[int]
    options: Final[list[Option]]

@final
class Batch:
    game: Final[Game]
    observations: Final[NDArray[np.uint8]]
    masks: Final[_Flags]
    luck: Final[NDArray[np.uint32]]
    def __len__(self) -> int: ...

@final
class Environment:
    def __new__(
        cls,
        game: Game,
        opponents: list[str],
        functions: list[Bot],
        seat: int | None,
        rotate_seats: bool,
        max_pops: int | None,
    ) -> Self: ...
    def reset(self, seeds: Sequence[int | None]) -> _Arrays: ...
    def step(self, actions: ArrayLike, strict: bool) -> _Step: ...
    def state(self, index: int) -> tuple[Position, str | None, int]: ...
    def view(self, seat: int) -> _Arrays: ...

def choose(bot: Bot, game: Game, decisions: list[tuple[str, str, int]]) -> list[int]: ...
def complete(kind: str, fields: str, rules: list[str]) -> str: ...
def main(arguments: list[str]) -> int: ...
def play_shard(
    experiment: str, functions: list[Bot], threads: int, number: int, count: int
) -> str: ...
def render(stored: str) -> str: ...
def run(
    experiment: str,
    functions: list[Bot],
    threads: int | None,
    shards: list[str],
    on_progress: Callable[[str, int, int | None], None],
) -> str: ...
def save(stored: str, folder: str | PathLike[str], overwrite: bool) -> tuple[Path, list[str]]: ...
def table(stored: str, name: str | None) -> tuple[list[str], str]: ...
