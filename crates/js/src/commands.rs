use hearth_core::{
    command::{self, Context, Instruction, Reach},
    home::{Device, HomeDevice, HomeFile, Layout},
};
use wasm_bindgen::prelude::*;

/// A home file's plan, which leaves out the kinds of device that the seven fields cannot name.
struct Home {
    layout: Layout,
    /// For each of the plan's devices, its place in the file's list.
    places: Vec<usize>,
}

impl Home {
    fn new(file: HomeFile) -> Self {
        let layout = file.clone().into_layout();
        let mut listed = file.devices.iter().enumerate();
        let place = |kept: &Device| {
            let is_it =
                |device: &HomeDevice| device.kind == kept.kind.into() && device.room.as_ref() == Some(&kept.room);
            listed.find(|(_, device)| is_it(device)).map(|(place, _)| place)
        };
        Self { places: layout.devices.iter().filter_map(place).collect(), layout }
    }

    fn reach(&self, instruction: &Instruction, resident_room: Option<&str>) -> Reach {
        let mut reach = command::resolve(&instruction.target, &self.layout, resident_room);
        reach.devices.iter_mut().for_each(|device| *device = self.places[*device]);
        reach
    }
}

#[wasm_bindgen]
pub struct Parser {
    parser: command::Parser,
    home: Option<Home>,
}

#[wasm_bindgen]
impl Parser {
    #[wasm_bindgen(constructor)]
    pub fn new(home_file: Option<String>) -> Result<Self, JsError> {
        let home = home_file.as_deref().map(HomeFile::from_json).transpose()?.map(Home::new);
        Ok(Self { parser: home.as_ref().map(|home| command::Parser::for_home(&home.layout)).unwrap_or_default(), home })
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
        let reaches = instructions.iter().map(|instruction| home.reach(instruction, resident_room.as_deref()));
        Ok(serde_json::to_string(&reaches.collect::<Vec<_>>())?)
    }
}

fn read_context(json: Option<String>) -> serde_json::Result<Context> {
    json.map_or(Ok(Context::default()), |json| serde_json::from_str(&json))
}
