use hearth_core::{
    command::{self, Context, Conversation, Parser},
    home::Snapshot,
};
use pyo3::prelude::*;

use crate::error::{Result, from_json, to_json};

#[pyfunction]
pub fn parse(text: &str, context: &str) -> Result<String> {
    let context: Option<Context> = from_json(context)?;
    to_json(&Parser::default().parse(text, &context.unwrap_or_default()))
}

#[pyclass]
pub struct Assistant {
    assistant: command::Assistant,
    conversation: Conversation,
}

#[pymethods]
impl Assistant {
    #[new]
    fn new(home: &str) -> Result<Self> {
        let assistant = command::Assistant::new(Snapshot::from_json(home)?);
        Ok(Self { assistant, conversation: Conversation::default() })
    }

    fn ask(&mut self, text: &str, room: Option<&str>) -> Result<String> {
        let home = self.assistant.home();
        let room = room.map(|words| home.room_called(words).ok_or(format!("the home has no room \"{words}\"")));
        to_json(&self.assistant.ask(text, room.transpose()?, &mut self.conversation))
    }

    fn carry_out(&mut self, call: &str) -> Result<()> {
        self.assistant.carry_out(&from_json(call)?);
        Ok(())
    }

    fn pass_time(&mut self, seconds: u32) -> Result<String> {
        to_json(&self.conversation.pass(seconds))
    }
}
