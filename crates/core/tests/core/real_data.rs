//! Finds the real data, for the tests of every crate.

use std::path::PathBuf;

/// A file or folder of the real data, which is not in the repository.
pub fn real_data(path: &str) -> Option<PathBuf> {
    let folder =
        std::env::var("HEARTH_DATA").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data").into());
    let path = PathBuf::from(folder).join(path);
    if !path.exists() {
        // Written directly, since the test runner hides what a passing test prints.
        std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped: {} is absent\n", path.display()).as_bytes(),
        )
        .unwrap();
    }
    path.exists().then_some(path)
}
