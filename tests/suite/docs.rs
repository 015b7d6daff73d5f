//! Every script and every snippet of the manual checks itself.

use crate::support::{Folder, files_in, root};

fn test_folder(folder: &str) {
    Folder::new().output(&["test", root().join(folder).to_str().unwrap()]);
}

#[test]
fn the_test_scripts_hold() {
    test_folder("tests/scripts");
}

#[test]
fn the_examples_hold() {
    test_folder("examples");
}

/// The blocks of one language in a page.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn every_snippet_in_the_manual_holds() {
    let mut snippets = 0;
    for path in files_in("docs", "md").into_iter().chain([root().join("README.md")]) {
        let (page, folder) = (std::fs::read_to_string(&path).unwrap(), Folder::new());
        let name = path.file_stem().unwrap().to_str().unwrap();
        // The snippets of a page follow on from each other, except in the reference.
        let scripts = if name == "reference" {
            blocks(&page, "dal").into_iter().map(str::to_owned).collect()
        } else {
            vec![blocks(&page, "dal").join("\n")]
        };
        for (number, script) in scripts.iter().enumerate() {
            folder.write(&format!("{name}-{number}.dal"), script);
        }
        for block in page.split("\n```json ").skip(1) {
            let (name, rest) = block.split_once('\n').unwrap();
            folder.write(name, rest.split_once("```").unwrap().0);
        }
        folder.output(&["test", "."]);
        for session in blocks(&page, "console") {
            for command in session.split("$ dal ").skip(1) {
                let (line, expected) = command.split_once('\n').unwrap_or((command, ""));
                let words = line.split('\'').enumerate().flat_map(|(place, part)| {
                    if place % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
                });
                let run = folder.run(&words.collect::<Vec<_>>());
                assert_eq!((run.out + &run.err).trim_end(), expected.trim_end(), "{line}");
            }
        }
        snippets += blocks(&page, "dal").len();
    }
    assert!(snippets > 100);
}

#[test]
fn the_reference_is_up_to_date() {
    let (made, stored) = (
        Folder::new().output(&["reference"]),
        std::fs::read_to_string(root().join("docs/reference.md")).unwrap(),
    );
    assert!(made == stored, "run `cargo run -- reference > docs/reference.md`");
    let names: Vec<_> = made.lines().filter(|line| line.starts_with("### ")).collect();
    assert_eq!(
        names.len(),
        names.iter().collect::<std::collections::HashSet<_>>().len(),
        "two built-ins share a name"
    );
    assert!(blocks(&made, "dal").iter().all(|example| example.contains("#=>")));
}
