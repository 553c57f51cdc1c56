"""English commands."""

import json
from typing import cast

from . import _core
from ._inputs import Home, home_text
from .types import Answer, Call, Command


def parse(text: str, *, after: Command | None = None) -> Command:
    """Gives Domux's seven fields. `after` is the command that "it" refers to. Declining is not an error."""
    return cast(Command, json.loads(_core.parse(text, json.dumps(after and after["context"]))))


class Assistant:
    """One conversation with one home."""

    def __init__(self, home: Home) -> None:
        """`home` is a home file or a snapshot: its path, or its content as a dictionary."""
        self._inner = _core.Assistant(home_text(home))

    def ask(self, text: str, *, room: str | None = None) -> Answer:
        """Says which calls a sentence means, and carries nothing out. `room` is the speaker's."""
        return cast(Answer, json.loads(self._inner.ask(text, room)))

    def carry_out(self, call: Call) -> None:
        """Simulates a call on the assistant's copy of the home, at once."""
        self._inner.carry_out(json.dumps(call))

    def pass_time(self, seconds: int) -> list[Call]:
        """Gives the waiting calls that fall due, without carrying them out."""
        return cast("list[Call]", json.loads(self._inner.pass_time(seconds)))
