//! Todd–Coxeter enumeration, which ends just when the monoid is finite. It works in instalments.
//!
//! Each class in turn has every relation traced from it, with new classes made as they are needed
//! (the strategy of Haselgrove, Leech and Trotter). When the table has grown, the relations are
//! traced from the waiting classes too, without making any, and the table is packed.

use super::{FIRST_PACKING, Letter, MAX_CELLS, Rule};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::monoid::Table;

const NONE: u32 = u32::MAX;

pub(super) struct Enumeration {
    /// A row for each class: the earlier class that it has become, or itself; then its products.
    /// A class is named by the place of its row.
    cells: Vec<u32>,
    stride: usize,
    relations: Vec<Rule>,
    /// The steps in tracing them all.
    cost: usize,
    /// Every relation holds at the classes before this.
    current: usize,
    pack_at: usize,
    merges: Vec<(u32, u32)>,
}

impl Enumeration {
    pub fn new(width: usize, relations: &[Rule]) -> Enumeration {
        let mut relations = relations.to_vec();
        relations.retain(|[a, b]| a != b);
        relations.sort_by_key(|[a, b]| a.len() + b.len());
        let cost = 1 + relations.iter().flatten().map(|side| side.len()).sum::<usize>() / 4;
        let mut enumeration = Enumeration {
            cells: Vec::new(),
            stride: width + 1,
            relations,
            cost,
            current: 0,
            pack_at: FIRST_PACKING,
            merges: Vec::new(),
        };
        enumeration.new_class();
        enumeration
    }

    pub fn classes(&self) -> usize {
        self.cells.len() / self.stride
    }

    /// Works until the budget has counted `until` steps, or the table is complete.
    pub fn run(&mut self, until: u64, budget: &Budget) -> Result<Option<Table>> {
        let relations = self.relations.clone();
        while self.current < self.cells.len() {
            if budget.steps() >= until {
                return Ok(None);
            }
            if self.cells.len() + 4 * self.cost * self.stride > MAX_CELLS {
                return Err(Error::too_large(
                    "The classes fill all the room that they are allowed.",
                ));
            }
            let class = self.current as u32;
            if self.is_live(class) {
                budget.spend(self.cost)?;
                for relation in &relations {
                    self.impose::<true>(class, relation);
                    if !self.is_live(class) {
                        break;
                    }
                }
                for letter in 0..self.stride as Letter - 1 {
                    if self.is_live(class) {
                        self.trace::<true>(class, &[letter]);
                    }
                }
            }
            self.current += self.stride;
            if self.classes() >= self.pack_at {
                self.look_ahead(&relations, budget)?;
            }
        }
        let width = self.stride - 1;
        let step = |&class: &u32, letter: usize| {
            budget.tick().map(|()| self.follow(class, letter as Letter))
        };
        Ok(Some(Table::shortlex(0, width, step)?.0))
    }

    fn new_class(&mut self) -> u32 {
        let class = self.cells.len() as u32;
        self.cells.push(class);
        self.cells.resize(class as usize + self.stride, NONE);
        class
    }

    #[inline]
    fn is_live(&self, class: u32) -> bool {
        self.cells[class as usize] == class
    }

    fn survivor(&mut self, mut class: u32) -> u32 {
        while !self.is_live(class) {
            let parent = self.cells[class as usize];
            self.cells[class as usize] = self.cells[parent as usize];
            class = parent;
        }
        class
    }

    /// A live class times a letter, or `NONE`.
    #[inline]
    fn follow(&mut self, class: u32, letter: Letter) -> u32 {
        let cell = class as usize + 1 + usize::from(letter);
        let next = self.cells[cell];
        if next == NONE || self.is_live(next) {
            return next;
        }
        self.cells[cell] = self.survivor(next);
        self.cells[cell]
    }

    #[inline]
    fn trace<const DEFINE: bool>(&mut self, mut class: u32, word: &[Letter]) -> u32 {
        for &letter in word {
            class = match self.follow(class, letter) {
                NONE if DEFINE => {
                    let next = self.new_class();
                    self.cells[class as usize + 1 + usize::from(letter)] = next;
                    next
                }
                NONE => return NONE,
                next => next,
            };
        }
        class
    }

    /// Where a word ends, and the cell of its last letter.
    #[inline]
    fn end<const DEFINE: bool>(&mut self, class: u32, word: &[Letter]) -> Option<usize> {
        let Some((&last, rest)) = word.split_last() else { return Some(class as usize) };
        let before = self.trace::<DEFINE>(class, rest);
        (before != NONE).then(|| before as usize + 1 + usize::from(last))
    }

    /// Makes both sides of a relation lead from a live class to the same one.
    #[inline]
    fn impose<const DEFINE: bool>(&mut self, class: u32, [a, b]: &Rule) {
        let Some(first) = self.end::<DEFINE>(class, a) else { return };
        let Some(second) = self.end::<DEFINE>(class, b) else { return };
        match (self.cells[first], self.cells[second]) {
            (NONE, NONE) if DEFINE => {
                let next = self.new_class();
                (self.cells[first], self.cells[second]) = (next, next);
            }
            (x, y) if x == y => {}
            (NONE, known) => self.cells[first] = known,
            (known, NONE) => self.cells[second] = known,
            (x, y) => self.merge(x, y),
        }
    }

    fn merge(&mut self, x: u32, y: u32) {
        self.merges.push((x, y));
        while let Some((x, y)) = self.merges.pop() {
            let (x, y) = (self.survivor(x), self.survivor(y));
            let (kept, lost) = (x.min(y) as usize, x.max(y) as usize);
            if kept == lost {
                continue;
            }
            self.cells[lost] = kept as u32;
            for column in 1..self.stride {
                match (self.cells[kept + column], self.cells[lost + column]) {
                    (_, NONE) => {}
                    (NONE, known) => self.cells[kept + column] = known,
                    (x, y) => self.merges.extend((x != y).then_some((x, y))),
                }
            }
        }
    }

    fn look_ahead(&mut self, relations: &[Rule], budget: &Budget) -> Result<()> {
        for class in (self.current as u32..self.cells.len() as u32).step_by(self.stride) {
            budget.spend(if self.is_live(class) { 1 + self.cost / 3 } else { 0 })?;
            for relation in relations {
                if self.is_live(class) {
                    self.impose::<false>(class, relation);
                }
            }
        }
        // A class that has merged points to an earlier one, which is renamed by then.
        let (stride, mut names, mut packed) = (self.stride, Vec::with_capacity(self.classes()), 0);
        for (class, row) in self.cells.chunks(stride).enumerate() {
            let is_live = row[0] as usize == class * stride;
            names.push(if is_live { packed as u32 } else { names[row[0] as usize / stride] });
            packed += if is_live { stride } else { 0 };
        }
        let mut current = 0;
        for start in (0..self.cells.len()).step_by(stride) {
            if self.cells[start] as usize == start {
                budget.tick()?;
                let to = names[start / stride] as usize;
                current += if start < self.current { stride } else { 0 };
                for column in 0..stride {
                    let cell = self.cells[start + column];
                    self.cells[to + column] =
                        if cell == NONE { NONE } else { names[cell as usize / stride] };
                }
            }
        }
        self.cells.truncate(packed);
        (self.current, self.pack_at) = (current, self.pack_at.max(2 * self.classes()));
        Ok(())
    }
}
