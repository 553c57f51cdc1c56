"""Novelty trials, played by an agent that is a Python class."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Literal, cast

from . import _core
from ._sensors import Log, core_log
from .types import Group, Rival, SimulatedHome, TrialRecord, TrialStart, Vector, Verdict

_HINT_LEVELS = range(-1, 4)


class Agent(ABC):
    """Names the activity after each vector, and says after each day whether the home has changed."""

    def start(self, trial: TrialStart) -> None:
        """A trial begins. Forget any earlier one."""

    def start_episode(self, is_training: bool) -> None:
        """A day begins. The labelled training days come first."""

    def train(self, vector: Vector, activity: str | None) -> None:
        """A vector of a training day. `activity` is None when the resident is doing none of them."""

    @abstractmethod
    def act(self, vector: Vector, novelty_indicator: bool | None) -> str:
        """One of the trial's activities."""

    def feedback(self, performance: float | None, activity: str | None) -> None:
        """What the trial's rules give away about the last answer."""

    @abstractmethod
    def end_episode(self, is_training: bool) -> Verdict:
        """Whether the home has changed. On a training day, the verdict is not scored."""


def _reply(agent: Agent, message: dict[str, Any]) -> object:
    match message["type"]:
        case "trial_start":
            samples = {key: value for key, value in message.items() if key == "sample_vectors"}
            agent.start(message["trial"] | samples)
        case "episode_start":
            agent.start_episode(message["training"])
        case "training_vector":
            agent.train(message["vector"], message["action"])
        case "vector":
            return {"action": agent.act(message["vector"], message["novelty_indicator"])}
        case "feedback":
            agent.feedback(message["performance"], message["label"] and message["label"]["action"])
        case "episode_end":
            return agent.end_episode(message["training"])
    return None


def run_trial(
    agent: Agent,
    novelty: int,
    *,
    difficulty: Literal["easy", "medium", "hard"] = "medium",
    seed: int = 1,
    home: SimulatedHome | Log = "flat",
    days: int = 60,
    training_days: int = 60,
    rivals: Sequence[Rival] = ("hearth", "frozen"),
    name: str | None = None,
    protocol: Literal["hearth", "wsu"] = "hearth",
    known: bool = False,
    hint_level: int = -1,
    labels: Literal["none", "after-alarm", "always"] = "after-alarm",
    budget: float = 0.5,
    performance: bool = False,
) -> list[TrialRecord]:
    """Plays one trial, and gives your agent's record, then each rival's. The options are those of `hearth trial`.

    A `Log` as the home trains on the first half of its days and plays the rest, whatever `days` and `training_days`
    say. `name` is by default the class's.
    """
    if isinstance(agent, type):
        raise TypeError(f"give an agent, not its class: {agent.__name__}()")
    if hint_level not in _HINT_LEVELS or not 0 <= budget <= 1:
        raise _core.HearthError("hint_level must be from -1 to 3, and budget from 0 to 1")
    recorded = None if isinstance(home, str) else core_log(home)
    settings = {
        "name": name or type(agent).__name__,
        "home": home if isinstance(home, str) else "{sensors} sensors from {first}".format_map(home.report),
        "plan": {
            "novelty": novelty,
            "difficulty": difficulty,
            "seed": seed,
            "training_days": training_days,
            "episodes": days,
        },
        "rules": {"hint_level": hint_level, "labels": labels, "budget": budget, "gives_performance": performance},
        "protocol": protocol,
        "is_known": known,
        "rivals": rivals,
    }

    def handle(message: str) -> str:
        # NumPy's numbers are not floats, but turn into them.
        return json.dumps(_reply(agent, json.loads(message)), default=float)

    return cast("list[TrialRecord]", json.loads(_core.run_trial(handle, json.dumps(settings), recorded)))


def summarise(records: Iterable[TrialRecord]) -> list[Group]:
    """The metrics of each agent over any number of trials, as `hearth report --json` prints them."""
    return cast("list[Group]", json.loads(_core.summarise(json.dumps(list(records)))))
