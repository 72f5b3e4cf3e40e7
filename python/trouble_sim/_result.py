"""What an experiment gives."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._notebook import framed

if TYPE_CHECKING:
    import pandas
    import polars

SEED_WORDS = "add --seed ", "pass seed="


@dataclass(frozen=True, repr=False)
class Result:
    """The results of an experiment, in every form that the command line gives them."""

    csv: str
    json: str
    text: str
    markdown: str
    html: str
    warnings: list[str]
    _tables: dict[str, tuple[list[str], str]]
    """The columns and the JSON of each table. The first is the main one."""
    _stored: str = ""
    """The library's own value, as JSON. A hint and a solve have neither this nor what follows."""
    files: dict[str, str] = field(default_factory=dict)
    """The text of each file of its folder, by the file's name."""
    seed: int | None = None
    command: str | None = None
    """The command that repeats it, unless a function played or its rules have no file."""
    notes: list[str] = field(default_factory=list)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The main table, with no library needed."""
        columns = self._columns(None)
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def to_pandas(self, table: str | None = None) -> pandas.DataFrame:
        """The main table, or another of the `files`, such as `"ratings"`."""
        import pandas

        return pandas.DataFrame(self._columns(table, missing=float("nan")))

    def to_polars(self, table: str | None = None) -> polars.DataFrame:
        """The main table, or another of the `files`, such as `"ratings"`."""
        import polars

        columns = self._columns(table)
        types = dict.fromkeys(columns.keys() & {"seed"}, polars.UInt64)
        return polars.DataFrame(columns, schema_overrides=types, strict=False)

    def save(self, folder: str | PathLike[str], *, overwrite: bool = False) -> Path:
        """Writes the `files` to a folder that `load` and `sim report` open, and gives its path.

        The folder of a different run is a `FileExistsError`, and a file that was edited is kept
        under a backup name. With `overwrite=True`, both are replaced.
        """
        if not self._stored:
            raise ValueError("a hint or a solve has no folder; write its `csv` or `html` to a file")
        saved, notes = _native.save(self._stored, folder, overwrite)
        for note in notes:
            print(note, file=sys.stderr)
        return saved

    def _columns(self, table: str | None, missing: object = None) -> dict[str, list[Any]]:
        """The values have the library's types, so a name such as `2024` stays text."""
        if table is not None and table not in self._tables:
            raise ValueError(f"there is no table `{table}`; use one of {', '.join(self._tables)}")
        names, text = self._tables[table or next(iter(self._tables))]
        rows = json.loads(text)
        rows = rows if isinstance(rows, list) else [rows]
        return {it: [missing if row[it] is None else row[it] for row in rows] for it in names}

    def __repr__(self) -> str:
        return self.text.replace(*SEED_WORDS)

    def _repr_html_(self) -> str:
        return framed(self.html.replace(*SEED_WORDS), repr(self), self.files)
