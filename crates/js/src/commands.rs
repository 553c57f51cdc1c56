use hearth_core::{
    command::{self, Context},
    home::Layout,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Parser {
    parser: command::Parser,
    home: Option<Layout>,
}

#[wasm_bindgen]
impl Parser {
    #[wasm_bindgen(constructor)]
    pub fn new(home_file: Option<String>) -> Result<Self, JsError> {
        let home = home_file.as_deref().map(Layout::from_json).transpose()?;
        Ok(Self { parser: home.as_ref().map(command::Parser::for_home).unwrap_or_default(), home })
    }

    /// JSON text, which JavaScript turns into objects faster than wasm can build them.
    pub fn parse(&self, text: &str, context: Option<String>) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.parser.parse(text, &read_context(context)?))?)
    }

    pub fn resolve(
        &self,
        text: &str,
        context: Option<String>,
        resident_room: Option<String>,
    ) -> Result<String, JsError> {
        let home = self.home.as_ref().ok_or_else(|| JsError::new("resolving needs a home"))?;
        let instructions = self.parser.parse(text, &read_context(context)?).instructions;
        let reaches = instructions
            .iter()
            .map(|instruction| command::resolve(&instruction.target, home, resident_room.as_deref()));
        Ok(serde_json::to_string(&reaches.collect::<Vec<_>>())?)
    }
}

fn read_context(json: Option<String>) -> serde_json::Result<Context> {
    json.map_or(Ok(Context::default()), |json| serde_json::from_str(&json))
}
