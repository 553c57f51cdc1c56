"""Scores methods side by side."""

import json
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

from . import _core
from ._inputs import FilePath, Table, csv_of
from ._sensors import Log, core_log
from .types import Comparison, Mismatch, ScoringProtocol


def evaluate(
    log: Log,
    predictions: Mapping[str, FilePath | Table] | None = None,
    *,
    protocol: ScoringProtocol = "split",
    other_homes: Sequence[Log] = (),
) -> Comparison:
    """Trains and scores Hearth and the baselines, and beside them each of your own methods.

    `predictions` has a file, a frame or rows for each method's name, with `datetime`, `sensor` and `prediction`.
    `other_homes` are what "leave-one-home-out" trains on; the log itself may be among them.
    """
    if other_homes and protocol != "leave-one-home-out":
        raise _core.HearthError('other_homes are used only by the protocol "leave-one-home-out"')
    if not isinstance(predictions, Mapping | None):
        raise TypeError('give each method a name, as in evaluate(log, {"mine": predictions})')
    tables = [(name, _content(source)) for name, source in (predictions or {}).items()]
    others = [core_log(home) for home in other_homes]
    comparison: Comparison = json.loads(_core.evaluate(core_log(log), tables, protocol, others))
    for warning in [*map(_in_words, comparison["mismatches"]), *comparison["warnings"]]:
        warnings.warn(warning, stacklevel=2)
    return comparison


def _content(source: FilePath | Table) -> bytes:
    return Path(source).read_bytes() if isinstance(source, str | os.PathLike) else csv_of(source)


def _in_words(mismatch: Mismatch) -> str:
    return (
        f"{mismatch['method']}: {mismatch['events_with_no_row']} test event(s) have no row and count as wrong, "
        f"and {len(mismatch['unused_rows'])} row(s) cannot be used; the result's mismatches list them"
    )
