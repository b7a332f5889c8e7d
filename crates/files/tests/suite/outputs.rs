//! Outputs that would destroy an input, or each other.

use std::fs;

use runegrid_core::Assets;
use runegrid_files::{Folder, check_not_an_input, is_same_output};

#[test]
fn a_file_that_any_thread_has_read_is_refused_under_any_name() {
    let root = tempfile::tempdir().unwrap();
    let file = root.path().join("Model.obj");
    fs::write(&file, "v 0 0 0").unwrap();
    fs::hard_link(&file, root.path().join("link")).unwrap();
    assert!(check_not_an_input(&file).is_ok());

    let place = root.path().to_owned();
    let reader = std::thread::spawn(move || {
        Folder::new(place).read("model.obj".as_ref()).unwrap();
    });
    reader.join().unwrap();
    for name in ["Model.obj", "./Model.obj", "link"] {
        let error = check_not_an_input(&root.path().join(name)).unwrap_err();
        assert!(error.to_string().ends_with("it is one of the input files"), "{name}");
    }
}

#[test]
fn two_names_of_a_file_that_is_not_there_yet_are_one_output() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("inner")).unwrap();
    let file = root.path().join("out.txt");
    assert!(is_same_output(&file, &root.path().join("inner/../out.txt")));
    assert!(!is_same_output(&file, &root.path().join("inner/out.txt")));
}
