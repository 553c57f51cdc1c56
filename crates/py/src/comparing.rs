use std::sync::Arc;

use hearth_core::activity::Scores;
use hearth_study::compare::{FEWEST_DAYS_TO_TRUST, PredictionsFile, Protocol, Sheet, standings};
use pyo3::{prelude::*, pybacked::PyBackedBytes};
use serde_json::json;

use crate::{
    error::{Result, by_name},
    sensors::Log,
};

/// `tables` are the user's predictions as CSV, each with its method's name.
#[pyfunction]
pub fn evaluate(
    py: Python,
    log: &Log,
    tables: Vec<(String, PyBackedBytes)>,
    protocol: &str,
    other_homes: Vec<PyRef<Log>>,
) -> Result<String> {
    let protocol: Protocol = by_name(protocol)?;
    // Before any training, so that a wrong table is refused at once.
    let mut entries = Vec::new();
    for (name, csv) in &tables {
        entries.push((name, PredictionsFile::read(&csv[..]).map_err(|fault| format!("{name}: {fault}"))?));
    }
    // A loop over homes may well give all of them as the others.
    let others = other_homes.iter().filter(|other| !Arc::ptr_eq(&other.log, &log.log));
    let (log, other_homes): (_, Vec<_>) = (&*log.log, others.map(|other| &*other.log).collect());
    let mut sheet = py.detach(|| Sheet::answer(log, &other_homes, protocol, &|_, _| {}))?;

    let mut mismatches = Vec::new();
    let mut warnings = Vec::new();
    if sheet.test_days() < FEWEST_DAYS_TO_TRUST {
        warnings.push(format!("{} test day(s) are too few to trust the intervals", sheet.test_days()));
    }
    for (name, entry) in entries {
        if sheet.methods.iter().any(|method| method.name == *name) {
            return Err(format!("{name} is the name of a built-in method").into());
        }
        let lined_up = entry.line_up(name, log, &sheet);
        if let Some(why) = lined_up.why_useless(log, &sheet) {
            return Err(format!("{name}: {why}").into());
        }
        warnings.extend(lined_up.caution(&sheet).map(|caution| format!("{name}: {caution}")));
        mismatches.extend(lined_up.mismatch());
        sheet.methods.push(lined_up.method);
    }
    let comparison = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "seed": Scores::SEED,
        "protocol": protocol,
        "test_days": sheet.test_days(),
        "scored_events": sheet.events.len(),
        "methods": standings(&sheet),
        "mismatches": mismatches,
        "warnings": warnings,
    });
    Ok(comparison.to_string())
}
