//! Finite misère quotients.

use dal::quotient::Quotient;
use dal::{Budget, ErrorKind};
use fastrand::Rng;

use crate::oracle::heaps::Heaps;
use crate::oracle::quotient::Claim;
use crate::oracle::trees::{Kind, Trees, ZERO};
use crate::support::{Dal, Row, rows};

fn solve(code: &str, last: Option<usize>) -> dal::Result<Quotient> {
    Quotient::of_heaps(&code.parse().unwrap(), last, &Budget::default())
}

/// The quotient, once the checker has passed it.
fn checked(code: &str, last: Option<usize>) -> Quotient {
    let (quotient, rules) = (solve(code, last).unwrap(), Heaps::new(code));
    assert_eq!(
        Claim::of(&quotient, &rules, last.unwrap_or(0)).check(&rules),
        Ok(()),
        "{code} to {last:?}"
    );
    quotient
}

fn assert_sizes(quotient: &Quotient, row: &Row) {
    let found = [quotient.order(), quotient.elements().filter(|&x| quotient.is_p(x)).count()];
    assert_eq!(found.map(|size| size.to_string()), [&*row["order"], &row["p_count"]], "{row:?}");
}

fn partial_quotients(half: usize) {
    for row in rows("quotients.tsv").iter().skip(half).step_by(2) {
        assert_sizes(&checked(&row["code"], Some(row["heap"].parse().unwrap())), row);
    }
}

#[test]
fn partial_quotients_match_the_even_rows_of_the_table() {
    partial_quotients(0);
}

#[test]
fn partial_quotients_match_the_odd_rows_of_the_table() {
    partial_quotients(1);
}

#[test]
fn whole_quotients_match_the_table() {
    for row in rows("solved.tsv") {
        let quotient = checked(&row["code"], None);
        assert_sizes(&quotient, &row);
        let period = quotient.period().unwrap();
        assert_eq!(
            [period.period, period.preperiod].map(|n| n.to_string()),
            [&*row["period"], &row["preperiod"]],
            "{row:?}"
        );
    }
}

/// The later heaps are found from their nim values, and the kernel doubles several times. The oracle knows nothing of that.
#[test]
fn quotients_of_many_heaps_pass_the_checker() {
    let mut dal = Dal::new();
    for (code, last) in [("0.414", 900), ("0.764", 700), ("0.776", 600), ("0.56", 3000)] {
        dal.ask(&format!("let Q = quotient({code}, heap: {last}); check(Q)"));
        dal.gives("order(Q)", checked(code, Some(last)).order());
    }
}

/// In the hexadecimal games a move may leave three heaps, and in the others at most one or two.
#[test]
fn random_codes_pass_the_checker_whether_or_not_their_large_heaps_play_normally() {
    let mut rng = Rng::with_seed(644);
    let mut dal = Dal::new();
    let mut with_normal_heaps = 0;
    for round in 0..240 {
        let code = random_code(&mut rng, [4, 8, 16][round % 3]);
        let quotient = format!("quotient(octal(\"{code}\"), heap: 70)");
        let is_small = format!(
            "let Q = attempt(() => {quotient}, steps: 300000).value; Q != none and order(Q) < 300"
        );
        if dal.ask(&is_small) == "true" {
            checked(&code, Some(70));
            let is_normal = format!(
                "normal_kernel(Q).is_normal and all([phi(Q, octal(\"{code}\")(h)) in kernel(Q) for h in 5..15])"
            );
            with_normal_heaps += usize::from(dal.ask(&is_normal) == "true");
        }
    }
    assert!(with_normal_heaps >= 5, "{with_normal_heaps}");
}

#[test]
fn large_heaps_beside_other_games_have_the_outcomes_of_a_checked_quotient() {
    let mut rng = Rng::with_seed(56);
    for code in ["0.56", "0.414", "0.644", "0.77", "0.152", "0.156"] {
        let quotient = checked(code, Some(600));
        let heap = |size| quotient.heap(size).unwrap();
        let star = (1..5).find(|&size| quotient.is_p(heap(size))).unwrap();
        for round in 0..12 {
            let large = rng.usize(300..=600);
            let small = rng.usize(1..30);
            let sum = quotient.product(heap(large), quotient.product(heap(small), heap(star)));
            // Every other position is a P-position, if one can be made.
            let winning = (1..=600).find(|&size| quotient.is_p(quotient.product(sum, heap(size))));
            let last = winning.filter(|_| round % 2 == 0).unwrap_or(rng.usize(1..=600));
            let outcome = if quotient.is_p(quotient.product(sum, heap(last))) { 'P' } else { 'N' };
            let position = format!("{code}({large}, {small}, {last}) + *");
            Dal::new().gives(&format!("outcome({position}) under misere"), outcome);
        }
    }
}

/// Each superscript is tested by an outcome, in a quotient that has the nim heap which it names.
#[test]
fn the_genus_of_a_large_heap_names_the_nim_heaps_that_make_it_p() {
    let mut dal = Dal::new();
    let mut with_large_values = 0;
    for heap in 200..230 {
        let position = format!("0.56({heap}, {})", heap % 7);
        let value: u32 = dal.ask(&format!("grundy({position})")).parse().unwrap();
        let genus = dal.ask(&format!("genus({position})"));
        assert_eq!(genus, dal.ask(&format!("genus(nim({value}) + nim(2) + nim(2))")));
        with_large_values += usize::from(value >= 8);
        for twos in 0..3 {
            let sum = format!("{position} + {twos}·nim(2) + nim({})", value ^ (twos % 2 * 2));
            dal.gives(&format!("outcome({sum}) under misere"), 'P');
        }
    }
    assert!(with_large_values >= 5, "{with_large_values}");
}

/// Here some positions with different nim values are indistinguishable. The orders are MisereSolver's.
#[test]
fn quotients_that_do_not_tell_nim_values_apart_are_reduced() {
    assert_eq!(checked("0.0122232", Some(120)).order(), 24);
    assert_eq!(checked("0.03233311", Some(120)).order(), 92);
    assert_eq!(checked("0.342", Some(30)).order(), 218);
}

/// The solver keeps nim values modulo 32. Nim with heaps below 2^n has a quotient of order 2^n + 2.
#[test]
fn large_nim_values_are_told_apart() {
    let mut dal = Dal::new();
    for (last, order) in [(31, 34), (32, 66), (63, 66), (64, 130), (130, 258)] {
        dal.ask(&format!("let Q = quotient(nim, heap: {last})"));
        dal.holds("check(Q).ok");
        dal.gives("order(Q)", order);
    }
}

#[test]
fn the_checker_rejects_every_single_change() {
    let rules = Heaps::new("0.123");
    let claim = Claim::of(&solve("0.123", None).unwrap(), &rules, 0);
    for x in 0..claim.is_p.len() {
        let mut wrong = claim.clone();
        wrong.is_p[x] ^= true;
        assert!(wrong.check(&rules).is_err());
        for heap in (0..claim.phi.len()).filter(|&heap| claim.phi[heap] != x) {
            let mut wrong = claim.clone();
            wrong.phi[heap] = x;
            assert!(wrong.check(&rules).is_err());
        }
    }
}

#[test]
fn an_unfinished_quotient_names_a_heap_that_can_be_asked_for() {
    for (code, last) in [("0.07", 33), ("0.3122", 6)] {
        let error = solve(code, None).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        assert!(error.established().unwrap().contains(&format!("is {last},")), "{error}");
        assert!(checked(code, Some(last)).period().is_none());
    }
}

fn random_code(rng: &mut Rng, base: u32) -> String {
    let digits: String = (0..rng.usize(1..=4)).map(|_| rng.digit(base)).collect();
    format!("{}.{digits}", if rng.u8(..8) == 0 { 4 } else { 0 })
}

#[test]
fn random_codes_agree_with_brute_force() {
    let (mut rng, mut dal) = (Rng::with_seed(2), Dal::new());
    for round in 0..150 {
        let code = random_code(&mut rng, if round % 3 == 0 { 16 } else { 8 });
        let mut rules = Heaps::new(&code);
        let last = (1..=9)
            .rev()
            .find(|&last| solve(&code, Some(last)).is_ok_and(|quotient| quotient.order() < 300))
            .unwrap();
        checked(&code, Some(last));
        dal.ask(&format!("let r = octal(\"{code}\"); let Q = quotient(r, heap: {last})"));
        for _ in 0..6 {
            let mut heaps: Vec<_> = (0..rng.usize(1..=4)).map(|_| rng.usize(1..=last)).collect();
            heaps.sort();
            let outcome = if rules.is_misere_p(&heaps) { 'P' } else { 'N' };
            dal.gives(&format!("outcome(Q, r({heaps:?}))"), outcome);
            Dal::new()
                .gives(&format!("outcome(octal(\"{code}\")({heaps:?})) under misere"), outcome);
            let mut winning = rules.options(&heaps);
            winning.retain(|option| rules.is_misere_p(option));
            winning.sort();
            winning.dedup();
            dal.holds(&format!("sort(map(winning_moves(Q, r({heaps:?})), str)) == sort([str(r(heaps)) for heaps in {winning:?}])"));
        }
    }
}

#[test]
fn quotients_of_random_games_agree_with_brute_force() {
    let (mut rng, mut trees, mut dal) = (Rng::with_seed(3), Trees::new(), Dal::new());
    let mut solved = 0;
    for _ in 0..100 {
        let games = [4, 3].map(|day| trees.random(&mut rng, day, Kind::Impartial));
        let [g, h] = games.map(|game| trees.text(game));
        if dal.ask(&format!(
            "let [g, h] = [{g}, {h}]; let Q = attempt(() => quotient(g, h)).value; Q != none"
        )) == "true"
        {
            solved += 1;
            for (m, n) in (0..3).flat_map(|m| (0..4).map(move |n| (m, n))) {
                let [first, second] = [(games[0], m), (games[1], n)]
                    .map(|(game, copies)| (0..copies).fold(ZERO, |sum, _| trees.sum(sum, game)));
                dal.gives(
                    &format!("outcome(Q, {m}·g + {n}·h)"),
                    trees.outcome(first, second, true),
                );
                dal.holds(&format!("phi(Q, {m}·g + {n}·h) == phi(Q, g)^{m} * phi(Q, h)^{n}"));
            }
        }
    }
    assert!(solved > 80);
}

#[test]
fn a_printed_presentation_reads_back_as_the_same_monoid() {
    let mut dal = Dal::new();
    for row in rows("solved.tsv").iter().filter(|row| row["order"] != "1") {
        let presentation = dal.ask(&format!("let Q = quotient({}); presentation(Q)", row["code"]));
        dal.gives(&format!("let M = {presentation}; order(M)"), &row["order"]);
        dal.holds("all(elements(Q), x => str(M(str(x))) == str(x))");
    }
}
