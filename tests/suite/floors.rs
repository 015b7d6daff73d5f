//! Each floor of the source uses only those below it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::support::root;

const ENGINES: &[&str] =
    &["checker", "coinduction", "game", "monoid", "quest", "quotient", "sheet"];
/// From the bottom up. The single files of `src/` are below them all.
const FLOORS: &[&[&str]] = &[
    ENGINES,
    &["syntax"],
    &["value"],
    &["render"],
    &["eval"],
    &["library"],
    &["session"],
    &["cli"],
];

struct File {
    path: PathBuf,
    /// The folder of `src/` that holds it, or its own name if it is in none.
    module: String,
    /// Without its comments or its tests.
    code: String,
}

fn floor(module: &str) -> usize {
    FLOORS.iter().position(|names| names.contains(&module)).map_or(0, |place| place + 1)
}

fn gather(folder: &Path, files: &mut Vec<File>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            gather(&path, files);
            continue;
        }
        let first = path.strip_prefix(root().join("src")).unwrap().iter().next().unwrap();
        let module = first.to_str().unwrap().trim_end_matches(".rs").to_owned();
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code = lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n");
        files.push(File { path, module, code });
    }
}

fn sources() -> Vec<File> {
    let mut files = Vec::new();
    gather(&root().join("src"), &mut files);
    files.retain(|file| !file.path.ends_with("tests.rs"));
    files.retain(|file| !["lib", "main"].contains(&file.module.as_str()));
    files
}

fn word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// The first names of the paths after each `prefix`. `crate::{a::b, c}` has two.
fn heads<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let mut heads = Vec::new();
    for after in code.split(prefix).skip(1) {
        match after.strip_prefix('{') {
            Some(list) => heads
                .extend(list.split(';').next().unwrap().split(',').map(|part| word(part.trim()))),
            None => heads.push(word(after)),
        }
    }
    heads
}

#[test]
fn every_folder_has_its_floor() {
    for file in sources() {
        assert_eq!(
            floor(&file.module) > 0,
            root().join("src").join(&file.module).is_dir(),
            "{}",
            file.module
        );
    }
}

#[test]
fn a_floor_imports_only_from_below() {
    for File { path, module, code } in sources() {
        for head in heads(&code, "crate::") {
            let used = if head == "Session" { "session" } else { head };
            assert!(floor(used) <= floor(&module), "{path:?} uses {head}");
            assert!(module != "syntax" || !ENGINES.contains(&used), "{path:?} uses {head}");
            assert!(module != "cli", "{path:?} must name the crate as `dal`");
        }
        let is_engine = ENGINES.contains(&module.as_str());
        assert!(!is_engine || !code.contains("Diagnostic"), "{path:?} uses diagnostics");
    }
}

/// Otherwise a method call could reach upwards with no import.
#[test]
fn no_type_gets_methods_from_a_higher_floor() {
    let files = sources();
    let mut homes: HashMap<&str, Vec<&str>> = HashMap::new();
    for file in &files {
        for name in ["struct ", "enum ", "trait "]
            .into_iter()
            .flat_map(|keyword| heads(&file.code, keyword))
        {
            homes.entry(name).or_default().push(&file.module);
        }
    }
    let mut blocks = 0;
    for file in &files {
        for line in file.code.lines().filter(|line| line.starts_with("impl")) {
            // A floor may implement a trait of its own for any type, or any trait for a type of its own.
            let names =
                line.split(|c: char| !c.is_alphanumeric()).filter_map(|name| homes.get(name));
            let highest = names
                .flatten()
                .map(|module| floor(module))
                .filter(|&home| home <= floor(&file.module))
                .max();
            assert!(
                highest.is_none_or(|home| home == floor(&file.module)),
                "{:?}: {line}",
                file.path
            );
            blocks += 1;
        }
    }
    assert!(blocks > 100);
}

#[test]
fn no_topic_of_the_library_imports_another() {
    let files = sources();
    let library: Vec<_> =
        files.iter().filter(|file| file.path.parent().unwrap().ends_with("library")).collect();
    let topics = library.iter().filter(|file| file.code.contains("const BUILTINS"));
    let mut topics: Vec<_> =
        topics.map(|file| file.path.file_stem().unwrap().to_str().unwrap()).collect();
    topics.push("salmagundy");
    assert!(topics.len() > 20);
    for file in files.iter().filter(|file| file.module == "library") {
        let mut used = heads(&file.code, "crate::library::");
        if file.path.parent().unwrap().ends_with("library") {
            used.extend(heads(&file.code, "super::"));
        }
        assert!(used.iter().all(|name| !topics.contains(name)), "{:?} uses {used:?}", file.path);
    }
}
