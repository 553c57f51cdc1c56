import json

import hearth
import pytest

HOME = {
    "hearth_home": 2,
    "rooms": [{"name": "Kitchen"}, {"name": "Hall"}],
    "devices": [{"name": "Lamp", "kind": "light", "room": "Kitchen"}, {"name": "Fan", "kind": "fan", "room": "Hall"}],
}


def test_a_command_is_that_of_the_program_and_knows_what_it_is(command):
    first = hearth.parse("kitchen lights on")
    assert first == json.loads(command("parse", "--json", "kitchen lights on"))
    assert hearth.parse("turn it off", after=first)["output"] == "turnOff|Light|*|*|*|Kitchen|*"


def test_the_assistant_acts_waits_and_answers():
    assistant = hearth.Assistant(HOME)
    (call,) = assistant.ask("lights on", room="kitchen")["calls"]
    assistant.carry_out(call)
    assert assistant.ask("is the lamp on?")["reply"].startswith("Yes")
    assistant.ask("turn on the fan in 30 seconds")
    assert assistant.pass_time(29) == []
    assert [call["service"] for call in assistant.pass_time(1)] == ["fan.turn_on"]
    with pytest.raises(hearth.HearthError, match="no room"):
        assistant.ask("lights on", room="attic")
