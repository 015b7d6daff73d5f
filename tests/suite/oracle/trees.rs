//! Games as literal trees, played out in full.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

pub type Tree = usize;
pub const ZERO: Tree = 0;
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

pub struct Trees {
    pub options: Vec<[BTreeSet<Tree>; 2]>,
    known: HashMap<[BTreeSet<Tree>; 2], Tree>,
    sums: HashMap<(Tree, Tree), Tree>,
    wins: HashMap<(Tree, Tree, usize, bool), bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Any,
    Impartial,
}

impl Trees {
    pub fn new() -> Trees {
        let mut trees = Trees {
            options: Vec::new(),
            known: HashMap::new(),
            sums: HashMap::new(),
            wins: HashMap::new(),
        };
        trees.make(Default::default());
        trees
    }

    pub fn make(&mut self, options: [BTreeSet<Tree>; 2]) -> Tree {
        *self.known.entry(options.clone()).or_insert_with(|| {
            self.options.push(options);
            self.options.len() - 1
        })
    }

    pub fn nim(&mut self, size: usize) -> Tree {
        let mut options = BTreeSet::new();
        for _ in 0..size {
            options.insert(self.make([options.clone(), options.clone()]));
        }
        self.make([options.clone(), options])
    }

    pub fn random(&mut self, rng: &mut Rng, day: usize, kind: Kind) -> Tree {
        let mut side = || match day {
            0 => BTreeSet::new(),
            _ => (0..rng.usize(0..=3))
                .map(|_| (rng.usize(0..day + 2).min(day - 1), rng.fork()))
                .map(|(day, mut rng)| self.random(&mut rng, day, kind))
                .collect(),
        };
        let left = side();
        let right = if kind == Kind::Impartial { left.clone() } else { side() };
        self.make([left, right])
    }

    pub fn text(&self, g: Tree) -> String {
        let [left, right] = self.options[g]
            .each_ref()
            .map(|side| side.iter().map(|&option| self.text(option)).collect::<Vec<_>>().join(","));
        format!("{{{left}|{right}}}")
    }

    pub fn birthday(&self, g: Tree) -> usize {
        self.options[g].iter().flatten().map(|&option| 1 + self.birthday(option)).max().unwrap_or(0)
    }

    pub fn negative(&mut self, g: Tree) -> Tree {
        let options = [RIGHT, LEFT].map(|side| {
            self.options[g][side].clone().into_iter().map(|option| self.negative(option)).collect()
        });
        self.make(options)
    }

    pub fn sum(&mut self, g: Tree, h: Tree) -> Tree {
        if let Some(&sum) = self.sums.get(&(g, h)) {
            return sum;
        }
        let options = [LEFT, RIGHT]
            .map(|side| self.moves(g, h, side).into_iter().map(|(g, h)| self.sum(g, h)).collect());
        let sum = self.make(options);
        self.sums.insert((g, h), sum);
        sum
    }

    pub fn join(&mut self, g: Tree, h: Tree) -> Tree {
        if g == ZERO {
            return h;
        }
        let options = self.options[g]
            .clone()
            .map(|side| side.into_iter().map(|option| self.join(option, h)).collect());
        self.make(options)
    }

    fn moves(&self, g: Tree, h: Tree, side: usize) -> Vec<(Tree, Tree)> {
        let in_first = self.options[g][side].iter().map(|&option| (option, h));
        in_first.chain(self.options[h][side].iter().map(|&option| (g, option))).collect()
    }

    /// Whether the player wins `g + h`, moving first.
    pub fn wins(&mut self, g: Tree, h: Tree, side: usize, misere: bool) -> bool {
        if let Some(&wins) = self.wins.get(&(g, h, side, misere)) {
            return wins;
        }
        let moves = self.moves(g, h, side);
        let wins = (misere && moves.is_empty())
            || moves.into_iter().any(|(g, h)| !self.wins(g, h, 1 - side, misere));
        self.wins.insert((g, h, side, misere), wins);
        wins
    }

    /// The outcome of `g + h`.
    pub fn outcome(&mut self, g: Tree, h: Tree, misere: bool) -> char {
        match [LEFT, RIGHT].map(|side| self.wins(g, h, side, misere)) {
            [true, true] => 'N',
            [true, false] => 'L',
            [false, true] => 'R',
            [false, false] => 'P',
        }
    }

    pub fn nim_value(&mut self, g: Tree, misere: bool) -> usize {
        let mut size = 0;
        loop {
            let heap = self.nim(size);
            if self.outcome(g, heap, misere) == 'P' {
                return size;
            }
            size += 1;
        }
    }
}
