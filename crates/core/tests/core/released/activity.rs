use std::{collections::BTreeMap, ops::Range};

use hearth_core::{
    activity::{
        ActivityScore, Answer, Confusion, DayScore, Evaluation, Recogniser, ReliabilityBin, Scores, Tracker,
        TrainError, evaluate, training_days,
    },
    home::{Log, Step},
};

use super::*;

implements!(DayScore: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn day_score_parts(it: &DayScore) {
    let _: &String = &it.date;
    let _: &Option<f64> = &it.accuracy;
}

implements!(Evaluation: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn evaluation_parts(it: &Evaluation) {
    let _: &Scores = &it.ours;
    let _: &usize = &it.train_days;
    let _: &usize = &it.test_days;
    let _: &u32 = &it.scored_events;
    let _: &f64 = &it.unscored_share;
    let _: &BTreeMap<String, Scores> = &it.baselines;
    let _: &Scores = &it.review;
    let _: &ActivityScore = &it.other;
    let _: &f64 = &it.expected_calibration_error;
    let _: &Vec<ReliabilityBin> = &it.reliability;
    let _: &Vec<DayScore> = &it.days;
    let _: &Vec<String> = &it.activity_order;
    let _: &Confusion = &it.confusion;
}

implements!(ReliabilityBin: Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn reliability_bin_parts(it: &ReliabilityBin) {
    let _: &f64 = &it.confidence;
    let _: &f64 = &it.accuracy;
    let _: &u32 = &it.events;
}

implements!(Scores: Clone, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn scores_parts(it: &Scores) {
    let _: &f64 = &it.accuracy;
    let _: &f64 = &it.macro_f1;
    let _: &[f64; 2] = &it.accuracy_interval;
    let _: &[f64; 2] = &it.macro_f1_interval;
    let _: &BTreeMap<String, ActivityScore> = &it.activities;
}

fn call_evaluate(log: &Log, first_test_day: usize) {
    let _: Result<Evaluation, TrainError> = evaluate(log, first_test_day);
}

fn call_training_days(log: &Log) {
    let _: usize = training_days(log);
}

implements!(Answer: Clone, Copy, Debug, PartialEq, Send, Sync);

fn answer_parts(it: &Answer) {
    let _: &usize = &it.activity;
    let _: &f32 = &it.confidence;
}

implements!(Recogniser: Clone, Debug, Default, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn recogniser_activities(it: &Recogniser) {
    let _: &[String] = Recogniser::activities(it);
}

fn recogniser_sensors(it: &Recogniser) {
    let _: &[String] = Recogniser::sensors(it);
}

fn recogniser_follow(it: &Recogniser, tracker: &mut Tracker, step: &Step) {
    Recogniser::follow(it, tracker, step);
}

fn recogniser_answer(it: &Recogniser, tracker: &mut Tracker, step: &Step) {
    let _: Answer = Recogniser::answer(it, tracker, step);
}

fn recogniser_other_probability(it: &Recogniser, tracker: &Tracker) {
    let _: f32 = Recogniser::other_probability(it, tracker);
}

fn recogniser_train(log: &Log, days: Range<usize>, progress: &mut dyn FnMut(f32)) {
    let _: Result<Recogniser, TrainError> = Recogniser::train(log, days, progress);
}

implements!(Tracker: Clone, Debug, Default, Send, Sync);

fn tracker_probabilities(it: &Tracker) {
    let _: &[f32] = Tracker::probabilities(it);
}

implements!(ActivityScore: Clone, Copy, Debug, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn activity_score_parts(it: &ActivityScore) {
    let _: &f64 = &it.precision;
    let _: &f64 = &it.recall;
    let _: &f64 = &it.f1;
    let _: &u32 = &it.events;
}

implements!(Confusion: Clone, Debug, Default, PartialEq, Serialize, Deserialize<'static>, Send, Sync);

fn confusion_parts(it: &Confusion) {
    let _: &Vec<Vec<u32>> = &it.counts;
    let Confusion { counts: _ } = it;
}

fn confusion_total(it: &Confusion) {
    let _: u32 = Confusion::total(it);
}

fn confusion_accuracy(it: &Confusion) {
    let _: f64 = Confusion::accuracy(it);
}

fn confusion_score(it: &Confusion, activity: usize) {
    let _: ActivityScore = Confusion::score(it, activity);
}

fn confusion_macro_f1(it: &Confusion) {
    let _: f64 = Confusion::macro_f1(it);
}

implements!(TrainError: Clone, Debug, PartialEq, Display, Error, Send, Sync);

fn train_error_parts(it: &TrainError) {
    match it {
        TrainError::NoLabels | TrainError::NoSensors | TrainError::OneDay | TrainError::NoTestLabels => {}
        _ => {}
    }
}
