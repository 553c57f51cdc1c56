//! A simulated house, and the conversation with it.

use std::collections::BTreeMap;

use hearth_core::{
    command::{AnswerStatus, Assistant, Call, Command, Context, Conversation, Parser},
    home::{Entity, Snapshot},
};
use hearth_project::{Id, plan::Plan};

use crate::parts::{devices::name_of, transcript::Turn};

/// By log.
#[derive(Default)]
pub struct Houses(pub BTreeMap<Id, House>);

#[derive(Default)]
pub struct House {
    pub transcript: Vec<Turn>,
    /// The latest sentence in seven fields, as they were when it was said.
    pub last_parse: Option<Command>,
    now: Moment,
    /// How things were before the last command, and its words.
    before: Option<(Moment, String)>,
}

/// All that undoing a command puts back.
#[derive(Clone, Default)]
struct Moment {
    /// The entities that commands have changed, by their ids.
    changed: BTreeMap<String, Entity>,
    conversation: Conversation,
    context: Context,
    /// The time, in seconds, from which the waiting calls count.
    clock: f64,
}

impl House {
    /// With an entity for each of the plan's devices, in the same order.
    pub fn home(&self, plan: &Plan) -> Snapshot {
        self.now.home(plan)
    }

    pub fn context(&self) -> &Context {
        &self.now.context
    }

    pub fn waiting(&self) -> &[Call] {
        self.now.conversation.waiting()
    }

    pub fn can_undo(&self) -> bool {
        self.before.is_some()
    }

    pub fn say(&mut self, text: &str, room: Option<&str>, plan: &Plan) {
        let before = self.now.clone();
        let answer = Assistant::new(self.home(plan)).ask(text, room, &mut self.now.conversation);
        self.now.carry_out(answer.calls.iter().filter(|call| call.after_seconds.is_none()), plan);
        let parse = Parser::for_home(&plan.to_layout()).parse(text, &before.context);
        if answer.status == AnswerStatus::Done {
            self.now.context = parse.context.clone();
        }
        if self.home(plan) != before.home(plan) || self.waiting() != before.conversation.waiting() {
            self.before = Some((before, text.into()));
        }
        self.last_parse = Some(parse);
        self.transcript.push(Turn::of(&answer));
    }

    /// Carries out the waiting calls that have fallen due by a time in seconds.
    pub fn catch_up(&mut self, time: f64, plan: &Plan) {
        for call in self.now.catch_up(time, plan) {
            self.remark(format!("Time is up. {}.", call_in_words(&call, &self.home(plan))));
        }
    }

    /// A waiting call is named by what it does, since its place in the list changes as others fall due.
    pub fn cancel(&mut self, call: &Call, plan: &Plan) {
        let is_alike =
            |own: &Call| (&own.service, &own.entity_id, &own.data) == (&call.service, &call.entity_id, &call.data);
        let gap = |own: &Call| own.after_seconds.unwrap_or(0).abs_diff(call.after_seconds.unwrap_or(0));
        let alike = self.waiting().iter().enumerate().filter(|(_, own)| is_alike(own));
        let Some((index, _)) = alike.min_by_key(|(_, own)| gap(own)) else { return };
        self.before = Some((self.now.clone(), "Cancel".into()));
        self.now.conversation.cancel_waiting(index);
        self.remark(format!("Cancelled. {}.", call_in_words(call, &self.home(plan))));
    }

    pub fn undo(&mut self, plan: &Plan) {
        let Some((mut before, said)) = self.before.take() else { return };
        // What earlier commands left waiting still happens on time.
        before.catch_up(self.now.clock, plan);
        self.now = before;
        self.last_parse = None;
        self.remark(format!("Undid “{said}”."));
    }

    fn remark(&mut self, reply: String) {
        self.transcript.push(Turn::remark(reply));
    }
}

impl Moment {
    fn home(&self, plan: &Plan) -> Snapshot {
        let mut home = plan.to_home_file().snapshot();
        for (entity, device) in home.entities.iter_mut().zip(&plan.devices) {
            // The plan's ids outlast renaming and moving, so states, "it" and waiting calls stay with their devices.
            entity.entity_id = format!("{}.{}", device.kind.domain(), device.id);
            if let Some(changed) = self.changed.get(&entity.entity_id) {
                entity.state = changed.state.clone();
                entity.attributes = changed.attributes.clone();
            }
        }
        home
    }

    fn carry_out<'a>(&mut self, calls: impl IntoIterator<Item = &'a Call>, plan: &Plan) {
        let before = self.home(plan);
        let mut assistant = Assistant::new(before.clone());
        for call in calls {
            assistant.carry_out(call);
        }
        for (after, _) in assistant.home().entities.iter().zip(&before.entities).filter(|(new, old)| new != old) {
            self.changed.insert(after.entity_id.clone(), after.clone());
        }
    }

    fn catch_up(&mut self, time: f64, plan: &Plan) -> Vec<Call> {
        if self.conversation.waiting().is_empty() {
            self.clock = time;
            return Vec::new();
        }
        let seconds = (time - self.clock) as u32;
        self.clock += f64::from(seconds);
        let due = self.conversation.pass(seconds);
        if !due.is_empty() {
            self.carry_out(&due, plan);
        }
        due
    }
}

/// Such as `Hall Light: turn off`.
pub fn call_in_words(call: &Call, home: &Snapshot) -> String {
    let reached = home.entities.iter().filter(|entity| call.entity_id.contains(&entity.entity_id));
    hearth_hass::call_in_words(call, &reached.map(name_of).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use hearth_core::simulate::Home;
    use hearth_project::plan::{Item, PlanEdit};

    use super::*;

    fn lit(house: &House, plan: &Plan) -> Vec<String> {
        let home = house.home(plan);
        home.entities.iter().filter(|entity| entity.domain() == "light" && entity.state == "on").map(name_of).collect()
    }

    #[test]
    fn a_state_and_a_waiting_call_stay_with_their_device_through_plan_edits() {
        let (mut house, mut plan) = (House::default(), Plan::from_log(Home::Studio.home_file()));
        house.say("turn on the bathroom light for ten minutes", None, &plan);
        let bathroom = Item::Room(plan.rooms[4].id.clone());
        PlanEdit::Rename(bathroom, "Spa".into()).apply(&mut plan).unwrap();
        plan.devices.remove(0);
        house.catch_up(599.0, &plan);
        assert_eq!(lit(&house, &plan), ["Spa Ceiling Light"]);
        house.catch_up(600.0, &plan);
        assert!(lit(&house, &plan).is_empty());
    }

    #[test]
    fn undo_takes_back_one_command_and_not_what_fell_due_since() {
        let (mut house, plan) = (House::default(), Plan::from_log(Home::Studio.home_file()));
        house.say("turn on the bathroom light in one minute", None, &plan);
        house.say("turn on the kitchen light for an hour", None, &plan);
        house.say("is the front door locked?", None, &plan);
        house.catch_up(90.0, &plan);
        house.undo(&plan);
        assert_eq!(lit(&house, &plan), ["Bathroom Ceiling Light"]);
        assert!(house.waiting().is_empty() && !house.can_undo());
    }
}
