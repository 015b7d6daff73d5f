//! The stubborn and the random Mephisto.

use std::collections::BTreeMap;

use super::blowup::Blowup;
use super::complex::{Edit, minus, union};
use super::state::INFINITE;
use super::{Answer, Face, Move, Origin, Quest, Reply, Salmagundy};
use crate::budget::Budget;
use crate::error::Result;
use crate::progress::Stage;

#[derive(Clone, Copy)]
pub(crate) struct Automaton {
    /// The stubborn one has none.
    pub seed: Option<u64>,
    /// The blowups after which he stops resisting.
    pub patience: Option<u32>,
    /// The order that he gives where no rule bounds it.
    pub cap: u32,
}

impl Default for Automaton {
    fn default() -> Automaton {
        Automaton { seed: None, patience: Some(20), cap: 2 }
    }
}

/// Without a seed, it takes the most.
struct Dice(Option<crate::dice::Dice>);

impl Dice {
    fn between(&mut self, least: i128, most: i128) -> i128 {
        let Some(dice) = &mut self.0 else { return most };
        least + i128::from(dice.roll()) % (most - least + 1)
    }

    fn one_in(&mut self, count: i128) -> bool {
        self.between(1, count) == 1
    }
}

/// A reply to a blowup, which is cut down until it is legal.
struct Draft<'a> {
    blowup: Blowup<'a>,
    edits: BTreeMap<usize, Edit>,
    /// Each kept quest, with its new order and label.
    kept: Vec<(&'a Quest, i128, i128)>,
    budget: &'a Budget,
}

impl Draft<'_> {
    /// Drops a face from a quest, and wherever else R5 then demands.
    fn drop(&mut self, number: usize, face: Face) -> Result<()> {
        let mut pending = vec![(number, face)];
        while let Some((number, face)) = pending.pop() {
            self.budget.spend(8)?;
            if !self.edits.get_mut(&number).is_some_and(|edit| edit.drop(&face)) {
                continue;
            }
            pending.extend(self.kept.iter().filter_map(|(other, ..)| match other.origin {
                Origin::Intersection(parent, vertex) if parent == number => {
                    Some((other.number, minus(&face, &[vertex])))
                }
                Origin::Intersection(parent, vertex) if other.number == number => {
                    Some((parent, union(&face, &[vertex])))
                }
                Origin::Descent(parent) if other.number == number => Some((parent, face.clone())),
                origin => (origin.parent() == Some(number)).then(|| (other.number, face.clone())),
            }));
        }
        Ok(())
    }

    /// Whether the quests above and below have what R5 asks of them, for a face with the new vertex.
    fn is_matched(&self, quest: &Quest, face: &Face) -> bool {
        let has = |number: usize, face: &[u32]| self.edits[&number].complex.contains(face);
        let is_in_parent = match quest.origin {
            Origin::Intersection(parent, vertex) => has(parent, &union(face, &[vertex])),
            origin => origin.parent().is_none_or(|parent| has(parent, face)),
        };
        is_in_parent
            && self.kept.iter().all(|(child, ..)| match child.origin {
                Origin::Descent(parent) if parent == quest.number => has(child.number, face),
                Origin::Intersection(parent, vertex)
                    if parent == quest.number && face.contains(&vertex) =>
                {
                    has(child.number, &minus(face, &[vertex]))
                }
                _ => true,
            })
    }

    /// Mends what is wrong with one quest, and tells whether anything was.
    fn mend(&mut self, place: usize, is_tired: bool) -> Result<bool> {
        let ((quest, units, label), vertex) = (self.kept[place], self.blowup.vertex);
        let edit = &self.edits[&quest.number];
        if units >= quest.units
            && !edit.complex.is_void()
            && self
                .blowup
                .tightifications(quest, &self.edits)
                .any(|child| child.1.complex.is_void())
        {
            match quest.stamp.is_some() || quest.units == 0 {
                true => self.drop(quest.number, Face::new())?,
                false => self.kept[place].1 = if is_tired { 0 } else { quest.units - 1 },
            }
            return Ok(true);
        }
        let is_faulty = |facet: &&Face| {
            let is_new = facet.last() == Some(&vertex);
            let is_light = units < quest.degree
                && quest.sum(facet) + if is_new { label } else { 0 } + units < quest.degree;
            (is_light && self.blowup.state.start.is_full)
                || (is_new
                    && (self.blowup.oversize(quest, facet).is_some()
                        || !self.is_matched(quest, facet)))
        };
        self.budget.spend(4 * edit.change.added.len())?;
        let faulty: Vec<_> = match units < quest.units && units < quest.degree {
            true => edit.complex.facets().filter(is_faulty).cloned().collect(),
            false => edit.change.added.iter().filter(is_faulty).cloned().collect(),
        };
        let was_wrong = !faulty.is_empty();
        faulty.into_iter().try_for_each(|facet| self.drop(quest.number, facet)).map(|()| was_wrong)
    }
}

impl Automaton {
    pub fn reply(&self, state: &Salmagundy, budget: &Budget) -> Result<Reply> {
        let dido = state.awaited()?;
        let start = self.seed.map(|seed| {
            seed.wrapping_mul(0xD6E8_FEB8_6659_FD93) ^ (state.history.len() as u64) << 20
        });
        let mut dice = Dice(start.map(crate::dice::Dice::new));
        let (quest, is_tired) = (
            state.quest(dido.quest())?,
            self.patience.is_some_and(|patience| state.blowups >= patience),
        );
        let answer = match dido {
            Move::Blowup(_, face) => {
                return self.to_blowup(Blowup::new(state, quest, face), is_tired, dice, budget);
            }
            Move::Descend(_) if is_tired || quest.dimension == 1 => {
                Answer { order: Some(None), ..Answer::default() }
            }
            Move::Descend(_) => {
                let units = dice.between(
                    if state.start.is_full { quest.degree } else { 0 },
                    i128::from(self.cap) * quest.degree,
                );
                Answer {
                    order: Some((!dice.one_in(8)).then(|| quest.fraction(units))),
                    ..Answer::default()
                }
            }
            _ => {
                let mut edit = Edit::new(&quest.complex);
                if is_tired || self.seed.is_some() {
                    let chosen =
                        quest.complex.facets().filter(|_| !is_tired && !dice.one_in(4)).cloned();
                    edit = Edit::apply(
                        &quest.complex,
                        &quest.complex.replaced_by(chosen.chain([Face::new()])),
                        budget,
                    )?;
                }
                Answer {
                    degree: Some(-dice.between(-3, -1)),
                    complex: Some(edit.change),
                    ..Answer::default()
                }
            }
        };
        Ok(Reply { answers: [(state.opened, answer)].into(), ..Reply::default() })
    }

    fn to_blowup(
        self,
        blowup: Blowup<'_>,
        is_tired: bool,
        mut dice: Dice,
        budget: &Budget,
    ) -> Result<Reply> {
        let (state, target, face) = (blowup.state, blowup.target, blowup.face);
        let (mut draft, mut reply) =
            (Draft { blowup, edits: BTreeMap::new(), kept: Vec::new(), budget }, Reply::default());
        for quest in &state.quests {
            if quest.origin.parent().is_some_and(|parent| !draft.edits.contains_key(&parent)) {
                continue;
            } else if dice.one_in(8) && !draft.blowup.is_above(quest) {
                reply.lost.insert(quest.number);
                continue;
            }
            let (mut edit, cap) = (Edit::new(&quest.complex), i128::from(self.cap) * quest.degree);
            for new in if is_tired { Vec::new() } else { draft.blowup.cone(quest, budget)? } {
                budget.spend(8)?;
                edit.insert(if dice.one_in(4) { Face::new() } else { new });
            }
            let (least, most) = draft.blowup.labels(quest).unwrap_or_default();
            let label = dice.between(
                least,
                if most == INFINITE { (draft.blowup.least(quest) + cap).max(least) } else { most },
            );
            let units = match quest.units {
                units if quest.dimension == 0 || quest.stamp.is_some() => units,
                INFINITE if quest.number == target.number && face.is_empty() => {
                    dice.between(0, cap)
                }
                units if dice.one_in(4) => {
                    dice.between(0, if units == INFINITE { cap } else { units })
                }
                units => units,
            };
            draft.edits.insert(quest.number, edit);
            draft.kept.push((quest, units, label));
        }
        if !face.is_empty() || target.dimension == 0 {
            draft.drop(target.number, face.clone())?;
        }
        while (0..draft.kept.len()).rev().try_fold(false, |was_wrong, place| {
            draft.mend(place, is_tired).map(|is_wrong| was_wrong | is_wrong)
        })? {}
        for (quest, units, label) in draft.kept {
            let Edit { complex, change } = draft.edits.remove(&quest.number).unwrap_or_default();
            let answer = Answer {
                label: complex.contains(&[draft.blowup.vertex]).then(|| quest.fraction(label)),
                order: (units != quest.units).then(|| Some(quest.fraction(units))),
                complex: quest.origin.has_own_complex().then_some(change),
                degree: None,
            };
            reply.answers.insert(quest.number, answer);
        }
        Ok(reply)
    }
}

impl Salmagundy {
    /// A few legal replies, all different, as the referee records them.
    pub(crate) fn sample_replies(&self, budget: &Budget) -> Result<Vec<Reply>> {
        let stubborn = Automaton { patience: None, ..Automaton::default() };
        let random = (0..6).map(|seed| Automaton { seed: Some(seed), ..stubborn });
        let mut replies = Vec::new();
        for mephisto in
            [stubborn, Automaton { patience: Some(0), ..stubborn }].into_iter().chain(random)
        {
            let after = self.reply(&mephisto.reply(self, budget)?, budget)?;
            replies.extend(
                after
                    .history
                    .last()
                    .map(|turn| turn.1.clone())
                    .filter(|reply| !replies.contains(reply)),
            );
        }
        Ok(replies)
    }

    /// Plays Dido's strategy against a patient Mephisto who replies at random, until she wins.
    pub fn against_random(&self, seed: u64, budget: &Budget) -> Result<Salmagundy> {
        let mephisto = Automaton { seed: Some(seed), ..Automaton::default() };
        self.autoplay(usize::MAX, budget, |state| {
            state.reply(&mephisto.reply(state, budget)?, budget)
        })
    }

    /// Plays Dido's strategy until she wins, is stuck, or has made so many more moves.
    pub(crate) fn autoplay<E: From<crate::Error>>(
        &self,
        moves: usize,
        budget: &Budget,
        mut mephisto: impl FnMut(&Salmagundy) -> std::result::Result<Salmagundy, E>,
    ) -> std::result::Result<Salmagundy, E> {
        let (mut state, last) = (self.clone(), self.history.len().saturating_add(moves));
        loop {
            budget.report(|| Stage::new(format!("move {}", state.history.len())));
            state = match state.strategy() {
                _ if state.pending.is_some() => mephisto(&state)?,
                Some(dido) if state.history.len() < last => state.play(dido, budget)?,
                _ => return Ok(state),
            };
        }
    }
}
