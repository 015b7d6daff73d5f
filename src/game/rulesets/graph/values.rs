//! Between the graphs that users work on and the lists of edges that the built-in games read.
//!
//! A vertex that is labelled `"L"` is Left's, and one that is labelled `"R"` is Right's.

use std::sync::Arc;

use super::GraphRules;
use super::notation::{Notation, list};
use crate::error::{Error, Result};
use crate::game::data::graph::Edge;
use crate::game::data::{Graph, Grid};
use crate::game::rulesets::Position;

const SIDES: [&str; 2] = ["left", "right"];
const LABELS: [&str; 2] = ["L", "R"];

fn field<'a>(position: &'a Position, name: &str) -> Option<&'a Position> {
    let Position::Record(fields) = position else { return (name == "edges").then_some(position) };
    fields.iter().find(|(other, _)| **other == *name).map(|(_, value)| value)
}

fn items(part: Option<&Position>) -> &[Position] {
    if let Some(Position::List(items)) = part { items } else { &[] }
}

impl GraphRules {
    /// The position with a list of edges in the place of its graph, if it has one.
    pub(super) fn written_out(self, position: &Position) -> Result<Option<Position>> {
        let Some(Position::Graph(graph)) = field(position, "edges") else { return Ok(None) };
        if graph.is_directed() {
            return Err(Error::invalid("This game is played on a graph with no directions."));
        }
        let green =
            |edge: Edge| Edge { label: edge.label.or(Some(Position::Text("G".into()))), ..edge };
        let edges = if self.is_hackenbush() {
            list(graph.named_edges().map(green).map(Edge::into_list))
        } else {
            graph.entries()
        };
        let mut owned = SIDES.map(|side| items(field(position, side)).to_vec());
        for (name, label) in graph.labelled() {
            let Some(side) =
                LABELS.iter().position(|&known| *label == Position::Text(known.into()))
            else {
                return Err(Error::invalid(format!(
                    "Vertex {name} has the label {label}, which is neither \"L\" nor \"R\"."
                )));
            };
            owned[side].push(name.clone());
        }
        let mut fields: Vec<(Arc<str>, Position)> = Vec::new();
        if let Position::Record(given) = position {
            fields.extend(given.iter().cloned());
        }
        // Of two fields with one name, the later counts.
        fields.retain(|(name, _)| &**name != "edges");
        fields.push(("edges".into(), edges));
        for (side, vertices) in SIDES.into_iter().zip(owned) {
            if !vertices.is_empty() {
                fields.push((side.into(), list(vertices)));
            }
        }
        Ok(Some(Position::Record(fields.into())))
    }

    /// A position on a board as a grid, and any other as a graph.
    pub(super) fn to_value(self, position: &Position) -> Result<Position> {
        let (marked, notation) = self.read(position)?;
        let written = match (notation, position) {
            (Notation::Board(_), Position::Text(text)) => return Ok(Grid::parse(text)?.into()),
            (Notation::Stalks, _) => self.write_part(marked),
            _ => position.clone(),
        };
        let owned = SIDES.map(|side| items(field(&written, side)));
        let mut names = owned.concat();
        let mut edges = Vec::new();
        for entry in items(field(&written, "edges")) {
            match items(Some(entry)) {
                [from, to, label @ ..] => {
                    edges.push(Edge {
                        from: from.clone(),
                        to: to.clone(),
                        label: label.first().cloned(),
                    });
                }
                alone => names.extend_from_slice(alone),
            }
        }
        let mut graph = Graph::new(names, edges, false)?;
        for (names, label) in owned.into_iter().zip(LABELS) {
            for name in names {
                if let Some(vertex) = graph.find(name) {
                    graph.set_label(vertex, Some(Position::Text(label.into())))?;
                }
            }
        }
        Ok(graph.into())
    }
}
