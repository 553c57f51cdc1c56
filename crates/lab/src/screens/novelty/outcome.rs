//! A trial's headline figures. One that has not run to its end claims only what it has seen.

use hearth_study::trial::{Metrics, TrialRecord};
use yew::prelude::*;

use super::job::Status;
use crate::{parts::controls::stat, wording::counted};

pub fn figures(ours: &TrialRecord, frozen: &TrialRecord, episodes: usize, status: &Status) -> Html {
    let metrics = Metrics::over(&[(ours, Some(frozen))]);
    let is_finished = *status == Status::Finished;
    let no_day = if is_finished { "None" } else { "–" };
    let day = |index: Option<usize>| index.map_or(no_day.into(), |index| format!("Day {}", index + 1));
    let state = match status {
        Status::Finished if ours.trial.is_simulated => "finished, on a simulated home".into(),
        Status::Finished => "finished".into(),
        Status::Running => format!("running, {} of {episodes} days", ours.episodes.len()),
        Status::Stopped | Status::Failed(_) => format!("after {} of {episodes} days", ours.episodes.len()),
    };
    let delay = metrics.median_days_to_alarm.map(|days| format!("{} after the onset", counted(days as usize, "day")));
    let (recovery, meaning) = match metrics.nrp_last {
        _ if !is_finished => ("–".into(), "needs the whole trial"),
        None => ("–".into(), "needs labelled days before and after an onset"),
        Some(nrp) => (format!("{:.2}", nrp.mean), "final accuracy over that before the onset; 1 is full recovery"),
    };
    html! {
        <div class="stats">
            {stat(outcome(ours.onset(), ours.first_alarm(), status), "Outcome", state)}
            {stat(day(ours.onset()), "Onset", "the first day with the novelty")}
            {stat(day(ours.first_alarm()), "Alarm", delay.unwrap_or_default())}
            {stat(recovery, "Recovery (NRP)", meaning)}
        </div>
    }
}

fn outcome(onset: Option<usize>, alarm: Option<usize>, status: &Status) -> &'static str {
    match (status, alarm) {
        (Status::Stopped | Status::Failed(_), _) => status.name(),
        (_, Some(alarm)) if onset.is_none_or(|onset| alarm < onset) => "False alarm",
        (_, Some(_)) => "Detected",
        (Status::Running, None) => "Watching",
        (Status::Finished, None) if onset.is_some() => "Missed",
        (Status::Finished, None) => "Rightly quiet",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silence_is_judged_only_at_the_end() {
        let statuses = [Status::Running, Status::Stopped, Status::Failed("no memory".into()), Status::Finished];
        let outcomes = |onset| statuses.each_ref().map(|status| outcome(onset, None, status));
        assert_eq!(outcomes(None), ["Watching", "Stopped", "Failed", "Rightly quiet"]);
        assert_eq!(outcomes(Some(3)), ["Watching", "Stopped", "Failed", "Missed"]);
    }

    #[test]
    fn an_alarm_counts_from_the_onset_on() {
        assert_eq!(outcome(Some(3), Some(2), &Status::Finished), "False alarm");
        assert_eq!(outcome(Some(3), Some(3), &Status::Finished), "Detected");
    }
}
