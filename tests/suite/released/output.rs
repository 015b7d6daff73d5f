//! A broad script prints the bytes that it printed at commit 196ee51.

use crate::support::{Folder, root};

#[track_caller]
fn prints_as_released(flags: &[&str], file: &str) {
    let data = root().join("tests/data/released");
    let script = data.join("broad.dal");
    let found = Folder::new().output(&[flags, &[script.to_str().unwrap()]].concat());
    let released = std::fs::read_to_string(data.join(file)).unwrap();
    for (index, (found, released)) in found.lines().zip(released.lines()).enumerate() {
        assert_eq!(found, released, "line {} of {file}", index + 1);
    }
    assert!(found == released, "the output does not end as {file} does");
}

#[test]
fn plain_output_is_as_released() {
    prints_as_released(&[], "plain.txt");
}

#[test]
fn ascii_output_is_as_released() {
    prints_as_released(&["--ascii"], "ascii.txt");
}

#[test]
fn json_output_is_as_released() {
    prints_as_released(&["--json"], "json.txt");
}

#[test]
fn output_is_the_same_on_one_thread_and_with_every_check() {
    prints_as_released(&["--threads", "1", "--check"], "plain.txt");
}
