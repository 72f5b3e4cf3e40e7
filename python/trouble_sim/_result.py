"""What an experiment gives."""

from __future__ import annotations

import html
import json
import sys
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    import pandas
    import polars


@dataclass(frozen=True, repr=False)
class Result:
    """The results of an experiment, in every form that the command line gives them."""

    _stored: str
    """The library's own value, as JSON. Every other field is drawn from it."""
    csv: str
    json: str
    text: str
    markdown: str
    html: str
    files: dict[str, str]
    """The text of each file of its folder, by the file's name."""
    seed: int
    command: str
    """The command that repeats it. A function has to be served to that as an external bot."""
    notes: list[str]
    warnings: list[str]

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
        """Writes the `files` to a folder that `sim report` opens, and gives its path.

        The folder of a different run is a `FileExistsError`, and a file that was edited is kept
        under a backup name. With `overwrite=True`, both are replaced.
        """
        saved, notes = _native.save(self._stored, folder, overwrite)
        for note in notes:
            print(note, file=sys.stderr)
        return saved

    def _columns(self, table: str | None, missing: object = None) -> dict[str, list[Any]]:
        """The values have the library's types, so a name such as `2024` stays text."""
        names, text = _native.table(self._stored, table)
        rows = json.loads(text)
        rows = rows if isinstance(rows, list) else [rows]
        return {it: [missing if row[it] is None else row[it] for row in rows] for it in names}

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # A frame keeps the report's styles and the notebook's apart.
        return (
            f'<iframe title="Report" srcdoc="{html.escape(self.html)}" '
            'style="width: 100%; height: 36em; border: 0; resize: vertical"></iframe>'
        )
