//! Todd–Coxeter enumeration for groups. It works in instalments.
//!
//! A relator is traced from both its ends, so one missing product is deduced where a monoid would need a new class.
//! The method is HLT with lookahead, as in Holt, Eick and O'Brien, *Handbook of Computational Group Theory*,
//! sections 5.1 and 5.2.

use super::inverses::{Inverses, unchained};
use super::{FIRST_PACKING, Letter, MAX_CELLS, Rule};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::monoid::Table;

const NONE: Class = Class(u32::MAX);

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Class(u32);

pub(super) struct Cosets {
    inverses: Inverses,
    relators: Vec<Vec<Letter>>,
    /// A row for each class. If x·a is y, then y·a⁻¹ is x. A live class has only live products.
    products: Vec<Class>,
    width: usize,
    /// For each class, an earlier one that it has become, or itself.
    parents: Vec<Class>,
    /// The letters in all the relators.
    length: usize,
    /// Every relator holds at the classes before this.
    current: u32,
    pack_at: usize,
    /// Classes that have merged with others, and have yet to hand over their products.
    merged: Vec<Class>,
    /// The letters that have been traced since steps were last counted.
    traced: usize,
}

impl Cosets {
    pub fn new(inverses: Inverses, relations: &[Rule]) -> Cosets {
        let relations = unchained(relations);
        let mut relators: Vec<_> = relations.iter().map(|rule| inverses.relator(rule)).collect();
        relators.retain(|relator| !relator.is_empty());
        relators.sort_by_key(Vec::len);
        let mut cosets = Cosets {
            width: inverses.letters(),
            length: relators.iter().map(Vec::len).sum(),
            inverses,
            relators,
            products: Vec::new(),
            parents: Vec::new(),
            current: 0,
            pack_at: FIRST_PACKING,
            merged: Vec::new(),
            traced: 0,
        };
        cosets.new_class();
        cosets
    }

    pub fn classes(&self) -> usize {
        self.parents.len()
    }

    /// Works until the budget has counted `until` steps, or the table is complete.
    pub fn run(&mut self, until: u64, budget: &Budget) -> Result<Option<Table>> {
        let relators = self.relators.clone();
        while (self.current as usize) < self.classes() {
            if budget.steps() >= until {
                return Ok(None);
            }
            if (self.classes() + self.length + self.width).saturating_mul(self.width) > MAX_CELLS {
                return Err(Error::too_large(
                    "The classes fill all the room that they are allowed.",
                ));
            }
            let class = Class(self.current);
            self.impose_all::<true>(class, &relators, budget)?;
            for letter in 0..self.width as Letter {
                if self.is_live(class) && self.product(class, letter) == NONE {
                    let new = self.new_class();
                    self.link(class, letter, new);
                }
            }
            self.current += 1;
            if self.classes() >= self.pack_at {
                for waiting in self.current..self.classes() as u32 {
                    self.impose_all::<false>(Class(waiting), &relators, budget)?;
                }
                self.pack(budget)?;
            }
        }
        let step = |&class: &Class, letter: usize| {
            budget.tick()?;
            Ok(self.product(class, letter as Letter))
        };
        Ok(Some(Table::shortlex(Class(0), self.inverses.generators(), step)?.0))
    }

    fn new_class(&mut self) -> Class {
        let class = Class(self.parents.len() as u32);
        self.parents.push(class);
        self.products.resize(self.products.len() + self.width, NONE);
        class
    }

    #[inline]
    fn is_live(&self, class: Class) -> bool {
        self.parents[class.0 as usize] == class
    }

    #[inline]
    fn product(&self, class: Class, letter: Letter) -> Class {
        self.products[class.0 as usize * self.width + usize::from(letter)]
    }

    #[inline]
    fn set(&mut self, class: Class, letter: Letter, product: Class) {
        self.products[class.0 as usize * self.width + usize::from(letter)] = product;
    }

    #[inline]
    fn link(&mut self, from: Class, letter: Letter, to: Class) {
        self.set(from, letter, to);
        self.set(to, self.inverses.of(letter), from);
    }

    #[inline]
    fn impose_all<const DEFINE: bool>(
        &mut self,
        class: Class,
        relators: &[Vec<Letter>],
        budget: &Budget,
    ) -> Result<()> {
        for relator in relators {
            if !self.is_live(class) {
                break;
            }
            self.impose::<DEFINE>(class, relator);
        }
        budget.spend(1 + std::mem::take(&mut self.traced) / 4)
    }

    /// Makes a relator lead from a live class back to it. Without `DEFINE`, only if that takes no new class.
    #[inline]
    fn impose<const DEFINE: bool>(&mut self, class: Class, relator: &[Letter]) {
        // `gap` must lead from `front` to `back`.
        let mut front = class;
        let mut back = class;
        let mut gap = relator;
        loop {
            while let [first, rest @ ..] = gap
                && self.product(front, *first) != NONE
            {
                front = self.product(front, *first);
                gap = rest;
            }
            while let [rest @ .., last] = gap
                && self.product(back, self.inverses.of(*last)) != NONE
            {
                back = self.product(back, self.inverses.of(*last));
                gap = rest;
            }
            match *gap {
                [] if front != back => self.identify(front, back),
                [only] => self.link(front, only, back),
                [first, ..] if DEFINE => {
                    let new = self.new_class();
                    self.link(front, first, new);
                    continue;
                }
                _ => {}
            }
            self.traced += 1 + relator.len() - gap.len();
            return;
        }
    }

    fn survivor(&mut self, mut class: Class) -> Class {
        while !self.is_live(class) {
            let parent = self.parents[class.0 as usize];
            self.parents[class.0 as usize] = self.parents[parent.0 as usize];
            class = parent;
        }
        class
    }

    fn merge(&mut self, x: Class, y: Class) {
        let x = self.survivor(x);
        let y = self.survivor(y);
        if x != y {
            self.parents[x.max(y).0 as usize] = x.min(y);
            self.merged.push(x.max(y));
        }
    }

    /// Merges two classes, and all that must then be equal too.
    fn identify(&mut self, x: Class, y: Class) {
        self.merge(x, y);
        let mut next = 0;
        while let Some(&lost) = self.merged.get(next) {
            next += 1;
            for letter in 0..self.width as Letter {
                let product = self.product(lost, letter);
                if product == NONE {
                    continue;
                }
                let inverse = self.inverses.of(letter);
                self.set(product, inverse, NONE);
                let from = self.survivor(lost);
                let to = self.survivor(product);
                if self.product(from, letter) != NONE {
                    self.merge(to, self.product(from, letter));
                } else if self.product(to, inverse) != NONE {
                    self.merge(from, self.product(to, inverse));
                } else {
                    self.link(from, letter, to);
                }
            }
        }
        self.traced += self.merged.len() * self.width;
        self.merged.clear();
    }

    /// Drops the classes that have merged, and numbers the others in their order.
    fn pack(&mut self, budget: &Budget) -> Result<()> {
        let live: Vec<_> =
            (0..self.classes() as u32).map(Class).filter(|&class| self.is_live(class)).collect();
        for (number, class) in live.iter().enumerate() {
            self.parents[class.0 as usize] = Class(number as u32);
        }
        for (number, &class) in live.iter().enumerate() {
            budget.tick()?;
            for letter in 0..self.width as Letter {
                let product = self.product(class, letter);
                let renamed = if product == NONE { NONE } else { self.parents[product.0 as usize] };
                self.set(Class(number as u32), letter, renamed);
            }
        }
        self.products.truncate(live.len() * self.width);
        self.parents.clear();
        self.parents.extend((0..live.len() as u32).map(Class));
        self.current = live.partition_point(|class| class.0 < self.current) as u32;
        self.pack_at = self.pack_at.max(2 * live.len());
        Ok(())
    }
}
