//! Graphs as values.

use std::collections::HashMap;

use fastrand::Rng;

use crate::boards::check;
use crate::oracle::boards::grow;
use crate::oracle::trees::Trees;
use crate::support::{Dal, Folder};

/// OEIS A000088, A001349 and A000055.
#[test]
fn the_graphs_and_the_trees_have_their_counts() {
    let mut dal = Dal::new();
    dal.gives("[len(all_graphs(n)) for n in 0..7]", "[1, 1, 2, 4, 11, 34, 156, 1044]");
    dal.gives("[len(all_graphs(n, connected: true)) for n in 1..7]", "[1, 1, 2, 6, 21, 112, 853]");
    dal.gives(
        "[len(set(all_trees(n))) for n in 1..12]",
        "[1, 1, 1, 2, 3, 6, 11, 23, 47, 106, 235, 551]",
    );
    dal.holds("all(all_graphs(6), g => graph6(graph6(g)) == g and canonical(g) == g)");
}

#[test]
fn isomorphism_agrees_with_trying_every_renaming() {
    let mut dal = Dal::new();
    dal.ask(
        r#"fn some(seed, directed) = graph(
          [[u] for u in 0..3] + [[a, b] + random_choice([[], [], ["L"]], [seed, k]) for [k, [a, b]] in enumerate(random_choice(cartesian(0..3, 0..3), seed, count: 3))],
          labels: [u: 1 for u in 0..3 if random_choice(1..5, [seed, u, 0]) == 1],
          directed: directed)
        fn renamed(g, p) = graph(
          [[u] for u in 0..3] + [[p[e[0]], p[e[1]]] + e[2..len(e) - 1] for e in edges(g)],
          labels: [p[u]: g[u] for u in 0..3 if g[u] != none],
          directed: g.directed)
        fn images(g) = set([renamed(g, p) for p in permutations(0..3)])"#,
    );
    for directed in [false, true] {
        dal.ask(&format!("let gs = [some(seed, {directed}) for seed in 1..300]"));
        dal.holds(
            "all(gs, g => canonical(g) in images(g) and all(images(g), h => isomorphic(g, h)))",
        );
        dal.holds("len(set(map(gs, canonical))) == len(set(map(gs, images)))");
    }
}

#[test]
fn node_kayles_has_the_tree_of_plain_play() {
    let mut rng = Rng::with_seed(11);
    let mut dal = Dal::new();
    for _ in 0..60 {
        let pairs = (0..8).flat_map(|a| (0..a).map(move |b| [b, a]));
        let edges: Vec<[usize; 2]> = pairs.filter(|_| rng.usize(0..4) == 0).collect();
        let is_near = |a: usize, b: usize| a == b || edges.contains(&[a.min(b), a.max(b)]);
        let moves = |rest: &Vec<usize>, _| {
            rest.iter()
                .map(|&a| rest.iter().copied().filter(|&b| !is_near(a, b)).collect())
                .collect()
        };
        let mut trees = Trees::new();
        let tree = grow(&mut trees, &mut HashMap::new(), (0..8).collect(), &moves);
        check(&mut dal, &mut trees, &format!("node_kayles({edges:?} + [[u] for u in 0..7])"), tree);
    }
}

#[test]
fn every_graph_ruleset_takes_a_graph() {
    let mut dal = Dal::new();
    dal.holds("all([col, snort, impartial_cutthroat], r => r(cycle_graph(4)) === r(edges(cycle_graph(4))))");
    dal.holds("hackenbush(graph([[0, 1, \"L\"], [1, 2, \"R\"]])) === hackenbush(\"LR\")");
    dal.holds("cutthroat(graph([[1, 2], [1, 3]], labels: [1: \"L\", 2: \"R\", 3: \"R\"])) == ↑");
    dal.holds("coins(graph([[2, 1], [2, 0], [1, 0]], directed: true))(2) === *2");
    dal.holds("all(left(snort(path_graph(4))), g => all(components(g), part => snort(position(part)) === part))");
}

#[test]
fn a_file_of_graphs_is_read_however_it_was_saved() {
    let folder = Folder::new();
    folder
        .write("clean.g6", "C^\nC~\n")
        .write("saved.g6", "\u{feff}>>graph6<<C^\r\n\r\nC~ ")
        .write("bad.g6", "C^\n\nC~~\n");
    assert_eq!(
        folder.output(&["-e", "read_graphs(\"clean.g6\") == read_graphs(\"saved.g6\")"]),
        "true\n"
    );
    folder.fails(&["-e", "read_graphs(\"bad.g6\")"], 1, "line 3");
    let mut dal = Dal::new();
    for line in ["", "C", "C^^", "C 1", "~", "~~~~~~~~", ":", "&", "é", ";Cdv", ":A_"] {
        assert!(dal.refusal(&format!("graph6({line:?})")).contains("no graph6 line"), "{line}");
    }
    dal.gives("graph6(\":An\")", "graph([[0, 1]])");
    dal.gives("edges(graph6(\":Fa@x^\"))", "[[0, 1], [0, 2], [1, 2], [5, 6]]");
}
