"""From an experiment's arguments to its result."""

import json
import warnings
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from os import PathLike
from typing import Any, TypeAlias, TypedDict

from . import _native
from ._bots import Bot, Roster
from ._progress import Progress
from ._result import Result
from ._shards import play_shards

Rules: TypeAlias = str | PathLike[str]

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
    fields = dict(arguments)
    shared: Shared = fields.pop("shared")
    if unknown := sorted(shared.keys() - Shared.__optional_keys__):
        known = ", ".join([*fields, *Shared.__annotations__])
        raise TypeError(f"there is no argument `{unknown[0]}`; use one of {known}")
    executor, shards = fields.pop("executor", None), fields.pop("shards", None)
    if shards is not None and executor is None:
        raise ValueError("shards: they need an `executor` to play them; give one, or no shards")
    threads = shared.get("threads")
    if threads is not None and not (isinstance(threads, Integral) and 1 <= threads <= 1024):
        raise ValueError("threads: it takes 1 to 1,024")
    roster = Roster()
    experiment = _describe(kind, fields, shared, roster)

    with Progress(shared.get("progress")) as progress:
        journals = []
        if executor is not None:
            journals = play_shards(
                executor, shards, experiment, roster.functions, threads or 1, progress
            )
        stored = _native.run(experiment, roster.functions, threads, journals, progress)
    result = Result(stored, **json.loads(_native.render(stored)))
    for warning in result.warnings:
        warnings.warn(warning, stacklevel=3)
    return result


def _describe(kind: str, fields: Mapping[str, object], shared: Shared, roster: Roster) -> str:
    """The library's own value for the experiment, as JSON."""

    def given(fields: Mapping[str, object]) -> dict[str, object]:
        return {
            name: _field(name, value, roster)
            for name, value in fields.items()
            if not (value is None or (value is True and name in OPTIONAL_BOTS))
        }

    setup = given({name: shared.get(name) for name in ("changes", "seed", "max_pops")})
    rules = [str(rules) for rules in _listed(shared.get("rules"))]
    return _native.complete(kind, json.dumps({**given(fields), "setup": setup}), rules)


def _field(name: str, value: Any, roster: Roster) -> object:
    """As JSON has it. NumPy's numbers are numbers, and `1e6` is a count."""
    match value:
        case _ if name in BOT_LISTS:
            return roster.names(value)
        case Mapping() if name == "changes":
            return [f"{key}={new}" for key, new in value.items()]
        case Mapping() if name == "vary":
            return [f"{key}={'|'.join(map(str, _listed(new)))}" for key, new in value.items()]
        case _ if name in ("changes", "vary"):
            raise ValueError(f"{name}: give a dict with settings as its keys, such as 'finish'")
        case False if name in OPTIONAL_BOTS:
            return None
        case str() | bool():
            return value
        case Integral():
            return int(value)
        case Real() if abs(float(value)) < float("inf"):
            return int(float(value)) if float(value).is_integer() else float(value)
        case _ if name != "judge" and (callable(value) or isinstance(value, Bot)):
            return roster.name(value)
        case Iterable():
            return [_field(name, item, roster) for item in value]
    raise ValueError(f"{name}: it cannot be {value!r}")


def _listed(values: object) -> list[object]:
    """None, one value or several, as a list."""
    if isinstance(values, Iterable) and not isinstance(values, str):
        return list(values)
    return [] if values is None else [values]
