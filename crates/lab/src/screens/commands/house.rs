//! A pretend house, in which commands are carried out.

use hearth_core::{
    command::{Command, Context, DeviceState, resolve},
    home::Layout,
};

/// Any more changed devices are only counted.
const MOST_NAMED_DEVICES: usize = 4;

/// What the commands so far have done.
#[derive(Clone, Default)]
pub struct House {
    /// By the layout's devices.
    pub devices: Vec<DeviceState>,
    pub context: Context,
    /// The commands, each once, the latest last.
    pub history: Vec<String>,
    /// Sentences about the latest command.
    pub outcome: Vec<String>,
}

impl House {
    pub fn carry_out(mut self, command: &Command, layout: &Layout, resident_room: Option<&str>) -> Self {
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
                self.devices[index].apply(instruction, device.kind);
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
