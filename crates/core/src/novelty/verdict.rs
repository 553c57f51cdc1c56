//! Turns the watch's evidence into a cause, a characterisation, and sentences that a person can check.

use super::{
    Cause, Watch,
    statistics::{NEW, SILENT},
    track::Track,
};
use crate::{
    home::Date,
    protocol::{Characterization, Family, LevelProbability, Verdict},
};

impl Watch {
    /// How strongly the recent days point to a cause.
    fn support(&self, cause: Cause) -> f32 {
        let signs = self.tracks.iter().flat_map(|track| {
            track
                .sign()
                .iter()
                .filter(move |sign| sign.0 == cause)
                .map(move |sign| sign.1 * track.recent_z * track.sum.min(1.0))
        });
        let certain = cause == Cause::TimeJump && self.jump.is_some() || self.hinted == Some(cause);
        signs.fold(if certain { 50.0 } else { 0.0 }, f32::max)
    }

    /// The verdict for a probability, which an agent that knows more may have raised or lowered.
    pub(crate) fn verdict(&self, probability: f64) -> Verdict {
        let mut verdict = Verdict::bare((probability * 1e4).floor() / 1e4);
        let family = self.family.unwrap_or_default();
        let weights: Vec<_> =
            Cause::of_family(family).iter().map(|cause| libm::exp(f64::from(self.support(*cause)) / 1.5)).collect();
        let shares = [1.0 - probability]
            .into_iter()
            .chain(weights.iter().map(|weight| probability * weight / weights.iter().sum::<f64>()));
        let mut levels: Vec<_> = shares
            .zip(0..)
            .map(|(share, level_number)| LevelProbability { level_number, probability: (share * 1e4).round() / 1e4 })
            .collect();
        if !verdict.is_alarm() {
            levels.retain(|level| level.probability > 0.0);
            verdict.novelty_characterization.level = levels;
            let note = |(slot, since): &(usize, Date)| {
                format!(
                    "{} has been silent since {}. One sensor alone is taken for a flat battery, not a change.",
                    self.summariser.sensors[*slot].name,
                    since.in_words()
                )
            };
            verdict.evidence = self.flat_batteries.iter().map(note).collect();
            verdict.sensors =
                self.flat_batteries.iter().map(|(slot, _)| self.summariser.sensors[*slot].name.clone()).collect();
            return verdict;
        }
        // Given an alarm, the levels are shares of it.
        levels = levels
            .into_iter()
            .skip(1)
            .map(|level| LevelProbability {
                probability: (level.probability / probability * 1e4).round() / 1e4,
                ..level
            })
            .filter(|level| level.probability > 0.0)
            .collect();
        // A family's own causes come first, but none is named with nothing to show for it.
        let fits_family =
            self.family.is_some() && Cause::of_family(family).iter().any(|cause| self.support(*cause) > 0.0);
        let others = [Family::Mock, Family::Phase2].into_iter().flat_map(Cause::of_family).filter(|_| !fits_family);
        let causes = others.chain(Cause::of_family(family).iter().rev()).copied();
        let cause = causes.max_by(|a, b| self.support(*a).total_cmp(&self.support(*b))).unwrap_or(Cause::OtherResident);
        let hint = cause.hints(family).swap_remove(0);
        verdict.novelty_characterization =
            Characterization { level: levels, entity: hint.entity, attribute: hint.attribute, change: hint.change };
        verdict.novelty_level = verdict.novelty_characterization.likeliest_level();

        let mut moved: Vec<_> = self.tracks.iter().filter(|track| track.sum >= 0.6).collect();
        let bearing = |track: &Track| {
            track.sum + if track.sign().iter().any(|sign| sign.0 == cause) { 2.0 + track.recent_z } else { 0.0 }
        };
        moved.sort_by(|a, b| bearing(b).total_cmp(&bearing(a)));
        let jump = self.jump.map(|(before, after)| {
            format!("No events for {} days, between {before} and {after}.", after.0 - before.0 - 1)
        });
        verdict.evidence = [format!("{}.", cause.in_words())]
            .into_iter()
            .chain(jump)
            .chain(moved.iter().take(3).map(|track| self.describe(track)))
            .collect();
        verdict.sensors = moved.first().map_or(Vec::new(), |track| self.names(track));
        verdict
    }

    fn names(&self, track: &Track) -> Vec<String> {
        track.sensors.iter().map(|slot| self.summariser.sensors[*slot].name.clone()).collect()
    }

    /// The sensors whose silence has been established.
    pub(crate) fn dead_sensors(&self) -> Vec<String> {
        let in_alarm = self
            .tracks
            .iter()
            .filter(|track| track.statistic().name == SILENT && track.sum >= 1.0)
            .flat_map(|track| self.names(track));
        in_alarm
            .chain(self.flat_batteries.iter().map(|(slot, _)| self.summariser.sensors[*slot].name.clone()))
            .collect()
    }

    fn describe(&self, track: &Track) -> String {
        let (statistic, since, names) = (track.statistic(), track.since.in_words(), self.names(track));
        let listed = match names.len() {
            0 => String::new(),
            1..=6 => format!(" ({})", names.join(", ")),
            count => format!(" ({} and {} more)", names[..5].join(", "), count - 5),
        };
        let mut rooms = track.sensors.iter().map(|slot| self.summariser.sensors[*slot].likely_room());
        let room = rooms
            .next()
            .flatten()
            .filter(|first| rooms.all(|room| room == Some(first)))
            .map_or(String::new(), |room| format!("{} ", room.to_lowercase()));
        let (subject, they) = if names.len() == 1 {
            (format!("1 {room}sensor"), "it")
        } else {
            (format!("{} {room}sensors", names.len()), "they")
        };
        let usual_firings: f32 =
            track.sensors.iter().map(|slot| self.profile.normal.habit(*slot).firings_per_day).sum();
        let (label, show) = statistic.wording;
        match statistic.name {
            SILENT if !names.is_empty() => format!(
                "{subject} silent since {since}{listed}; {they} fired about {usual_firings:.0} times a day before."
            ),
            NEW if !names.is_empty() => format!(
                "{subject} firing since {since}{listed}; {they} never fired on the {} normal days.",
                self.profile.days
            ),
            name => format!(
                "{label}{listed}: {} since {since}, against {} on a normal day.",
                show(track.recent_value),
                show(self.profile.spreads[name].centre)
            ),
        }
    }
}
