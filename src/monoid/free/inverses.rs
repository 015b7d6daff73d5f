//! Presentations that are evidently of groups, where a relation can be read from either end.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Letter, Rule};

/// The same relations, but with a chain such as u = v = 1 given as u = 1 and v = 1.
pub(super) fn unchained(relations: &[Rule]) -> Vec<Rule> {
    let mut neighbours = FxHashMap::<&[Letter], Vec<&[Letter]>>::default();
    for [left, right] in relations {
        neighbours.entry(left).or_default().push(right);
        neighbours.entry(right).or_default().push(left);
    }
    let mut trivial = FxHashSet::<&[Letter]>::default();
    let mut waiting: Vec<&[Letter]> = vec![&[]];
    while let Some(word) = waiting.pop() {
        trivial.insert(word);
        waiting.extend(neighbours.remove(word).unwrap_or_default());
    }
    let mut written = FxHashSet::<&[Letter]>::default();
    let mut result = Vec::new();
    for relation in relations {
        if !trivial.contains(&*relation[0]) {
            result.push(relation.clone());
            continue;
        }
        for side in relation {
            if !side.is_empty() && written.insert(side) {
                result.push([side.clone(), Default::default()]);
            }
        }
    }
    result
}

/// The inverse of each letter. Where no generator is the inverse of another, a new letter stands for it.
pub(super) struct Inverses {
    generators: usize,
    of: Vec<Letter>,
}

impl Inverses {
    /// `None` unless each generator begins a word that is said to equal 1. Then every element has a right
    /// inverse, and a monoid like that is a group.
    pub fn of_group(generators: usize, relations: &[Rule]) -> Option<Inverses> {
        let mut has_inverse = vec![false; generators];
        let mut paired = vec![None; generators];
        for [relator, other] in unchained(relations) {
            if !other.is_empty() {
                continue;
            }
            if let Some(&first) = relator.first() {
                has_inverse[usize::from(first)] = true;
            }
            if let [a, b] = *relator
                && paired[usize::from(a)].is_none()
                && paired[usize::from(b)].is_none()
            {
                paired[usize::from(a)] = Some(b);
                paired[usize::from(b)] = Some(a);
            }
        }
        if has_inverse.contains(&false) {
            return None;
        }
        let mut of = vec![0; generators];
        for (letter, inverse) in paired.into_iter().enumerate() {
            of[letter] = inverse.unwrap_or(of.len() as Letter);
            if inverse.is_none() {
                of.push(letter as Letter);
            }
        }
        Some(Inverses { generators, of })
    }

    pub fn generators(&self) -> usize {
        self.generators
    }

    /// The generators, and the new letters.
    pub fn letters(&self) -> usize {
        self.of.len()
    }

    #[inline]
    pub fn of(&self, letter: Letter) -> Letter {
        self.of[usize::from(letter)]
    }

    /// The inverse of a generator, if that is a generator too.
    pub fn among_generators(&self, letter: Letter) -> Option<Letter> {
        let inverse = self.of(letter);
        (usize::from(inverse) < self.generators).then_some(inverse)
    }

    /// The relation u = v as the word u·v⁻¹, with no letter next to its inverse, even round the end.
    pub fn relator(&self, [left, right]: &Rule) -> Vec<Letter> {
        let inverted = right.iter().rev().map(|&letter| self.of(letter));
        let mut word = Vec::new();
        for letter in left.iter().copied().chain(inverted) {
            if word.last() == Some(&self.of(letter)) {
                word.pop();
            } else {
                word.push(letter);
            }
        }
        let mut reduced = &word[..];
        while let [first, middle @ .., last] = reduced
            && *first == self.of(*last)
        {
            reduced = middle;
        }
        reduced.to_vec()
    }
}
