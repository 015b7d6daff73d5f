//! Marked graphs, and their components under a numbering that is mostly the same for like graphs.

use smallvec::SmallVec;

use crate::game::fingerprint;

/// How far a vertex looks, to be told from others.
const ROUNDS: usize = 3;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Graph {
    /// What stands on each vertex. A vertex with no mark is not there.
    pub marks: Vec<u8>,
    /// Two ends, and the set of players who may cut it.
    pub edges: Vec<(u32, u32, u8)>,
}

type Neighbours = Vec<SmallVec<[(u32, u8); 4]>>;

impl Graph {
    pub fn neighbours(&self) -> Neighbours {
        let mut neighbours = vec![SmallVec::new(); self.marks.len()];
        for &(a, b, colour) in &self.edges {
            neighbours[a as usize].push((b, colour));
            neighbours[b as usize].push((a, colour));
        }
        neighbours
    }

    /// The vertices that `start` reaches among those not yet `seen`, nearest first.
    pub fn reach(neighbours: &Neighbours, start: u32, seen: &mut [bool]) -> Vec<u32> {
        let is_new =
            |vertex: u32, seen: &mut [bool]| !std::mem::replace(&mut seen[vertex as usize], true);
        let (mut members, mut next) = (Vec::from_iter(is_new(start, seen).then_some(start)), 0);
        while let Some(&vertex) = members.get(next) {
            members.extend(
                neighbours[vertex as usize]
                    .iter()
                    .map(|edge| edge.0)
                    .filter(|&other| is_new(other, seen)),
            );
            next += 1;
        }
        members
    }

    /// Drops the edges of vertices that are not there.
    pub fn tidy(&mut self) {
        self.edges
            .retain(|edge| self.marks[edge.0 as usize] != 0 && self.marks[edge.1 as usize] != 0);
    }

    /// The components, renumbered; doing so again changes nothing. If the graph `is_rooted`, vertex 0
    /// joins nothing and belongs to each, and a loop there is a component.
    pub fn components(&self, is_rooted: bool) -> Vec<Graph> {
        let (mut neighbours, first) = (self.neighbours(), usize::from(is_rooted));
        let mut looks: Vec<_> = self.marks.iter().map(|&mark| u64::from(mark)).collect();
        for _ in 0..ROUNDS {
            let mix = |look: u64, colour: u8| {
                fingerprint::of_words(&[look, colour.into()]).rotate_left(29).wrapping_mul(look | 1)
            };
            let around = |vertex: usize| {
                neighbours[vertex]
                    .iter()
                    .map(|edge| mix(looks[edge.0 as usize], edge.1))
                    .fold(0, u64::wrapping_add)
            };
            let look = |vertex: usize| {
                if vertex < first {
                    0
                } else {
                    fingerprint::of_words(&[looks[vertex], around(vertex)])
                }
            };
            looks = (0..looks.len()).map(look).collect();
        }
        neighbours
            .iter_mut()
            .for_each(|list| list.sort_unstable_by_key(|edge| (looks[edge.0 as usize], edge.0)));
        let mut starts: Vec<_> =
            (first..looks.len()).filter(|&vertex| self.marks[vertex] != 0).collect();
        starts.sort_unstable_by_key(|&vertex| (neighbours[vertex].len(), looks[vertex], vertex));

        let root = Graph { marks: self.marks[..first].to_vec(), edges: Vec::new() };
        let (mut parts, mut places) = (Vec::new(), vec![(usize::MAX, 0); looks.len()]);
        let mut seen: Vec<_> = (0..looks.len()).map(|vertex| vertex < first).collect();
        for start in starts {
            let members = Graph::reach(&neighbours, start as u32, &mut seen);
            if !members.is_empty() {
                let mut part = root.clone();
                for vertex in members {
                    places[vertex as usize] = (parts.len(), part.marks.len() as u32);
                    part.marks.push(self.marks[vertex as usize]);
                }
                parts.push(part);
            }
        }
        for &(a, b, colour) in &self.edges {
            let ((ours, a), (theirs, b)) = (places[a as usize], places[b as usize]);
            let edge = (a.min(b), a.max(b), colour);
            match parts.get_mut(ours.min(theirs)) {
                Some(part) => part.edges.push(edge),
                None => parts.push(Graph { edges: vec![edge], ..root.clone() }),
            }
        }
        parts.iter_mut().for_each(|part| part.edges.sort_unstable());
        parts
    }
}
