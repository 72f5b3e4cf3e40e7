"""Functions as bots."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, SupportsIndex, TypeAlias

from ._native import Decision, Position


@dataclass(frozen=True)
class Bot:
    """A function that plays, with the name that results call it by: its own, by default.

    It takes a `Decision` and gives the index of an option. With `batch=True` it takes a `Batch`
    and gives an array of actions, as in the environments, which is many times faster.

    It is asked about many games in no fixed order, so it must keep no memory of them, and take
    any randomness from `luck`.
    """

    function: Callable[[Any], Any]
    name: str = ""
    batch: bool = False

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise ValueError(
                f"{self.function!r} is no bot; give a name such as 'greedy', a function or a Bot"
            )
        if not self.name:
            named = self.function.func if isinstance(self.function, partial) else self.function
            name = getattr(named, "__name__", type(named).__name__)
            object.__setattr__(self, "name", name.strip("<>"))


Function: TypeAlias = Bot | Callable[[Decision], SupportsIndex]
AnyBot: TypeAlias = str | Function
Judge: TypeAlias = str | Bot | Callable[[Position], Sequence[float]]


def as_bot(function: Bot | Callable[[Any], Any]) -> Bot:
    return function if isinstance(function, Bot) else Bot(function)


class Roster:
    """Turns bots into the names that the library takes, and keeps the functions among them."""

    def __init__(self) -> None:
        self.functions: list[Bot] = []

    def name(self, bot: AnyBot | Judge) -> str:
        if isinstance(bot, str):
            return bot
        bot = as_bot(bot)
        if bot not in self.functions:
            self.functions.append(bot)
        return bot.name

    def names(self, bots: Iterable[AnyBot]) -> list[str]:
        if isinstance(bots, str) or not isinstance(bots, Iterable):
            raise ValueError(f"give a list of bots, such as ['greedy', 'random'], not {bots!r}")
        return [self.name(bot) for bot in bots]
