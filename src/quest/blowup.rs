//! The referee: the reply to a blowup.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::complex::{Edit, is_within, minus, union};
use super::state::{INFINITE, broken};
use super::{
    Answer, Change, Face, Fraction, Move, Order, Origin, Quest, Reply, Salmagundy, spell,
    spell_order,
};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// A blowup that awaits its reply.
pub(super) struct Blowup<'a> {
    pub state: &'a Salmagundy,
    pub target: &'a Quest,
    pub face: &'a Face,
    /// The face, with the vertices that intersections have removed from the target.
    centre: Face,
    pub vertex: u32,
}

/// What is open to Mephisto in one quest, each choice taken by itself.
pub(crate) struct Freedom {
    pub may_be_lost: bool,
    /// The largest faces that may have the new vertex.
    pub new_faces: Vec<Face>,
    pub labels: Option<(Fraction, Order)>,
    pub least_order: Order,
    /// The highest order, and whether it must be finite.
    pub order: (Order, bool),
}

impl<'a> Blowup<'a> {
    pub fn new(state: &'a Salmagundy, target: &'a Quest, face: &'a Face) -> Blowup<'a> {
        Blowup {
            state,
            target,
            face,
            centre: union(face, &target.removed),
            vertex: state.blowups + 1,
        }
    }

    pub fn is_above(&self, quest: &Quest) -> bool {
        self.state.line(self.target).any(|ancestor| ancestor.number == quest.number)
    }

    /// The least units that R15 allows for the new label. They may be below 0.
    pub fn least(&self, quest: &Quest) -> i128 {
        quest.sum(&minus(&self.centre, &quest.removed)) - quest.degree
    }

    /// The units between which the new label lies, if there are any.
    pub fn labels(&self, quest: &Quest) -> Option<(i128, i128)> {
        let least = self.least(quest);
        let most = if quest.units == INFINITE { INFINITE } else { least + quest.units };
        if quest.stamp.is_some() {
            Some((0, 0))
        } else {
            (most >= 0).then_some((least.max(0), most))
        }
    }

    /// The largest faces that R13 to R15 let the new vertex join, apart from those around the blown-up face.
    pub fn cone(&self, quest: &Quest, budget: &Budget) -> Result<Vec<Face>> {
        if self.labels(quest).is_none()
            || (quest.number == self.target.number && self.face.is_empty())
        {
            return Ok(Vec::new());
        }
        let ours = minus(&self.centre, &quest.removed);
        let theirs =
            self.target.complex.star(self.face).into_iter().map(|facet| union(&facet, &ours));
        if self.is_above(quest) {
            return Ok(theirs.map(|face| union(&face, &[self.vertex])).collect());
        }
        let (star, mut cone) = (quest.complex.star(&ours), Vec::new());
        for allowed in theirs {
            budget.spend(star.len())?;
            cone.extend(
                star.iter()
                    .map(|facet| union(&minus(facet, &minus(facet, &allowed)), &[self.vertex])),
            );
        }
        Ok(cone)
    }

    /// The words of F4, if a face breaks it.
    pub fn oversize(&self, quest: &Quest, face: &Face) -> Option<&'static str> {
        match face.len().cmp(&quest.dimension) {
            _ if !self.state.start.is_full => None,
            std::cmp::Ordering::Greater => Some("no face has more vertices than that"),
            std::cmp::Ordering::Equal if quest.stamp.is_some() && !quest.is_old(face[0]) => {
                Some("it is tight, so a face with that many vertices has an old one")
            }
            _ => None,
        }
    }

    fn complex(
        &self,
        quest: &Quest,
        given: Option<&Change>,
        parent: Option<&Edit>,
        budget: &Budget,
    ) -> Result<Edit> {
        let (number, stated) = (
            quest.number,
            given.map(|change| Edit::apply(&quest.complex, change, budget)).transpose()?,
        );
        let derived = match (quest.origin, parent) {
            (Origin::Descent(_), Some(parent)) => parent.clone(),
            (Origin::Intersection(_, vertex), Some(parent)) => {
                parent.in_link(vertex, &quest.complex)
            }
            (_, Some(parent)) if parent.complex.is_void() && stated.is_none() => {
                return Edit::apply(&quest.complex, &quest.complex.replaced_by([]), budget);
            }
            _ => {
                let edit = stated.unwrap_or_else(|| Edit::new(&quest.complex));
                return match parent.and_then(|parent| edit.stray(parent)) {
                    Some(stray) => broken(
                        "R5",
                        format!(
                            "Quest {number} is a tightification, so its face {} must be a face of its parent",
                            spell(&stray)
                        ),
                    ),
                    None => Ok(edit),
                };
            }
        };
        if stated.is_some_and(|stated| stated.complex != derived.complex) {
            let facets: Vec<_> = derived.complex.facets().take(12).collect();
            return broken(
                "R5",
                format!(
                    "The complex of quest {number} follows from its parent's, and has the facets {facets:?}"
                ),
            );
        }
        Ok(derived)
    }

    fn check_faces(&self, quest: &Quest, edit: &Edit, budget: &Budget) -> Result<()> {
        let (number, vertex) = (quest.number, self.vertex);
        for facet in &edit.change.added {
            budget.spend(8)?;
            let base = minus(facet, &[vertex]);
            let needs = |other: &Quest, face: Face| match other.complex.contains(&face) {
                true => Ok(()),
                false => broken(
                    "R13",
                    format!(
                        "Quest {number} may have the face {} only if {} was a face of quest {}",
                        spell(facet),
                        spell(&face),
                        other.number
                    ),
                ),
            };
            if !quest.complex.contains(&base) {
                return broken(
                    "R12",
                    format!(
                        "{} was not a face of quest {number}, and a new face must have the new vertex, {vertex}",
                        spell(&base)
                    ),
                );
            } else if base != *facet {
                needs(quest, union(&base, &minus(&self.centre, &quest.removed)))?;
                needs(self.target, union(&minus(&base, &self.centre), self.face))?;
            }
        }
        let gone = if self.face.is_empty() { &[vertex][..] } else { self.face };
        if number == self.target.number && edit.complex.contains(gone) {
            return broken(
                "R14",
                format!("After this blowup, no face of quest {number} may contain {}", spell(gone)),
            );
        }
        match edit.change.added.iter().find_map(|facet| Some((facet, self.oversize(quest, facet)?)))
        {
            Some((facet, why)) => broken(
                "F4",
                format!(
                    "Quest {number} cannot have the face {}: its dimension is {}, and {why}",
                    spell(facet),
                    quest.dimension
                ),
            ),
            None => Ok(()),
        }
    }

    /// The new label in units, if the quest has the new vertex.
    fn label(&self, quest: &Quest, edit: &Edit, given: Option<Fraction>) -> Result<Option<i128>> {
        let (number, vertex) = (quest.number, self.vertex);
        let given = given.map(|label| quest.count(Some(label), "new label")).transpose()?;
        let (least, most) = match (edit.complex.contains(&[vertex]), self.labels(quest)) {
            (false, _) if given.is_none() => return Ok(None),
            (false, _) => {
                return Err(Error::invalid(format!(
                    "Quest {number} is given a label, but the new vertex, {vertex}, is in none of its faces."
                )));
            }
            (true, None) => {
                return broken(
                    "R15",
                    format!(
                        "In quest {number} the new label would be negative, so vertex {vertex} must stay out of it"
                    ),
                );
            }
            (true, Some(range)) => range,
        };
        match given.or((least == most).then_some(least)) {
            Some(label) if (least..=most).contains(&label) => Ok(Some(label)),
            _ if quest.stamp.is_some() => {
                broken("R3", format!("Quest {number} is tight, so its labels are 0"))
            }
            _ => {
                let (least, most) = (
                    quest.fraction(least),
                    spell_order((most < INFINITE).then(|| quest.fraction(most))),
                );
                let found = given.map_or("none is given".to_owned(), |label| {
                    format!("it is {}", quest.fraction(label))
                });
                broken(
                    "R15",
                    format!(
                        "In quest {number} the new label must lie between {least} and {most}, but {found}"
                    ),
                )
            }
        }
    }

    /// The tightifications of a quest that are kept, with their new complexes.
    pub fn tightifications<'e>(
        &self,
        quest: &Quest,
        edits: &'e BTreeMap<usize, Edit>,
    ) -> impl Iterator<Item = (usize, &'e Edit)> {
        let children = self
            .state
            .quests
            .iter()
            .filter(move |child| child.origin == Origin::Tightification(quest.number));
        children.filter_map(|child| Some((child.number, edits.get(&child.number)?)))
    }

    fn check_new_order(
        &self,
        quest: &Quest,
        units: i128,
        edits: &BTreeMap<usize, Edit>,
    ) -> Result<()> {
        let (number, before) = (quest.number, || spell_order(quest.order()));
        if quest.stamp.is_some() && units != quest.units {
            return broken("R3", format!("Quest {number} is tight, so its order stays 1"));
        } else if number == self.target.number && self.face.is_empty() && units == INFINITE {
            return broken(
                "R14",
                format!(
                    "After a blowup of type II, quest {number} must be won or have a finite order"
                ),
            );
        } else if quest.units == 0 && units > 0 {
            return broken("R16", format!("Quest {number} has order 0, which stays 0"));
        }
        for (child, edit) in self.tightifications(quest, edits) {
            if edit.complex.is_void() && units >= quest.units {
                return broken(
                    "R17",
                    format!(
                        "Its tightification {child} is won, so quest {number} must be won or its order must drop below {}",
                        before()
                    ),
                );
            } else if units > quest.units {
                return broken(
                    "R17",
                    format!(
                        "Its tightification {child} is kept, so the order of quest {number} cannot rise above {}",
                        before()
                    ),
                );
            }
        }
        Ok(())
    }
}

impl Salmagundy {
    /// The new state, and the reply with nothing in it that is unchanged or derived.
    pub(super) fn blow_up(
        &self,
        target: &Quest,
        face: &Face,
        reply: &Reply,
        budget: &Budget,
    ) -> Result<(Salmagundy, Reply)> {
        let (blowup, nothing) = (Blowup::new(self, target, face), Answer::default());
        reply
            .lost
            .iter()
            .chain(reply.answers.keys())
            .try_for_each(|&number| self.place(number).map(drop))?;
        if let Some(kept) = self.line(target).find(|quest| reply.lost.contains(&quest.number)) {
            return broken(
                "R11",
                format!(
                    "Quest {} cannot be lost: the quest that is blown up is kept, with all above it",
                    kept.number
                ),
            );
        }
        let mut edits = BTreeMap::new();
        for quest in &self.quests {
            budget.spend(8)?;
            let (answer, parent) = (
                reply.answers.get(&quest.number),
                quest.origin.parent().map(|parent| edits.get(&parent)),
            );
            if reply.lost.contains(&quest.number) || matches!(parent, Some(None)) {
                answer.map_or(Ok(()), |_| {
                    broken("R11", format!("Quest {} is lost, so it gets no new data", quest.number))
                })?;
                continue;
            }
            let edit = blowup.complex(
                quest,
                answer.and_then(|answer| answer.complex.as_ref()),
                parent.flatten(),
                budget,
            )?;
            blowup.check_faces(quest, &edit, budget)?;
            edits.insert(quest.number, edit);
        }
        let (mut quests, mut answers) = (Vec::new(), BTreeMap::new());
        for (old, edit) in
            self.quests.iter().filter_map(|quest| Some((quest, edits.get(&quest.number)?)))
        {
            let (given, is_changed) = (
                reply.answers.get(&old.number).unwrap_or(&nothing),
                edit.change != Change::default(),
            );
            if given.degree.is_some_and(|degree| degree != old.degree) {
                return broken(
                    "R2",
                    format!(
                        "The degree of quest {} is {}, and never changes",
                        old.number, old.degree
                    ),
                );
            }
            let label = blowup.label(old, edit, given.label)?;
            let mut said = Answer {
                complex: (is_changed && old.origin.has_own_complex()).then(|| edit.change.clone()),
                ..Answer::default()
            };
            if !edit.complex.is_void() {
                let units = given.order.map_or(Ok(old.units), |order| old.count(order, "order"))?;
                blowup.check_new_order(old, units, &edits)?;
                (said.label, said.order) = (
                    label.filter(|_| old.stamp.is_none()).map(|label| old.fraction(label)),
                    given.order.filter(|_| units != old.units),
                );
                quests.push(if is_changed || units != old.units {
                    Arc::new(self.renew(old, edit, units, label)?)
                } else {
                    old.clone()
                });
            }
            answers.extend((said != nothing).then_some((old.number, said)));
        }
        Ok((
            Salmagundy { quests, blowups: blowup.vertex, ..self.clone() },
            Reply { lost: reply.lost.clone(), answers },
        ))
    }

    fn renew(&self, old: &Quest, edit: &Edit, units: i128, label: Option<i128>) -> Result<Quest> {
        let mut quest = Quest { complex: edit.complex.clone(), units, ..old.clone() };
        quest
            .labels
            .extend(label.filter(|&label| label > 0).map(|label| (self.blowups + 1, label)));
        let fresh: Vec<_> = if units < old.units && units < old.degree {
            edit.complex.facets().collect()
        } else {
            edit.change.added.iter().collect()
        };
        self.check_order(&quest, fresh.iter().copied())?;
        if units == 0 {
            edit.change
                .removed
                .iter()
                .filter_map(|facet| old.centre_in(facet))
                .for_each(|centre| drop(quest.centres.remove(&centre)));
            quest.centres.extend(
                fresh.into_iter().filter_map(|facet| quest.centre_in(facet)).collect::<Vec<_>>(),
            );
        }
        Ok(quest)
    }

    /// What is open to Mephisto in a quest, if he is to answer a blowup.
    pub(crate) fn freedom(&self, quest: &Quest, budget: &Budget) -> Result<Option<Freedom>> {
        let Some(Move::Blowup(target, face)) = &self.pending else { return Ok(None) };
        let blowup = Blowup::new(self, self.quest(*target)?, face);
        let (mut cone, mut pending) = (Edit::default(), blowup.cone(quest, budget)?);
        while let Some(new) = pending.pop() {
            budget.spend(8)?;
            if blowup.oversize(quest, &new).is_some()
                || (quest.number == *target && is_within(face, &new))
            {
                pending.extend(new[..new.len() - 1].iter().map(|&vertex| minus(&new, &[vertex])));
            } else {
                cone.insert(new);
            }
        }
        let is_held = |child: &Arc<Quest>| {
            child.origin == Origin::Tightification(quest.number) && blowup.is_above(child)
        };
        let is_capped =
            quest.units == 0 || quest.stamp.is_some() || self.quests.iter().any(is_held);
        let labels = blowup.labels(quest).filter(|_| !cone.complex.is_void());
        Ok(Some(Freedom {
            may_be_lost: !blowup.is_above(quest),
            new_faces: cone.complex.facets().cloned().collect(),
            labels: labels.map(|(least, most)| {
                (quest.fraction(least), (most < INFINITE).then(|| quest.fraction(most)))
            }),
            least_order: if quest.dimension == 0 || quest.stamp.is_some() {
                quest.order()
            } else {
                Some(0.into())
            },
            order: (
                quest.order().filter(|_| is_capped),
                quest.number == *target && face.is_empty(),
            ),
        }))
    }
}
