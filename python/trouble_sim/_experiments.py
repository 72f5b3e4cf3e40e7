"""The experiments. An argument that is left as `None` has the default of the command line.

A bot is a name such as `"expectimax:depth=2"`, a function of a `Decision`, or a `Bot`. A judge
is a name, or a function that gives each player's chance of winning from a `Position`.
Each argument is passed on as the library's field of the same name.
"""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from os import PathLike
from pathlib import Path
from typing import Unpack

from ._bots import AnyBot, Judge
from ._native import Game
from ._result import Result
from ._run import Shared, run


def play(
    bots: Sequence[AnyBot],
    games: float | None = None,
    *,
    precision: float | None = None,
    by_seat: bool = False,
    fixed_seats: bool = False,
    rotate_seats: bool = False,
    luck_adjusted: bool = False,
    judge: Judge | None = None,
    executor: Executor | None = None,
    shards: int | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """Win rates of two to four bots under each rule set, by default `classic` and `2024`.

    With a `precision`, it plays until every rate is known to plus or minus that, and `games` is a
    cap. `luck_adjusted` adds rates with the luck of the dice taken out, as the `judge` sees it.
    An `executor` plays the games as so many `shards`, with the same results.

    The bots take every seat in turn, but keep their given order where the rules treat seats
    differently. `fixed_seats` or `rotate_seats` asks for one or the other under any rules.
    Under `teams`, give a bot for each of the four seats, or one for each team.

    Every experiment also takes these:

    - `rules`: a preset, a rule file, a `Game`, or a list of them;
    - `changes`: other values for settings, as in `{"finish": "any", "seat1.tries": 3}`;
    - `seed`: by default a fresh one, which the result keeps;
    - `max_pops`: the pops after which a game is given up;
    - `threads`: by default every core, but one for each shard or where a function plays;
    - `progress`: whether to show it, by default in a terminal or a notebook.
    """
    if precision is not None and executor is not None:
        raise ValueError("precision: shards cannot know when to stop; give `games` instead")
    return run("match", locals())


def test(
    new: AnyBot,
    old: AnyBot,
    *,
    players: int | None = None,
    margin: float | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    games: float | None = None,
    luck_adjusted: bool = False,
    judge: Judge | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """Plays `new` against copies of `old`, until it is known whether it is stronger.

    `margin` is the gain in win rate that should not be missed, `alpha` and `beta` are the chances
    of a wrong verdict, and `games` is a cap. `play` describes the other arguments.
    """
    return run("test", locals())


# pytest would take it for a test in every module that imports it.
test.__test__ = False  # type: ignore[attr-defined]


def tournament(
    bots: Sequence[AnyBot],
    games: float | None = None,
    *,
    players: int | Iterable[int] | None = None,
    gauntlet: AnyBot | None = None,
    same_dice: bool = False,
    explains: bool = True,
    why_judge: Judge | None = None,
    luck_adjusted: bool = False,
    judge: Judge | None = None,
    executor: Executor | None = None,
    shards: int | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """Rates bots by so many `games` of each against every other, or only against a `gauntlet`.

    `same_dice` gives every match-up of a gauntlet the same dice. `explains` has a few games
    reviewed, to tell why a bot wins, by a `why_judge` if you give one. `play` describes the rest.
    """
    return run("tournament", locals())


def compare(
    *,
    vary: Mapping[str, Iterable[object]] | None = None,
    each: bool = False,
    beyond_box: bool = False,
    players: int | Iterable[int] | None = None,
    bots: Sequence[AnyBot] = (),
    table: Sequence[AnyBot] = (),
    games: float | None = None,
    seconds_per_pop: float | None = None,
    skill_bot: AnyBot | bool = True,
    executor: Executor | None = None,
    shards: int | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """What changes to the rules do: each of `rules` is compared with the first.

    `vary={"pegs": [2, 3, 4]}` makes a grid of rule sets, and `each` tries every single change.
    Each of the `bots` in turn takes every seat, or else those of a `table` keep their seats.
    Skill is measured by a bot that learns the rules, in runs of up to 40 rule sets. A `skill_bot`
    that is named plays in any run, and `False` leaves skill out. `play` describes the other
    arguments.
    """
    return run("compare", locals())


def tune(
    *,
    minutes: float | None = None,
    max_minutes: float | None = None,
    require: str | Iterable[str] | None = None,
    players: int | Iterable[int] | None = None,
    table: Sequence[AnyBot] = (),
    names: Sequence[str] = (),
    shares: Iterable[float] | None = None,
    wishes: str | Iterable[str] | None = None,
    fixed: str | Iterable[str] | None = None,
    max_changes: int | None = None,
    beyond_box: bool = False,
    bot: AnyBot | None = None,
    strong_bot: AnyBot | bool = True,
    skill_bot: AnyBot | bool = True,
    games: float | None = None,
    seconds_per_pop: float | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """Searches for fair house rules that leave no player worse off.

    Games last about so many `minutes`, or 19 in 20 end within `max_minutes`, or they stay near
    their present length. `require` limits any metric, as in `"beginner_wins>=18%"`.

    The rules suit so many `players` of the style of `bot`, or give the bots of a `table` their
    `shares` of the wins. `wishes` are such as `"less-waiting"`, and `fixed` settings are held.
    `False` for `strong_bot` or `skill_bot` leaves that part out. `Result.save` writes the rule
    files.
    The cards call the players by their `names`. `play` describes the other arguments.
    """
    if (players is None) == (not table) and not isinstance(shared.get("rules"), Game):
        raise ValueError("give either `players` or a `table` with one bot for each player")
    return run("tune", locals())


def explain(
    bot: AnyBot,
    *,
    against: AnyBot | None = None,
    players: int | None = None,
    judge: Judge | None = None,
    games: float | None = None,
    mistakes: bool = False,
    **shared: Unpack[Shared],
) -> Result:
    """Where `bot` gives its games away, as a `judge` sees it. `play` describes the rest.

    With `mistakes`, the table has a row for every mistake.
    """
    return run("explain", locals())


def regret(
    table: str | PathLike[str],
    bots: Sequence[AnyBot],
    games: float | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """The chance of winning that `bots` give up at each decision, by a `table` from `solve`."""
    table = Path(table)
    return run("regret", locals())


def train(
    *,
    players: int | None = None,
    pops: float | None = None,
    games: float | None = None,
    against: AnyBot | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """Learns for so many `pops` or `games`, by self-play or `against` a bot, and gives its curve.

    After `save(folder)`, the bot `expectimax:eval=folder/learned.weights` plays what it learned.
    """
    return run("train", locals())
