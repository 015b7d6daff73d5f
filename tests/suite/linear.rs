//! Infinite quotients by inequalities.

use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::oracle::heaps::Heaps;
use crate::support::{Dal, Folder, root, rows};

fn linear(code: &str, last: impl std::fmt::Display) -> String {
    format!("quotient({code}, heap: {last}, method: \"linear\")")
}

/// A sum with some of the wild heaps, whose counts are near `base`, and two other heaps.
fn position(code: &str, last: usize, base: &str, rng: &mut Rng) -> String {
    let counts = (0..24).map(|_| format!("{} * ({base} + {})", rng.u8(..4) / 3, rng.u8(..9)));
    let counts = Vec::from_iter(counts).join(", ");
    format!(
        "{code}({}, {}) + sum([([{counts}][k])·wild[k] for k in 0..len(wild) - 1])",
        rng.usize(1..=last),
        rng.usize(1..=last),
    )
}

#[test]
fn the_reference_outcomes_agree() {
    let mut dal = Dal::new();
    let mut asked = String::new();
    for row in rows("infinite_outcomes.tsv") {
        let code = &row["code"];
        if asked != *code {
            dal.gives(&format!("let Q = {}; order(Q)", linear(code, &row["heap_bound"])), "inf");
            asked.clone_from(code);
        }
        let terms = row["position"].split(' ').map(|term| term.split_once(':').unwrap());
        let sum: Vec<_> = terms.map(|(heap, count)| format!("{count}·{code}({heap})")).collect();
        dal.gives(&format!("outcome(Q, {})", sum.join(" + ")), &row["outcome"]);
    }
}

#[test]
fn small_positions_agree_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    let mut dal = Dal::new();
    for (code, last) in [("0.3122", 7), ("0.354", 5), ("4.76", 6), ("0.774", 12), ("0.564", 11)] {
        let mut rules = Heaps::new(code);
        dal.ask(&format!("let Q = {}", linear(code, last)));
        for _ in 0..150 {
            let heaps = Vec::from_iter((0..rng.usize(1..=7)).map(|_| rng.usize(1..=last)));
            dal.gives(
                &format!("let g = {code}({heaps:?}); outcome(Q, g) == P"),
                rules.is_misere_p(&heaps),
            );
            dal.holds("all(winning_moves(Q, g), option => outcome(Q, option) == P)");
        }
    }
}

#[test]
fn the_two_methods_agree_on_outcomes_and_on_which_positions_are_alike() {
    let mut rng = Rng::with_seed(2);
    let mut dal = Dal::new();
    for (code, last) in [("0.3122", 7), ("0.354", 5), ("0.024", 17), ("0.774", 12), ("0.005", 18)] {
        dal.ask(&format!("let Q = {}; let wild = wild_heaps(Q)", linear(code, last)));
        dal.ask(&format!("let A = quotient({code}, heap: {last}, method: \"automaton\")"));
        for round in 0..60 {
            let g = position(code, last, ["0", "10", "10^8"][round % 3], &mut rng);
            dal.holds(&format!("let g = {g}; outcome(Q, g) == outcome(A, g)"));
            dal.ask(&format!(
                "let h = g + {}·{code}({})",
                [2, 4, 24][rng.usize(..3)],
                rng.usize(1..=last)
            ));
            dal.holds(
                "let x = distinguish(Q, g, h); (x == none) == (distinguish(A, g, h) == none)",
            );
            dal.holds("x == none or outcome(A, g + x) != outcome(A, h + x)");
        }
    }
}

/// At the usual effort the search for an automaton fails here, so the linear method has its turn unasked.
#[test]
fn huge_positions_of_dawsons_kayles_obey_the_recurrence() {
    let mut rng = Rng::with_seed(3);
    let mut dal = Dal::new();
    dal.ask("let Q = quotient(0.07, heap: 47); let wild = wild_heaps(Q)");
    assert!(dal.refusal("presentation(Q)").contains("known by inequalities"));
    for round in 0..90 {
        let g = position("0.07", 47, ["0", "10", "10^30"][round % 3], &mut rng);
        dal.holds(&format!("let g = {g}; (outcome(Q, g) == P) == all(options(g), option => outcome(Q, option) == N)"));
    }
}

#[test]
fn a_quotient_of_games_or_a_finite_one_may_be_asked_for_in_this_way() {
    let mut dal = Dal::new();
    dal.gives(r#"order(quotient({0, {0, {*2}}}, method: "linear"))"#, "inf");
    dal.gives(&format!("order({})", linear("0.3122", 6)), 52);
}

#[test]
fn what_the_method_cannot_do_is_said() {
    let mut dal = Dal::new();
    dal.ask(&format!("let Q = {}", linear("0.3122", 7)));
    dal.holds("distinguish(Q, 10^30·0.3122(1), 0) == none");
    dal.holds("distinguish(Q, 10^30·0.3122(5), 10^30·0.3122(5)) == none");
    for (question, words) in [
        ("presentation(Q)", "known by inequalities"),
        ("phi(Q, 0.3122(1))", "known by inequalities"),
        ("distinguish(Q, 10^30·0.3122(5), 0)", "about 10^10"),
        (r#"quotient(0.3122, method: "linear")"#, "needs `heap:`"),
        (r#"quotient(1, -1, method: "linear")"#, "impartial games"),
        (r#"quotient(*2, method: "guess")"#, "The methods are"),
    ] {
        assert!(dal.refusal(question).contains(words), "{question}");
    }
}

/// What the diagram of a file says of the position with these counts, from level 1.
fn is_called_p(file: &Json, counts: &[i64]) -> bool {
    let number = |json: &Json| json.as_i64().unwrap();
    let count = |level: &Json| counts[number(level) as usize - 1];
    let mut node = number(&file["linear"]["root"]);
    while node > 1 {
        let entry = &file["linear"]["nodes"][node as usize - 2];
        let question = &file["linear"]["questions"][number(&entry[0]) as usize];
        let answer = match (question.get("residue"), &question["inequality"]) {
            (Some(residue), _) => count(&residue["level"]) % number(&residue["period"]),
            (None, inequality) => {
                let terms = inequality["form"].as_array().unwrap().iter();
                let sum: i64 = terms.map(|term| count(&term[0]) / 2 * number(&term[1])).sum();
                i64::from(sum >= number(&inequality["bound"]))
            }
        };
        node = number(&entry[1][answer as usize]);
    }
    node == 1
}

fn fixture() -> Json {
    let path = root().join("tests/data/quotient_format_5/linear.json");
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn a_node_that_is_never_reached_makes_no_heap_wild() {
    let mut file = fixture();
    let questions = file["linear"]["questions"].as_array_mut().unwrap();
    let node = json!([questions.len(), [0, 1]]);
    questions.push(json!({"inequality": {"form": [[1, 1], [3, -1]], "bound": 5}}));
    file["linear"]["nodes"].as_array_mut().unwrap().push(node);
    let folder = Folder::new();
    folder.write("q.json", file.to_string());
    let wild = format!("wild_heaps(load({:?}))", folder.path("q.json"));
    Dal::new().gives(&wild, "[0.3122(5), 0.3122(7)]");
}

#[test]
fn inequalities_are_refused_in_a_file_of_an_earlier_version() {
    let mut file = fixture();
    file["version"] = 4.into();
    let folder = Folder::new();
    folder.write("q.json", file.to_string());
    let reason = Dal::new().ask(&format!("check({:?}).reason", folder.path("q.json")));
    assert!(reason.contains("need format version 5"), "{reason}");
}

#[test]
fn more_effort_is_not_suggested_for_too_many_heaps() {
    let run = Folder::new().run(&["-e", &linear("0.07", 70)]);
    assert!(run.err.contains("at most 63") && !run.err.contains("effort"), "{}", run.err);
}

#[test]
fn an_altered_diagram_passes_only_if_it_says_the_same() {
    let file = fixture();
    let mut rng = Rng::with_seed(4);
    let mut count = |_| if rng.bool() { 0 } else { rng.i64(..).rem_euclid(16) >> rng.u8(..3) };
    let positions = Vec::from_iter((0..20_000).map(|_| [0; 7].map(&mut count)));
    let truth = Vec::from_iter(positions.iter().map(|counts| is_called_p(&file, counts)));
    let mut pointers = vec!["/linear/root".to_owned()];
    for place in 0..file["linear"]["questions"].as_array().unwrap().len() {
        let ends = [
            "residue/level",
            "residue/period",
            "inequality/bound",
            "inequality/form/0/0",
            "inequality/form/0/1",
            "inequality/form/1/1",
        ];
        pointers.extend(ends.map(|end| format!("/linear/questions/{place}/{end}")));
    }
    for place in 0..file["linear"]["nodes"].as_array().unwrap().len() {
        pointers.extend(["0", "1/0", "1/1"].map(|end| format!("/linear/nodes/{place}/{end}")));
    }
    let folder = Folder::new();
    let mut dal = Dal::new();
    let mut refused = 0;
    for pointer in &pointers {
        let Some(old) = file.pointer(pointer).and_then(Json::as_i64) else { continue };
        for new in [old - 1, old + 1, i32::MAX.into()] {
            let mut altered = file.clone();
            *altered.pointer_mut(pointer).unwrap() = new.into();
            folder.write("q.json", altered.to_string());
            if dal.ask(&format!("check({:?}).ok", folder.path("q.json"))) == "true" {
                let says = positions.iter().map(|counts| is_called_p(&altered, counts));
                assert!(says.eq(truth.iter().copied()), "{pointer} = {new}");
            } else {
                refused += 1;
            }
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn a_quotient_by_inequalities_is_stored_whole() {
    let folder = Folder::new();
    let path = folder.path("q.json");
    let mut dal = Dal::new();
    dal.ask(&format!("let Q = {}; save(Q, {path:?}); let R = load({path:?})", linear("0.07", 34)));
    dal.holds("str(R) == str(Q)");
    dal.gives("outcome(R, 0.07(25) + 10^9·0.07(30) + 10^8·0.07(34))", "P");
    dal.holds("distinguish(R, 0.07(2, 2), 0) == none");
    assert!(
        folder.output(&["check", "q.json"]).contains("Its inequalities give the misère outcome")
    );
}
