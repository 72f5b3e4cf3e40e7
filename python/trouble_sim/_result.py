"""What an experiment gives."""

from __future__ import annotations

import html
import json
from dataclasses import dataclass
from io import StringIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas
    import polars


@dataclass(frozen=True, repr=False)
class Result:
    """The results of an experiment, in every form that the command line gives them."""

    csv: str
    json: str
    text: str
    markdown: str
    html: str
    files: dict[str, str]
    """The folder of a tournament, a comparison or a tuning: the text of each file by its name."""
    seed: int
    command: str
    """The command that repeats it. A function has to be served to that as an external bot."""
    notes: list[str]
    warnings: list[str]

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The main table, with no library needed."""
        # Python's integers are exact, so it needs no `seed_text`.
        rows = json.loads(self.json, object_hook=_without_seed_text)
        return rows if isinstance(rows, list) else [rows]

    def to_pandas(self, table: str | None = None) -> pandas.DataFrame:
        """The main table, or another of the `files`, such as `"ratings"`."""
        import pandas

        # The rules `2024` are a name, and so is a bot called `None`.
        return pandas.read_csv(
            self._open(table),
            dtype={"rules": str},
            keep_default_na=False,
            na_values=[""],
        )

    def to_polars(self, table: str | None = None) -> polars.DataFrame:
        """The same for Polars."""
        import polars

        return polars.read_csv(
            self._open(table), schema_overrides={"rules": polars.String}, infer_schema_length=None
        )

    def save(self, folder: str | PathLike[str]) -> None:
        """Writes the `files`, or else the table and the report, to a folder that is new."""
        Path(folder).mkdir(parents=True)
        files = self.files or {"results.csv": self.csv, "report.html": self.html}
        for name, text in files.items():
            Path(folder, name).write_bytes(text.encode())

    def _open(self, table: str | None) -> StringIO:
        if table is None:
            return StringIO(self.csv)
        tables = [name.removesuffix(".csv") for name in self.files if name.endswith(".csv")]
        if table not in tables:
            others = f"use one of {', '.join(tables)}" if tables else "this result has only one"
            raise ValueError(f"there is no table `{table}`; {others}")
        return StringIO(self.files[f"{table}.csv"])

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # A frame keeps the report's styles and the notebook's apart.
        return (
            f'<iframe title="Report" srcdoc="{html.escape(self.html)}" '
            'style="width: 100%; height: 36em; border: 0; resize: vertical"></iframe>'
        )


def _without_seed_text(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name != "seed_text"}
