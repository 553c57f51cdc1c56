use hearth_core::{
    activity::Tracker,
    agent,
    formats::{self, Import, Input, ReadOptions},
};
use js_sys::Uint8Array;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Plain objects and `null`, exactly as `--json` gives them.
pub(crate) fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

#[wasm_bindgen]
pub struct Log(Import);

#[wasm_bindgen]
impl Log {
    #[wasm_bindgen(constructor)]
    pub fn new(names: Vec<String>, contents: Vec<Uint8Array>, options: JsValue) -> Result<Self, JsError> {
        let options: ReadOptions = serde_wasm_bindgen::from_value(options)?;
        let inputs: Vec<_> =
            names.into_iter().zip(contents).map(|(name, bytes)| Input::from_bytes(name, bytes.to_vec())).collect();
        Ok(Self(formats::read(&inputs, &options)?))
    }

    pub fn report(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.report)
    }
}

#[wasm_bindgen]
pub struct Model(pub(crate) agent::Model);

#[wasm_bindgen]
impl Model {
    pub fn train(log: &Log, days: Option<usize>) -> Result<Self, JsError> {
        let all = log.0.log.days.len();
        let model = agent::Model::train(&log.0.log, 0..days.unwrap_or(all).min(all), &mut |_| {})?;
        model.why_useless().map_or(Ok(Self(model)), |reason| Err(JsError::new(&reason)))
    }

    pub fn load(bytes: &[u8]) -> Result<Self, JsError> {
        Ok(Self(agent::Model::from_bytes(bytes)?))
    }

    /// Answers each step from `first_day` on, and counts them.
    /// Only the benchmark calls this; the package does not export it.
    pub fn answer_all(&self, log: &Log, first_day: usize) -> usize {
        let (log, mut tracker) = (&log.0.log, Tracker::default());
        let Some(recogniser) = &self.0.recogniser else { return 0 };
        log.steps(first_day.min(log.days.len())..log.days.len())
            .filter(|(step, _)| recogniser.answer(&mut tracker, step).confidence > 0.0)
            .count()
    }

    pub fn save(&self) -> Vec<u8> {
        self.0.to_bytes()
    }
}
