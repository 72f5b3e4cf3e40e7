"""From an experiment's arguments to its result."""

import json
import warnings
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from os import PathLike, fspath
from typing import Any, TypeAlias, TypedDict

from . import _native
from ._bots import Bot, Roster
from ._host import Host
from ._result import Result
from ._shards import play_shards

Rules: TypeAlias = str | PathLike[str] | _native.Game

BOT_LISTS = ("bots", "table")
OPTIONAL_BOTS = ("skill_bot", "strong_bot")
"""For these, `True` is the usual bot, and `False` is none."""


class Shared(TypedDict, total=False):
    """The arguments that every experiment takes. `play` describes them."""

    rules: Rules | Iterable[Rules] | None
    changes: Mapping[str, object] | None
    seed: int | None
    max_pops: int | None
    threads: int | None
    progress: bool | None


def run(kind: str, arguments: Mapping[str, Any]) -> Result:
    """Runs an experiment on the `arguments` of its function, by their names."""
    host, experiment = describe(kind, arguments)
    executor, shards = arguments.get("executor"), arguments.get("shards")
    if shards is not None and executor is None:
        raise ValueError("shards: they need an `executor` to play them; give one, or no shards")
    with host:
        journals = [] if executor is None else play_shards(executor, shards, experiment, host)
        return result(_native.run(host, experiment, journals), stacklevel=4)


def result(fields: str, stacklevel: int = 3) -> Result:
    """Its warnings are blamed on the user's call."""
    made = Result(**json.loads(fields))
    for warning in made.warnings:
        warnings.warn(warning, stacklevel=stacklevel)
    return made


def describe(kind: str, arguments: Mapping[str, Any]) -> tuple[Host, str]:
    """The host of an experiment, and the library's own value for it, as JSON."""
    shared: Shared = arguments["shared"]
    if unknown := sorted(shared.keys() - Shared.__optional_keys__):
        known = ", ".join(it for it in [*arguments, *Shared.__annotations__] if it != "shared")
        raise TypeError(f"there is no argument `{unknown[0]}`; use one of {known}")
    host, rules = Host(shared.get("threads"), shared.get("progress")), _listed(shared.get("rules"))

    def given(fields: Mapping[str, object]) -> dict[str, object]:
        return {
            name: _field(name, value, host)
            for name, value in fields.items()
            if name not in ("shared", "executor", "shards")
            and not (value is None or (value is True and name in OPTIONAL_BOTS))
        }

    fields = given(arguments)
    if (
        "players" in arguments
        and not fields.get("table")
        and rules
        and isinstance(rules[0], _native.Game)
    ):
        fields.setdefault("players", rules[0].players)
    fields["setup"] = given({name: shared.get(name) for name in ("seed", "max_pops")})
    return host, _native.complete(kind, json.dumps(fields), rules, shared.get("changes"))


def _field(name: str, value: Any, roster: Roster) -> object:
    """As JSON has it. NumPy's numbers are numbers, and `1e6` is a count."""
    match value:
        case PathLike():
            return fspath(value)
        case _ if name in BOT_LISTS:
            return roster.names(value)
        case Mapping() if name == "vary":
            return [
                f"{key}={'|'.join(map(_native.spelled, _listed(it)))}" for key, it in value.items()
            ]
        case _ if name == "vary":
            raise ValueError("vary: give a dict with settings as its keys, such as 'finish'")
        case False if name in OPTIONAL_BOTS:
            return None
        case str() | bool():
            return value
        case Integral():
            return int(value)
        case Real() if abs(float(value)) < float("inf"):
            return int(float(value)) if float(value).is_integer() else float(value)
        case _ if callable(value) or isinstance(value, Bot):
            return roster.name(value)
        case Iterable():
            return [_field(name, item, roster) for item in value]
    raise ValueError(f"{name}: it cannot be {value!r}")


def _listed(values: object) -> list[object]:
    """None, one value or several, as a list."""
    if isinstance(values, Iterable) and not isinstance(values, str):
        return list(values)
    return [] if values is None else [values]
