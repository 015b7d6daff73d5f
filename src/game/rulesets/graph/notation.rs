//! Graphs as they are written: lists of edges, boards, and the stalks of Hackenbush.

use std::sync::Arc;

use indexmap::IndexSet;

use super::GraphRules::{self, *};
use super::play::{EITHER, MAY, STONE, THERE};
use super::shape::Graph;
use crate::error::{Error, Result};
use crate::game::rulesets::grid::text::{Grid, OPEN, PIECE};
use crate::game::rulesets::grid::{COLOURS, STONES};
use crate::game::rulesets::{Position, Sketch};

const MAX_SIZE: usize = 10_000;

/// How a graph was written, so that its options can be written likewise.
pub(super) enum Notation {
    /// The name of each vertex.
    Edges(IndexSet<Position>),
    /// The width of the board.
    Board(usize),
    Stalks,
}

pub(super) fn list(items: impl IntoIterator<Item = Position>) -> Position {
    Position::List(items.into_iter().collect())
}

fn colour(letter: &str) -> Result<u8> {
    let kind = COLOURS[..3]
        .iter()
        .find(|kind| letter.len() == 1 && kind.1.to_uppercase().contains(&letter.to_uppercase()));
    kind.map(|kind| kind.0 & EITHER).ok_or_else(|| {
        Error::invalid(format!("{letter:?} is not the colour of an edge."))
            .with_hint("Left cuts `L` or `B`, Right cuts `R`, and either cuts `G` or `E`.")
    })
}

fn letter(colour: u8) -> &'static str {
    COLOURS.iter().find(|kind| kind.0 & EITHER == colour).map_or("", |kind| &kind.1[..1])
}

impl GraphRules {
    pub(super) fn read(self, position: &Position) -> Result<(Graph, Notation)> {
        let (graph, notation) = match position {
            _ if let Some(written) = self.written_out(position)? => self.read_edges(&written)?,
            Position::Text(text) if self.is_hackenbush() => (stalks(text)?, Notation::Stalks),
            _ if matches!(self, Col | Snort)
                && (matches!(position, Position::Text(_) | Position::Grid(_))
                    || position.as_pair().is_some()) =>
            {
                let grid = Grid::parse(position, STONES)?;
                (board(&grid), Notation::Board(grid.width))
            }
            _ => self.read_edges(position)?,
        };
        let edges = graph.edges.len();
        if edges.max(graph.marks.len()) > MAX_SIZE {
            return Err(Error::too_large(format!(
                "A graph may have at most {MAX_SIZE} vertices and as many edges."
            )));
        }
        let graph = self.settle(graph);
        if self.is_hackenbush() && graph.edges.len() < edges {
            return Err(Error::invalid(
                "Some edge is not connected to the ground, which is vertex 0.",
            ));
        }
        Ok((graph, notation))
    }

    fn read_edges(self, position: &Position) -> Result<(Graph, Notation)> {
        let usage = match self {
            Col | Snort => {
                "Write `([[1, 2], [2, 3]])`, `(edges: [[1, 2], [2, 3]], left: [1], right: [])` or a board, `(\"x..|..o\")`."
            }
            Cutthroat => "Write `(edges: [[1, 2], [2, 3]], left: [1, 3], right: [2])`.",
            ImpartialCutthroat => "Write `([[1, 2], [2, 3]])`.",
            _ => {
                "Write stalks, `(\"LRL|GR\")`, or edges, `([[0, 1, \"L\"], [1, 2, \"R\"]])`, where 0 is the ground."
            }
        };
        let refuse = |what: &dyn std::fmt::Display, why: &str| {
            Error::invalid(format!("{what} is not {why}.")).with_hint(usage)
        };
        let mut fields = [&[][..]; 3];
        let whole = [(Arc::from("edges"), position.clone())];
        for (name, value) in
            if let Position::Record(fields) = position { &fields[..] } else { &whole }
        {
            let known = &["edges", "left", "right"]
                [..if matches!(self, Col | Snort | Cutthroat) { 3 } else { 1 }];
            let place = known
                .iter()
                .position(|known| **known == **name)
                .ok_or_else(|| refuse(name, "a part of this game's graph"))?;
            let Position::List(items) = value else { return Err(refuse(value, "a list")) };
            fields[place] = items;
        }
        let mut names = IndexSet::from_iter(self.is_hackenbush().then_some(Position::Int(0)));
        let (mut number, mut edges) =
            (|name: &Position| names.insert_full(name.clone()).0 as u32, Vec::new());
        for edge in fields[0] {
            match (
                if let Position::List(ends) = edge { &ends[..] } else { &[] },
                self.is_hackenbush(),
            ) {
                ([a, b, Position::Text(letter)], true) => {
                    edges.push((number(a), number(b), colour(letter)?))
                }
                ([a, b], false) if a != b => edges.push((number(a), number(b), 0)),
                ([alone], false) => drop(number(alone)),
                _ => return Err(refuse(edge, "an edge of this game")),
            }
        }
        let owned = [fields[1], fields[2]]
            .map(|side| side.iter().map(&mut number).collect::<IndexSet<_>>());
        let mark = |vertex: u32| match (self, owned.each_ref().map(|side| side.contains(&vertex))) {
            (Hackenbush | ChildishHackenbush, _) => Ok(THERE),
            (Col | Snort | ImpartialCutthroat, [false, false]) => Ok(THERE | EITHER),
            (_, [left, right]) if left == right => {
                Err(refuse(&format!("Vertex {}", names[vertex as usize]), "just one player's"))
            }
            (_, [_, right]) => {
                Ok(THERE | if self == Cutthroat { MAY } else { STONE }[usize::from(right)])
            }
        };
        let marks = (0..names.len() as u32).map(mark).collect::<Result<_>>()?;
        Ok((Graph { marks, edges }, Notation::Edges(names)))
    }

    pub(super) fn write(self, graph: &Graph, notation: &Notation) -> Position {
        let names = match notation {
            Notation::Edges(names) => names,
            Notation::Board(width) => {
                let cells = graph
                    .marks
                    .iter()
                    .map(|mark| mark & THERE | (mark & (STONE[0] | STONE[1])) >> 2)
                    .collect();
                return Grid { width: *width, cells }.write(STONES);
            }
            Notation::Stalks => {
                let text: String = graph
                    .edges
                    .iter()
                    .flat_map(|edge| [if edge.0 == 0 { "|" } else { "" }, letter(edge.2)])
                    .collect();
                return Position::Text(text.trim_start_matches('|').into());
            }
        };
        let (name, neighbours) = (|vertex: usize| names[vertex].clone(), graph.neighbours());
        let marked = |flag: u8| {
            (0..graph.marks.len()).filter(move |&vertex| graph.marks[vertex] & flag != 0)
        };
        let edge = |&(a, b, colour): &(u32, u32, u8)| {
            list(
                [name(a as usize), name(b as usize)]
                    .into_iter()
                    .chain((colour != 0).then(|| Position::Text(letter(colour).into()))),
            )
        };
        let alone = marked(EITHER)
            .filter(|&vertex| neighbours[vertex].is_empty())
            .map(|vertex| list([name(vertex)]));
        let edges = list(graph.edges.iter().map(edge).chain(alone));
        let [left, right] =
            if self == Cutthroat { MAY } else { STONE }.map(|flag| list(marked(flag).map(name)));
        if left.size() + right.size() == 0 {
            return edges;
        }
        Position::Record(
            [("edges".into(), edges), ("left".into(), left), ("right".into(), right)].into(),
        )
    }

    pub(super) fn draw(self, position: &Position) -> Result<Sketch> {
        let (graph, notation) = self.read(position)?;
        let name = |vertex: usize| match &notation {
            Notation::Edges(names) if !self.is_hackenbush() => {
                names[vertex].to_string().trim_matches('"').to_owned()
            }
            _ => String::new(),
        };
        let owners =
            |mark: u8| if self == Cutthroat { MAY } else { STONE }.map(|flag| mark & flag != 0);
        Ok(match notation {
            Notation::Board(_) => Grid::parse(position, STONES)?.sketch(true),
            _ => Sketch::Graph {
                vertices: graph
                    .marks
                    .iter()
                    .enumerate()
                    .map(|(vertex, &mark)| (mark != 0).then(|| (name(vertex), owners(mark))))
                    .collect(),
                edges: graph
                    .edges
                    .iter()
                    .map(|&(a, b, colour)| {
                        (a as usize, b as usize, MAY.map(|flag| colour & flag != 0))
                    })
                    .collect(),
                is_grounded: self.is_hackenbush(),
            },
        })
    }

    /// Writes a component. A vertex that one player may not colour gets a coloured neighbour to say so.
    pub(super) fn write_part(self, mut graph: Graph) -> Position {
        for side in [0, 1].into_iter().filter(|_| matches!(self, Col | Snort)) {
            let (stone, before) = (graph.marks.len() as u32, graph.edges.len());
            let is_barred = |mark: u8| mark & EITHER != 0 && mark & self.barred_by(side) == 0;
            graph.edges.extend(
                (0..stone)
                    .filter(|&vertex| is_barred(graph.marks[vertex as usize]))
                    .map(|vertex| (vertex, stone, 0)),
            );
            graph.marks.extend((graph.edges.len() > before).then_some(THERE | STONE[side]));
        }
        self.write(&graph, &Notation::Edges((0..graph.marks.len()).map(Position::heap).collect()))
    }
}

fn stalks(text: &str) -> Result<Graph> {
    let mut graph = Graph { marks: vec![THERE], edges: Vec::new() };
    for stalk in text.split(['|', '\n', '\r']).map(str::trim) {
        for (height, letter) in stalk.chars().enumerate() {
            let top = graph.marks.len() as u32;
            graph.edges.push((
                if height == 0 { 0 } else { top - 1 },
                top,
                colour(&letter.to_string())?,
            ));
            graph.marks.push(THERE);
        }
    }
    Ok(graph)
}

fn board(grid: &Grid) -> Graph {
    let mark = |&cell: &u8| {
        if cell == OPEN {
            THERE | EITHER
        } else {
            cell & OPEN | (cell & (PIECE[0] | PIECE[1])) << 2
        }
    };
    let beside =
        (1..grid.cells.len()).filter(|cell| cell % grid.width > 0).map(|cell| (cell - 1, cell));
    let edges = beside.chain((grid.width..grid.cells.len()).map(|cell| (cell - grid.width, cell)));
    let mut graph = Graph {
        marks: grid.cells.iter().map(mark).collect(),
        edges: edges.map(|(a, b)| (a as u32, b as u32, 0)).collect(),
    };
    graph.tidy();
    graph
}
