//! A finite monoid, stored as the action of each generator.

use std::hash::Hash;

use indexmap::IndexSet;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use crate::error::Result;

/// A right Cayley graph. Elements are numbered from 0, the identity.
#[derive(Clone)]
pub(crate) struct Table {
    actions: Vec<Vec<u32>>,
    /// Each element but the identity as an earlier element times a generator.
    tree: Vec<(u32, u32)>,
}

impl Table {
    pub fn trivial() -> Table {
        Table { actions: Vec::new(), tree: vec![(0, 0)] }
    }

    /// Lists a commutative monoid from its identity; `step` multiplies by a generator.
    ///
    /// Each element is reached by its least word in the order that compares the exponents of the
    /// last generator first. So the first k generators generate an initial run of the elements.
    /// `step` is told how many elements there are so far, and may refuse to go on. It is not asked
    /// for most of the products that follow from earlier ones.
    pub fn commutative<K: Hash + Eq>(
        identity: K,
        generators: usize,
        mut step: impl FnMut(&K, usize, usize) -> Result<K>,
    ) -> Result<(Table, Vec<K>)> {
        let mut keys = IndexSet::<K, FxBuildHasher>::from_iter([identity]);
        let mut table = Table::trivial();
        // Each element's word without its first letter, and that letter.
        let mut tails = vec![(0, 0)];
        for generator in 0..generators {
            let mut action = Vec::with_capacity(keys.len());
            while action.len() < keys.len() {
                let x = action.len();
                let mut splits = [tails[x], table.tree[x]].into_iter().filter(|_| x > 0);
                if let Some(to) = splits.find_map(|split| table.deduced(split, &action)) {
                    action.push(to);
                    continue;
                }
                let (to, new) = keys.insert_full(step(&keys[x], generator, keys.len())?);
                if new {
                    table.tree.push((x as u32, generator as u32));
                    tails.push(if x == 0 {
                        (0, generator as u32)
                    } else {
                        (action[tails[x].0 as usize], tails[x].1)
                    });
                }
                action.push(to as u32);
            }
            // The earlier generators commute with this one, which gives their action on what is new.
            for earlier in &mut table.actions {
                let known = earlier.len();
                earlier.resize(keys.len(), 0);
                let earlier = &mut earlier[..];
                for (x, &(parent, _)) in table.tree.iter().enumerate().skip(known) {
                    earlier[x] = action[earlier[parent as usize] as usize];
                }
            }
            table.actions.push(action);
        }
        Ok((table, keys.into_iter().collect()))
    }

    /// The new generator times `rest` times a letter, if that follows from its `action` so far.
    fn deduced(&self, (rest, letter): (u32, u32), action: &[u32]) -> Option<u32> {
        let earlier = self.actions.get(letter as usize)?;
        // A long chain of the new generator is not worth following.
        let chain =
            std::iter::successors(Some(action[rest as usize]), |&x| Some(self.tree[x as usize].0));
        let (powers, old) =
            chain.take(8).enumerate().find(|step| (step.1 as usize) < earlier.len())?;
        (0..powers).try_fold(earlier[old as usize], |x, _| action.get(x as usize).copied())
    }

    /// Lists any monoid, in the shortlex order of its elements' least words.
    pub fn shortlex<K: Hash + Eq>(
        identity: K,
        generators: usize,
        mut step: impl FnMut(&K, usize) -> Result<K>,
    ) -> Result<(Table, Vec<K>)> {
        let mut keys = IndexSet::<K, FxBuildHasher>::from_iter([identity]);
        let (mut table, mut x) =
            (Table { actions: vec![Vec::new(); generators], ..Table::trivial() }, 0);
        while x < keys.len() {
            for generator in 0..generators {
                let (to, new) = keys.insert_full(step(&keys[x], generator)?);
                table.tree.extend(new.then_some((x as u32, generator as u32)));
                table.actions[generator].push(to as u32);
            }
            x += 1;
        }
        Ok((table, keys.into_iter().collect()))
    }

    pub(super) fn from_tree(actions: Vec<Vec<u32>>, tree: Vec<(u32, u32)>) -> Table {
        Table { actions, tree }
    }

    /// The order of the submonoid of the first `generators`, in a [`commutative`](Self::commutative) table.
    pub fn generated_by_first(&self, generators: usize) -> usize {
        1 + self.tree[1..].partition_point(|step| (step.1 as usize) < generators)
    }

    pub fn order(&self) -> usize {
        self.tree.len()
    }

    pub fn generators(&self) -> usize {
        self.actions.len()
    }

    /// Every element times one generator.
    #[inline]
    pub fn action(&self, generator: usize) -> &[u32] {
        &self.actions[generator]
    }

    /// An element other than the identity, as an earlier element times a generator.
    #[inline]
    pub fn last_step(&self, x: u32) -> (u32, usize) {
        let (parent, generator) = self.tree[x as usize];
        (parent, generator as usize)
    }

    /// The generators in the word of `x`, from last to first.
    pub fn letters_backwards(&self, mut x: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let generator;
            (x, generator) = Some(x).filter(|&x| x != 0).map(|x| self.last_step(x))?;
            Some(generator)
        })
    }

    pub fn product(&self, x: u32, y: u32) -> u32 {
        let letters: smallvec::SmallVec<[usize; 32]> = self.letters_backwards(y).collect();
        letters.into_iter().rfold(x, |x, generator| self.actions[generator][x as usize])
    }

    pub fn power(&self, x: u32, exponent: &BigUint) -> u32 {
        (0..exponent.bits()).rev().fold(0, |power, bit| {
            let square = self.product(power, power);
            if exponent.bit(bit) { self.product(square, x) } else { square }
        })
    }

    /// `x` times every element.
    pub fn row(&self, x: u32) -> Vec<u32> {
        let mut row = Vec::with_capacity(self.order());
        row.push(x);
        for &(parent, generator) in &self.tree[1..] {
            row.push(self.actions[generator as usize][row[parent as usize] as usize]);
        }
        row
    }
}
