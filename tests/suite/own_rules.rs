//! Rules as functions, and the variants of rulesets.

use std::collections::HashMap;

use fastrand::Rng;

use crate::boards::check;
use crate::oracle::boards::grow;
use crate::oracle::trees::{Tree, Trees, ZERO};
use crate::support::Dal;

/// For each heap, its moves, each as the heaps that it leaves.
type Moves = Vec<Vec<Vec<usize>>>;

fn random_moves(rng: &mut Rng, heaps: usize, most_parts: usize) -> Moves {
    let leaves = |rng: &mut Rng, heap: usize| {
        let parts = rng.usize(0..=most_parts + 1).min(most_parts).min(heap);
        (0..parts).map(|_| rng.usize(0..heap) / parts).collect()
    };
    (0..heaps).map(|heap| (0..rng.usize(0..4)).map(|_| leaves(rng, heap)).collect()).collect()
}

#[test]
fn random_rules_have_the_trees_and_the_winners_of_plain_play() {
    let mut rng = Rng::with_seed(3);
    for trial in 0..300 {
        let most_parts = 1 + trial % 3;
        let left = random_moves(&mut rng, 7, most_parts);
        let right =
            if trial % 2 == 0 { left.clone() } else { random_moves(&mut rng, 7, most_parts) };
        let mut dal = Dal::new();
        dal.ask(&format!("let lefts = {left:?}; let rights = {right:?}"));
        dal.ask(if left == right {
            "let r = ruleset(moves: n => lefts[n])"
        } else {
            "let r = ruleset(left: n => lefts[n], right: n => rights[n])"
        });
        let moves = |heaps: &Vec<usize>, side: usize| {
            let mut options = Vec::new();
            for (place, &heap) in heaps.iter().enumerate() {
                for leaves in &[&left, &right][side][heap] {
                    let mut option = [&heaps[..place], &heaps[place + 1..], leaves].concat();
                    option.sort_unstable();
                    options.push(option);
                }
            }
            options
        };
        let mut trees = Trees::new();
        let mut known = HashMap::new();
        for heaps in [vec![6], vec![rng.usize(0..5), 4], vec![5]] {
            let tree = grow(&mut trees, &mut known, heaps.clone(), &moves);
            let position =
                format!("r({})", heaps.iter().map(usize::to_string).collect::<Vec<_>>().join(", "));
            let beside = trees.random(&mut rng, 2, crate::oracle::trees::Kind::Any);
            dal.gives(
                &format!("outcome({position} + {})", trees.text(beside)),
                trees.outcome(tree, beside, false),
            );
            check(&mut dal, &mut trees, &position, tree);
        }
    }
}

fn variant(trees: &mut Trees, name: &str, tree: Tree) -> Tree {
    let mut sides = trees.options[tree].clone().map(|side| {
        side.into_iter().map(|option| variant(trees, name, option)).collect::<Vec<_>>()
    });
    match name {
        "impartial" => sides = [sides.concat(), sides.concat()],
        "dicotic" if sides.iter().any(Vec::is_empty) => return ZERO,
        "twisted" => {
            sides =
                sides.map(|side| side.into_iter().map(|option| trees.negative(option)).collect())
        }
        _ => {}
    }
    trees.make(sides.map(|side| side.into_iter().collect()))
}

#[test]
fn variants_have_the_trees_of_their_definitions() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..60 {
        let mut trees = Trees::new();
        let [g, h] = [3, 2].map(|day| trees.random(&mut rng, day, crate::oracle::trees::Kind::Any));
        let sum = trees.sum(g, h);
        for name in ["impartial", "dicotic", "twisted"] {
            let position = format!("{name}({} + {})", trees.text(g), trees.text(h));
            let tree = variant(&mut trees, name, sum);
            check(&mut Dal::new(), &mut trees, &position, tree);
        }
    }
}

#[test]
fn a_search_lists_only_the_moves_that_it_needs() {
    let mut dal = Dal::new();
    dal.ask("let r = ruleset(moves: n => if n == 0 then [] elif n == 9 then [[0], [8]] else fail(\"needless\") end)");
    dal.gives("[outcome(r(9)), options(r(9))]", "[N, [r(0), r(8)]]");
    assert!(dal.refusal("grundy(r(9))").contains("needless"));
}

#[test]
fn moves_mean_the_same_however_their_lists_are_written() {
    let mut dal = Dal::new();
    dal.ask("fn less(p, k) = [p[0] - k, [p[1][0], [[k]]]]; fn both(p) = [[less(p, k)] for k in 1..2 if k <= p[0]]");
    dal.ask("let plain = ruleset(moves: p => list(both(p)))");
    for moves in [
        "both",
        "p => both(p)",
        "p => if p[0] == 0 then [] else [[less(p, 1)]] + [[[p[0] - 2] + [[p[1][0], [[2]]]]] for _ in 2..p[0]] end",
        "p => [[[7, if k == 2 then return both(p) else k end]] for k in 1..2]",
        "([n, [m, _]], spare = 0) => [[[n - k, [m, [[k]]]]] for k in 1..min(2, n)]",
    ] {
        dal.ask(&format!("let r = ruleset(moves: {moves})"));
        dal.holds("map(followers(r([5, [9, 0]])), position) == map(followers(plain([5, [9, 0]])), position)");
    }
}

#[test]
fn a_cycle_is_reported_by_every_question_that_meets_it() {
    let mut dal = Dal::new();
    dal.ask("let r = ruleset(moves: n => [[(n + 1) % 3]]); let p = ruleset(left: n => [[1 - n]], right: n => [[n]])");
    for question in [
        "outcome(r(0))",
        "outcome(r(0)) under misere",
        "outcome(r(0, 0))",
        "outcome(r(0, 1)) under misere",
        "grundy(r(0, 0))",
        "genus(r(0))",
        "canonical(p(0) - p(0))",
        "outcome(p(0) - p(0))",
        "p(0) == 0",
        "p(0) == 0 under misere",
        "birthday(p(0))",
        "form(r(1))",
        "quotient(r, heap: 2)",
        "quotient(r(0))",
        "followers(r(0))",
        "winning_moves(r(0))",
        "outcome(r(0) ▷ *)",
        "outcome(dicotic(p)(0))",
        "outcome(twisted(p)(0)) under misere",
        "grundy(impartial(p)(0))",
        "set([r(0)])",
    ] {
        assert!(dal.refusal(question).contains("cycle"), "{question}");
    }
    assert!(dal.refusal("grundy(r(0))").contains("0 → 1 → 2 → 0"));
}

#[test]
fn moves_of_the_wrong_shape_name_their_position() {
    for (moves, cause) in [
        ("n - 1", "At 5, this function gives 4 as the list of moves"),
        ("[n - 1]", "At 5, this function gives 4 as a move"),
        ("[[n / 2]]", "At 5, this function gives a move that leaves no position"),
        ("[[x => x]]", "cannot hold a function"),
        ("[[game(1)]]", "partizan"),
    ] {
        let refusal =
            Dal::new().refusal(&format!("let r = ruleset(moves: n => {moves})\ngrundy(r(5))"));
        assert!(refusal.contains(cause) && refusal.contains(":1:24"), "{refusal}");
    }
}

#[test]
fn a_move_may_not_leave_what_is_declared_to_be_no_position() {
    let mut dal = Dal::new();
    dal.ask("let r = ruleset(moves: n => [[n - k] for k in [1, 3] if n > 0], on: \"heaps\")");
    for question in ["nim_values(r, 8)", "options(r(1))", "outcome(r(2)) under misere"] {
        assert!(dal.refusal(question).contains("A move leaves -"), "{question}");
    }
    let refusal = dal.refusal("grundy(ruleset(moves: s => [[s + \"z\"]], symbols: \"ab\")(\"a\"))");
    assert!(refusal.contains("A move leaves \"az\""));
}

#[test]
fn a_move_may_leave_a_game_or_any_plain_data() {
    let mut dal = Dal::new();
    dal.holds(
        "ruleset(left: n => [[game(n), *]], right: n => [[kayles(n)]])(3) === {3 + * | kayles(3)}",
    );
    dal.ask("let r = ruleset(moves: s => [[difference(s, [x, x + 1])] for x in s if x + 1 in s])");
    dal.holds("r(set(1..9)) === dawsons_kayles(9) and r(set([2, 1])) === r(set([1, 2]))");
    dal.gives("options(r(set(1..3)))", "[r(set([1])), r(set([3]))]");
    dal.ask("let s = ruleset(moves: g => [components(put(g, c, \"#\")) for c in cells(g, \".\")], on: \"grids\", up_to: \"symmetry\")");
    dal.holds("s(2, 3) === 6·*");
    dal.ask(
        "let t = ruleset(moves: p => [[(turn: R, last: p.turn)] for _ in 1..int(p.last == none)])",
    );
    dal.gives("followers(t(turn: L, last: none))", "[t(last: none, turn: L), t(last: L, turn: R)]");
    dal.holds(
        "parallel_map(1..9, n => grundy(r(set(1..n)))) == nim_values(dawsons_kayles, 9)[1..9]",
    );
}
