//! The names of files, and the order in which they are read.

/// Without its folders.
pub(crate) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(crate) fn is_readme(path: &str) -> bool {
    base_name(path).to_ascii_lowercase().starts_with("readme")
}

/// A README comes first, since it may hold the key to the rest.
pub(crate) fn reading_order(path: &str) -> (bool, Vec<NamePart>) {
    (!is_readme(path), natural_order(path))
}

/// A run of digits in a name, or of anything else. Comparing the count of digits first puts 2 before 10.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NamePart {
    digits: usize,
    bytes: Vec<u8>,
}

/// A key that sorts `ep_2` before `ep_10`.
fn natural_order(name: &str) -> Vec<NamePart> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| NamePart { digits: if run[0].is_ascii_digit() { run.len() } else { 0 }, bytes: run.to_vec() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_names_sort_by_size() {
        let mut names = ["ep_10.csv", "ep_9.csv", "diary.csv", "ep_100.csv", "z/README"];
        names.sort_by_key(|name| reading_order(name));
        assert_eq!(names, ["z/README", "diary.csv", "ep_9.csv", "ep_10.csv", "ep_100.csv"]);
    }
}
