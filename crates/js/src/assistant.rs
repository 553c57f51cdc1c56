use hearth_core::{
    command::{self, Conversation},
    home::Snapshot,
};
use wasm_bindgen::prelude::*;

/// An assistant with its one conversation. Values come and go as JSON text.
#[wasm_bindgen]
pub struct Assistant {
    assistant: command::Assistant,
    conversation: Conversation,
}

#[wasm_bindgen]
impl Assistant {
    #[wasm_bindgen(constructor)]
    pub fn new(home: &str) -> Result<Self, JsError> {
        let assistant = command::Assistant::new(Snapshot::from_json(home)?);
        Ok(Self { assistant, conversation: Conversation::default() })
    }

    pub fn ask(&mut self, text: &str, from: Option<String>) -> Result<String, JsError> {
        let room = from.map(|words| room_called(self.assistant.home(), &words)).transpose()?;
        Ok(serde_json::to_string(&self.assistant.ask(text, room, &mut self.conversation))?)
    }

    pub fn carry_out(&mut self, call: &str) -> Result<(), JsError> {
        self.assistant.carry_out(&serde_json::from_str(call)?);
        Ok(())
    }

    pub fn pass(&mut self, seconds: u32) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.conversation.pass(seconds))?)
    }

    pub fn waiting(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(self.conversation.waiting())?)
    }

    pub fn home(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(self.assistant.home())?)
    }

    pub fn set_home(&mut self, home: &str) -> Result<(), JsError> {
        self.assistant = command::Assistant::new(Snapshot::from_json(home)?);
        Ok(())
    }
}

fn room_called<'a>(home: &'a Snapshot, words: &str) -> Result<&'a str, JsError> {
    home.room_called(words).ok_or_else(|| JsError::new(&format!("the home has no room \"{words}\"")))
}
