//! A pretend house, in which commands are carried out.

use std::collections::BTreeMap;

use hearth_core::command::{Command, Context, DeviceState, resolve};
use hearth_project::{Id, plan::Plan};

/// Any more changed devices are only counted.
const MOST_NAMED_DEVICES: usize = 4;

/// What the commands so far have done.
#[derive(Clone, Default)]
pub struct House {
    /// By id, so that each stays with its device when the plan is edited.
    devices: BTreeMap<Id, DeviceState>,
    pub context: Context,
    /// The commands, each once, the latest last.
    pub history: Vec<String>,
    /// Sentences about the latest command.
    pub outcome: Vec<String>,
}

/// By log.
#[derive(Default)]
pub struct Houses(pub BTreeMap<Id, House>);

/// In the order of the plan's layout, which leaves out any device that has no room.
fn device_ids(plan: &Plan) -> impl Iterator<Item = &Id> {
    plan.devices.iter().filter(|device| plan.room(&device.room).is_some()).map(|device| &device.id)
}

impl House {
    /// For each device of the plan's layout.
    pub fn states(&self, plan: &Plan) -> Vec<DeviceState> {
        device_ids(plan).map(|id| self.devices.get(id).cloned().unwrap_or_default()).collect()
    }

    pub fn carry_out(mut self, command: &Command, plan: &Plan, resident_room: Option<&str>) -> Self {
        let layout = &plan.to_layout();
        let ids: Vec<_> = device_ids(plan).collect();
        self.history.retain(|earlier| *earlier != command.query);
        self.history.push(command.query.clone());
        self.context = command.context.clone();
        let reaches: Vec<_> = command
            .instructions
            .iter()
            .map(|instruction| resolve(&instruction.target, layout, resident_room))
            .collect();
        self.outcome = reaches.iter().filter_map(|reach| reach.note.clone()).collect();
        self.outcome.dedup();
        // All of a sentence or none of it.
        if reaches.is_empty() || reaches.iter().any(|reach| reach.devices.is_empty()) {
            self.outcome.push("Nothing was changed.".into());
            return self;
        }
        let mut changed = Vec::new();
        for (instruction, reach) in command.instructions.iter().zip(&reaches) {
            for &index in &reach.devices {
                let device = &layout.devices[index];
                self.devices.entry(ids[index].clone()).or_default().apply(instruction, device.kind);
                let name = format!("{} {}", device.room, device.name);
                if !changed.contains(&name) {
                    changed.push(name);
                }
            }
        }
        self.outcome.push(if changed.len() > MOST_NAMED_DEVICES {
            format!("Done: {} devices.", changed.len())
        } else {
            format!("Done: {}.", changed.join(", "))
        });
        self
    }
}

#[cfg(test)]
mod tests {
    use hearth_core::{
        command::Parser,
        simulate::{Home, Simulator},
    };

    use super::*;

    #[test]
    fn a_state_stays_with_its_device_when_another_is_removed() {
        let layout = Simulator::new(Home::Studio, 1).layout().clone();
        let command = Parser::for_home(&layout).parse("turn on the bathroom light", &Context::default());
        let mut plan = Plan::from_log(layout);
        let house = House::default().carry_out(&command, &plan, None);
        let before = house.states(&plan);
        assert!(before[1..].iter().any(|state| *state != DeviceState::default()));
        plan.devices.remove(0);
        assert_eq!(house.states(&plan), before[1..]);
    }
}
