//! Novelty trials, sent to the page an episode at a time.

use std::sync::Arc;

use hearth_core::{
    activity::Prediction,
    home::{Layout, Log},
};
use hearth_study::{
    agents::AgentKind,
    analysis::{Dataset, only_days},
    trial::{Difficulty, Novelty, Player, Rules, Stream, Testbed, Trial, TrialId, TrialPlan, TrialRecord, player_for},
};
use web_sys::Blob;

use super::{
    files,
    outcome::{Outbox, Outcome, failure},
    views,
};
use crate::messages::{OwnLog, Reply, TrialHome};

enum Episodes {
    /// Made again from the seed when a day is asked for.
    Injected(Testbed, TrialPlan),
    /// A log, from this day on.
    Recorded(Log, usize),
}

pub struct PlayedTrial {
    episodes: Episodes,
    answers: Vec<Vec<u8>>,
}

fn testbed(home: &TrialHome, files: &[Blob], send: Outbox) -> Outcome<(Testbed, Layout)> {
    match home {
        TrialHome::Simulated(home) => Ok((Testbed::Simulated(*home), home.layout())),
        TrialHome::Own(own) => {
            let loaded = files::load(&own.basis, files, send)?;
            Ok((Testbed::Recorded { name: own.name.clone(), log: Arc::new(loaded.dataset.log) }, loaded.layout))
        }
    }
}

/// Ours and the frozen baseline, side by side.
struct SideBySide<'a> {
    players: [Player; 2],
    answers: Vec<Vec<u8>>,
    send: Outbox<'a>,
}

impl<'a> SideBySide<'a> {
    fn start(id: &TrialId, rules: Rules, training: &Log, layout: Layout, episodes: usize, send: Outbox<'a>) -> Self {
        send(Reply::Progress("Training".into(), 0.0));
        let factory = Arc::default();
        let players =
            [AgentKind::Hearth, AgentKind::Frozen].map(|kind| player_for(kind, &factory, id, rules, training));
        send(Reply::TrialStarted {
            layout: Box::new(layout),
            records: Box::new(players.each_ref().map(|player| player.record.clone())),
            episodes,
        });
        Self { players, answers: Vec::new(), send }
    }

    fn play(&mut self, episode: &Log, is_novel: bool) -> Outcome<()> {
        for player in &mut self.players {
            player.play(episode, is_novel);
        }
        if let Some(cause) = self.players.iter().find_map(|player| player.record.failure.as_ref()) {
            return Err(failure(format!("The agent failed {cause}.")));
        }
        self.answers.push(self.players[0].answers.clone());
        (self.send)(Reply::Episode(Box::new(
            self.players.each_ref().map(|player| player.record.episodes[self.answers.len() - 1].clone()),
        )));
        Ok(())
    }
}

pub fn run(home: &TrialHome, plan: TrialPlan, rules: Rules, files: &[Blob], send: Outbox) -> Outcome<PlayedTrial> {
    let (testbed, layout) = testbed(home, files, send)?;
    let mut stream = Stream::new(&testbed, plan)
        .map_err(|reason| failure(format!("This novelty cannot be put into this home honestly: {reason}.")))?;
    let mut pair = SideBySide::start(
        &TrialId::new(0, &testbed, plan, false),
        rules,
        &stream.training,
        layout,
        stream.episodes,
        send,
    );
    while let Some((episode, is_novel)) = stream.next_episode() {
        pair.play(episode, is_novel)?;
    }
    Ok(PlayedTrial { episodes: Episodes::Injected(testbed, plan), answers: pair.answers })
}

pub fn replay(own: &OwnLog, onset: usize, rules: Rules, files: &[Blob], send: Outbox) -> Outcome<PlayedTrial> {
    let files::Loaded { dataset: Dataset { log, given_split, .. }, layout, .. } = files::load(&own.basis, files, send)?;
    let first = given_split.ok_or_else(|| failure("Drop a training file together with the trial's episodes."))?;
    let id = TrialId {
        index: 0,
        home: own.name.clone(),
        is_simulated: false,
        novelty: Novelty::NONE,
        difficulty: Difficulty::Medium,
        seed: 0,
        is_known: false,
    };
    let mut pair = SideBySide::start(
        &id,
        Rules { hint_level: -1, ..rules },
        &only_days(&log, 0..first),
        layout,
        log.days.len() - first,
        send,
    );
    for day in first..log.days.len() {
        pair.play(&only_days(&log, day..day + 1), day - first >= onset)?;
    }
    Ok(PlayedTrial { answers: pair.answers, episodes: Episodes::Recorded(log, first) })
}

/// Detection only, from sensors alone, which is quick enough to fill a grid while the user watches.
pub fn grid(home: &TrialHome, plan: TrialPlan, trials: u64, files: &[Blob], send: Outbox) -> Outcome {
    let (testbed, _) = testbed(home, files, send)?;
    let cells = Novelty::all().flat_map(|novelty| Difficulty::ALL.map(|difficulty| (novelty, difficulty)));
    let plans = (plan.seed..plan.seed + trials).flat_map(|seed| {
        cells.clone().map(move |(novelty, difficulty)| TrialPlan { novelty, difficulty, seed, ..plan })
    });
    send(Reply::GridStarted { trials: plans.clone().count() });
    for (index, plan) in plans.enumerate() {
        send(Reply::GridTrial(match Trial::new(index, &testbed, plan, false) {
            Ok(mut trial) => {
                trial.enter(AgentKind::Watch, &Arc::default(), Rules::default());
                trial.finish().remove(0)
            }
            Err(reason) => {
                TrialRecord::impossible(TrialId::new(index, &testbed, plan, false), AgentKind::Watch.name(), &reason)
            }
        }));
    }
    Ok(Reply::Finished)
}

impl PlayedTrial {
    pub fn day(&self, index: usize) -> Option<Reply> {
        // An agent gives no confidence, and has no review mode.
        let as_prediction = |answer: &u8| Prediction {
            activity: *answer,
            confidence: f32::NAN,
            is_other: false,
            reviewed: *answer,
            reviewed_is_other: false,
        };
        let predictions: Vec<_> = self.answers.get(index)?.iter().map(as_prediction).collect();
        let view = |log: &Log, day, predictions| crate::messages::DayView {
            reviewed: Vec::new(),
            ..views::day(log, day, &log.activities, predictions)
        };
        match &self.episodes {
            Episodes::Recorded(log, first) => Some(Reply::TrialDay(view(log, first + index, Some(&predictions)), None)),
            Episodes::Injected(testbed, plan) => {
                let mut stream = Stream::new(testbed, *plan).ok()?;
                for _ in 0..index {
                    stream.next_episode();
                }
                let untouched =
                    stream.peek_untouched().filter(|log| !log.days.is_empty()).map(|log| view(&log, 0, None));
                let (episode, is_novel) = stream.next_episode()?;
                Some(Reply::TrialDay(
                    view(episode, 0, Some(&predictions)),
                    untouched.filter(|_| is_novel).map(Box::new),
                ))
            }
        }
    }
}
