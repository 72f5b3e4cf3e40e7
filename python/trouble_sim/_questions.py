"""What the lab does beside its experiments. `play` describes the arguments that they share."""

import sys
from collections.abc import Mapping, Sequence
from io import BytesIO
from os import PathLike
from typing import TYPE_CHECKING, Unpack

from . import _native
from ._bots import AnyBot, Judge
from ._host import Host
from ._result import Result
from ._run import Rules, Shared, describe, result, run

if TYPE_CHECKING:
    import pandas

MOST_EXPORTED_GAMES = 100_000


def replay(
    bots: Sequence[AnyBot],
    game: int = 1,
    *,
    fixed_seats: bool = False,
    rotate_seats: bool = False,
    **shared: Unpack[Shared],
) -> Result:
    """One `game` of those that `play` has with the same `seed`, counted from 1, with a review."""
    return run("replay", locals())


def export(
    bots: Sequence[AnyBot],
    games: float | None = None,
    *,
    fixed_seats: bool = False,
    rotate_seats: bool = False,
    forced: bool = False,
    judge: Judge | None = None,
    **shared: Unpack[Shared],
) -> "pandas.DataFrame":
    """A row for each option of each decision, in the games that `play` has with the same `seed`.

    `forced` adds the pops with one option, and a `judge` the chance of winning after each.
    """
    host, experiment = describe("export", locals())
    import pandas

    if (games or 0) > MOST_EXPORTED_GAMES:
        raise ValueError(f"games: up to {MOST_EXPORTED_GAMES:,} fit in memory; use `sim export`")
    with host:
        csv = BytesIO(_native.export(host, experiment))
    return pandas.read_csv(csv, dtype=dict.fromkeys(["rules", "bot", "pop"], str), na_filter=False)


def hint(
    position: _native.Position | str,
    pop: str | int,
    *,
    bot: Judge | None = None,
    rules: Rules | None = None,
    changes: Mapping[str, object] | None = None,
) -> Result:
    """The options of a pop, best first, as a `bot` judges them. A `Position` brings its rules."""
    players, usual = str(position).count("/") + 1, getattr(position, "game", "classic")
    game = _native.Game(rules or usual, max(2, players), changes)
    with Host() as host:
        return result(_native.hint(host, game, position, pop, host.name(bot) if bot else None))


def solve(
    rules: Rules = "classic",
    *,
    changes: Mapping[str, object] | None = None,
    against: AnyBot | None = None,
    tolerance: float = 1e-6,
    out: str | PathLike[str] | None = None,
    overwrite: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
) -> Result:
    """Finds perfect play for two players, or the best reply `against` a bot.

    The table goes to the file `out`, for `regret` and the bot `perfect:table=FILE`. The whole
    classic game takes 4.4 GB of memory. After an interruption, the same call goes on, unless it
    is against a function, which may have changed.
    """
    game = _native.Game(rules, 2, changes)
    host = Host(threads, progress)
    bot = host.name(against) if against else None
    try:
        with host:
            solved = _native.solve(host, game, (tolerance, bot, not host.functions, out, overwrite))
    finally:
        print(*host.notes, sep="\n", file=sys.stderr)
    return result(solved)


def load(folder: str | PathLike[str]) -> Result:
    """The results in a folder, which `Result.save` or the command line wrote."""
    return result(_native.load(folder))
