//! The words that avoid some given words, as an automaton (Aho and Corasick's).

use num_bigint::BigUint;

use super::rewriter::Rewriter;
use super::trie::{Slot, Trie};
use super::{Letter, Rule};
use crate::budget::Budget;
use crate::error::Result;
use crate::monoid::Table;

pub(super) struct Avoiding {
    width: usize,
    /// For each state and letter, the next state, or which word has just been read.
    next: Vec<std::result::Result<u32, u32>>,
}

impl Avoiding {
    /// None of the words is empty.
    pub fn new<'a>(
        width: usize,
        words: impl Iterator<Item = &'a [Letter]>,
        budget: &Budget,
    ) -> Result<Avoiding> {
        let mut trie = Trie::new(width);
        words.enumerate().for_each(|(number, word)| trie.insert(word.iter().copied(), number));
        // Each state is a node of the trie, with the state of its longest proper suffix.
        let (mut states, mut next) = (vec![(0, None)], Vec::new());
        let mut state = 0;
        while let Some(&(node, suffix)) = states.get(state) {
            budget.spend(1 + width / 4)?;
            for letter in 0..width {
                let shorter =
                    suffix.map_or(Ok(0), |suffix: u32| next[suffix as usize * width + letter]);
                next.push(match (trie.at(node, letter as Letter), shorter) {
                    (Slot::Rule(word), Ok(_)) => Err(word as u32),
                    (Slot::Node(child), Ok(shorter)) => {
                        states.push((child, Some(shorter)));
                        Ok(states.len() as u32 - 1)
                    }
                    _ => shorter,
                });
            }
            state += 1;
        }
        Ok(Avoiding { width, next })
    }

    fn row(&self, state: usize) -> &[std::result::Result<u32, u32>] {
        &self.next[state * self.width..][..self.width]
    }

    /// How many words there are; `None` if there are infinitely many.
    pub fn count(&self, budget: &Budget) -> Result<Option<BigUint>> {
        let states = self.next.len().checked_div(self.width).unwrap_or(1);
        let mut entering = vec![0u32; states];
        self.next.iter().flatten().for_each(|&to| entering[to as usize] += 1);
        let (mut paths, mut total, mut visited) = (vec![BigUint::ZERO; states], BigUint::ZERO, 0);
        paths[0] = 1u32.into();
        let mut ready = Vec::from_iter((entering[0] == 0).then_some(0));
        while let Some(state) = ready.pop() {
            budget.spend(1 + self.width)?;
            let here = std::mem::take(&mut paths[state]);
            for &to in self.row(state).iter().flatten() {
                paths[to as usize] += &here;
                entering[to as usize] -= 1;
                ready.extend((entering[to as usize] == 0).then_some(to as usize));
            }
            (total, visited) = (total + here, visited + 1);
        }
        Ok((visited == states).then_some(total))
    }
}

impl Rewriter {
    fn irreducible(&self, budget: &Budget) -> Result<Avoiding> {
        Avoiding::new(self.width, self.rules.iter().map(|rule| &*rule[0]), budget)
    }

    /// The order of the monoid of confluent rules; `None` if it is infinite.
    pub fn order(&self, budget: &Budget) -> Result<Option<BigUint>> {
        self.irreducible(budget)?.count(budget)
    }

    /// The table of the finite monoid of confluent rules, in shortlex order.
    pub fn table(&self, budget: &Budget) -> Result<Table> {
        let automaton = self.irreducible(budget)?;
        let (mut actions, mut tree, mut states) =
            (vec![Vec::new(); self.width], vec![(0, 0)], vec![0]);
        let mut x = 0;
        while let Some(&state) = states.get(x) {
            budget.spend(2 * self.width)?;
            for (letter, &next) in automaton.row(state as usize).iter().enumerate() {
                let product = next.map_err(|rule| &self.rules[rule as usize]).map_or_else(
                    // Every word on the way is smaller than this one, and so is in the table.
                    |[from, to]: &Rule| {
                        let before = (1..from.len()).fold(x as u32, |y, _| tree[y as usize].0);
                        to.iter()
                            .fold(before, |y, &letter| actions[usize::from(letter)][y as usize])
                    },
                    |_| tree.len() as u32,
                );
                if let Ok(state) = next {
                    tree.push((x as u32, letter as u32));
                    states.push(state);
                }
                actions[letter].push(product);
            }
            x += 1;
        }
        Ok(Table::from_tree(actions, tree))
    }

    /// The reduced confluent rules of a table that is in shortlex order.
    pub(in crate::monoid) fn of_table(table: &Table, budget: &Budget) -> Result<Rewriter> {
        let word = |x| {
            let mut letters: Vec<_> =
                table.letters_backwards(x).map(|letter| letter as Letter).collect();
            letters.reverse();
            letters
        };
        let mut rewriter = Rewriter::new(table.generators(), []);
        for x in 0..table.order() as u32 {
            let mut longer = word(x);
            budget.spend(longer.len() + table.generators())?;
            for letter in 0..table.generators() {
                let product = table.action(letter)[x as usize];
                longer.push(letter as Letter);
                if (product == 0 || table.last_step(product) != (x, letter))
                    && rewriter.endings.find_backwards(&longer, budget)?.is_none()
                {
                    rewriter.push([longer[..].into(), word(product).into()]);
                }
                longer.pop();
            }
        }
        Ok(rewriter)
    }
}
