//! The games of the catalogue that are played on graphs.

use crate::eval::Body::Written;
use crate::eval::Builtin;

const TEXT: &str = include_str!("../../../catalogue/graphs.dal");

pub(crate) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["node_kayles"],
        about: "Node Kayles: delete a vertex and its neighbours. A position is a `graph`, or its list of edges. From Schaefer, On the \
            complexity of some two-person perfect-information games (1978).",
        example: "grundy(node_kayles(path_graph(9))) == grundy(dawsons_chess(9)) #=> true",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["arc_kayles"],
        about: "Arc Kayles: delete the two ends of an edge. From Schaefer, On the complexity of some two-person perfect-information games \
            (1978).",
        example: "grundy(arc_kayles(grid_graph(3, 4))) == grundy(cram(3, 4)) #=> true",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["partizan_arc_kayles"],
        about: "Arc Kayles on edges `[from, to, colour]`: Left chooses an `\"L\"`, Right an `\"R\"`, and either a `\"G\"`. As in CGSuite.",
        example: r#"canonical(partizan_arc_kayles([[1, 2, "L"], [2, 3, "R"], [3, 4, "L"], [4, 5, "R"]])) #=> ±1"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["weighted_arc_kayles"],
        about: "Take 1 from the weights at both ends of an edge. A position is `edges:` with `weights:` in the order of the vertices, or a \
            graph with the weights as its labels. From Dailly, Gledel and Heinrich, A generalization of Arc-Kayles (2019).",
        example: "grundy(weighted_arc_kayles(edges: [[1, 2], [2, 3], [3, 4]], weights: [1, 2, 2, 1])) #=> 1",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["fjords"],
        about: "Fjords as CGSuite plays it: delete a vertex that is open to you, with those of its neighbours that are open to your opponent. \
            Its unclaimed neighbours become open to you. A position is `edges:` with the open vertices in `left:` and `right:`, or a \
            graph with the labels `\"L\"` and `\"R\"`.",
        example: "canonical(fjords(edges: [[1, 2], [1, 3], [2, 3], [3, 4]], left: [4], right: [1])) #=> -1",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["digraph_placement"],
        about: "Delete a vertex of your own, and all that its edges lead to. A position is written as for `fjords`, and a list of edges has \
            directions. From Clow and McKay, Digraph placement games (2024).",
        example: "canonical(digraph_placement(edges: [[1, 2], [2, 1]], left: [1], right: [2])) #=> *",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["bipartite_snort"],
        about: "Snort in which every vertex is reserved for one player: delete a vertex of your own, and its neighbours that are your \
            opponent's. A position is written as for `fjords`. As in cgt.",
        example: "canonical(bipartite_snort(edges: path_graph(3), left: [0, 2], right: [1])) #=> {1 | 0}",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["geography"],
        about: "Geography: move a token along an edge to a vertex where it has not been. A position is `edges:`, which is a `graph` or a list \
            of edges with directions, and `start:`. From Lichtenstein and Sipser, Go is polynomial-space hard (1980).",
        example: "outcome(geography(edges: grid_graph(3, 3), start: 0)) #=> P",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["edge_geography"],
        about: "`geography` in which each edge is used once, and a vertex may be visited again. From Schaefer, On the complexity of some \
            two-person perfect-information games (1978).",
        example: "outcome(edge_geography(edges: cycle_graph(5), start: 0)) #=> N",
        body: Written(TEXT),
    },
];
