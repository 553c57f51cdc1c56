use hearth_core::{
    command::{self, Conversation},
    home::{Area, Snapshot},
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

/// The name of the room that `words` mean. A room's own name wins over another's alias.
fn room_called<'a>(home: &'a Snapshot, words: &str) -> Result<&'a str, JsError> {
    let plain = |name: &str| name.trim().to_lowercase().replace('_', " ");
    let wanted = plain(words);
    let listed = home.areas.iter().map(|area| &area.name);
    // A snapshot need not list the areas that its entities are in.
    let mut names = listed.chain(home.entities.iter().filter_map(|entity| entity.area.as_ref()));
    let has_alias = |area: &&Area| area.aliases.iter().chain(&area.area_id).any(|alias| plain(alias) == wanted);
    let by_alias = || home.areas.iter().find(has_alias).map(|area| &area.name);
    let name = names.find(|name| plain(name) == wanted).or_else(by_alias);
    name.map(String::as_str).ok_or_else(|| JsError::new(&format!("the home has no room \"{words}\"")))
}
