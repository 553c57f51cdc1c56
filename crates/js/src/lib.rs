//! The core for JavaScript. `package/` gives these exports their TypeScript types.

mod commands;
#[cfg(feature = "sensors")]
mod sensors;

use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Plain objects and `null`, exactly as `--json` gives them.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}
