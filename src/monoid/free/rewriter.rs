//! Rewriting free words by rules that each make a word smaller in the shortlex order.

use super::trie::Trie;
use super::{Letter, Rule};
use crate::budget::Budget;
use crate::error::Result;

#[derive(Clone)]
pub(in crate::monoid) struct Rewriter {
    pub(super) width: usize,
    pub(super) rules: Vec<Rule>,
    /// The left sides, backwards.
    pub(super) endings: Trie,
}

impl Rewriter {
    pub(super) fn new(width: usize, rules: impl IntoIterator<Item = Rule>) -> Rewriter {
        let mut rewriter = Rewriter { width, rules: Vec::new(), endings: Trie::new(width) };
        rules.into_iter().for_each(|rule| rewriter.push(rule));
        rewriter
    }

    pub(super) fn push(&mut self, rule: Rule) {
        self.endings.insert(rule[0].iter().rev().copied(), self.rules.len());
        self.rules.push(rule);
    }

    /// Moves the letters of `pending`, last first, to the irreducible word `done`, rewriting as it
    /// goes. `applied` sees each rule as it is used.
    #[inline]
    pub(super) fn feed(
        &self,
        done: &mut Vec<Letter>,
        pending: &mut Vec<Letter>,
        budget: &Budget,
        mut applied: impl FnMut(usize, &[Letter], &[Letter]) -> Result<()>,
    ) -> Result<()> {
        budget.spend(pending.len() / 2)?;
        while let Some(letter) = pending.pop() {
            done.push(letter);
            if let Some(rule) = self.endings.find_backwards(done, budget)? {
                let [from, to] = &self.rules[rule];
                done.truncate(done.len() - from.len());
                pending.extend(to.iter().rev());
                budget.spend(1 + to.len() / 2)?;
                applied(rule, done, pending)?;
            }
        }
        Ok(())
    }

    /// The irreducible word `done` times `more`, rewritten.
    pub(super) fn times(
        &self,
        mut done: Vec<Letter>,
        more: &[Letter],
        budget: &Budget,
    ) -> Result<Vec<Letter>> {
        self.feed(&mut done, &mut more.iter().rev().copied().collect(), budget, |_, _, _| Ok(()))?;
        Ok(done)
    }

    /// Whether some rule rewrites a part of the word other than the whole.
    pub(super) fn rewrites_inside(&self, word: &[Letter], budget: &Budget) -> Result<bool> {
        for part in (1..word.len()).map(|end| &word[..end]).chain([&word[1..]]) {
            if self.endings.find_backwards(part, budget)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
