"""The shapes of results. They are plain dictionaries, with the fields of the command line's JSON."""

from typing import Any, Literal, TypeAlias, TypedDict

SensorKind: TypeAlias = Literal["motion", "motion_area", "door", "light_switch", "item", "numeric"]
SimulatedHome: TypeAlias = Literal["studio", "flat", "house"]
ScoringProtocol: TypeAlias = Literal["split", "rolling", "leave-one-day-out", "leave-one-home-out"]
Rival: TypeAlias = Literal["hearth", "frozen", "watch", "ddm", "ks", "blind-majority", "blind-feedback"]


# Logs


class _NeededColumns(TypedDict):
    time: str
    sensor: str
    value: str


class Columns(_NeededColumns, total=False):
    """By header name, or by number from "1"."""

    activity: str


class LineNote(TypedDict):
    file: str
    line: int
    reason: str


class Report(TypedDict):
    events: int
    days: int
    sensors: int
    labels: dict[str, int]
    unscored: int
    skipped: list[LineNote]
    repaired: list[LineNote]
    unlisted: int
    formats: list[str]
    first: str
    last: str
    time_zone: str | None
    intervals: int
    episodes: int
    sensor_list: list[dict[str, Any]]
    label_mapping: list[dict[str, Any]]
    gaps: list[dict[str, Any]]
    notes: list[str]
    warnings: list[str]


class Event(TypedDict):
    """`is_test` is whether the protocol "split" tests on its day."""

    datetime: str
    sensor: str
    value: float | None
    activity: str | None
    is_test: bool


class Prediction(TypedDict):
    """`is_other` is whether something outside the activities is more likely."""

    datetime: str
    sensor: str
    prediction: str
    confidence: float
    is_other: bool


# Comparing


class Scores(TypedDict):
    accuracy: float
    macro_f1: float
    accuracy_interval: list[float]
    macro_f1_interval: list[float]
    activities: dict[str, dict[str, float]]


class Lead(TypedDict):
    """A method's macro-F1 less Hearth's, with its paired 95% interval over days."""

    macro_f1: float
    interval: list[float]


class TimeScores(TypedDict):
    accuracy: float
    macro_f1: float


class Segments(TypedDict):
    total: int
    missed: int
    fragmented: int
    merged: int
    late: int
    mean_seconds_late: float | None


class Standing(TypedDict):
    method: str
    unanswered: int
    by_event: Scores
    lead_over_hearth: Lead | None
    by_time: TimeScores
    segments: Segments


class UnusedRow(TypedDict):
    """In a frame or a list, the first row is line 2."""

    line: int
    reason: str


class Mismatch(TypedDict):
    method: str
    events_with_no_row: int
    unused_rows: list[UnusedRow]


class Comparison(TypedDict):
    version: str
    seed: int
    protocol: ScoringProtocol
    test_days: int
    scored_events: int
    methods: list[Standing]
    mismatches: list[Mismatch]
    warnings: list[str]


# Monitoring


class Activity(TypedDict):
    activity: str
    confidence: float


class Alert(TypedDict):
    at: str
    kind: Literal["no_movement", "night_exit", "missed_habit", "left_on", "sensor_silent", "no_data", "away"]
    sensors: list[str]
    message: str
    since: str
    ended: str | None
    is_fine: bool


class ClosedDay(TypedDict):
    """`verdict` is None if the model was trained on too few days."""

    report: dict[str, Any]
    verdict: dict[str, Any] | None


class Update(TypedDict):
    """`activity` is None after a tick, and from a model that was trained with no labels."""

    activity: Activity | None
    raised: list[Alert]
    ended: list[Alert]
    days: list[ClosedDay]


# Commands


class Span(TypedDict):
    start: int
    end: int


class Instruction(TypedDict):
    """An empty field is "*"."""

    action: str
    device: str
    attribute: str
    value: str
    unit: str
    room: str
    floor: str
    spans: dict[str, Span | None]


class Problem(TypedDict):
    kind: str
    message: str
    words: str
    span: Span


class Command(TypedDict):
    query: str
    status: Literal["understood", "declined"]
    output: str
    instructions: list[Instruction]
    problems: list[Problem]
    ignored: list[Span]
    context: object


class _CallNow(TypedDict):
    service: str
    entity_id: list[str]
    data: dict[str, Any]


class Call(_CallNow, total=False):
    """A Home Assistant service call."""

    after_seconds: int


class Answer(TypedDict):
    query: str
    status: Literal["done", "answered", "unclear", "declined"]
    reply: str
    calls: list[Call]
    cancelled: list[Call]
    choices: list[str]
    problems: list[Problem]


# Trials


class Reading(TypedDict):
    id: str
    value: float


class _Sensors(TypedDict):
    time_stamp: float
    motion_sensors: list[Reading]
    motion_area_sensors: list[Reading]
    door_sensors: list[Reading]
    light_switch_sensors: list[Reading]


class Vector(_Sensors, total=False):
    """The whole home at one moment. Only a day's first has `hint`, and only WSU's protocol has `testbed_id`."""

    hint: Any
    testbed_id: str


class _TrialRules(TypedDict):
    home: str
    family: str
    budget: float
    hint_level: int
    activities: list[str]


class TrialStart(_TrialRules, total=False):
    """Only WSU's protocol has `sample_vectors`."""

    sample_vectors: list[Vector]


class Verdict(TypedDict, total=False):
    """It needs a probability or a characterisation."""

    novelty_probability: float
    novelty_threshold: float
    novelty_level: int
    novelty_characterization: dict[str, Any]
    evidence: list[str]
    sensors: list[str]


class EpisodeRecord(TypedDict):
    date: str
    is_novel: bool
    performance: float | None
    macro_f1: float | None
    verdict: Verdict


class TrialRecord(TypedDict):
    trial: dict[str, Any]
    agent: str
    episodes: list[EpisodeRecord]


class Group(TypedDict):
    """One agent on one kind of home. `mean_cell_cdt` is its share of correctly detected trials."""

    homes: str
    is_known: bool
    agent: str
    failures: int
    mean_cell_cdt: float | None
    overall: dict[str, Any]
    cells: list[dict[str, Any]]
