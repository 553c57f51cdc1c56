"""Logs, and the models that learn from them."""

import json
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, cast

from . import _core
from ._inputs import FilePath, Home, Table, csv_of, files_in, home_text
from .types import Columns, Event, Prediction, Report, ScoringProtocol, SensorKind, SimulatedHome


class Log:
    """The events of one home, from `read` or `simulate`. `report` says what was read, skipped and repaired."""

    def __init__(self, inner: _core.Log) -> None:
        self._inner = inner
        self.report: Report = json.loads(inner.report())

    def events(self) -> list[Event]:
        """A row for each event, in time order. `pandas.DataFrame` takes them as they are."""
        return cast("list[Event]", json.loads(self._inner.events()))

    def folds(self, protocol: ScoringProtocol) -> list[tuple[str, str]]:
        """The first and the last date that each fold of a protocol tests."""
        return [(first, last) for first, last in self._inner.folds(protocol)]

    def __repr__(self) -> str:
        return "<Log: {events} events of {sensors} sensors, on {days} days>".format_map(self.report)


def core_log(log: Log) -> _core.Log:
    if not isinstance(log, Log):
        raise TypeError(f"expected a Log, not {type(log).__name__}; hearth.read makes one")
    return log._inner


class Model:
    """A recogniser and a profile of normal days, from `train` or `Model.from_bytes`."""

    def __init__(self, inner: _core.Model) -> None:
        self._inner = inner

    @classmethod
    def from_bytes(cls, content: bytes) -> "Model":
        """Opens what `to_bytes`, `hearth train` or the lab saved."""
        return cls(_core.Model.from_bytes(content))

    def to_bytes(self) -> bytes:
        return self._inner.to_bytes()

    def __reduce__(self) -> tuple[object, ...]:
        return Model.from_bytes, (self.to_bytes(),)

    def predict(self, log: Log) -> list[Prediction]:
        """A row for each event, from that event and earlier ones only."""
        if reason := self._inner.mismatch(core_log(log)):
            warnings.warn(f"the model seems to belong to another home: {reason}", stacklevel=2)
        return cast("list[Prediction]", json.loads(self._inner.predict(core_log(log))))


def read(
    *sources: FilePath | Table,
    time_zone: str | None = None,
    date_order: Literal["day_first", "month_first", "year_first"] | None = None,
    columns: Columns | None = None,
    leave_out: Sequence[str] = (),
    kinds: Mapping[str, SensorKind] | None = None,
    label_map: Mapping[str, str | None] | None = None,
    keep_labels: bool = False,
    rooms: Home | None = None,
) -> Log:
    """Reads the files, folders, frames or rows of one home. The options are those of `hearth inspect`."""
    options = {
        "time_zone": time_zone,
        "date_order": date_order,
        "columns": columns,
        "left_out": leave_out,
        "kinds": dict(kinds or {}),
        "label_map": dict(label_map or {}),
        "keep_labels": keep_labels,
    }
    inputs = [each for number, source in enumerate(sources, 1) for each in _inputs(source, number)]
    log = Log(_core.Log(inputs, json.dumps(options), None if rooms is None else home_text(rooms)))
    for warning in _warnings(log.report):
        warnings.warn(warning, stacklevel=2)
    return log


def _inputs(source: FilePath | Table, number: int) -> list[tuple[Path, bytes | None, bool]]:
    """Each has a name, its content if it is no file, and whether it was found in a folder."""
    if not isinstance(source, str | os.PathLike):
        return [(Path(f"table {number}"), csv_of(source), False)]
    path = Path(source)
    return [(file, None, True) for file in files_in(path)] if path.is_dir() else [(path, None, False)]


def _warnings(report: Report) -> list[str]:
    notes = report["skipped"] + report["repaired"]
    if not notes:
        return report["warnings"]
    count = len(notes) + report["unlisted"]
    first = "{file}, line {line}: {reason}".format_map(notes[0])
    return [f"{count} line(s) skipped or repaired, such as {first}; the log's report lists them", *report["warnings"]]


def simulate(home: SimulatedHome = "flat", *, days: int = 30, seed: int = 1) -> Log:
    """A simulated, labelled log, for trying things out."""
    return Log(_core.Log([(Path(f"simulated {home}"), _core.simulate(home, days, seed), False)], "{}", None))


def train(log: Log, *, days: int | None = None) -> Model:
    """Learns from all of the log's days, or from the first `days`."""
    return Model(_core.Model.train(core_log(log), days))


def guess(log: Log) -> list[Prediction]:
    """A rough guess for a home with no labels, from its rooms and all of its days."""
    return cast("list[Prediction]", json.loads(core_log(log).guess()))
