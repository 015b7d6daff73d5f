//! Nim values, genus, tameness and Conway's simplification.

use fastrand::Rng;

use crate::oracle::heaps::Heaps;
use crate::oracle::trees::{Kind, Trees};
use crate::support::{Dal, rows};

const SUPERSCRIPTS: &str = "fn superscripts(g)
    let s = genus(g).superscripts
    join([s[if i < len(s) then i else len(s) - 2 + (i - len(s)) % 2 end] for i in 0..7], \" \")
end";

#[test]
fn genera_match_the_table() {
    let mut dal = Dal::new();
    dal.ask(SUPERSCRIPTS);
    for row in rows("genus.tsv") {
        dal.gives(
            &format!("let g = octal(\"{}\")({}); grundy(g)", row["code"], row["heap"]),
            &row["nim_value"],
        );
        dal.gives("superscripts(g)", &row["superscripts_0_to_7"]);
        dal.gives("outcome(g) under misere", &row["misere_outcome"]);
        dal.gives("is_tame(g)", &row["is_tame"]);
        dal.gives("birthday(canonical(g)) under misere.impartial", &row["misere_birthday"]);
        dal.holds("genus(map(options(g), genus)) == genus(g)");
    }
}

#[test]
fn impartial_clobber_matches_the_table() {
    let mut dal = Dal::new();
    for row in rows("impartial_clobber.tsv") {
        dal.gives(
            &format!("genus(impartial_clobber(\"{}\"))", row["position"]),
            &row["true_genus"],
        );
    }
}

#[test]
fn nim_sequences_match_the_table() {
    let mut dal = Dal::new();
    for row in rows("heaps.tsv") {
        let rules = match &*row["kind"] {
            "subtraction" => format!("subtraction([{}])", row["code"].trim_matches(['{', '}'])),
            _ => format!("octal(\"{}\")", row["code"]),
        };
        dal.gives(
            &format!("let r = {rules}; join(nim_values(r, 59), \" \")"),
            &row["nim_values_heaps_0_to_59"],
        );
        if row["preperiod"].parse().is_ok_and(|preperiod: usize| preperiod < 3_000_000) {
            dal.gives(
                "period(r)",
                format!("(period: {}, preperiod: {})", row["period"], row["preperiod"]),
            );
        }
    }
}

#[test]
fn misere_canonical_forms_match_the_tables() {
    let mut dal = Dal::new();
    dal.ask(&format!("play misere.impartial; {SUPERSCRIPTS}"));
    for row in rows("misere_impartial.tsv") {
        dal.holds(&format!("let g = {}; canonical(g) === {}", row["game"], row["canonical"]));
        dal.gives("outcome(g)", &row["misere_outcome"]);
        dal.gives("genus(g).nim_value", &row["nim_value"]);
        dal.gives("superscripts(g)", &row["superscripts_0_to_7"]);
        dal.gives("birthday(canonical(g))", &row["canonical_birthday"]);
    }
    for row in rows("misere_impartial_pairs.tsv") {
        dal.gives(
            &format!("let [g, h] = [{}, {}]; g == h", row["g"], row["h"]),
            &row["misere_equal"],
        );
    }
}

#[test]
fn nim_sequences_agree_with_brute_force() {
    let (mut rng, mut dal) = (Rng::with_seed(4), Dal::new());
    for round in 0..200 {
        let digits: String =
            (0..rng.usize(1..=5)).map(|_| rng.digit(if round % 4 == 0 { 16 } else { 8 })).collect();
        let code = format!("{}.{digits}", rng.choice(["0", "0", "0", "4"]).unwrap());
        let last = if round % 4 == 0 { 60 } else { 400 };
        dal.gives(
            &format!("nim_values(octal(\"{code}\"), {last})"),
            format!("{:?}", Heaps::new(&code).nim_values(last)),
        );
    }
    for (code, written) in
        [("0.[3]", "0.333333333333"), ("0.1[27]", "0.127272727272"), ("4.[07]", "4.070707070707")]
    {
        dal.gives(
            &format!("nim_values(octal(\"{code}\"), 12)"),
            format!("{:?}", Heaps::new(written).nim_values(12)),
        );
    }
}

#[test]
fn genera_of_sums_and_joins_agree_with_brute_force() {
    let (mut rng, mut trees, mut dal) = (Rng::with_seed(5), Trees::new(), Dal::new());
    dal.ask(SUPERSCRIPTS);
    for round in 0..300 {
        let [g, h] = [5, 4].map(|day| trees.random(&mut rng, day, Kind::Impartial));
        let (operator, mut game) =
            if round % 2 == 0 { ("+", trees.sum(g, h)) } else { ("▷", trees.join(g, h)) };
        dal.ask(&format!(
            "let [g, h] = [{}, {}]; let x = g {operator} h",
            trees.text(g),
            trees.text(h)
        ));
        dal.gives("grundy(x)", trees.nim_value(game, false));
        dal.gives("grundy(x) under misere", trees.nim_value(game, true));
        let mut superscripts = Vec::new();
        for _ in 0..8 {
            superscripts.push(trees.nim_value(game, true).to_string());
            let two = trees.nim(2);
            game = trees.sum(game, two);
        }
        dal.gives("superscripts(x)", superscripts.join(" "));
        dal.holds("genus(canonical(x) under misere.impartial) == genus(x)");
        dal.holds("not (is_tame(g) and is_tame(h)) or genus(g + h) == genus(g) + genus(h)");
    }
}

#[test]
fn sums_with_a_large_nim_heap_agree_with_brute_force() {
    let mut rng = Rng::with_seed(6);
    let mut trees = Trees::new();
    let mut dal = Dal::new();
    for _ in 0..12 {
        let g = trees.random(&mut rng, 4, Kind::Impartial);
        let heap = trees.nim(66);
        let sum = trees.sum(g, heap);
        let value = trees.nim_value(sum, true);
        dal.ask(&format!("let g = {}", trees.text(g)));
        for size in 65..72 {
            let outcome = if size == value { "P" } else { "N" };
            dal.gives(&format!("outcome(g + *66 + *{size}) under misere"), outcome);
        }
    }
}

/// One nim heap makes a P-position with each game. It is found here by the outcomes beside small heaps.
#[test]
fn a_large_nim_heap_beside_a_heap_too_large_to_search_is_moved_to_its_nim_value() {
    let mut dal = Dal::new();
    for heap in ["0.123(301)", "0.123(304)", "0.75(150)"] {
        dal.ask(&format!("let g = {heap}"));
        dal.ask("let sizes = [k for k in 0..3 if (outcome(g + nim(k)) under misere) == P]");
        dal.gives("len(sizes)", 1);
        dal.gives("outcome(g + *100) under misere", "N");
        let only_move = dal.ask("[g + nim(sizes[0])] under misere");
        dal.gives("winning_moves(g + *100) under misere", only_move);
    }
    dal.gives("outcome(0.77(10^12) + *100) under misere", "N");
}

#[test]
fn a_users_ruleset_is_analysed_like_the_code_that_it_copies() {
    let mut dal = Dal::new();
    dal.ask(
        "let pins = ruleset(moves: n => [[a, n - k - a] for k in 1..min(2, n) for a in 0..n - k])",
    );
    dal.holds("nim_values(pins, 80) == nim_values(kayles, 80)");
    dal.holds("all(0..14, n => genus(pins(n)) == genus(kayles(n)))");
    dal.holds("pins(7) === kayles(7)");
    dal.holds("order(quotient(pins, heap: 30)) == order(quotient(kayles))");
    dal.holds(
        "outcome(1000·pins(20) + pins(9)) == outcome(1000·kayles(20) + kayles(9)) under misere",
    );
}

#[test]
fn sparse_space_gives_the_values_of_the_plain_mex_rule() {
    let (mut rng, mut dal) = (fastrand::Rng::with_seed(9), Dal::new());
    let random =
        (0..25).map(|_| [4 * rng.usize(..2), rng.usize(..8), rng.usize(..8), rng.usize(4..8)]);
    for digits in
        [[0, 6, 0, 0], [0, 3, 7, 6], [0, 1, 0, 6], [0, 1, 0, 4], [0, 1, 6, 0], [0, 0, 0, 7]]
            .into_iter()
            .chain(random)
    {
        let mut values = Vec::<usize>::new();
        for heap in 0..=2500usize {
            let mut seen = [false; 4096];
            for (take, digit) in digits.into_iter().enumerate().filter(|&(take, _)| take <= heap) {
                let rest = heap - take;
                seen[0] |= rest == 0 && digit & 1 != 0;
                (0..=rest / 2)
                    .filter(|&a| rest > 0 && digit & if a == 0 { 2 } else { 4 } != 0)
                    .for_each(|a| seen[values[a] ^ values[rest - a]] = true);
            }
            values.push(seen.iter().position(|seen| !seen).unwrap());
        }
        let [a, b, c, d] = digits;
        dal.gives(&format!("nim_values({a}.{b}{c}{d}, 2500)"), format!("{values:?}"));
    }
}

/// In these games a split takes an odd number, and the common heaps have even parity.
#[test]
fn nim_values_take_linear_work_whichever_parity_is_common() {
    for (code, value) in [("0.106", 2), ("0.207", 20)] {
        let question = format!("attempt(() => grundy({code}(2^19)), steps: 4 * 2^19).value");
        Dal::new().gives(&question, value);
    }
}

#[test]
fn codes_that_part_late_are_kept_apart() {
    let mut dal = Dal::new();
    for late in [300, 700] {
        dal.ask(&format!("let [a, b] = [0.77, 0.77{}3]", "0".repeat(late - 3)));
        dal.holds(&format!("nim_values(a, {late} - 1) == nim_values(b, {late} - 1) and nim_values(a, 3000) != nim_values(b, 3000)"));
        assert!(dal.refusal(&format!("period(b, heap: {late})")).contains("none up to"));
    }
}
