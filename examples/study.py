"""A small study with the Python package and pandas, on a simulated home. Run it with: python examples/study.py"""

import hearth
import pandas as pd
from hearth.types import TrialStart, Vector, Verdict

# A method of our own: name the activity that went most often with the same sensor on the training days.
log = hearth.simulate("flat", days=15)
events = pd.DataFrame(log.events())
training, test = events[~events.is_test].dropna(), events[events.is_test]
usual = training.groupby("sensor").activity.agg(lambda labels: labels.mode()[0])
by_sensor = test.assign(prediction=test.sensor.map(usual))

for standing in hearth.evaluate(log, {"by_sensor": by_sensor})["methods"]:
    print(f"{standing['method']}: macro-F1 {standing['by_event']['macro_f1']:.3f}")


class QuietDay(hearth.Agent):
    """Raises the alarm on a day with far fewer events than any training day."""

    def start(self, trial: TrialStart) -> None:
        self.answer = trial["activities"][0]
        self.training_counts: list[int] = []

    def start_episode(self, is_training: bool) -> None:
        self.count = 0

    def train(self, vector: Vector, activity: str | None) -> None:
        self.count += 1

    def act(self, vector: Vector, novelty_indicator: bool | None) -> str:
        self.count += 1
        return self.answer

    def end_episode(self, is_training: bool) -> Verdict:
        if is_training:
            self.training_counts.append(self.count)
        return {"novelty_probability": float(self.count < 0.8 * min(self.training_counts))}


records = hearth.run_trial(QuietDay(), 204, difficulty="easy", days=12, training_days=14, rivals=["watch"])
for group in hearth.summarise(records):
    print(f"{group['agent']}: share of trials detected {group['mean_cell_cdt']}")
