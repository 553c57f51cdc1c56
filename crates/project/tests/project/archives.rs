use std::io::{Cursor, Write};

use hearth_core::simulate::Home;
use hearth_project::{
    Document, FileEntry, Id,
    archive::{self, ArchiveError, MANIFEST, Models, Unpacked},
    plan::Plan,
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::examples::{alert, document, file, label};

const VERSION_1: &str = include_str!("../fixtures/hearth-project-v1.json");
const MODEL: (&str, &str) = ("model.hearth", "m");

fn project() -> Unpacked {
    let paths = ["home/a.csv", "home/a.csv", "../../b.csv"];
    let entry = |(index, path): (usize, _)| FileEntry { id: Id::new(index.to_string()), ..file(path) };
    Unpacked {
        document: Document {
            files: paths.into_iter().enumerate().map(entry).collect(),
            labels: vec![label("cook")],
            fine_alerts: [alert("2025-03-21T03:00")].into(),
            plan: Some(Plan::from_log(Home::Flat.layout())),
            ..document()
        },
        files: vec![b"one".into(), b"two".into(), b"six".into()],
        models: Some(Models { shown: vec![1], scoring: Some(vec![2]), is_partly_guessed: true }),
    }
}

fn packed() -> Vec<u8> {
    let Unpacked { document, files, models } = project();
    archive::pack(&document, files.iter().map(Vec::as_slice), models).unwrap()
}

fn unpack_folder(files: &[(&str, &str)]) -> Result<Unpacked, ArchiveError> {
    let paths: Vec<_> = files.iter().map(|(path, _)| format!("Mum/{path}")).collect();
    archive::unpack_folder(&paths, |index| files[index].1.as_bytes()).unwrap()
}

#[test]
fn a_project_comes_back_from_its_zip_as_it_was() {
    assert_eq!(archive::unpack_zip(Cursor::new(packed())).unwrap().unwrap(), project());
}

#[test]
fn no_entry_overwrites_another_or_leaves_the_folder() {
    let zip = ZipArchive::new(Cursor::new(packed())).unwrap();
    assert_eq!(zip.file_names().take(3).collect::<Vec<_>>(), ["files/home/a.csv", "files-2/home/a.csv", "files/b.csv"]);
}

#[test]
fn a_zip_of_logs_is_no_project() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("log.csv", SimpleFileOptions::default()).unwrap();
    zip.write_all(b"a,b").unwrap();
    assert!(archive::unpack_zip(zip.finish().unwrap()).is_none());
}

#[test]
fn a_version_1_project_opens_unzipped_and_its_faults_are_named() {
    let manifest = VERSION_1;
    let Unpacked { document, files, .. } =
        unpack_folder(&[(MANIFEST, manifest), ("files/log.csv", "abc"), MODEL]).unwrap();
    assert_eq!((document.name.as_str(), document.labels.len(), &files[0][..]), ("Mum's flat", 1, &b"abc"[..]));
    assert_eq!(document.plan.unwrap().to_layout().devices[0].room, "Cellar");

    let error = |files: &[_]| unpack_folder(files).unwrap_err().to_string();
    assert!(error(&[(MANIFEST, manifest)]).starts_with("its files/log.csv cannot be read"));
    assert!(error(&[(MANIFEST, r#"{"hearth_project": 2}"#)]).contains("update Hearth"));
    assert!(error(&[(MANIFEST, "{\n")]).contains("line 2"));
}

#[test]
fn a_file_that_was_changed_or_added_is_taken_and_the_model_is_not() {
    let opened = |files: &[(&str, &str)]| {
        let unpacked = unpack_folder(&[&[(MANIFEST, VERSION_1), MODEL], files].concat()).unwrap();
        (unpacked.document.files.len(), unpacked.models.is_some())
    };
    assert_eq!(opened(&[("files/log.csv", "abc"), ("files/.DS_Store", "")]), (1, true));
    assert_eq!(opened(&[("files/log.csv", "abd")]), (1, false));
    assert_eq!(opened(&[("files/log.csv", "abc"), ("files/more.csv", "")]), (2, false));
}
