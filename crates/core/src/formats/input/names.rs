//! The names of files, and the order in which they are read.

/// Without its folders.
pub(crate) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The folder that a file is in, without those above it.
pub(crate) fn folder_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).nth(1).unwrap_or_default()
}

/// Without its folders, its extension, and the ` (2)` that a second download of a file gets.
pub(crate) fn stem(path: &str) -> &str {
    let name = base_name(path).trim_end_matches(".gz");
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let copy = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once(" ("));
    copy.filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(stem, |(original, _)| original)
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
    fn a_second_copy_has_the_same_stem() {
        assert_eq!(["a/c2 (2).csv.gz", "c2.csv", "door (back).csv"].map(stem), ["c2", "c2", "door (back)"]);
    }

    #[test]
    fn numbers_in_names_sort_by_size() {
        let mut names = ["ep_10.csv", "ep_9.csv", "diary.csv", "ep_100.csv", "z/README"];
        names.sort_by_key(|name| reading_order(name));
        assert_eq!(names, ["z/README", "diary.csv", "ep_9.csv", "ep_10.csv", "ep_100.csv"]);
    }
}
