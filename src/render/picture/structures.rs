//! The graphs of games, monoids, machines and quests.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::canvas::{BLUE, Canvas, GOLD, GREY, INK, Point, RED, WHITE, colour, extent};
use super::graph::{Edge, Graph};
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::{Interpreter, MachineValue, Mark, Value, Workings};
use crate::game::{Form, Player, Universe};
use crate::monoid::Monoid;
use crate::quest::{Quest, Salmagundy};
use crate::render::game::is_one_tree;
use crate::render::quest::heading;

/// The most nodes that are laid out, and that are written for another program to lay out.
pub(super) const MAX_DRAWN: usize = 300;
pub(super) const MAX_LISTED: usize = 100_000;

pub(super) fn fits(nodes: usize, most: usize) -> Result<()> {
    if nodes <= most {
        Ok(())
    } else {
        Err(Diagnostic::too_large(format!("This picture would have more than {most} nodes."))
            .hinting("A `.dot` file can hold 100,000."))
    }
}

impl Interpreter {
    /// Adds a tree below the node that it gives, with its leaves from `*left` onwards. Left's moves are blue.
    pub(super) fn tree_graph(
        &mut self,
        form: Form,
        depth: usize,
        left: &mut f64,
        drawing: &mut (Graph, Vec<Point>),
        most: usize,
    ) -> Result<usize> {
        fits(drawing.1.len() + 1, most)?;
        let is_named = depth > 0 && self.games.forms.as_atom(form).is_some_and(is_one_tree);
        let label = if is_named || form == Form::ZERO {
            self.brief(&Value::Game(form.into(), Mark::AsBuilt))
        } else {
            String::new()
        };
        let (wide, mut below) = (extent(&label).0.max(12.0) + 24.0, Vec::new());
        let node = drawing.0.node(label, WHITE);
        drawing.1.push((0.0, 0.0));
        let sides = if self.games.forms.belongs_to(form, Universe::Impartial) {
            &[(Player::Left, INK)][..]
        } else {
            &[(Player::Left, BLUE), (Player::Right, RED)]
        };
        for &(player, colour) in sides.iter().filter(|_| !is_named) {
            let options = self.games.options(form.into(), player, &self.budget)?;
            for option in self
                .games
                .in_order(options.to_vec())
                .into_iter()
                .filter_map(|option| option.as_form())
            {
                let child =
                    self.descend(|vm| vm.tree_graph(option, depth + 1, left, drawing, most))?;
                drawing.0.edge(node, child, colour);
                below.push(drawing.1[child].0);
            }
        }
        *left += if below.is_empty() { wide } else { 0.0 };
        drawing.1[node] = (
            below.first().zip(below.last()).map_or(*left - wide / 2.0, |(a, b)| (a + b) / 2.0),
            depth as f64 * 60.0,
        );
        Ok(node)
    }

    /// The classes of elements that divide each other, and the row of each, from the units down to the kernel.
    pub(super) fn monoid_graph(
        &mut self,
        monoid: &Monoid,
        most: usize,
    ) -> Result<(Graph, Vec<usize>)> {
        let listing = monoid.listing(&self.budget)?;
        fits(listing.table.order(), 4 * most)?;
        let (classes, p_set) = (
            listing.table.classes(&self.budget)?.mutual,
            listing.marking(monoid.p_set().unwrap_or_default()),
        );
        let mut members = IndexMap::<u32, Vec<u32>>::new();
        (0..).zip(&classes).for_each(|(x, &class)| members.entry(class).or_default().push(x));
        fits(members.len(), most.min(5000))?;
        let (mut graph, place) =
            (Graph::default(), |x: u32| members.get_index_of(&classes[x as usize]).unwrap_or(0));
        for class in members.values() {
            let word = |&x: &u32| {
                if p_set[x as usize] {
                    format!("[{}]", listing.word(x).spell(monoid.names()))
                } else {
                    listing.word(x).spell(monoid.names())
                }
            };
            let lines: Vec<_> = class
                .chunks(4)
                .map(|line| line.iter().map(word).collect::<Vec<_>>().join(", "))
                .collect();
            graph.node(
                lines.join("\n"),
                if class.iter().any(|&x| listing.table.product(x, x) == x) { GOLD } else { WHITE },
            );
        }
        let mut below = vec![BTreeSet::new(); members.len()];
        for action in
            (0..listing.table.generators()).map(|generator| listing.table.action(generator))
        {
            for map in [action, &listing.table.row(action[0])] {
                (0..)
                    .zip(map)
                    .filter(|&(x, &y)| place(x) != place(y))
                    .for_each(|(x, &y)| below[place(x)].extend([place(y)]));
            }
        }
        let (mut rows, mut pending) = (vec![0; below.len()], BTreeSet::from([(0, 0)]));
        while let Some((row, class)) = pending.pop_first() {
            self.budget.spend(below[class].len())?;
            rows[class] = row;
            pending.extend(below[class].iter().map(|&next| (row + 1, next)));
        }
        // An edge is left out if a longer path says the same.
        for (class, next) in below.iter().enumerate() {
            let (mut further, mut pending) =
                (BTreeSet::new(), Vec::from_iter(next.iter().flat_map(|&next| &below[next])));
            while let Some(&reached) = pending.pop() {
                self.budget.tick()?;
                pending.extend(
                    further.insert(reached).then_some(&below[reached]).into_iter().flatten(),
                );
            }
            next.difference(&further).for_each(|&next| graph.edge(class, next, INK));
        }
        Ok((graph, rows))
    }

    pub(super) fn machine_graph(&mut self, value: &MachineValue, most: usize) -> Result<Graph> {
        let Workings::Table { machine, lights, states } = &value.workings else {
            return Err(Diagnostic::new(
                "A machine that is given by functions can be drawn only once its `states:` are listed.",
            ));
        };
        fits(machine.states(), most)?;
        let mut graph = Graph { is_directed: true, ..Graph::default() };
        let labels: Vec<String> = lights.iter().map(|light| self.brief(light)).collect();
        let distinct: indexmap::IndexSet<&String> = labels.iter().collect();
        for (state, &light) in machine.lights().iter().enumerate() {
            let name = states.as_ref().map_or(state.to_string(), |names| self.brief(&names[state]));
            let label = &labels[light as usize];
            let colour = distinct.get_index_of(label).unwrap_or_default();
            graph.node(format!("{name}: {label}"), [WHITE, GOLD, "#d6e6f5", "#dcefdc"][colour % 4]);
            let mut buttons = BTreeMap::<usize, Vec<String>>::new();
            machine.row(state as u32).iter().zip(value.buttons.iter()).for_each(
                |(&next, button)| {
                    buttons.entry(next as usize).or_default().push(self.brief(button))
                },
            );
            graph.edges.extend(buttons.into_iter().map(|(next, names)| Edge {
                ends: [state, next],
                label: names.join(", "),
                colour: INK,
            }));
        }
        Ok(graph)
    }
}

pub(super) fn position_graph(
    vertices: Vec<Option<(String, [bool; 2])>>,
    edges: &[(usize, usize, [bool; 2])],
    is_grounded: bool,
) -> Graph {
    let mut graph = Graph::default();
    let nodes: Vec<_> = vertices
        .into_iter()
        .map(|vertex| {
            vertex.map_or(0, |(name, owners)| graph.node(name, colour(owners).unwrap_or(WHITE)))
        })
        .collect();
    edges
        .iter()
        .for_each(|&(a, b, owners)| graph.edge(nodes[a], nodes[b], colour(owners).unwrap_or(INK)));
    graph
        .nodes
        .iter_mut()
        .take(usize::from(is_grounded))
        .for_each(|ground| (ground.label, ground.fill) = ("ground".to_owned(), GREY));
    graph
}

/// Places that rise with the distance from node 0.
pub(super) fn grown(graph: &Graph) -> Vec<Point> {
    let mut rows: Vec<_> =
        (0..graph.nodes.len()).map(|node| node.min(1) * graph.nodes.len()).collect();
    for [a, b] in
        graph.edges.iter().map(|edge| edge.ends).cycle().take(graph.edges.len() * rows.len())
    {
        (rows[a], rows[b]) = (rows[a].min(rows[b] + 1), rows[b].min(rows[a] + 1));
    }
    graph.layers(&rows, 40.0).into_iter().map(|(x, y)| (x, -y)).collect()
}

/// The vertices and edges of a complex, each vertex with its label.
fn skeleton(quest: &Quest) -> (Graph, Vec<Vec<usize>>) {
    let (mut graph, vertices) = (Graph::default(), quest.complex.vertices());
    for &vertex in &vertices {
        graph.node(
            format!("{vertex}: {}", quest.label(vertex)),
            if quest.stamp.is_some_and(|stamp| vertex <= stamp) { GOLD } else { WHITE },
        );
    }
    let facets: Vec<Vec<_>> = quest
        .complex
        .facets()
        .map(|facet| {
            facet.iter().map(|vertex| vertices.partition_point(|other| other < vertex)).collect()
        })
        .collect();
    let pairs = facets
        .iter()
        .flat_map(|facet| facet.iter().flat_map(move |&a| facet.iter().map(move |&b| (a, b))))
        .filter(|pair| pair.0 < pair.1);
    pairs.collect::<BTreeSet<_>>().into_iter().for_each(|(a, b)| graph.edge(a, b, INK));
    (graph, facets)
}

/// The hierarchy of the quests.
pub(super) fn quest_graph(state: &Salmagundy) -> Graph {
    let mut graph = Graph { is_directed: true, ..Graph::default() };
    for quest in &state.quests {
        let node = graph.node(heading(quest), WHITE);
        state
            .quests
            .iter()
            .position(|other| Some(other.number) == quest.origin.parent())
            .into_iter()
            .for_each(|parent| graph.edge(parent, node, INK));
    }
    graph
}

/// Each quest's complex, one below another.
pub(super) fn complexes(state: &Salmagundy, canvas: &mut Canvas) -> Result<()> {
    canvas.text(
        (0.0, 0.0),
        &format!("After {} moves: {}", state.history.len(), crate::render::quest::status(state)),
        INK,
    );
    for quest in &state.quests {
        fits(quest.complex.vertices().len(), MAX_DRAWN)?;
        let ((graph, facets), top) = (skeleton(quest), canvas.bottom() + 28.0);
        canvas.text((0.0, top), &heading(quest), BLUE);
        let mut places = graph.springs(90.0);
        let (middle, high) = (
            places.iter().map(|place| place.0).sum::<f64>() / places.len() as f64,
            places.iter().map(|place| place.1).fold(f64::MAX, f64::min),
        );
        places
            .iter_mut()
            .for_each(|place| *place = (place.0 - middle, place.1 - high + top + 34.0));
        for facet in facets.iter().filter(|facet| facet.len() > 2) {
            let mut corners: Vec<_> = facet.iter().map(|&node| places[node]).collect();
            let centre = corners.iter().fold((0.0, 0.0), |sum, corner| {
                (sum.0 + corner.0 / facet.len() as f64, sum.1 + corner.1 / facet.len() as f64)
            });
            corners.sort_by(|a, b| {
                (a.1 - centre.1)
                    .atan2(a.0 - centre.0)
                    .total_cmp(&(b.1 - centre.1).atan2(b.0 - centre.0))
            });
            canvas.polygon(&corners, BLUE, 0.18);
        }
        graph.draw(&places, canvas);
    }
    Ok(())
}
