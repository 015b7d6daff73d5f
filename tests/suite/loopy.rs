//! Loopy games: against CGSuite's answers, against plain retrograde analysis, and by their laws.

use fastrand::Rng;

use crate::oracle::loopy::Graph;
use crate::support::{Dal, Folder, Row, rows};

/// A game of the tables: `a: {0 | b}; b: {a | *}`, or a short one.
fn game(text: &str) -> String {
    if text.starts_with("a:") {
        format!("loopy({})", text.replace(':', " =").replace(';', ","))
    } else {
        format!("game({text})")
    }
}

fn sum(row: &Row) -> String {
    if row["h"].is_empty() {
        game(&row["g"])
    } else {
        format!("{} + {}", game(&row["g"]), game(&row["h"]))
    }
}

fn check_results_and_sides(dal: &mut Dal, row: &Row) {
    dal.gives("result(g, L)", &row["left_first"]);
    dal.gives("result(g, R)", &row["right_first"]);
    for side in ["onside", "offside"].into_iter().filter(|&side| !row[side].is_empty()) {
        dal.holds(&format!("{side}(g) == {0} and {side}(g) === canonical({0})", game(&row[side])));
    }
    dal.holds("game(str(g)) == g and game(str(g under misere)) === g");
}

#[test]
fn the_reference_games_have_their_results_sides_degrees_and_stops() {
    let mut dal = Dal::new();
    for row in rows("loopy.tsv") {
        dal.ask(&format!("let g = {}", sum(&row)));
        check_results_and_sides(&mut dal, &row);
        dal.gives("is_stopper(g)", &row["graph_is_stopper"]);
        if row["stopper_sided"] == "unknown" {
            assert!(dal.refusal("onside(g)").contains("unknown"));
            continue;
        }
        dal.gives("is_stopper(canonical(g))", &row["equals_stopper"]);
        dal.holds("g == onside(g) & offside(g)");
        if row["degree"].is_empty() {
            continue;
        }
        dal.holds(&format!("degree(g) == {}", game(&row["degree"])));
        if row["variety"].starts_with(char::is_alphabetic) && !row["variety"].starts_with("a:") {
            dal.holds("not is_stable(g)");
            assert!(dal.refusal("variety(g)").contains("no variety"));
        } else {
            dal.holds(&format!("is_stable(g) and variety(g) == {}", game(&row["variety"])));
        }
        for stop in ["left_stop", "right_stop"] {
            let expected = row[stop].replace("over", " + over").replace("under", " + under");
            dal.gives(&format!("{stop}(g)"), expected.trim_start_matches(" + "));
        }
    }
}

#[test]
fn the_reference_pairs_have_their_order_and_their_sums() {
    let mut dal = Dal::new();
    for row in rows("loopy_pairs.tsv") {
        dal.ask(&format!("let g = {}; let h = {}", game(&row["g"]), game(&row["h"])));
        dal.holds(&format!("g {} h", row["order"]));
        for sum in ["upsum", "downsum"].into_iter().filter(|&sum| !row[sum].is_empty()) {
            dal.holds(&format!("{sum}(g, h) == {}", game(&row[sum])));
        }
    }
}

#[test]
fn the_reference_positions_of_loopy_rulesets_have_their_values() {
    let mut dal = Dal::new();
    for row in rows("loopy_rulesets.tsv") {
        let named = |text: &str| {
            text.replace(' ', ", ").replace('=', ": ").replace('(', "[").replace(')', "]")
        };
        let position = &row["position"];
        let call = match row["ruleset"].split_once(' ') {
            None => format!("{}({position:?})", row["ruleset"]),
            Some(("toads_and_frogs", rest)) => {
                format!("toads_and_frogs({})({position:?})", named(rest))
            }
            Some((name, width)) => {
                let range = 1 + usize::from(name.starts_with("ceylonese"));
                format!("fox_and_geese({}, {}, range: {range})", named(position), named(width))
            }
        };
        dal.ask(&format!("let g = {call}"));
        check_results_and_sides(&mut dal, &row);
        dal.gives("len(followers(g))", &row["positions"]);
    }
}

#[test]
fn the_reference_graphs_have_their_smith_values() {
    let mut dal = Dal::new();
    for row in rows("smith.tsv") {
        dal.ask(&format!("let g = {}", sum(&row)));
        dal.holds(&format!("smith(g) == {0} and smith(game(form(g))) == {0}", row["value"]));
        dal.gives("outcome(g)", &row["outcome"]);
        dal.holds("smith(game(str(g))) == smith(g)");
    }
}

#[test]
fn outcomes_of_graphs_and_of_their_sums_agree_with_plain_retrograde_analysis() {
    let mut rng = Rng::with_seed(1);
    let mut dal = Dal::new();
    for _ in 0..400 {
        let [g, h] = [7, 4].map(|size| Graph::random(&mut rng, size, false));
        dal.ask(&format!("let g = {}; let h = {}; let r = {}", g.text(), h.text(), g.ruleset()));
        for (convention, misere) in [("normal", false), ("misere", true)] {
            for ours in ["g", "r(0)"] {
                dal.gives(&format!("outcome({ours}) under {convention}"), g.outcome(misere));
                dal.gives(
                    &format!("outcome({ours} + h) under {convention}"),
                    g.plus(&h).outcome(misere),
                );
                let length = g.solve(misere)[0][0]
                    .map_or("inf".to_owned(), |(_, length)| length.to_string());
                dal.gives(&format!("remoteness({ours}, L) under {convention}"), length);
            }
        }
        dal.holds(
            "r(0) === g and r(0) == g and outcome(canonical(g) + canonical(h)) == outcome(g + h)",
        );
    }
}

/// A comparison that is claimed must hold in every context, and most that are denied must fail in some.
#[test]
fn comparisons_agree_with_play_in_random_loopy_contexts() {
    let mut rng = Rng::with_seed(2);
    let mut dal = Dal::new();
    let mut contexts =
        Vec::from_iter((0..120).map(|round| Graph::random(&mut rng, 1 + round % 5, false)));
    contexts.extend((0..3).map(Graph::nim));
    let games = Vec::from_iter((0..70).map(|round| Graph::random(&mut rng, 2 + round % 4, false)));
    let scores = |game: &Graph| {
        Vec::from_iter(contexts.iter().flat_map(|context| game.plus(context).scores(false)))
    };
    let scores = Vec::from_iter(games.iter().map(scores));
    dal.ask(&format!("let gs = [{}]", Vec::from_iter(games.iter().map(Graph::text)).join(", ")));
    let mut claimed = 0;
    let mut unrefuted = 0;
    for (i, ours) in scores.iter().enumerate() {
        for (j, theirs) in scores.iter().enumerate() {
            let survives = ours.iter().zip(theirs).all(|(ours, theirs)| ours >= theirs);
            if dal.ask(&format!("gs[{i}] >= gs[{j}]")) == "true" {
                assert!(survives, "{} >= {}", games[i].text(), games[j].text());
                claimed += 1;
            } else {
                unrefuted += usize::from(survives);
            }
        }
    }
    assert!(claimed > 1000 && unrefuted < claimed / 10, "{claimed} {unrefuted}");
}

#[test]
fn equal_games_have_one_canonical_form_which_obeys_the_laws() {
    let mut rng = Rng::with_seed(3);
    let mut dal = Dal::new();
    for _ in 0..250 {
        let [g, h, k] = [8, 4, 3].map(|size| Graph::random(&mut rng, size, false));
        let whole = g.plus(&h).text();
        dal.ask(&format!("let g = {}; let h = {}; let k = {}", g.text(), h.text(), k.text()));
        for law in [
            "offside(g) == -onside(-g) and onside(g) >= g and g >= offside(g)",
            "is_stopper(onside(g)) and onside(onside(g)) === onside(g)",
            "onside(g + h + k) === upsum(onside(k), upsum(onside(h), onside(g)))",
            "offside(g + 3/2) === canonical(game(form(offside(g) + 3/2)))",
            "not g >= h or g + k >= h + k",
            "right_stop(g, strong: true) <= left_stop(g, strong: true)",
            "game(str(g + h)) == g + h",
        ] {
            dal.holds(law);
        }
        // Another session has met other values first.
        assert_eq!(dal.ask("canonical(g + h)"), Dal::new().ask(&format!("canonical({whole})")));
    }
}

/// Bach's carousel has no known sides, so whatever holds it is compared on its graph.
#[test]
fn games_with_unknown_sides_are_compared_on_their_graphs() {
    let mut rng = Rng::with_seed(4);
    let mut dal = Dal::new();
    dal.ask("let c = loopy(a = {0, b | 0}, b = {1 | 1, c}, c = {*, d | *}, d = {1* | 1*, a})");
    dal.holds("c + dud == dud and onside(c + on) == on and c + 1 > c and c + * + * == c");
    for _ in 0..25 {
        let [g, h] = [4, 3].map(|size| Graph::random(&mut rng, size, false).text());
        dal.ask(&format!("let g = {g}; let h = {h}"));
        dal.holds("not g >= h or g + c >= h + c");
        dal.holds("not g + c >= h + c or outcome(g + c) >= outcome(h + c)");
        dal.holds("g + c == canonical(g) + c and outcome(g + c) == outcome(canonical(g) + c)");
    }
}

#[test]
fn smith_values_agree_with_play_beside_nim_heaps() {
    let mut rng = Rng::with_seed(5);
    let mut dal = Dal::new();
    for _ in 0..300 {
        let [g, h] = [9, 4].map(|size| Graph::random(&mut rng, size, true));
        let edges = g.0.iter().enumerate().map(|(node, sides)| format!("{node}: {:?}", sides[0]));
        let coins = format!("coins([{}], loopy: true)", Vec::from_iter(edges).join(", "));
        dal.ask(&format!("let g = {}; let h = {}; let board = {coins}", g.text(), h.text()));
        for (ours, graph) in [("g", g.clone()), ("board(0)", g.clone()), ("g + h", g.plus(&h))] {
            let outcomes =
                Vec::from_iter((0..8).map(|heap| graph.plus(&Graph::nim(heap)).outcome(false)));
            let exits = Vec::from_iter(
                (0..8).filter(|&heap| outcomes[heap] == "N").map(|heap| heap.to_string()),
            );
            let value = outcomes.iter().position(|&outcome| outcome == "P");
            dal.gives(
                &format!("smith({ours})"),
                value.map_or(format!("inf({})", exits.join(", ")), |value| value.to_string()),
            );
        }
    }
}

#[test]
fn a_player_who_always_makes_the_winning_move_wins() {
    let mut rng = Rng::with_seed(6);
    let mut dal = Dal::new();
    dal.ask(
        "fn wins(g, moves)
           let h = winning_move(g, L)
           if h == none then return len(left(g)) == 0 and convention() != normal end
           moves > 0 and all(right(h), reply => wins(reply, moves - 1))
         end",
    );
    let mut won = 0;
    for _ in 0..150 {
        let [g, h] = [6, 2].map(|size| Graph::random(&mut rng, size, false));
        dal.ask(&format!("let r = {}; let g = {}; let h = {}", g.ruleset(), g.text(), h.text()));
        for game in ["r(0)", "g", "g + h"] {
            for convention in ["normal", "misere"] {
                if dal.ask(&format!("result({game}, L) under {convention}")) == "win" {
                    dal.holds(&format!("wins({game}, 30) under {convention}"));
                    won += 1;
                }
            }
        }
    }
    assert!(won > 100);
}

#[test]
fn a_move_may_leave_several_positions_and_short_games() {
    let mut dal = Dal::new();
    // It is 0.7, but a heap of 3 may also be left as it is.
    dal.ask("let r = ruleset(moves: n => [[k, n - 1 - k] for k in 0..n - 1] + [[3, 0] for _ in 1..1 if n == 3], loopy: true)");
    dal.holds("[smith(r(n)) for n in 0..4] == [0, 1, 0, inf(0), 0]");
    dal.holds("smith(r(7)) == smith(game(form(r(7)))) and outcome(r(5, 2)) == outcome(game(form(r(5, 2))))");
    dal.ask("let s = ruleset(left: n => [[n - 1, game(1)] for _ in 1..1 if n > 0], right: n => [[n]], loopy: true)");
    dal.holds("s(2) == off");
}

#[test]
fn what_has_no_meaning_for_a_loopy_game_is_refused_with_the_reason() {
    let mut dal = Dal::new();
    dal.ask("let g = backsliding_toads_and_frogs(\"t.f\"); let r = ruleset(moves: n => [[n]], loopy: true)");
    for (code, reason) in [
        ("loopy(a = {b | 0})", "`b` is not defined"),
        ("loopy(a = {a + 1 | 0})", "only as an option"),
        ("loopy(a = b, b = a)", "no moves"),
        ("loopy(a = {a, 1})", "not impartial"),
        ("loopy(a = {a |}, a = {| a})", "twice"),
        ("0 & 1", "0 >= 1 is false"),
        ("tis & off", "equals none"),
        ("left(1 & 0)", "no moves of its own"),
        ("let sided = 1 & 0; outcome(sided) under misere", "no moves of its own"),
        ("on == on under misere", "misère"),
        ("true & false", "`and`"),
        ("* ∧ * ∨ *", "parentheses"),
        ("temperature(over)", "no thermograph"),
        ("mean(g)", "no thermograph"),
        ("birthday(on)", "loopy"),
        ("quotient(r)", "loopy"),
        ("quotient(dud)", "loopy"),
        ("nim_values(r, 3)", "loopy"),
        ("grundy(r(1))", "smith"),
        ("genus(dud)", "loopy"),
        ("smith(over)", "not impartial"),
        ("suspense(dud)", "no suspense"),
        ("on ∧ 1", "loopy"),
        ("on ▷ 1", "loopy"),
        ("atomic_weight(upon)", "loopy"),
        ("degree(dud)", "equals none"),
        ("ruleset(moves: n => [[n]])(1) == 0", "loopy: true"),
        ("fox_and_geese(geese: [[2, 2]], fox: [1, 2])", "one colour"),
        ("fox_and_geese(geese: [[2, 10]], fox: [1, 1])", "not on a board"),
    ] {
        let said = dal.refusal(code);
        assert!(said.contains(reason), "{said}");
    }
}

#[test]
fn whatever_prints_reads_back() {
    let mut dal = Dal::new();
    for text in [
        "on",
        "off",
        "dud",
        "hot",
        "-oof",
        "miny(on)",
        "-ace",
        "deuce",
        "-uponth",
        "-upon + *",
        "1 + over",
        "-1/2 + under",
        "2 - upon",
        "1 + upon + *",
        "over & under",
        "{on | 1 + under}",
        "1* & -1",
        "loopy(a = {a, 0})",
        "loopy(a = {0 | b}, b = {0 | c}, c = {d | *}, d = {a | *})",
        "over + kayles(3)",
        "[N_hat, P_hat, N_check, P_check, D]",
        "inf(0, 3)",
    ] {
        dal.gives(text, text);
        let ascii = Folder::new().output(&["--ascii", "-e", &format!("({text})")]);
        dal.holds(&format!("({}) == ({text})", ascii.trim()));
    }
    dal.gives("let on = 1; [-off, on]", "[loopy(a = {a |}), 1]");
    // Nested, this would have 2^60 options.
    dal.ask("let g = over; for i in 1..60 do g = {g | g, i} end");
    dal.holds("game(str(g) under misere) === g");
}

#[test]
fn deep_and_large_games_need_no_stack() {
    let mut dal = Dal::new();
    dal.gives("let g = over; for i in 1..100000 do g = {0 | g} end; outcome(g)", "L");
    dal.gives(
        "[10^30·over + 10^30, on - 10^30 == on, outcome(10^30·tis + off)]",
        "[1000000000000000000000000000000 + over, true, R]",
    );
    dal.ask("let ring = ruleset(moves: n => if n == 0 then [] else [[n - 1], [n % 100000 + 1]] end, loopy: true)");
    dal.gives("[outcome(ring(1)), outcome(ring(500)), smith(ring(1))]", "[N, D, inf(0)]");
}

#[test]
fn loopy_games_survive_workers_and_collections() {
    let folder = Folder::new();
    let script = "let g = {1/2 + * | over} + upon
        parallel_map(1..3, k => canonical(g + k)) == [g + k for k in 1..3]
        let kept = []
        for i in 1..60000 do
          let h = loopy(a = {{i | {i | -i}} | a})
          if i % 20000 == 0 then kept = kept + [h] end
        end
        map(kept, h => first(left(first(left(h)))))
        len(unique([over, over + over, over + ↑, under, 0, loopy(a = {b | b}, b = {a, 0 | a, 0})]))";
    let output = folder.output(&["--threads", "2", "--max-memory", "40M", "-e", script]);
    assert_eq!(output, "true\n[20000, 40000, 60000]\n3\n");
}

#[test]
fn a_loopy_game_draws_as_its_graph() {
    let folder = Folder::new();
    folder.output(&[
        "-e",
        r#"save(loopy(a = {0 | b}, b = {a | *}), "g.dot"); save(tis + over, "g.svg")"#,
    ]);
    let dot = folder.read("g.dot");
    assert!(dot.starts_with("digraph") && dot.matches("->").count() == 4, "{dot}");
    assert!(folder.read("g.svg").contains("<polygon"));
}
