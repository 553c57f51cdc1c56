import io
import json
import pickle
from datetime import datetime, timedelta

import hearth
import pandas as pd
import pytest
from hearth import types

pytestmark = pytest.mark.filterwarnings("ignore:.* too few to trust")


def assert_shape(value, shape):
    assert shape.__required_keys__ <= value.keys() <= shape.__annotations__.keys()


def test_a_file_a_folder_a_frame_and_rows_give_the_same_log(path, log):
    frame = pd.read_csv(path)
    by_time = frame.set_index(pd.to_datetime(frame.pop("datetime")))
    rows_with_nan = pd.read_csv(path).to_dict("records")
    time_twice = pd.read_csv(path).set_index("datetime", drop=False)
    for source in [
        path.parent,
        pd.read_csv(path),
        by_time,
        by_time.rename_axis(None),
        log.events(),
        rows_with_nan,
        time_twice,
    ]:
        assert hearth.read(source).events() == log.events()
    assert hearth.simulate("studio", days=9).events() == log.events()


def test_the_report_is_that_of_the_command(command, path, log):
    assert log.report == json.loads(command("inspect", path, "--json"))
    assert_shape(log.report, types.Report)
    assert_shape(log.events()[0], types.Event)


def test_a_bad_row_is_reported_and_a_missing_file_is_named(log):
    rows = log.events()[:50]
    rows[3]["datetime"] = "soon"
    with pytest.warns(UserWarning, match="table 1, line 5"):
        assert hearth.read(rows).report["events"] == 49
    with pytest.raises(hearth.HearthError, match="absent.csv"):
        hearth.read("absent.csv")


def test_a_saved_model_predicts_as_the_command_does(command, path, log, model, tmp_path):
    (tmp_path / "model").write_bytes(model.to_bytes())
    printed = pd.read_csv(io.StringIO(command("predict", tmp_path / "model", path)))
    predictions = pickle.loads(pickle.dumps(model)).predict(log)
    assert [row["prediction"] for row in predictions] == list(printed.activity)
    assert_shape(predictions[0], types.Prediction)
    with pytest.raises(hearth.HearthError):
        hearth.Model.from_bytes(b"no model")


def test_the_guess_needs_rooms(command, log, path, tmp_path):
    with pytest.raises(hearth.HearthError, match="known room"):
        hearth.guess(log)
    command("simulate", "--home", "studio", "--days", 1, "--layout", tmp_path / "home.json")
    guesses = hearth.guess(hearth.read(path, rooms=tmp_path / "home.json"))
    assert {"sleep", "cook"} <= {row["prediction"] for row in guesses}


def test_scores_are_those_of_the_command(command, path, log, tmp_path):
    events = pd.DataFrame(log.events())
    sleepy = events[events.is_test].assign(prediction="sleep")
    sleepy.to_csv(tmp_path / "sleepy.csv")
    comparison = hearth.evaluate(log, {"sleepy": sleepy})
    printed = json.loads(command("eval", path, "--json", "--predictions", tmp_path / "sleepy.csv"))
    assert comparison["methods"] == printed["homes"][0]["methods"]
    assert log.folds("split") == [tuple(dates) for dates in printed["homes"][0]["folds"]]
    assert_shape(comparison, types.Comparison)
    assert_shape(comparison["methods"][-1], types.Standing)


def test_predictions_that_do_not_line_up_are_reported(log):
    rows = [row | {"prediction": "cook"} for row in log.events()]
    with pytest.warns(UserWarning, match="mine: .* 1 row"):
        comparison = hearth.evaluate(log, {"mine": [rows[0] | {"sensor": "attic"}, *rows]})
    assert comparison["mismatches"][0]["unused_rows"][0]["line"] == 2
    with pytest.raises(hearth.HearthError, match="mine: no row lines up"):
        hearth.evaluate(log, {"mine": rows[:5]})


def test_true_labels_that_pass_for_predictions_are_pointed_out(log):
    misnamed = pd.DataFrame(log.events()).assign(yhat="sleep")
    with pytest.warns(UserWarning, match="mine: every answer is the true label"):
        hearth.evaluate(log, {"mine": misnamed})


def test_homes_are_not_mixed_in_silence(log):
    with pytest.warns(UserWarning, match="look like 2 homes"):
        hearth.read(log.events(), hearth.simulate("house", days=2).events())
    with pytest.raises(hearth.HearthError, match="two homes or more"):
        hearth.evaluate(log, protocol="leave-one-home-out", other_homes=[log])


def test_a_restored_monitor_raises_the_alert_for_stillness(log, model):
    monitor = hearth.Monitor(model)
    events = log.events()
    for event in (event for event in events if event["datetime"][:10] == events[-1]["datetime"][:10]):
        update = monitor.take_in(event["datetime"], event["sensor"], event["value"])
        if update["activity"]["activity"] == "cook":
            break
    restored = hearth.Monitor(monitor.to_bytes())
    update = restored.tick(datetime.fromisoformat(event["datetime"]) + timedelta(hours=6))
    alert = update["raised"][0]
    assert alert["kind"] == "no_movement"
    assert_shape(update, types.Update)
    assert_shape(alert, types.Alert)
    assert restored.mark_fine(alert)
    with pytest.raises(hearth.HearthError, match="needs a kind"):
        monitor.take_in(event["datetime"], "attic", True)
