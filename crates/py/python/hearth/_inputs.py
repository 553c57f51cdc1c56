"""Turns what the user gives into the bytes or text that the core reads."""

import csv
import io
import json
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
    def to_csv(self) -> Any: ...


FilePath: TypeAlias = str | os.PathLike[str]
Table: TypeAlias = Frame | Iterable[Mapping[str, object]]
Home: TypeAlias = FilePath | Mapping[str, object]


def csv_of(table: Table) -> bytes:
    if isinstance(table, Frame):
        return _frame_text(table).encode()
    rows = list(table)
    columns = dict.fromkeys(column for row in rows for column in row)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def _frame_text(frame: Frame) -> str:
    """An index is a column too if it has a name, or holds times."""
    has_name = any(frame.index.names)
    has_times = frame.index.dtype.kind == "M"
    return str(frame.to_csv(index=has_name or has_times, index_label=None if has_name else "datetime"))


def home_text(home: Home) -> str:
    return json.dumps(dict(home)) if isinstance(home, Mapping) else Path(home).read_text(encoding="utf-8")


def files_in(folder: Path) -> list[Path]:
    """At any depth, without hidden ones."""

    def is_hidden(path: Path) -> bool:
        return any(part.startswith(".") for part in path.relative_to(folder).parts)

    return sorted(path for path in folder.rglob("*") if path.is_file() and not is_hidden(path))
