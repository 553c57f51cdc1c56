//! What agents are told in a trial, and how the built-in ones fare.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use hearth_core::{
    home::{Log, Step},
    protocol::*,
    simulate::Home,
};
use hearth_study::{agents::AgentKind, trial::*};

fn trial(code: u16, is_known: bool, training_days: usize, episodes: usize) -> Trial {
    let plan =
        TrialPlan { novelty: code.try_into().unwrap(), difficulty: Difficulty::Hard, seed: 2, training_days, episodes };
    Trial::new(0, &Testbed::Simulated(Home::Flat), plan, is_known).unwrap()
}

#[derive(Default)]
struct Heard {
    start: EpisodeStart,
    feedbacks: f64,
    labels: f64,
    performance: Option<f64>,
}

/// Notes what it is told, and raises the alarm after its second episode.
struct Listener(Rc<RefCell<Vec<Heard>>>);

impl Agent for Listener {
    fn start(&mut self, _: &TrialStart, _: &Log) -> Result<(), AgentError> {
        Ok(())
    }

    fn start_episode(&mut self, start: &EpisodeStart) -> Result<(), AgentError> {
        self.0.borrow_mut().push(Heard { start: start.clone(), ..Heard::default() });
        Ok(())
    }

    fn act(&mut self, _: &Step) -> Result<usize, AgentError> {
        Ok(0)
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        let mut heard = self.0.borrow_mut();
        let today = heard.last_mut().unwrap();
        today.feedbacks += 1.0;
        today.labels += f64::from(feedback.action.is_some());
        today.performance = feedback.performance;
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        Ok(Verdict::bare(f64::from(self.0.borrow().len() == 2)))
    }
}

fn listen(is_known: bool, rules: Rules) -> (Vec<Heard>, TrialRecord) {
    let mut trial = trial(207, is_known, 3, 4);
    let heard = Rc::<RefCell<_>>::default();
    trial.players.push(Player::start(
        "listener",
        Box::new(Listener(heard.clone())),
        trial.id.clone(),
        rules,
        &trial.stream.training,
    ));
    let record = trial.finish().remove(0);
    (heard.take(), record)
}

#[test]
fn labels_follow_the_regime_and_the_budget() {
    for (labels, expected) in [
        (LabelRegime::None, [0, 0, 0, 0]),
        (LabelRegime::AfterAlarm, [0, 0, 3, 3]),
        (LabelRegime::Always, [3, 3, 3, 3]),
    ] {
        let (heard, _) = listen(false, Rules { labels, budget: 0.3, ..Rules::default() });
        assert_eq!(
            heard.iter().map(|day| (10.0 * day.labels / day.feedbacks).round() as i32).collect::<Vec<_>>(),
            expected
        );
        for day in &heard {
            assert_eq!(day.performance, None);
            assert_eq!(day.start.novelty_indicator, None);
            assert_eq!(day.start.hints, [Hint::default()]);
        }
    }
}

#[test]
fn indicator_performance_and_hints() {
    let (heard, record) = listen(true, Rules { hint_level: 2, gives_performance: true, ..Rules::default() });
    for (day, episode) in heard.iter().zip(&record.episodes) {
        assert_eq!((day.start.novelty_indicator, day.performance), (Some(episode.is_novel), episode.performance));
    }
    let hint = |entity: &str| Hint {
        level: Some(7),
        entity: Some(entity.into()),
        attribute: Some("frequency".into()),
        change: None,
    };
    assert_eq!(heard[0].start.hints, [hint("leave_home"), hint("enter_home")]);
    assert_eq!(record.trial.novelty.hints(0), [Hint { level: Some(7), ..Hint::default() }]);
}

#[test]
fn our_agent_detects_names_and_recovers() {
    let mut trial = trial(204, false, 20, 16);
    let factory = Arc::default();
    for (kind, labels, gives_performance) in [
        (AgentKind::Hearth, LabelRegime::AfterAlarm, false),
        (AgentKind::Hearth, LabelRegime::None, true),
        (AgentKind::Frozen, LabelRegime::Always, true),
    ] {
        trial.enter(kind, &factory, Rules { labels, gives_performance, ..Rules::default() });
    }
    let [with_labels, with_performance, frozen] = &trial.finish()[..] else { panic!() };
    let metrics = Metrics::over(&[(with_labels, Some(frozen))]);
    assert_eq!(
        [metrics.cdt, metrics.level_right, metrics.change_right].map(|estimate| estimate.unwrap().mean),
        [1.0; 3]
    );
    assert!(metrics.nrp_last.unwrap().mean >= 0.98 && metrics.apti.unwrap().mean > 0.5);
    assert!(Metrics::over(&[(with_performance, Some(frozen))]).opti.unwrap().mean > 0.5);
}

#[test]
fn the_indicator_settles_detection_and_a_hint_the_level() {
    let mut trial = trial(103, true, 15, 4);
    trial.enter(AgentKind::Hearth, &Arc::default(), Rules { hint_level: 0, ..Rules::default() });
    let record = trial.finish().remove(0);
    assert_eq!((record.first_alarm(), record.episodes[3].verdict.novelty_level), (record.onset(), 3));
}

#[test]
fn the_reference_and_blind_agents_play() {
    let mut trial = trial(106, false, 3, 24);
    let factory = Arc::default();
    for kind in [AgentKind::Ddm, AgentKind::Ks, AgentKind::BlindMajority, AgentKind::BlindFeedback] {
        trial.enter(kind, &factory, Rules { labels: LabelRegime::None, gives_performance: true, ..Rules::default() });
    }
    let records = trial.finish();
    let [ddm, ks, majority, feedback] = [0, 1, 2, 3].map(|agent| records[agent].episodes[0].performance.unwrap());
    // The trap: the performance signal alone makes a blind agent look good.
    assert!(ddm == ks && ddm > 0.7 && majority < 0.4 && feedback > 0.8);
    assert!(records[0].episodes[23].verdict.is_alarm() && records[1].episodes[23].verdict.is_alarm());
}
