//! Pictures of values, as SVG and as DOT.

mod canvas;
mod graph;
mod plots;
mod structures;

use self::canvas::{Canvas, Point};
use self::graph::Graph;
use self::structures::{
    MAX_DRAWN, MAX_LISTED, complexes, fits, grown, position_graph, quest_graph,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::{Grid, Interpreter, Object, Value};
use crate::game::rulesets::Sketch;
use crate::game::{Outcome, Shape};

enum Layout {
    Given(Vec<Point>),
    Rows(Vec<usize>),
    Springs(f64),
    FromGround,
}

/// The outcomes of a table that holds nothing else, apart from a first column of labels.
fn outcomes(table: &Grid) -> Option<Vec<Vec<Outcome>>> {
    let outcome =
        |value: &Value| if let Value::Outcome(outcome) = value { Some(*outcome) } else { None };
    let labels = usize::from(outcome(table.rows.first()?.first()?).is_none());
    table.rows.iter().map(|row| row[labels..].iter().map(outcome).collect()).collect()
}

impl Interpreter {
    fn sketch(&self, value: &Value) -> Option<Sketch> {
        let &Value::Game(game, _) = value else { return None };
        let Shape::Position(rules, position) = self.games.shape(game) else { return None };
        rules.sketch(&position)
    }

    fn graph(&mut self, value: &Value, most: usize) -> Result<Option<(Graph, Layout)>> {
        Ok(Some(match (self.sketch(value), value.object()) {
            (Some(Sketch::Graph { vertices, edges, is_grounded }), _) => {
                fits(vertices.len(), most)?;
                (
                    position_graph(vertices, &edges, is_grounded),
                    if is_grounded { Layout::FromGround } else { Layout::Springs(70.0) },
                )
            }
            _ if matches!(value, Value::Game(..)) || value.is_number() => {
                let (game, mut drawing) = (self.tree(value)?, Default::default());
                let form = self.games.form(game, &self.budget)?;
                self.tree_graph(form, 0, &mut 0.0, &mut drawing, most)?;
                (drawing.0, Layout::Given(drawing.1))
            }
            (_, Some(Object::Machine(machine))) => {
                (self.machine_graph(machine, most)?, Layout::Springs(130.0))
            }
            (_, Some(Object::Quests(game))) => (quest_graph(&game.state), Layout::Springs(200.0)),
            _ => match self.monoid_of(value)? {
                Some(monoid) => self
                    .monoid_graph(&monoid, most)
                    .map(|(graph, rows)| (graph, Layout::Rows(rows)))?,
                None => return Ok(None),
            },
        }))
    }

    pub fn dot(&mut self, value: &Value) -> Result<String> {
        let graph = self.graph(value, MAX_LISTED)?;
        graph
            .map(|graph| graph.0.dot())
            .ok_or_else(|| value.expected("a game, a monoid, a machine or a game of Salmagundy"))
    }

    pub fn svg(&mut self, value: &Value) -> Result<String> {
        let mut canvas = Canvas::default();
        match (value.object(), self.sketch(value)) {
            (Some(Object::Picture(svg)), _) => return Ok(svg.clone()),
            (Some(Object::Thermograph(thermograph)), _) => {
                plots::thermograph(thermograph, &mut canvas)
            }
            (Some(Object::Quests(game)), _) => complexes(&game.state, &mut canvas)?,
            (Some(Object::Table(table)), _) if let Some(rows) = outcomes(table) => {
                let labels = table.header.len() - rows[0].len();
                let name = |(place, row): (usize, &crate::eval::Values)| {
                    if labels == 0 { place.to_string() } else { self.brief(&row[0]) }
                };
                let names = [
                    table.header[labels..].iter().map(|name| name.to_string()).collect(),
                    table.rows.iter().enumerate().map(name).collect(),
                ];
                plots::outcomes(&rows, names, &mut canvas);
            }
            (_, Some(Sketch::Board(width, cells))) => plots::board(width, &cells, &mut canvas),
            _ if value.is_sequence() => {
                let whole = |item: Value| {
                    if let Value::Int(n, _) = item {
                        Ok(n)
                    } else {
                        Err(item.expected("a whole number, to be plotted,"))
                    }
                };
                plots::sequence(
                    &self.collect(value)?.into_iter().map(whole).collect::<Result<Vec<_>>>()?,
                    &mut canvas,
                );
            }
            _ => {
                let (graph, layout) = self.graph(value, MAX_DRAWN)?.ok_or_else(|| {
                    Diagnostic::new(format!("This is {}, of which dal has no picture.", value.kind()))
                        .hinting("It draws games, boards, thermographs, lists of whole numbers, tables of outcomes, monoids, machines and quests.")
                })?;
                let places = match layout {
                    Layout::Given(places) => places,
                    Layout::Rows(rows) => graph.layers(&rows, 40.0),
                    Layout::Springs(length) => graph.springs(length),
                    Layout::FromGround => grown(&graph),
                };
                graph.draw(&places, &mut canvas);
            }
        }
        Ok(canvas.finish())
    }
}
