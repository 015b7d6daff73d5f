//! Graphs. `g[v]`, `put`, `components`, `canonical` and `isomorphic` work on them too.

use super::read::boards::has_diagonals;
use super::read::files::{failure, read_plain_text};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::game::data::Graph;
use crate::game::data::graph::families::{self, Class};
use crate::game::data::graph::{Edge, records};
use crate::game::rulesets::Position;
use crate::value::{Object, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["graph(edges, labels:, directed:)"],
        about: "A graph, from a list of `[from, to]` or `[from, to, label]`, and of `[v]` for a lone vertex. Vertices and labels are whole numbers, \
            strings, or lists of those. `labels` is a dictionary from vertices to their labels; `g[v]` reads one, and `put` changes one. \
            An edge with no label counts once, however often it is given.",
        example: r#"let g = graph([[1, 2], [2, 3], [9]], labels: [1: "L"])
            [vertices(g), g[1], g[2]] #=> [[1, 2, 3, 9], "L", none]"#,
        body: Function(graph),
    },
    Builtin {
        signatures: &["vertices(g)"],
        about: "The vertices of a graph, in increasing order.",
        example: "vertices(path_graph(3)) #=> [0, 1, 2]",
        body: Function(|call| {
            let graph = call.args[0].graph()?;
            call.vm.budget.spend(graph.order() / 4)?;
            let mut names = Vec::with_capacity(graph.order());
            names.extend(graph.vertices().map(|vertex| Value::from(graph.name(vertex))));
            Ok(Value::list(names))
        }),
    },
    Builtin {
        signatures: &["edges(g)"],
        about: "The edges of a graph, in increasing order, each as `[from, to]` or `[from, to, label]`.",
        example: "edges(cycle_graph(3)) #=> [[0, 1], [0, 2], [1, 2]]",
        body: Function(|call| {
            let graph = call.args[0].graph()?;
            call.vm.budget.spend(graph.size())?;
            Ok(graph.named_edges().map(|edge| Value::from(&edge.into_list())).collect())
        }),
    },
    Builtin {
        signatures: &["neighbours(g, v)", "neighbours(grid, cell, diagonal:)"],
        about: "The vertices that an edge leads to from v. In a grid, the cells that share a side with a cell or, with `diagonal: true`, a corner.",
        example: "neighbours(path_graph(3), 1) #=> [0, 2]
            neighbours(grid(2, 2), [0, 0]) #=> [[0, 1], [1, 0]]",
        body: Function(neighbours),
    },
    Builtin {
        signatures: &["degree(g, v)", "degree(g)"],
        about: "How many ends of edges there are at a vertex of a graph, in either direction. \
            Of a stopper, its degree of loopiness, `upsum(g, -g)`.",
        example: "degree(star_graph(4), 0) #=> 4
            [degree(1 + under), degree(↑)] #=> [over, 0]",
        body: Function(|call| {
            if let [arg] = &call.args[..] {
                if arg.graph().is_ok() {
                    return Err(arg
                        .error("The degree of a graph is that of one vertex.")
                        .hinting("Write `degree(g, v)`."));
                }
                let game = call.vm.stopper_of(arg)?;
                return Ok(call.vm.loopy().degree(&game)?.into());
            }
            let graph = call.args[0].graph()?;
            Ok(graph.degree(call.args[1].vertex_of(graph)?).into())
        }),
    },
    Builtin {
        signatures: &["remove_vertices(g, vs)"],
        about: "The graph without these vertices and their edges. The others keep their names.",
        example: "remove_vertices(path_graph(4), [1]) #=> graph([[2, 3], [0]])",
        body: Function(|call| {
            let graph = call.args[0].graph()?;
            let names = &call.args[1];
            let mut rest = Graph::clone(graph);
            for name in listed(names)?.entries()? {
                call.vm.budget.tick()?;
                rest.remove_vertex(names.part(name).vertex_of(graph)?);
            }
            Ok(rest.into())
        }),
    },
    Builtin {
        signatures: &["remove_edges(g, edges)"],
        about: "The graph without these edges. It keeps all its vertices. Of parallel edges, each entry takes away one.",
        example: "remove_edges(path_graph(3), [[1, 0]]) #=> graph([[1, 2], [0]])",
        body: Function(remove_edges),
    },
    Builtin {
        signatures: &["add_edges(g, edges)"],
        about: "The graph with more edges, and with any new vertices that they name.",
        example: "add_edges(path_graph(3), [[2, 0]]) == cycle_graph(3) #=> true",
        body: Function(|call| {
            let graph = call.args[0].graph()?;
            let more = from_entries(&call.args[1], graph.is_directed())?;
            call.vm.budget.spend(4 * (graph.size() + more.size()))?;
            let names = more.vertices().map(|vertex| more.name(vertex).clone()).collect();
            Ok(graph.with_more(names, more.named_edges().collect())?.into())
        }),
    },
    Builtin {
        signatures: &["path_graph(n)"],
        about: "The path on n vertices. Those of every named graph count from 0.",
        example: "path_graph(3) #=> graph([[0, 1], [1, 2]])",
        body: Function(|call| made(call, families::path(call.args[0].size()?))),
    },
    Builtin {
        signatures: &["cycle_graph(n)"],
        about: "The cycle on n vertices.",
        example: "canonical(col(cycle_graph(5))) #=> 0",
        body: Function(|call| made(call, families::cycle(call.args[0].size()?))),
    },
    Builtin {
        signatures: &["star_graph(leaves)"],
        about: "The star whose centre is 0, with so many leaves.",
        example: "star_graph(2) #=> graph([[0, 1], [0, 2]])",
        body: Function(|call| made(call, families::complete_bipartite(1, call.args[0].size()?))),
    },
    Builtin {
        signatures: &["grid_graph(rows, columns)"],
        about: "The graph of the cells of a grid, which are numbered row after row.",
        example: "neighbours(grid_graph(2, 3), 1) #=> [0, 2, 4]",
        body: Function(|call| {
            made(call, families::grid(call.args[0].size()?, call.args[1].size()?))
        }),
    },
    Builtin {
        signatures: &["complete_graph(n)"],
        about: "The graph on n vertices that has every edge.",
        example: "len(edges(complete_graph(5))) #=> 10",
        body: Function(|call| made(call, families::joining(call.args[0].size()?, |_, _| true))),
    },
    Builtin {
        signatures: &["bipartite_graph(m, n)"],
        about: "The complete bipartite graph, in which each of the first m vertices is joined to each of the next n.",
        example: "isomorphic(bipartite_graph(2, 2), cycle_graph(4)) #=> true",
        body: Function(|call| {
            made(call, families::complete_bipartite(call.args[0].size()?, call.args[1].size()?))
        }),
    },
    Builtin {
        signatures: &["all_graphs(n, connected:)"],
        about: "One graph of each isomorphism class on n vertices, for n up to 9, with the fewer edges first.",
        example: "[len(all_graphs(5)), len(all_graphs(5, connected: true))] #=> [34, 21]",
        body: Function(|call| {
            let is_connected = call.option("connected", Arg::boolean)? == Some(true);
            all(call, if is_connected { Class::Connected } else { Class::All })
        }),
    },
    Builtin {
        signatures: &["all_trees(n)"],
        about: "One tree of each isomorphism class on n vertices, for n up to 18.",
        example: "len(all_trees(8)) #=> 23",
        body: Function(|call| all(call, Class::Trees)),
    },
    Builtin {
        signatures: &["graph6(text)", "graph6(g)"],
        about: "The graph of a line in nauty's graph6, sparse6 or digraph6 format. Of a graph, its line.",
        example: r#"graph6("C^") #=> graph([[0, 2], [0, 3], [1, 2], [1, 3], [2, 3]])
            graph6(complete_graph(4)) #=> C~"#,
        body: Function(graph6),
    },
    Builtin {
        signatures: &["read_graphs(path)"],
        about: "The graphs of a file that has one such line for each. Blank lines are passed over.",
        example: r#"write_text(map(all_trees(5), graph6), "trees.g6")
            read_graphs("trees.g6") == all_trees(5) #=> true"#,
        body: Function(read_graphs),
    },
];

fn made(call: &Call<'_>, graph: crate::Result<Graph>) -> Result<Value> {
    let graph = graph.map_err(|error| call.args[0].blame(error))?;
    call.vm.budget.spend(4 * graph.size())?;
    Ok(graph.into())
}

fn all(call: &Call<'_>, class: Class) -> Result<Value> {
    Ok(families::all(call.args[0].size()?, class, &call.vm.budget)?.into_iter().collect())
}

/// A string could be one name, so it is not taken for the list of its characters.
fn listed(arg: &Arg) -> Result<&Arg> {
    if matches!(arg.value, Value::Text(_)) || arg.value.is_number() {
        return Err(arg.expected("a list of vertices").hinting("For one vertex, write `[v]`."));
    }
    Ok(arg)
}

fn from_entries(arg: &Arg, is_directed: bool) -> Result<Graph> {
    Graph::from_entries(&arg.position()?, is_directed).map_err(|error| arg.blame(error))
}

fn graph(call: &mut Call<'_>) -> Result<Value> {
    let given = &call.args[0];
    let mut graph = match given.value.object() {
        Some(Object::Graph(graph)) => Graph::clone(graph),
        _ => from_entries(given, call.option("directed", Arg::boolean)?.unwrap_or(false))?,
    };
    if let Some(labels) = call.option("labels", |arg| Ok(arg.clone()))? {
        let Value::Dictionary(dictionary) = &labels.value else {
            return Err(labels.expected("a dictionary from vertices to labels"));
        };
        for (name, label) in dictionary.iter() {
            let vertex = labels.part(name.value().clone()).vertex_of(&graph)?;
            let label = Some(labels.part(label.clone()).position()?)
                .filter(|label| *label != Position::Word(None));
            graph.set_label(vertex, label).map_err(|error| labels.blame(error))?;
        }
    }
    made(call, Ok(graph))
}

fn neighbours(call: &mut Call<'_>) -> Result<Value> {
    match call.args[0].value.object() {
        Some(Object::Grid(grid)) => {
            Ok(grid.neighbours(call.args[1].cell_of(grid)?, has_diagonals(call)?).collect())
        }
        Some(Object::Graph(graph)) => {
            let found = graph.neighbours(call.args[1].vertex_of(graph)?);
            call.vm.budget.spend(found.len() / 4)?;
            Ok(found.into_iter().map(|vertex| graph.name(vertex)).collect())
        }
        _ => Err(call.args[0].expected("a graph or a grid")),
    }
}

fn remove_edges(call: &mut Call<'_>) -> Result<Value> {
    let mut graph = Graph::clone(call.args[0].graph()?);
    for entry in call.parts(&call.args[1].clone())? {
        let written = entry.position()?;
        let edge = match &written {
            Position::List(parts)
                if let [from, to, label @ ..] = &**parts
                    && label.len() <= 1 =>
            {
                let ends = graph.find(from).zip(graph.find(to));
                ends.map(|(from, to)| Edge { from, to, label: label.first().cloned() })
            }
            _ => {
                return Err(entry
                    .error(format!("{written} is not an edge."))
                    .hinting("For one edge, write `[[a, b]]`."));
            }
        };
        if !edge.is_some_and(|edge| graph.remove_edge(&edge)) {
            return Err(entry.error(format!("The graph has no edge {written}.")));
        }
    }
    Ok(graph.into())
}

fn graph6(call: &mut Call<'_>) -> Result<Value> {
    let arg = &call.args[0];
    if let Some(Object::Graph(graph)) = arg.value.object() {
        call.vm.budget.spend(graph.order().pow(2) / 8)?;
        return Ok(records::write(graph).map_err(|error| arg.blame(error))?.into());
    }
    let graph = records::read(&arg.text()?)
        .map_err(|why| arg.error(format!("This is no graph6 line: {why}.")))?;
    made(call, Ok(graph))
}

fn read_graphs(call: &mut Call<'_>) -> Result<Value> {
    let path = &call.args[0];
    let mut graphs = Vec::new();
    for (number, line) in (1..).zip(read_plain_text(call.vm, path)?.lines()) {
        if !line.trim().is_empty() {
            let graph = records::read(line).map_err(|why| {
                failure(path, "read", format!("line {number} is no graph6 line: {why}"))
            })?;
            graphs.push(made(call, Ok(graph))?);
        }
    }
    Ok(Value::list(graphs))
}
