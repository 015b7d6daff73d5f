//! The checker of stored quotients, through `dal check`, `check` and `--check`.

use serde_json::Value as Json;

use crate::oracle::heaps::Heaps;
use crate::oracle::quotient::Claim;
use crate::support::{Dal, Folder, files_in, rows};

fn stored(quotient: &str) -> Json {
    let folder = Folder::new();
    folder.output(&["-e", &format!("save({quotient}, \"q.json\")")]);
    serde_json::from_str(&folder.read("q.json")).unwrap()
}

/// Whether `dal check` passes each file.
fn verdicts(files: &[Json]) -> Vec<bool> {
    let folder = Folder::new();
    let names: Vec<String> = (0..files.len()).map(|k| format!("{k}.json")).collect();
    let mut args = vec!["check", "--json"];
    for (name, file) in names.iter().zip(files) {
        folder.write(name, file.to_string());
        args.push(name);
    }
    let run = folder.run(&args);
    let verdict = |line: &str| serde_json::from_str::<Json>(line).unwrap()["ok"] == true;
    let verdicts: Vec<bool> = run.out.lines().map(verdict).collect();
    assert_eq!(verdicts.len(), files.len(), "{}", run.err);
    verdicts
}

fn numbers(list: &Json) -> Vec<usize> {
    serde_json::from_value(list.clone()).unwrap()
}

/// The file itself, and every file that differs from it in one entry of its table.
fn alterations(file: &Json) -> Vec<Json> {
    let table = &file["finite"];
    let outcomes = table["outcomes"].as_str().unwrap();
    let mut pointers = Vec::new();
    for item in 0..numbers(&table["phi"]).len() {
        pointers.push(format!("/finite/phi/{item}"));
    }
    for generator in 0..table["actions"].as_array().unwrap().len() {
        pointers.extend((0..outcomes.len()).map(|x| format!("/finite/actions/{generator}/{x}")));
    }
    let mut files = vec![file.clone()];
    let mut add = |pointer: &str, entry: Json| {
        let mut altered = file.clone();
        *altered.pointer_mut(pointer).unwrap() = entry;
        if altered != *file {
            files.push(altered);
        }
    };
    for pointer in &pointers {
        for element in 0..outcomes.len() {
            add(pointer, element.into());
        }
    }
    for x in 0..outcomes.len() {
        for letter in ["P", "N", "L", "R"] {
            let mut letters = outcomes.to_owned();
            letters.replace_range(x..=x, letter);
            add("/finite/outcomes", letters.into());
        }
    }
    files
}

#[test]
fn an_altered_table_passes_just_when_the_oracle_passes_it() {
    for (code, heap) in [("0.123", 9), ("0.77", 9), ("0.75", 8), ("0.34", 8), ("4.7", 4)] {
        let rules = Heaps::new(code);
        let files = alterations(&stored(&format!("quotient({code}, heap: {heap})")));
        let verdicts = verdicts(&files);
        assert!(verdicts[0] && files.len() > 100);
        for (file, verdict) in files.iter().zip(verdicts) {
            let claim = Claim::of_table(&file["finite"]);
            assert_eq!(verdict, claim.is_some_and(|claim| claim.check(&rules).is_ok()), "{file}");
        }
    }
}

/// With so many heaps, the checker decides most of them by their nim values.
#[test]
fn an_altered_table_of_many_heaps_passes_just_when_the_oracle_passes_it() {
    let mut rng = fastrand::Rng::with_seed(300);
    for code in ["0.56", "0.156"] {
        let rules = Heaps::new(code);
        let file = stored(&format!("quotient({code}, heap: 300)"));
        let outcomes = file["finite"]["outcomes"].as_str().unwrap();
        let mut files = vec![file.clone()];
        // No other heap depends on the last, so only its own test can refuse a change there.
        for element in 0..outcomes.len() {
            for heap in [300, rng.usize(..300), rng.usize(..12)] {
                let mut altered = file.clone();
                altered["finite"]["phi"][heap] = element.into();
                files.push(altered);
            }
            let mut letters = outcomes.to_owned();
            let other = if &outcomes[element..=element] == "P" { "N" } else { "P" };
            letters.replace_range(element..=element, other);
            let mut altered = file.clone();
            altered["finite"]["outcomes"] = letters.into();
            files.push(altered);
        }
        let verdicts = verdicts(&files);
        assert!(verdicts[0]);
        for (file, verdict) in files.iter().zip(verdicts) {
            let claim = Claim::of_table(&file["finite"]);
            assert_eq!(verdict, claim.is_some_and(|claim| claim.check(&rules).is_ok()), "{file}");
        }
    }
}

/// A quotient is unique, and one changed entry cannot renumber it.
#[test]
fn every_altered_partizan_or_normal_table_is_refused() {
    for quotient in
        ["quotient({0 | *}, *)", "quotient({* | 0, *})", "quotient(0.77, heap: 15) under normal"]
    {
        let files = alterations(&stored(quotient));
        let verdicts = verdicts(&files);
        assert!(verdicts[0] && files.len() > 20, "{quotient}");
        for (file, verdict) in files.iter().zip(verdicts).skip(1) {
            assert!(!verdict, "{file}");
        }
    }
}

#[test]
fn a_true_table_is_refused_for_other_rules() {
    let file = stored("quotient(0.123)");
    let with = |field: &str, value: Json| {
        let mut altered = file.clone();
        altered[field] = value;
        altered
    };
    let files =
        [with("code", "0.127".into()), with("misere", false.into()), with("heap", 3.into())];
    assert_eq!(verdicts(&files), [false; 3]);
}

#[test]
fn a_period_is_claimed_only_with_enough_heaps() {
    let mut file = stored("quotient(0.123)");
    let folder = Folder::new();
    let mut says_for_ever = |heap: usize| {
        file["heap"] = heap.into();
        file["finite"]["phi"].as_array_mut().unwrap().truncate(heap + 1);
        folder.write("q.json", file.to_string()).output(&["check", "q.json"]).contains("all heaps")
    };
    // A move takes at most 3 counters and leaves one heap, so 5 + 5 + 3 entries are needed.
    assert!(says_for_ever(12));
    assert!(!says_for_ever(11));
}

#[test]
fn the_checker_confirms_the_reference_solutions() {
    let mut dal = Dal::new();
    for row in rows("solved.tsv").iter().filter(|row| row["order"].len() < 3) {
        let checked = dal.ask(&format!("check(quotient({})).checked[0]", row["code"]));
        assert!(checked.contains("all heaps"), "{checked}");
        assert!(checked.contains(&format!("order {},", row["order"])), "{checked}");
    }
}

#[test]
fn the_command_tells_true_from_false_from_unreadable() {
    let folder = Folder::new();
    folder.output(&["-e", r#"save(quotient(0.31011, heap: 5), "true.json")"#]);
    folder.write("false.json", folder.read("true.json").replace("0.31011", "0.33011"));
    assert!(folder.output(&["check", "true.json"]).contains("is infinite"));
    let run = folder.run(&["check", "true.json", "false.json"]);
    assert_eq!(run.status, 1);
    assert!(
        run.out.contains("true.json is a true proof") && run.out.contains("false.json is REFUSED")
    );
    folder.fails(&["check", "missing.json"], 2, "no such file");
    assert_eq!(
        folder.output(&["-e", r#"check("true.json").ok; check("false.json").ok"#]),
        "true\nfalse\n"
    );
}

#[test]
fn every_released_file_is_a_true_proof() {
    for version in 1..=5 {
        let paths = files_in(&format!("tests/data/quotient_format_{version}"), "json");
        let mut args = vec!["check"];
        args.extend(paths.iter().map(|path| path.to_str().unwrap()));
        assert_eq!(Folder::new().output(&args).matches("is a true proof").count(), paths.len());
    }
}

#[test]
fn checking_everything_changes_no_output() {
    let folder = Folder::new();
    let code = "quotient(0.123); quotient(0.77, heap: 20) under normal; quotient(0.31011, heap: 5)
        quotient(*2, *3); quotient({0 | *}, *); outcome(0.123(10^9, 8)) under misere";
    assert_eq!(folder.output(&["--check", "-e", code]), folder.output(&["-e", code]));
}

#[test]
fn the_checker_imports_nothing_from_any_solver() {
    let paths = files_in("src/checker", "rs");
    assert!(!paths.is_empty());
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(!text.contains("super::super"), "{path:?}");
        for import in text.split("crate::").skip(1) {
            assert!(import.starts_with("budget::") || import.starts_with("error::"), "{path:?}");
        }
    }
}
