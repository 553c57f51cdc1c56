import json

import hearth
import pytest

SHORT = {"home": "studio", "days": 4, "training_days": 2, "difficulty": "hard"}


class Sleeper(hearth.Agent):
    def start(self, trial):
        self.trial = trial
        self.heard = []

    def act(self, vector, novelty_indicator):
        self.vector = vector
        return "sleep"

    def feedback(self, performance, activity):
        self.heard.append((performance, activity))

    def end_episode(self, is_training):
        return {"novelty_probability": 0}


def test_a_trial_is_the_one_that_the_command_plays(command, tmp_path):
    own, rival = hearth.run_trial(Sleeper(), 204, rivals=["blind-majority"], **SHORT)
    flags = "--novelty 204 --difficulty hard --trials 1 --days 4 --training-days 2 --agents blind-majority"
    command("trial", *flags.split(), "--out", tmp_path)
    assert rival == json.loads((tmp_path / "trials.jsonl").read_text())
    assert 0 < own["episodes"][0]["performance"] < 1
    assert [group["agent"] for group in hearth.summarise([own, rival])] == ["Sleeper", "blind-majority"]


def test_the_rules_reach_the_agent(log):
    agent = Sleeper()
    hearth.run_trial(agent, 200, home=log, rivals=[], protocol="wsu", labels="always", budget=1)
    assert agent.trial["sample_vectors"][0]["testbed_id"] == agent.vector["testbed_id"]
    assert all(performance is not None for performance, _ in agent.heard)
    assert "cook" in {activity for _, activity in agent.heard}


def test_an_exception_of_the_agent_comes_through_whole():
    class Broken(Sleeper):
        def act(self, vector, novelty_indicator):
            return {}["missing"]

    with pytest.raises(KeyError, match="missing"):
        hearth.run_trial(Broken(), 204, rivals=[], **SHORT)


def test_an_answer_that_is_no_activity_is_refused():
    class Dancer(Sleeper):
        def act(self, vector, novelty_indicator):
            return "dance"

    with pytest.raises(hearth.HearthError, match="dance.* is not an activity"):
        hearth.run_trial(Dancer(), 204, rivals=[], **SHORT)


@pytest.mark.parametrize("wrong", [{"novelty": 999}, {"rivals": ["nobody"]}, {"budget": 2}, {"home": "castle"}])
def test_wrong_settings_are_refused(wrong):
    with pytest.raises(hearth.HearthError):
        hearth.run_trial(Sleeper(), **{"novelty": 204, **SHORT, **wrong})
