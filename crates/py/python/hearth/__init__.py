"""Activity recognition, novelty trials and command parsing for smart homes. `hearth.types` describes the results."""

from ._commands import Assistant, parse
from ._comparing import evaluate
from ._core import VERSION, HearthError
from ._monitor import Monitor
from ._sensors import Log, Model, guess, read, simulate, train
from ._trial import Agent, run_trial, summarise

__version__ = VERSION
__all__ = [
    "Agent",
    "Assistant",
    "HearthError",
    "Log",
    "Model",
    "Monitor",
    "evaluate",
    "guess",
    "parse",
    "read",
    "run_trial",
    "simulate",
    "summarise",
    "train",
]
