use std::ops::Range;

use hearth_core::{
    home::{Log, Step},
    novelty::{DayVerdict, Profile, TooFewDays, Watch},
    protocol::Verdict,
};

use super::*;

implements!(Profile: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn profile_parts(_: &Profile) {
    let _: usize = Profile::FEWEST_DAYS;
}

fn profile_learn(log: &Log, days: Range<usize>) {
    let _: Result<Profile, TooFewDays> = Profile::learn(log, days);
}

fn profile_days(it: &Profile) {
    let _: usize = Profile::days(it);
}

implements!(TooFewDays: Clone, Debug, PartialEq, Display, Error, Serialize, Deserialize<'static>, Send, Sync);

fn too_few_days_parts(it: &TooFewDays) {
    let _: &usize = &it.days;
    let TooFewDays { days: _ } = it;
}

implements!(DayVerdict: Clone, Debug, PartialEq, Serialize, Send, Sync);

fn day_verdict_parts(it: &DayVerdict) {
    let _: &String = &it.date;
    let _: &Verdict = &it.verdict;
}

implements!(Watch: Clone, Debug, Send, Sync);

fn watch_new(profile: Profile) {
    let _: Watch = Watch::new(profile);
}

fn watch_over(it: Watch, log: &Log, first_day: usize) {
    let _: Option<DayVerdict> = Watch::over(it, log, first_day).next();
}

fn watch_take_in(it: &mut Watch, step: &Step) {
    Watch::take_in(it, step);
}

fn watch_end_day(it: &mut Watch) {
    let _: Verdict = Watch::end_day(it);
}
