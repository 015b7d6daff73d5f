//! Positions as they are typed: `[3, "x."]`, `grid("x.|.o")`, `graph([[0, 1], [2]])`.

use super::markup::Role;
use super::writer::Writer;
use crate::game::data::Graph;
use crate::game::rulesets::Position;

impl Writer<'_> {
    pub fn position(&mut self, position: &Position) {
        match position {
            Position::Int(_) | Position::Big(_) => self.line.notation(&position.to_string()),
            Position::Bool(_) | Position::Word(_) => {
                self.line.push(Role::Name, &position.to_string())
            }
            Position::Text(text) => self.line.push(Role::Quoted, text),
            Position::List(_) => self.enclosed(["[", "]"], position),
            Position::Record(_) => self.enclosed(["(", ")"], position),
            Position::Set(members) => {
                self.line.push(Role::Name, "set");
                self.enclosed(["([", "])"], &Position::List(members.clone()));
            }
            Position::Grid(grid) => {
                self.line.push(Role::Name, "grid");
                self.enclosed(["(", ")"], &Position::List([Position::board(grid)].into()));
            }
            Position::Graph(graph) => self.graph(graph),
        }
    }

    fn enclosed(&mut self, [opening, closing]: [&str; 2], position: &Position) {
        self.line.notation(opening);
        self.parts_of(position);
        self.line.notation(closing);
    }

    /// The inside of a position that is a list or a record.
    pub fn parts_of(&mut self, position: &Position) {
        if let Position::List(items) = position {
            for (place, item) in items.iter().enumerate() {
                self.line.notation(if place > 0 { ", " } else { "" });
                self.position(item);
            }
        } else if let Position::Record(fields) = position {
            for (place, (name, value)) in fields.iter().enumerate() {
                self.line.notation(if place > 0 { ", " } else { "" });
                self.field_name(name);
                self.position(value);
            }
        }
    }

    fn graph(&mut self, graph: &Graph) {
        self.line.push(Role::Name, "graph");
        self.line.notation("(");
        self.position(&graph.entries());
        let mut has_labels = false;
        for (name, label) in graph.labelled() {
            self.line.notation(", ");
            if !std::mem::replace(&mut has_labels, true) {
                self.field_name("labels");
                self.line.notation("[");
            }
            self.position(name);
            self.line.notation(": ");
            self.position(label);
        }
        self.line.notation(if has_labels { "]" } else { "" });
        if graph.is_directed() {
            self.line.notation(", ");
            self.field_name("directed");
            self.position(&Position::Bool(true));
        }
        self.line.notation(")");
    }
}
