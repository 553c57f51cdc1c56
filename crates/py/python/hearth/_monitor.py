"""Follows a live home."""

import json
import math
from datetime import datetime
from typing import cast

from . import _core
from ._sensors import Model
from .types import Alert, SensorKind, Update


class Monitor:
    """Give it each event, and a tick about once a minute. It closes its own days.

    A time with no offset is on the home's clock.
    """

    def __init__(self, start: Model | bytes) -> None:
        """Starts from a model, or goes on from what `to_bytes` gave."""
        self._inner = _core.Monitor(start._inner) if isinstance(start, Model) else _core.Monitor.from_bytes(start)

    def to_bytes(self) -> bytes:
        """The model, and all that has been seen and learnt since."""
        return self._inner.to_bytes()

    def __reduce__(self) -> tuple[object, ...]:
        return Monitor, (self.to_bytes(),)

    def take_in(
        self,
        time: datetime | str,
        sensor: str,
        value: float,
        *,
        kind: SensorKind | None = None,
        room: str | None = None,
    ) -> Update:
        """`value` is true or false, or a measurement. Only a sensor that the model does not know needs a `kind`."""
        if not math.isfinite(value):
            raise _core.HearthError(f"{sensor}: {value} is not a reading")
        event = {"time": str(time), "sensor": sensor, "value": float(value), "kind": kind, "room": room}
        return cast(Update, json.loads(self._inner.take_in(json.dumps(event))))

    def tick(self, time: datetime | str) -> Update:
        """Lets time pass with no event."""
        return cast(Update, json.loads(self._inner.tick(str(time))))

    def set_connected(self, time: datetime | str, is_connected: bool) -> Update:
        """Says whether the feed is up, from this time on. Time in which it is down is never taken for a fall."""
        return cast(Update, json.loads(self._inner.set_connected(str(time), is_connected)))

    def mark_fine(self, alert: Alert) -> bool:
        """Takes what raised an alert as usual from now on. False if the monitor no longer knows of it."""
        return self._inner.mark_fine(json.dumps(alert))
