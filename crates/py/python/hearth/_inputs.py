"""Turns what the user gives into the bytes or text that the core reads."""

import csv
import io
import json
import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeAlias, runtime_checkable


@runtime_checkable
class Frame(Protocol):
    """A pandas frame. The package itself does not need pandas."""

    @property
    def index(self) -> Any: ...

    @property
    def columns(self) -> Any: ...

    @property
    def to_csv(self) -> Any: ...


FilePath: TypeAlias = str | os.PathLike[str]
Table: TypeAlias = Frame | Iterable[Mapping[Any, object]]
Home: TypeAlias = FilePath | Mapping[str, object]


def csv_of(table: Table) -> bytes:
    if isinstance(table, Frame):
        return _frame_text(table).encode()
    rows = list(table)
    if not all(isinstance(row, Mapping) for row in rows):
        raise TypeError("a table is a pandas frame, or rows that are dictionaries; give several files as read(*paths)")
    columns = dict.fromkeys(column for row in rows for column in row)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    writer.writerows({column: cell for column, cell in row.items() if not _is_nan(cell)} for row in rows)
    return text.getvalue().encode()


def _is_nan(cell: object) -> bool:
    return isinstance(cell, float) and math.isnan(cell)


def _frame_text(frame: Frame) -> str:
    """An index is a column too if it has a name or holds times, unless it repeats one."""
    holds_times = frame.index.dtype.kind == "M"
    names = [name or ("datetime" if holds_times else None) for name in frame.index.names]
    is_column = all(name and name not in frame.columns for name in names)
    return str(frame.to_csv(index=is_column, index_label=names))


def home_text(home: Home) -> str:
    return json.dumps(dict(home)) if isinstance(home, Mapping) else Path(home).read_text(encoding="utf-8")


def files_in(folder: Path) -> list[Path]:
    """At any depth, without hidden ones."""

    def is_hidden(path: Path) -> bool:
        return any(part.startswith(".") for part in path.relative_to(folder).parts)

    return sorted(path for path in folder.rglob("*") if path.is_file() and not is_hidden(path))
