//! Infinite quotients, and quotients in files.

use fastrand::Rng;
use serde_json::Value as Json;

use crate::oracle::heaps::Heaps;
use crate::support::{Dal, Folder, files_in, rows};

#[test]
fn the_reference_outcomes_agree() {
    let (mut dal, mut asked) = (Dal::new(), String::new());
    for row in rows("infinite_outcomes.tsv") {
        let code = &row["code"];
        if std::mem::replace(&mut asked, code.clone()) != *code {
            dal.gives(
                &format!("let Q = quotient({code}, heap: {}); order(Q)", row["heap_bound"]),
                "inf",
            );
        }
        let terms = row["position"].split(' ').map(|term| term.split_once(':').unwrap());
        let sum: Vec<_> = terms.map(|(heap, count)| format!("{count}·{code}({heap})")).collect();
        dal.gives(&format!("outcome(Q, {})", sum.join(" + ")), &row["outcome"]);
    }
}

#[test]
fn the_small_candidates_agree_with_brute_force() {
    let (mut rng, mut dal) = (Rng::with_seed(1), Dal::new());
    let small = rows("infinite_candidates.tsv")
        .into_iter()
        .filter(|row| row["p_set_solved"] == "true" && row["heap"].parse::<u8>().unwrap() <= 15);
    for row in small.step_by(4) {
        let (code, last) = (&row["code"], row["heap"].parse().unwrap());
        dal.gives(
            &format!("let found = finiteness({code}); [found.status, found.heap]"),
            format!("[\"infinite\", {last}]"),
        );
        dal.ask(&format!("let Q = quotient({code}, heap: {last}); let w = witness(Q)"));
        dal.holds("all([outcome(Q, w.C + n·w.A + m·w.B) == (if n == m then w.equal else w.greater end) for n in [3, 10^20] for m in [0, 2, n - 1, n]])");
        dal.holds("distinguish(Q, 10^20·w.A, (10^20 + 12)·w.A) != none");
        let mut rules = Heaps::new(code);
        for _ in 0..30 {
            let [g, h] = [(); 2]
                .map(|()| (0..rng.usize(1..=4)).map(|_| rng.usize(1..=last)).collect::<Vec<_>>());
            dal.gives(
                &format!("let [g, h] = [{code}({g:?}), {code}({h:?})]; outcome(Q, g) == P"),
                rules.is_misere_p(&g),
            );
            dal.holds("all(winning_moves(Q, g), option => outcome(Q, option) == P)");
            dal.holds("let x = distinguish(Q, g, h); if x == none then outcome(Q, g + w.C) == outcome(Q, h + w.C) else outcome(Q, g + x) != outcome(Q, h + x) end");
        }
    }
}

#[test]
fn many_copies_of_the_followers_agree_with_brute_force() {
    let (mut rng, mut dal, mut rules) = (Rng::with_seed(4), Dal::new(), Heaps::new("0.354"));
    dal.ask("let Q = quotient(0.354, heap: 5)");
    for _ in 0..400 {
        let most = [(1, 1), (2, 9), (3, 5), (4, 13), (5, 4)];
        let heaps: Vec<_> =
            most.iter().flat_map(|&(heap, most)| vec![heap; rng.usize(..=most)]).collect();
        dal.gives(&format!("outcome(Q, 0.354({heaps:?})) == P"), rules.is_misere_p(&heaps));
    }
}

/// The second of these needs foretold slices, and the third followers with preperiods.
#[test]
fn huge_positions_with_followers_obey_the_recurrence() {
    let (mut rng, mut dal) = (Rng::with_seed(5), Dal::new());
    for (code, last) in [("0.024", 17), ("0.104", 23), ("0.774", 12)] {
        dal.ask(&format!("let Q = quotient({code}, heap: {last}); let wild = wild_heaps(Q)"));
        for round in 0..60 {
            let base = ["0", "10", "10^15"][round % 3];
            let counts: Vec<_> =
                (0..7).map(|_| format!("{} * ({base} + {})", rng.u8(..2), rng.u8(..9))).collect();
            dal.ask(&format!(
                "let g = {code}({last}, {}) + sum([([{}][k])·wild[k] for k in 0..len(wild) - 1])",
                rng.usize(1..=last),
                counts.join(", ")
            ));
            dal.holds("(outcome(Q, g) == P) == all(options(g), option => outcome(Q, option) == N)");
            dal.holds("let h = g + 2·wild[1]; let x = distinguish(Q, g, h); if x == none then outcome(Q, g) == outcome(Q, h) else outcome(Q, g + x) != outcome(Q, h + x) end");
        }
    }
}

#[test]
fn a_witness_is_found_among_few_large_heaps() {
    let mut dal = Dal::new();
    dal.gives("let found = finiteness(0.64); [found.status, found.heap]", "[\"infinite\", 15]");
}

#[test]
fn no_solved_game_is_called_infinite() {
    let mut dal = Dal::new();
    for row in rows("solved.tsv") {
        dal.gives(&format!("finiteness(octal({:?})).status", row["code"]), "finite");
    }
}

#[test]
fn a_presentation_equates_just_the_indistinguishable_positions() {
    let (mut rng, mut dal) = (Rng::with_seed(2), Dal::new());
    for (quotient, parts) in [
        ("0.3122, heap: 7", "map(1..7, n => 0.3122(n))"),
        ("0.024, heap: 17", "map([5, 7, 12, 14, 15, 16, 17], n => 0.024(n))"),
        ("{0, {0, {*2}}}", "[*, *2, {*2}, {0, {*2}}, {0, {0, {*2}}}]"),
    ] {
        dal.gives(
            &format!("let [Q, parts] = [quotient({quotient}), {parts}]; order(presentation(Q))"),
            "inf",
        );
        dal.ask("fn position(counts) = sum([counts[k]·parts[k] for k in 0..len(parts) - 1])");
        for round in 0..150 {
            let counts: Vec<_> =
                (0..7).map(|_| rng.u32(0..=[2, 12, 1000][round % 3]) * rng.u32(0..=1)).collect();
            let near: Vec<_> =
                counts.iter().map(|count| count + 2 * u32::from(rng.u8(..4) == 0)).collect();
            dal.holds(&format!("let [g, h] = [position({counts:?}), position({near:?})]; (phi(Q, g) == phi(Q, h)) == (distinguish(Q, g, h) == none)"));
            dal.holds(
                "outcome(Q, phi(Q, g)) == outcome(Q, g) and phi(Q, g) * phi(Q, h) == phi(Q, g + h)",
            );
        }
    }
}

#[test]
fn every_kind_of_quotient_is_stored_and_checked() {
    let folder = Folder::new();
    for (quotient, position) in [
        ("quotient(kayles)", "kayles(10^9, 5)"),
        ("quotient(0.07, heap: 20)", "0.07(20, 12)"),
        (r#"quotient(octal("4!.0"), heap: 14)"#, "grundys_game(13, 9)"),
        ("quotient(subtraction([2, 5]))", "subtraction([2, 5])(100)"),
        ("quotient({0, {*2}}, 3·kayles(5))", "kayles(5) + *2"),
        ("quotient(impartial_cutthroat_star, heap: 5)", "impartial_cutthroat_star(4)"),
        ("quotient(0)", "0"),
        ("normal_quotient(kayles)", "kayles(70, 3)"),
        ("quotient(subtraction([1, 2], [1, 7]))", "subtraction([1, 2], [1, 7])(1, 2000)"),
        ("quotient(3)", "game(2)"),
        ("quotient(0.3122, heap: 7)", "100·0.3122(5) + 97·0.3122(7)"),
        (
            "quotient(ruleset(moves: n => [[], [[]], [[], [1]], [[2]], [[0], [3]], [[0], [4]]][n]), heap: 5)",
            "9·{0, {0, {*2}}}",
        ),
        ("quotient(0.024, heap: 17)", "100·0.024(7) + 98·0.024(14) + 0.024(17)"),
        ("quotient({0, {0, {*2}}})", "9·{0, {0, {*2}}}"),
    ] {
        let ask = format!("[order(Q), outcome(Q, {position})]");
        let before =
            folder.output(&["-e", &format!(r#"let Q = {quotient}; save(Q, "q.json"); {ask}"#)]);
        assert_eq!(
            folder.output(&["-e", &format!(r#"let Q = load("q.json"); {ask}"#)]),
            before,
            "{quotient}"
        );
    }
}

#[test]
fn files_of_the_first_format_still_open() {
    let mut orders: Vec<_> = files_in("tests/data/quotient_format_1", "json")
        .iter()
        .map(|path| Dal::new().ask(&format!("order(load({path:?}))")))
        .collect();
    orders.sort();
    assert_eq!(orders, ["14", "20", "5", "inf"]);
}

#[test]
fn a_file_of_the_second_format_opens_only_with_its_true_follower() {
    let (folder, mut dal) = (Folder::new(), Dal::new());
    let path = crate::support::root().join("tests/data/quotient_format_2/followers.json");
    dal.gives(&format!("order(load({path:?}))"), "inf");
    let json: Json = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    for field in ["level", "preperiod", "period", "like", "copies"] {
        for number in [0, 1, 2, 3, 4, 5, 8, 15, 40, u32::MAX] {
            let mut changed = json.clone();
            changed["infinite"]["followers"][0][field] = number.into();
            if changed != json {
                folder.write("bad.json", changed.to_string());
                let refusal = dal.refusal(&format!("load({:?})", folder.path("bad.json")));
                assert!(refusal.contains("cannot be loaded"), "{field} {number}: {refusal}");
            }
        }
    }
}

#[test]
fn a_tampered_truncated_or_foreign_file_is_refused() {
    let (folder, mut dal) = (Folder::new(), Dal::new());
    let mut refusal = |text: &str| {
        folder.write("bad.json", text);
        dal.refusal(&format!("load({:?})", folder.path("bad.json")))
    };
    folder.output(&[
        "-e",
        r#"save(quotient(0.123), "finite.json"); save(quotient(0.3122, heap: 7), "infinite.json")"#,
    ]);
    let [finite, infinite] = ["finite.json", "infinite.json"]
        .map(|name| serde_json::from_str::<Json>(&folder.read(name)).unwrap());
    let changed = |json: &Json, pointer: &str, to: Json| {
        let mut json = json.clone();
        *json.pointer_mut(pointer).unwrap() = to;
        json.to_string()
    };
    let games: Json = serde_json::from_str(
        &std::fs::read_to_string(
            crate::support::root().join("tests/data/quotient_format_1/games.json"),
        )
        .unwrap(),
    )
    .unwrap();
    assert!(refusal(&changed(&games, "/roots/0/0/0", 0.into())).contains("no subposition"));
    assert!(refusal(&finite.to_string()[..200]).contains("cut short"));
    assert!(refusal("{\"order\": 20}").contains("not a quotient"));
    assert!(
        refusal(&games.to_string().replacen('{', r#"{"subtraction":[],"#, 1))
            .contains("no subtraction set")
    );
    assert!(refusal("order,20").contains("not JSON"));
    assert!(refusal(&changed(&finite, "/version", 6.into())).contains("version 6"));
    assert!(
        refusal(&changed(&finite, "/code", "0.133".into())).contains("a position that it calls")
    );
    assert!(refusal(&changed(&infinite, "/code", "0.3102".into())).contains("cannot be loaded"));
    assert!(
        refusal(&changed(
            &infinite,
            "/infinite/witness/is_p_when_equal",
            (infinite["infinite"]["witness"]["is_p_when_equal"] == false).into()
        ))
        .contains("witness")
    );
    let outcomes = finite["finite"]["outcomes"].as_str().unwrap();
    for (place, letter) in outcomes.char_indices() {
        let flipped = format!(
            "{}{}{}",
            &outcomes[..place],
            if letter == 'P' { 'N' } else { 'P' },
            &outcomes[place + 1..]
        );
        assert!(
            refusal(&changed(&finite, "/finite/outcomes", flipped.into()))
                .contains("cannot be loaded")
        );
    }
    // Each leaf of a cell is the outcome of some positions.
    let mut leaves = 0;
    for (cell, entry) in infinite["infinite"]["cells"].as_array().unwrap().iter().enumerate() {
        for (place, leaf) in entry[2]
            .as_array()
            .unwrap()
            .iter()
            .map(|child| child.as_u64().unwrap())
            .enumerate()
            .filter(|leaf| leaf.1 < 2)
        {
            assert!(
                refusal(&changed(
                    &infinite,
                    &format!("/infinite/cells/{cell}/2/{place}"),
                    (1 - leaf).into()
                ))
                .contains("a position that it calls")
            );
            leaves += 1;
        }
    }
    assert!(leaves > 5);
    // No damage at all may get past the checker's guard to a panic.
    let mut rng = Rng::with_seed(3);
    for text in
        [finite, infinite].map(|json| json.to_string().into_bytes()).iter().cycle().take(600)
    {
        let (mut text, place) = (text.clone(), rng.usize(..text.len()));
        text[place] = if text[place].is_ascii_digit() { rng.digit(10) as u8 } else { b'0' };
        folder.write("bad.json", text);
        assert!(
            dal.0
                .eval(&format!("order(load({:?}))", folder.path("bad.json")))
                .map_or(true, |order| ["20", "inf"].contains(&&*order[0]))
        );
    }
}

#[test]
fn the_atlas_resumes_and_splits_into_shards() {
    let (folder, script) = (Folder::new(), crate::support::root().join("examples/atlas.dal"));
    let run = |args: &[&str]| folder.output(&[&[script.to_str().unwrap()], args].concat());
    run(&["out.csv", "1/100", "1"]);
    let first = folder.read("out.csv");
    folder.write("out.csv", &first[..first.trim_end().rfind('\n').unwrap() + 1]);
    run(&["out.csv", "1/100", "1"]);
    run(&["out.csv", "3/100", "1"]);
    let text = folder.read("out.csv");
    let codes: std::collections::HashSet<_> =
        text.lines().map(|line| line.split(',').next()).collect();
    assert_eq!((codes.len(), text.lines().count()), (17, 17), "{text}");
}

#[test]
fn the_infinite_method_has_a_turn_before_the_finite_one_gives_up() {
    let mut dal = Dal::new();
    dal.ask("let found = attempt(() => finiteness(0.364), steps: 10^8).value");
    dal.gives("[found.status, found.heap]", r#"["infinite", 34]"#);
    // The finite method loses the batch of heaps that begins at 15.
    dal.gives("attempt(() => finiteness(0.165), steps: 4 * 10^7).reached.heap", 16);
}

#[test]
fn a_sample_of_the_published_atlas_is_found_again() {
    let (mut dal, path) = (Dal::new(), crate::support::root().join("docs/atlas.csv"));
    dal.gives(&format!("let atlas = read_csv({path:?}); len(atlas)"), 767);
    dal.ask(
        r#"let small = [row for row in atlas if row.status != "unknown" and int(row.heap) < 13]"#,
    );
    dal.ask("let sample = [small[k] for k in 0..len(small) - 1 if k % 12 == 0]");
    dal.holds(
        "len(sample) > 10 and all(sample, row => finiteness(octal(row.code)).status == row.status)",
    );
}

#[test]
fn a_race_beside_larger_heaps_has_a_true_witness() {
    let mut dal = Dal::new();
    dal.ask("let found = finiteness(0.74, any_heap: true); let w = found.witness");
    dal.gives("[found.status, found.finite_to, found.heap > 16]", r#"["infinite", 15, true]"#);
    // A search of the game tree knows nothing of races.
    dal.holds(
        "(outcome(w.C) under misere) == w.equal and (outcome(w.C + w.A) under misere) == w.greater",
    );
}

#[test]
fn a_race_is_found_in_a_ruleset_of_ones_own() {
    let mut dal = Dal::new();
    dal.ask(
        "fn splits(n) = [[k, n - k] for k in 1..n - 1 if 2 * k <= n]
        let own = ruleset(moves: n => [[n - 1] for _ in [0] if n >= 1] + splits(n - 1) + splits(n - 2))
        let found = finiteness(own, any_heap: true)",
    );
    dal.gives("[found.status, found.finite_to, found.heap > 16]", r#"["infinite", 15, true]"#);
}

#[test]
fn any_heap_changes_nothing_that_is_soon_settled() {
    let mut dal = Dal::new();
    for rules in ["0.123", "0.3122", "0.26", "nim"] {
        dal.holds(&format!("str(finiteness({rules}, any_heap: true)) == str(finiteness({rules}))"));
    }
}

#[test]
fn no_race_is_sought_in_a_game_that_gave_no_trouble() {
    let mut dal = Dal::new();
    dal.ask("let own = ruleset(moves: n => [[k, n - t - k] for t in [1, 2] for k in 0..n - t])");
    dal.ask("let found = attempt(() => finiteness(own), steps: 10^7).value");
    dal.gives("[found.status, found.heap]", r#"["unknown", 64]"#);
}
