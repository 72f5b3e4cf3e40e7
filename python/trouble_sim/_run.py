"""From an experiment's arguments to its result."""

import json
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from numbers import Integral, Real
from os import PathLike
from typing import Any, TypeAlias, TypedDict

from . import _native
from ._bots import Roster
from ._progress import Progress
from ._result import Result
from ._shards import play_shards

Rules: TypeAlias = str | PathLike[str]

NOBODY = object()
"""Stands for JSON's `null`, since a field of `None` is left out and so has its default."""


class Shared(TypedDict, total=False):
    """The arguments that every experiment takes. `play` describes them."""

    rules: Rules | Iterable[Rules] | None
    changes: Mapping[str, object] | None
    seed: int | None
    max_pops: int | None
    threads: int | None
    progress: bool | None


def run(
    kind: str,
    fields: Mapping[str, object],
    roster: Roster,
    shared: Shared,
    executor: Executor | None = None,
    shards: int | None = None,
) -> Result:
    if unknown := sorted(shared.keys() - Shared.__optional_keys__):
        known = ", ".join([*fields, *Shared.__annotations__])
        raise TypeError(f"there is no argument `{unknown[0]}`; use one of {known}")
    if shards is not None and executor is None:
        raise ValueError("shards: they need an `executor` to play them; give one, or no shards")
    threads = shared.get("threads")
    if threads is not None and not (isinstance(threads, Integral) and 1 <= threads <= 1024):
        raise ValueError("threads: it takes 1 to 1,024")
    experiment = _describe(kind, fields, shared)

    with Progress(shared.get("progress")) as progress:
        journals = []
        if executor is not None:
            journals = play_shards(
                executor, shards, experiment, roster.functions, threads or 1, progress
            )
        result = Result(**_native.run(experiment, roster.functions, threads, journals, progress))
    for warning in result.warnings:
        warnings.warn(warning, stacklevel=3)
    return result


def listed(values: object) -> list[Any] | None:
    """One value or several, as a list."""
    if values is None:
        return None
    is_one = isinstance(values, str) or not isinstance(values, Iterable)
    return [values] if is_one else list(values)  # type: ignore[call-overload]


def _describe(kind: str, fields: Mapping[str, object], shared: Shared) -> str:
    """The library's own value for the experiment, as JSON."""
    changes = shared.get("changes") or {}
    if not isinstance(changes, Mapping):
        raise ValueError("changes: give a dict, such as {'finish': 'any'}")
    setup = dict(
        changes=[f"{key}={value}" for key, value in changes.items()],
        seed=shared.get("seed"),
        max_pops=shared.get("max_pops"),
    )
    rules = [str(rules) for rules in listed(shared.get("rules")) or []]
    return _native.complete(kind, json.dumps({**_given(fields), "setup": _given(setup)}), rules)


def _given(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: _plain(name, value) for name, value in fields.items() if value is not None}


def _plain(name: str, value: object) -> object:
    """As JSON has it. NumPy's numbers are numbers, and `1e6` is a count."""
    match value:
        case str() | bool():
            return value
        case Integral():
            return int(value)
        case Real() if abs(float(value)) < float("inf"):
            return int(float(value)) if float(value).is_integer() else float(value)
        case list():
            return [_plain(name, item) for item in value]
        case _ if value is NOBODY:
            return None
    raise ValueError(f"{name}: it cannot be {value!r}")
