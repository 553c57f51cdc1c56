//! What simpler methods score on the same days.

use super::{
    Confusion,
    window_forest::{Window, WindowForest},
};
use crate::home::{Log, Step};

/// Each baseline's name, and its confusion on each day from `first_test_day` on.
pub(super) fn confusions(log: &Log, first_test_day: usize, activities: usize) -> [(&'static str, Vec<Confusion>); 3] {
    let mut by_sensor = vec![vec![0_u32; activities]; log.sensors.len()];
    let mut overall = vec![0; activities];
    for (step, activity) in log.steps(0..first_test_day).filter_map(|(step, activity)| Some((step, activity?.index())))
    {
        overall[activity] += 1;
        step.lead().into_iter().for_each(|reading| by_sensor[reading.sensor.index()][activity] += 1);
    }
    let commonest = |counts: &Vec<u32>| {
        (0..activities).rev().max_by_key(|activity| counts[*activity]).filter(|best| counts[*best] > 0)
    };
    let majority = commonest(&overall).unwrap_or_default();
    let by_sensor: Vec<_> = by_sensor.iter().map(commonest).collect();
    let (forest, mut window) = (WindowForest::train(log, 0..first_test_day), Window::default());
    log.steps(first_test_day.saturating_sub(1)..first_test_day).for_each(|(step, _)| forest.follow(&mut window, &step));

    let run = |answer: &mut dyn FnMut(&Step, bool) -> usize| {
        let day_confusion = |day| {
            let mut confusion = Confusion::new(activities);
            for (step, truth) in log.steps(day..day + 1) {
                let answer = answer(&step, truth.is_some());
                truth.into_iter().for_each(|truth| confusion.add(truth.index(), answer));
            }
            confusion
        };
        (first_test_day..log.days.len()).map(day_confusion).collect()
    };
    [
        ("majority", run(&mut |_, _| majority)),
        (
            "last_sensor",
            run(&mut |step, _| step.lead().and_then(|reading| by_sensor[reading.sensor.index()]).unwrap_or(majority)),
        ),
        (
            "window_forest",
            run(&mut |step, is_scored| {
                forest.follow(&mut window, step);
                if is_scored { forest.classify(&window) } else { majority }
            }),
        ),
    ]
}
