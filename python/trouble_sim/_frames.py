"""Reads the library's CSV into data frames, with every name as it was given."""

from __future__ import annotations

import csv
from io import StringIO
from typing import TYPE_CHECKING

from . import _native

if TYPE_CHECKING:
    import pandas
    import polars

NAMES = ("rules", "base", "bot", "opponent", "new", "old", "against", "judge")
"""The columns of names, which may look like numbers, as the rules `2024` do."""


def to_pandas(table: str) -> pandas.DataFrame:
    import pandas

    # Only an empty field is missing: a bot may be called `None`.
    return pandas.read_csv(
        _unguarded(table), dtype=dict.fromkeys(NAMES, str), keep_default_na=False, na_values=[""]
    )


def to_polars(table: str) -> polars.DataFrame:
    import polars

    types = {**dict.fromkeys(NAMES, polars.String), "seed": polars.UInt64}
    # Polars 1.0 renames the columns if it is given the type of one that is not there.
    columns = table.partition("\n")[0].split(",")
    types = {name: types[name] for name in columns if name in types}
    return polars.read_csv(_unguarded(table), schema_overrides=types, infer_schema_length=None)


def _unguarded(table: str) -> StringIO:
    plain, rows = StringIO(), csv.reader(StringIO(table, newline=""))
    csv.writer(plain).writerows(map(_native.unguarded, row) for row in rows)
    return StringIO(plain.getvalue())
