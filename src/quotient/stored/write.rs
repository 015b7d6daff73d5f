//! From a quotient to its file.

use super::{About, to_terms};
use crate::budget::Budget;
use crate::checker;
use crate::checker::format::{self, Automaton, FORMAT, File, Sides};
use crate::error::Result;
use crate::game::rulesets::TakeAndBreak;
use crate::game::{Games, Outcome};
use crate::quotient::build::Question;
use crate::quotient::infinite::{Cells, Layer, RaceProof};
use crate::quotient::source::Sum;
use crate::quotient::{Heaps, Infinite, Linear, Proof, Quotient};

pub(super) fn about_code(code: &TakeAndBreak, last: usize) -> File {
    match code.amounts() {
        Some(amounts) => about_subtraction(&[amounts], last),
        None => File { code: Some(code.to_string()), heap: Some(last as u32), ..File::default() },
    }
}

pub(super) fn about_subtraction(sets: &[Vec<usize>], last: usize) -> File {
    let narrow = |amounts: &Vec<usize>| amounts.iter().map(|&amount| amount as u32).collect();
    let subtraction = Some(sets.iter().map(narrow).collect());
    File { subtraction, heap: Some(last as u32), ..File::default() }
}

pub(super) fn about_games(games: Vec<Sides>, roots: &[Sum]) -> File {
    File { games, roots: roots.iter().map(to_terms).collect(), ..File::default() }
}

impl Quotient {
    /// The options of each item that is no heap of a code.
    pub(super) fn listed_games(&self) -> Vec<Sides> {
        let side = |options: &[Sum]| options.iter().map(to_terms).collect();
        match &self.partizan {
            Some(partizan) => partizan.options().map(|sides| sides.map(side).into()).collect(),
            None => self.source.listed.iter().map(|options| vec![side(options)]).collect(),
        }
    }

    /// A file that names the games, and as yet claims nothing.
    pub(super) fn subject(
        &self,
        about: &About,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<File> {
        let file = match about {
            About::Ruleset(rules) => match (rules.take_and_break(), self.last_heap()) {
                (Some(code), Some(last)) => about_code(code, last),
                (_, Some(last)) if let Some(game) = rules.partizan_subtraction() => {
                    about_subtraction(&game.0, last)
                }
                _ => about_games(self.listed_games(), &self.heaps),
            },
            About::Games(roots) => {
                let sums = match &self.partizan {
                    Some(partizan) => partizan.parts(roots, games, budget)?,
                    None => {
                        let source = self.source.clone();
                        let mut question = Question { source, ..Question::default() };
                        let parts = roots.iter().map(|&root| question.parts(games, root, budget));
                        parts.collect::<Result<_>>()?
                    }
                };
                about_games(self.listed_games(), &sums)
            }
        };
        Ok(File { format: FORMAT.to_owned(), version: 1, misere: self.is_misere, ..file })
    }

    /// The elements of the heaps up to `last`.
    pub(super) fn phi_of_heaps(&self, last: usize) -> Vec<u32> {
        (0..=last).filter_map(|heap| self.heap(heap)).map(|element| element.0).collect()
    }

    pub(super) fn table(&self, phi: Vec<u32>) -> format::Table {
        let table = &self.solution.table;
        let actions = (0..table.generators())
            .map(|generator| table.action(generator).to_vec())
            .filter(|action| phi.contains(&action[0]))
            .collect();
        let outcomes = self.elements().map(|x| self.outcome(x).to_string()).collect();
        format::Table { actions, outcomes, phi }
    }

    pub(super) fn file(&self, about: &About, games: &mut Games, budget: &Budget) -> Result<File> {
        let subject = self.subject(about, games, budget)?;
        let phi = match subject.heap {
            Some(last) => self.phi_of_heaps(last as usize),
            None => self.solution.values.clone(),
        };
        Ok(File { finite: Some(self.table(phi)), ..subject })
    }
}

impl Heaps {
    pub(super) fn file(
        &self,
        proof: &Proof,
        about: &About,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<File> {
        Ok(File {
            version: if proof.has_turn {
                4
            } else if proof.followers.is_empty() {
                1
            } else {
                2
            },
            infinite: Some(Automaton::from(proof)),
            ..self.items.subject(about, games, budget)?
        })
    }
}

impl Linear {
    pub(super) fn added_to(&self, file: File) -> File {
        File { version: 5, linear: Some(self.0.clone()), ..file }
    }
}

impl Infinite {
    pub(in crate::quotient) fn file(
        &self,
        about: &About,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<File> {
        let file = self.heaps.file(&self.proof, about, games, budget)?;
        Ok(match &self.linear {
            Some(linear) => linear.added_to(file),
            None => file,
        })
    }
}

fn to_cells(cells: &Cells) -> Vec<format::Cell> {
    let cell = |(level, preperiod, slices)| format::Cell { level, preperiod, slices };
    cells.iter().cloned().map(cell).collect()
}

impl From<&RaceProof> for checker::Race {
    fn from(proof: &RaceProof) -> checker::Race {
        let to_layer =
            |layer: &Layer| checker::Layer { top: layer.top, fixed: to_terms(&layer.fixed) };
        checker::Race {
            cells: to_cells(&proof.cells),
            periodic: proof.periodic.iter().map(|(layer, cell)| (to_layer(layer), *cell)).collect(),
            layer: to_layer(&proof.layer),
            automaton: Automaton::from(&proof.small),
        }
    }
}

impl From<&Proof> for Automaton {
    fn from(proof: &Proof) -> Automaton {
        let follower = |follower: &crate::quotient::infinite::Follower| format::Follower {
            level: follower.level,
            preperiod: follower.preperiod,
            period: follower.period,
            like: follower.like,
            copies: follower.copies,
        };
        let state = |(cell, successors)| format::State { cell, successors };
        Automaton {
            wild: proof.wild.clone(),
            followers: proof.followers.iter().map(follower).collect(),
            cells: to_cells(&proof.cells),
            states: proof.states.iter().cloned().map(state).collect(),
            roots: proof.roots,
            witness: proof.witness.as_ref().map(|witness| format::Witness {
                base: to_terms(&witness.base),
                a: to_terms(&witness.a),
                b: to_terms(&witness.b),
                is_p_when_equal: (!proof.has_turn).then_some(witness.equal == Outcome::P),
                outcomes: proof.has_turn.then(|| format!("{}{}", witness.equal, witness.greater)),
            }),
        }
    }
}
