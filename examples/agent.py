"""A small SmartEnv agent. Run it with: hearth trial --agent-cmd "python3 examples/agent.py"

It names the activity most often seen with the sensor that just fired, and raises the alarm when several sensors
that fired on every training day stay silent.
"""

import json
import sys
from collections import Counter, defaultdict
from typing import Any

Message = dict[str, Any]


class Agent:
    def __init__(self, activities: list[str]) -> None:
        self.fallback = activities[0]
        self.seen_with: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.on: set[str] = set()
        self.last_fired = ""
        self.fired_today: set[str] = set()
        self.fire_daily: set[str] | None = None

    def observe(self, vector: Message) -> None:
        lists = [vector[key] for key in vector if key.endswith("_sensors")]
        on = {sensor["id"] for each in lists for sensor in each if sensor["value"] > 0}
        self.last_fired = min(on - self.on, default=self.last_fired)
        self.fired_today |= on - self.on
        self.on = on

    def learn(self, activity: str | None) -> None:
        if activity:
            self.seen_with[self.last_fired][activity] += 1

    def act(self) -> Message:
        best = self.seen_with[self.last_fired].most_common(1)
        return {"action": best[0][0] if best else self.fallback}

    def end_episode(self, training: bool) -> Message:
        today, self.fired_today = self.fired_today, set()
        if self.fire_daily is None or training:
            self.fire_daily = today & (self.fire_daily or today)
        silent = len(self.fire_daily - today)
        return {"novelty_probability": silent / (silent + 3), "novelty_threshold": 0.5}


def main() -> None:
    agent = Agent(json.loads(sys.stdin.readline())["trial"]["activities"])
    for line in sys.stdin:
        message: Message = json.loads(line)
        match message["type"]:
            case "training_vector":
                agent.observe(message["vector"])
                agent.learn(message["action"])
            case "vector":
                agent.observe(message["vector"])
                print(json.dumps(agent.act()), flush=True)
            case "feedback" if message["label"]:
                agent.learn(message["label"]["action"])
            case "episode_end":
                print(json.dumps(agent.end_episode(message["training"])), flush=True)


if __name__ == "__main__":
    main()
