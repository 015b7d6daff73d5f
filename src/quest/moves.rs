//! The referee: Dido's moves, and the replies that open a quest.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use super::complex::{Edit, minus, union};
use super::state::{INFINITE, broken, check_degree};
use super::{
    Change, Complex, Face, Fraction, Order, Origin, Quest, Salmagundy, spell, spell_order,
};
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};

/// A move on the quest with some number.
#[derive(Clone, PartialEq)]
pub(crate) enum Move {
    /// Of type II if the face is empty.
    Blowup(usize, Face),
    Descend(usize),
    Tighten(usize),
    Intersect(usize, u32),
}

impl Move {
    pub fn quest(&self) -> usize {
        match *self {
            Move::Blowup(quest, _)
            | Move::Descend(quest)
            | Move::Tighten(quest)
            | Move::Intersect(quest, _) => quest,
        }
    }
}

/// As it is typed.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Blowup(quest, face) if face.is_empty() => write!(f, "blowup({quest})"),
            Move::Blowup(quest, face) => write!(f, "blowup({quest}, {})", spell(face)),
            Move::Descend(quest) => write!(f, "descend({quest})"),
            Move::Tighten(quest) => write!(f, "tighten({quest})"),
            Move::Intersect(quest, vertex) => write!(f, "intersect({quest}, {vertex})"),
        }
    }
}

/// What Mephisto says of one quest. What he leaves out is unchanged, or is derived.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Answer {
    pub complex: Option<Change>,
    pub order: Option<Order>,
    pub label: Option<Fraction>,
    pub degree: Option<i128>,
}

/// The answer for a new quest stands under its own number, and its complex is a change of its parent's.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Reply {
    pub lost: BTreeSet<usize>,
    pub answers: BTreeMap<usize, Answer>,
}

impl Salmagundy {
    /// The number that the next quest will have.
    pub(crate) fn next_quest(&self) -> usize {
        self.opened
    }

    pub(crate) fn check(&self, dido: &Move) -> Result<&Quest> {
        if self.is_won() {
            return Err(Error::invalid("The game is over: Dido has won."));
        } else if let Some(pending) = &self.pending {
            return Err(Error::invalid(format!("Mephisto has yet to reply to {pending}."))
                .with_remedy(Remedy::SeeReplies));
        }
        let (quest, is_full) = (self.quest(dido.quest())?, self.start.is_full);
        let (number, order, vertex) =
            (quest.number, || spell_order(quest.order()), quest.complex.first_vertex());
        let needs = |rule, name, need: &str| {
            broken(rule, format!("{name} needs {need}, but quest {number} has order {}", order()))
        };
        let has_vertex = |rule, name, kind, vertex| {
            broken(
                rule,
                format!(
                    "{name} needs a complex with no {kind}, but quest {number} has vertex {vertex}"
                ),
            )
        };
        match dido {
            Move::Blowup(_, face) if face.is_empty() && quest.units < INFINITE => {
                needs("R7", "A blowup of type II", "order inf")
            }
            Move::Blowup(_, face) if !quest.complex.contains(face) => {
                broken("R6", format!("{} is not a face of quest {number}", spell(face)))
            }
            Move::Blowup(_, face) if !face.is_empty() && quest.sum(face) < quest.degree => {
                let sum = quest.fraction(quest.sum(face));
                broken(
                    "R6",
                    format!(
                        "A blowup of type I needs labels that sum to at least 1, but those of {} sum to {sum}",
                        spell(face)
                    ),
                )
            }
            Move::Descend(_) if quest.units != quest.degree => needs("R8", "A descent", "order 1"),
            Move::Descend(_) if is_full && quest.stamp.is_some() => {
                quest.first_old_vertex().map_or(Ok(quest), |old| {
                    has_vertex("F2", "A descent of a tight quest", "old vertex", old)
                })
            }
            Move::Descend(_) if let Some(vertex) = vertex => {
                has_vertex("R8", "A descent", "vertex", vertex)
            }
            Move::Tighten(_) if is_full && !(1..INFINITE).contains(&quest.units) => {
                needs("F1", "A tightification", "a finite order above 0")
            }
            Move::Tighten(_) if is_full => Ok(quest),
            Move::Tighten(_) if !(quest.degree + 1..INFINITE).contains(&quest.units) => {
                needs("R9", "A tightification", "a finite order above 1")
            }
            Move::Tighten(_) if let Some(vertex) = vertex => {
                has_vertex("R9", "A tightification", "vertex", vertex)
            }
            Move::Intersect(_, vertex) if !quest.complex.contains(&[*vertex]) || *vertex == 0 => {
                broken("R10", format!("Quest {number} has no vertex {vertex}"))
            }
            Move::Intersect(..) if quest.dimension == 0 => broken(
                "R10",
                format!(
                    "An intersection needs a dimension of at least 1, but quest {number} has 0"
                ),
            ),
            _ => Ok(quest),
        }
    }

    pub(crate) fn legal_moves(&self, budget: &Budget) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for quest in &self.quests {
            let number = quest.number;
            let mut faces: Vec<_> = quest.complex.faces(budget)?.into_iter().collect();
            faces.sort_by_key(Face::len);
            moves.extend(faces.into_iter().map(|face| Move::Blowup(number, face)));
            moves.extend([Move::Descend(number), Move::Tighten(number)]);
            moves.extend(
                quest.complex.vertices().into_iter().map(|vertex| Move::Intersect(number, vertex)),
            );
        }
        moves.retain(|dido| self.check(dido).is_ok());
        Ok(moves)
    }

    /// An intersection is made at once. Any other move then awaits its reply.
    pub(crate) fn play(&self, dido: Move, budget: &Budget) -> Result<Salmagundy> {
        let parent = self.check(&dido)?;
        budget.spend(4 * self.quests.len())?;
        let Move::Intersect(number, vertex) = dido else {
            return Ok(Salmagundy { pending: Some(dido), ..self.clone() });
        };
        let mut link = Edit::default();
        parent.complex.around(vertex).for_each(|facet| link.put(minus(facet, &[vertex])));
        let mut child = self.child(parent, Origin::Intersection(number, vertex), link.complex);
        (child.stamp, child.removed) =
            (parent.stamp.or(child.stamp), union(&parent.removed, &[vertex]));
        let geometry =
            self.geometry.as_ref().map(|geometry| geometry.intersect(number, vertex, child.number));
        Ok(Salmagundy { geometry, ..self.with_quest(child).after(dido, Reply::default()) })
    }

    /// A tight quest like its parent.
    fn child(&self, parent: &Quest, origin: Origin, complex: Complex) -> Quest {
        let (labels, centres) = Default::default();
        Quest {
            number: self.opened,
            origin,
            complex,
            stamp: Some(self.blowups),
            units: parent.degree,
            labels,
            centres,
            ..parent.clone()
        }
    }

    fn with_quest(&self, quest: Quest) -> Salmagundy {
        let mut state = Salmagundy { opened: self.opened + 1, ..self.clone() };
        state.quests.push(Arc::new(quest));
        state
    }

    fn after(mut self, dido: Move, reply: Reply) -> Salmagundy {
        self.history.push_back(Arc::new((dido, reply)));
        Salmagundy { pending: None, ..self }
    }

    pub(crate) fn awaited(&self) -> Result<&Move> {
        self.pending.as_ref().ok_or_else(|| {
            Error::invalid(if self.is_won() {
                "The game is over: Dido has won."
            } else {
                "It is Dido's turn, so there is nothing to reply to."
            })
        })
    }

    /// Every reply, whoever made it, comes through here.
    pub(crate) fn reply(&self, reply: &Reply, budget: &Budget) -> Result<Salmagundy> {
        let (dido, nothing) = (self.awaited()?, Answer::default());
        let (parent, answer) =
            (self.quest(dido.quest())?, reply.answers.get(&self.opened).unwrap_or(&nothing));
        let (mut state, reply) = match dido {
            Move::Blowup(_, face) => self.blow_up(parent, face, reply, budget)?,
            _ if !reply.lost.is_empty()
                || reply.answers.keys().any(|&number| number != self.opened)
                || answer.label.is_some() =>
            {
                return Err(Error::invalid(
                    "Only a blowup gives a new label, or changes the quests that are open.",
                ));
            }
            Move::Descend(_) => self.descend(parent, answer)?,
            _ => self.tighten(parent, answer, budget)?,
        };
        // The geometry goes on only if the reply says what the honest one does.
        state.geometry = None;
        if let Some(geometry) = &self.geometry {
            let (honest, geometry) = geometry.answer(self, budget)?;
            let is_true =
                match (Salmagundy { geometry: None, ..self.clone() }).reply(&honest, budget) {
                    Err(error) if error.kind() == crate::ErrorKind::Invalid => false,
                    true_state => true_state?.has_data_of(&state),
                };
            state.geometry = is_true.then_some(geometry);
        }
        Ok(state.after(dido.clone(), reply))
    }

    /// Whether the two are the same position, however they were reached.
    pub(crate) fn is_same_as(&self, other: &Salmagundy) -> bool {
        let rest = |state: &Salmagundy| {
            (state.start.is_full, state.opened, state.blowups, state.pending.clone())
        };
        rest(self) == rest(other) && self.has_data_of(other)
    }

    fn has_data_of(&self, other: &Salmagundy) -> bool {
        let data = |quest: &Arc<Quest>| {
            (
                quest.number,
                quest.origin,
                quest.dimension,
                quest.degree,
                quest.units,
                quest.stamp,
                quest.complex.clone(),
            )
        };
        let labels = |quest: &Arc<Quest>| {
            quest
                .complex
                .vertices()
                .into_iter()
                .map(|vertex| quest.sum(&[vertex]))
                .collect::<Vec<_>>()
        };
        self.quests.iter().map(data).eq(other.quests.iter().map(data))
            && self.quests.iter().map(labels).eq(other.quests.iter().map(labels))
    }

    fn descend(&self, parent: &Quest, answer: &Answer) -> Result<(Salmagundy, Reply)> {
        let mut child = self.child(parent, Origin::Descent(parent.number), parent.complex.clone());
        (child.dimension, child.stamp) = (parent.dimension - 1, None);
        child.degree = check_degree(answer.degree.unwrap_or(parent.degree))?;
        let (ours, theirs) = (child.degree, parent.degree);
        if answer.complex.is_some() {
            return broken(
                "R5",
                "A descent has the complex of its parent, so Mephisto does not choose it"
                    .to_owned(),
            );
        } else if ours != theirs && !self.start.is_full {
            return broken(
                "R8",
                format!("A descent has its parent's degree, {theirs}, and not {ours}"),
            );
        } else if ours % theirs != 0 {
            return broken(
                "F5",
                format!(
                    "The degree of a descent must be a multiple of its parent's, {theirs}, and {ours} is not"
                ),
            );
        }
        let order = answer.order.or((child.dimension == 0).then_some(None));
        child.units = child.count(
            order.ok_or_else(|| Error::invalid("The reply must give the order of the descent."))?,
            "order",
        )?;
        self.check_order(&child, child.complex.facets())?;
        let said = Answer {
            order: Some(child.order()),
            degree: (ours != theirs).then_some(ours),
            ..Answer::default()
        };
        let mut state = self.with_quest(child);
        Arc::make_mut(&mut state.quests[self.place(parent.number)?])
            .stamp
            .get_or_insert(self.blowups);
        Ok((state, Reply { answers: [(self.opened, said)].into(), ..Reply::default() }))
    }

    fn tighten(
        &self,
        parent: &Quest,
        answer: &Answer,
        budget: &Budget,
    ) -> Result<(Salmagundy, Reply)> {
        let edit = Edit::apply(
            &parent.complex,
            answer.complex.as_ref().unwrap_or(&Change::default()),
            budget,
        )?;
        if let Some(order) = answer.order.filter(|&order| order != Some(1.into())) {
            return broken(
                "R3",
                format!("A tightification has order 1, and not {}", spell_order(order)),
            );
        } else if edit.complex.is_void() {
            return broken(
                "R9",
                "The complex of a new tightification must hold the empty face".to_owned(),
            );
        } else if let Some(stray) =
            edit.change.added.iter().find(|facet| !parent.complex.contains(facet))
        {
            return broken(
                "R5",
                format!(
                    "A tightification's faces are faces of its parent, but quest {} has no face {}",
                    parent.number,
                    spell(stray)
                ),
            );
        }
        let degree = check_degree(answer.degree.unwrap_or(parent.degree))?;
        let child = Quest {
            degree,
            units: degree,
            ..self.child(parent, Origin::Tightification(parent.number), edit.complex)
        };
        let complex = Some(edit.change).filter(|change| *change != Change::default());
        let answers =
            [(self.opened, Answer { degree: Some(degree), complex, ..Answer::default() })].into();
        Ok((self.with_quest(child), Reply { answers, ..Reply::default() }))
    }

    /// The rules on the order of an unwon quest, as far as these facets go.
    pub(super) fn check_order<'a>(
        &self,
        quest: &Quest,
        mut facets: impl Iterator<Item = &'a Face>,
    ) -> Result<()> {
        let (number, order) = (quest.number, || spell_order(quest.order()));
        if quest.dimension == 0 && quest.units < INFINITE {
            return broken(
                "R4",
                format!(
                    "Quest {number} has dimension 0, so it is won or has order inf, and not {}",
                    order()
                ),
            );
        }
        let may_fail = self.start.is_full && quest.units < quest.degree;
        match may_fail
            .then(|| facets.find(|facet| quest.sum(facet) + quest.units < quest.degree))
            .flatten()
        {
            Some(facet) => {
                let (sum, facet) = (quest.fraction(quest.sum(facet)), spell(facet));
                broken(
                    "F3",
                    format!(
                        "The labels of a facet and the order must sum to at least 1, but in quest {number} those of {facet} sum to {sum} and the order is {}",
                        order()
                    ),
                )
            }
            None => Ok(()),
        }
    }
}
