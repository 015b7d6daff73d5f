//! Knuth–Bendix completion in the shortlex order. It may never end, so it works in instalments.
//!
//! The shortest rule that is waiting is overlapped with all that have had their turn. An overlap
//! with a third left side strictly inside it is passed over, since two smaller ones settle it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::inverses::Inverses;
use super::rewriter::Rewriter;
use super::trie::{Slot, Trie};
use super::{Letter, Rule};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// The most slots in the trie of the left sides.
const MAX_SLOTS: usize = 200_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Overlapped,
    /// Another rule rewrites its left side, so it can never apply again.
    Retired,
}

pub(super) struct Completion {
    pub rewriter: Rewriter,
    stages: Vec<Stage>,
    waiting: BinaryHeap<Reverse<(usize, usize)>>,
    /// The left sides that have been overlapped: forwards, and backwards.
    overlapped: [Trie; 2],
    /// The number of rules at which they are next tidied.
    tidy_at: usize,
    scratch: [Vec<Letter>; 3],
    /// If the monoid is evidently a group.
    inverses: Option<Inverses>,
}

/// Makes an equation of a group stronger as a rule: it cancels what the sides share at each end, and moves letters
/// from the end of a much longer side to the other. True if that changes it.
///
/// The old equation follows from the new one by the relations a·a⁻¹ = 1, which are too short to be changed so.
fn balance(first: &mut Vec<Letter>, second: &mut Vec<Letter>, inverses: &Inverses) -> bool {
    let before = [first.len(), second.len()];
    while !first.is_empty() && first.last() == second.last() {
        first.pop();
        second.pop();
    }
    let shared = first.iter().zip(&*second).take_while(|(a, b)| a == b).count();
    first.drain(..shared);
    second.drain(..shared);
    let [long, short] = if first.len() > second.len() {
        [&mut *first, &mut *second]
    } else {
        [&mut *second, &mut *first]
    };
    while long.len() > short.len() + 2
        && let Some(inverse) = long.last().and_then(|&last| inverses.among_generators(last))
    {
        long.pop();
        short.push(inverse);
    }
    before != [first.len(), second.len()]
}

impl Completion {
    pub fn new(width: usize, relations: &[Rule], budget: &Budget) -> Result<Completion> {
        let mut completion = Completion {
            rewriter: Rewriter::new(width, []),
            stages: Vec::new(),
            waiting: BinaryHeap::new(),
            overlapped: [Trie::new(width), Trie::new(width)],
            tidy_at: 64,
            scratch: Default::default(),
            inverses: Inverses::of_group(width, relations),
        };
        for letter in 0..width as Letter {
            let inverses = completion.inverses.as_ref();
            if let Some(inverse) = inverses.and_then(|group| group.among_generators(letter)) {
                completion.equate([&[letter], &[inverse]], [&[], &[]], budget)?;
            }
        }
        let mut relations: Vec<_> = relations.iter().collect();
        relations.sort_by_key(|[a, b]| a.len().max(b.len()));
        relations
            .into_iter()
            .try_for_each(|[a, b]| completion.equate([a, &[]], [b, &[]], budget))?;
        Ok(completion)
    }

    /// Works until the budget has counted `until` steps. True once the rules are confluent and reduced.
    pub fn run(&mut self, until: u64, budget: &Budget) -> Result<bool> {
        while budget.steps() < until {
            let Some(Reverse((_, rule))) = self.waiting.pop() else {
                self.tidy(budget)?;
                if self.waiting.is_empty() {
                    return Ok(true);
                }
                continue;
            };
            if !self.retire(rule, budget)? {
                self.overlap(rule, budget)?;
            }
            if self.stages.len() >= self.tidy_at {
                self.tidy(budget)?;
            }
        }
        Ok(false)
    }

    /// Makes two words equal, each given in two parts.
    fn equate(&mut self, a: [&[Letter]; 2], b: [&[Letter]; 2], budget: &Budget) -> Result<()> {
        let [first, second, pending] = &mut self.scratch;
        for (done, parts) in [(&mut *first, a), (&mut *second, b)] {
            done.clear();
            pending.extend(parts[1].iter().rev().chain(parts[0].iter().rev()));
            self.rewriter.feed(done, pending, budget, |_, _, _| Ok(()))?;
        }
        while let Some(inverses) = &self.inverses
            && first != second
            && balance(first, second, inverses)
        {
            for side in [&mut *first, &mut *second] {
                pending.extend(side.drain(..).rev());
                self.rewriter.feed(side, pending, budget, |_, _, _| Ok(()))?;
            }
        }
        if first == second {
            return Ok(());
        }
        if self.rewriter.endings.size() + first.len().max(second.len()) * self.rewriter.width
            > MAX_SLOTS
        {
            return Err(Error::too_large("The rules fill all the room that they are allowed."));
        }
        let mut rule: Rule = [first[..].into(), second[..].into()];
        if (first.len(), first) < (second.len(), second) {
            rule.reverse();
        }
        budget.spend(rule[0].len())?;
        self.waiting.push(Reverse((rule[0].len(), self.stages.len())));
        self.stages.push(Stage::Waiting);
        self.rewriter.push(rule);
        Ok(())
    }

    /// Replaces the rule by what is left of its equation, if another rule rewrites its left side.
    fn retire(&mut self, rule: usize, budget: &Budget) -> Result<bool> {
        budget.spend(self.rewriter.rules[rule][0].len() / 2)?;
        if self.stages[rule] != Stage::Retired
            && self.rewriter.rewrites_inside(&self.rewriter.rules[rule][0], budget)?
        {
            self.stages[rule] = Stage::Retired;
            let [from, to] = self.rewriter.rules[rule].clone();
            self.equate([&from, &[]], [&to, &[]], budget)?;
        }
        Ok(self.stages[rule] == Stage::Retired)
    }

    fn record(&mut self, rule: usize) {
        let from = &self.rewriter.rules[rule][0];
        self.overlapped[0].insert(from.iter().copied(), rule);
        self.overlapped[1].insert(from.iter().rev().copied(), rule);
        self.stages[rule] = Stage::Overlapped;
    }

    fn overlap(&mut self, rule: usize, budget: &Budget) -> Result<()> {
        self.record(rule);
        let mut found = Vec::new();
        for direction in 0..2 {
            let mut word = self.rewriter.rules[rule][0].to_vec();
            if direction == 1 {
                word.reverse();
            }
            for start in 1..word.len() {
                let step = |node, &letter| {
                    if let Slot::Node(next) = self.overlapped[direction].at(node, letter) {
                        Some(next)
                    } else {
                        None
                    }
                };
                let mut walked = 0;
                let node = word[start..].iter().inspect(|_| walked += 1).try_fold(0, step);
                budget.spend(1 + walked / 8)?;
                if let Some(node) = node {
                    let shared = word.len() - start;
                    self.extend(
                        direction,
                        node,
                        &mut word,
                        budget,
                        &mut |other| match direction {
                            0 => found.push((rule, other, shared)),
                            _ => found.extend((other != rule).then_some((other, rule, shared))),
                        },
                    )?;
                }
            }
        }
        found.sort_by_key(|&(first, second, shared)| {
            self.rewriter.rules[first][0].len() + self.rewriter.rules[second][0].len() - shared
        });
        for (first, second, shared) in found {
            if self.stages[first] != Stage::Retired && self.stages[second] != Stage::Retired {
                let ([a, a_to], [b, b_to]) =
                    (self.rewriter.rules[first].clone(), self.rewriter.rules[second].clone());
                self.equate([&a_to, &b[shared..]], [&a[..a.len() - shared], &b_to], budget)?;
            }
        }
        Ok(())
    }

    /// Finds the left sides below `node`, which continue `word` in the given direction.
    fn extend(
        &self,
        direction: usize,
        node: usize,
        word: &mut Vec<Letter>,
        budget: &Budget,
        found: &mut dyn FnMut(usize),
    ) -> Result<()> {
        let inside = if direction == 0 { &self.rewriter.endings } else { &self.overlapped[0] };
        budget.spend(self.rewriter.width / 16)?;
        for letter in 0..self.rewriter.width as Letter {
            match self.overlapped[direction].at(node, letter) {
                Slot::Empty => {}
                Slot::Rule(rule) => found(rule),
                Slot::Node(next) => {
                    word.push(letter);
                    if inside.find_backwards(&word[1..], budget)?.is_none() {
                        budget.descend(|| self.extend(direction, next, word, budget, found))?;
                    }
                    word.pop();
                }
            }
        }
        Ok(())
    }

    /// Retires every rule that can be, rewrites the right sides, and numbers the rules afresh.
    fn tidy(&mut self, budget: &Budget) -> Result<()> {
        let mut rule = 0;
        while rule < self.stages.len() {
            self.retire(rule, budget)?;
            rule += 1;
        }
        let mut kept = Vec::new();
        for ([from, to], &stage) in
            self.rewriter.rules.iter().zip(&self.stages).filter(|rule| *rule.1 != Stage::Retired)
        {
            budget.spend(from.len())?;
            kept.push(([from.clone(), self.rewriter.times(Vec::new(), to, budget)?.into()], stage));
        }
        let width = self.rewriter.width;
        (self.rewriter, self.overlapped) =
            (Rewriter::new(width, []), [Trie::new(width), Trie::new(width)]);
        self.tidy_at = kept.len() + kept.len() / 2 + 64;
        self.stages.clear();
        self.waiting.clear();
        for (number, (rule, stage)) in kept.into_iter().enumerate() {
            self.waiting
                .extend((stage == Stage::Waiting).then_some(Reverse((rule[0].len(), number))));
            self.rewriter.push(rule);
            self.stages.push(stage);
            if stage == Stage::Overlapped {
                self.record(number);
            }
        }
        Ok(())
    }
}
