//! Monoids on free words, where the word problem is undecidable in general.

mod automaton;
mod complete;
mod cosets;
mod enumerate;
mod inverses;
mod rewriter;
mod trie;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use self::automaton::Avoiding;
use self::complete::Completion;
use self::cosets::Cosets;
use self::enumerate::Enumeration;
use self::inverses::Inverses;
pub(super) use self::rewriter::Rewriter;
use super::{Rewrite, Table, Word};
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};

type Letter = u16;
type Rule = [Box<[Letter]>; 2];

const MAX_GENERATORS: usize = 10_000;
const MAX_LETTERS: u64 = 10_000_000;
/// The steps for both methods together, and for the first instalment of each.
const STEPS: u64 = 400_000_000;
const FIRST_INSTALMENT: u64 = 100_000;
/// In a group, completion takes so many steps for each of enumeration's, which mostly wait for memory.
const GROUP_PACE: u64 = 4;
/// The room for the table of either enumeration, and the number of classes at which it is first packed.
const MAX_CELLS: usize = 300_000_000;
const FIRST_PACKING: usize = 1 << 16;
/// What is spent on a question about two words before the whole monoid is attempted.
const QUICK_STEPS: u64 = 3_000_000;

/// A way to solve a presentation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    KnuthBendix,
    ToddCoxeter,
}

/// How hard to try. With no method, the two take turns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Effort {
    pub method: Option<Method>,
    pub factor: usize,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { method: None, factor: 1 }
    }
}

fn too_long() -> Error {
    Error::too_large(format!("A noncommutative word may have at most {MAX_LETTERS} letters."))
}

fn letters(word: &Word) -> Result<Vec<Letter>> {
    if word.length() > MAX_LETTERS.into() {
        return Err(too_long());
    }
    Ok(word
        .runs()
        .iter()
        .flat_map(|&(letter, run)| std::iter::repeat_n(letter as Letter, run as usize))
        .collect())
}

fn word(letters: &[Letter]) -> Word {
    Word::from_letters(letters.iter().map(|&letter| letter.into()))
}

enum ToddCoxeter {
    Monoid(Enumeration),
    Group(Cosets),
}

impl ToddCoxeter {
    fn new(Relations { width, rules }: &Relations) -> ToddCoxeter {
        match Inverses::of_group(*width, rules) {
            Some(inverses) => ToddCoxeter::Group(Cosets::new(inverses, rules)),
            None => ToddCoxeter::Monoid(Enumeration::new(*width, rules)),
        }
    }

    fn run(&mut self, until: u64, budget: &Budget) -> Result<Option<Table>> {
        match self {
            ToddCoxeter::Monoid(state) => state.run(until, budget),
            ToddCoxeter::Group(state) => state.run(until, budget),
        }
    }

    fn classes(&self) -> usize {
        match self {
            ToddCoxeter::Monoid(state) => state.classes(),
            ToddCoxeter::Group(state) => state.classes(),
        }
    }
}

/// A presentation, spelt out.
pub(super) struct Relations {
    width: usize,
    rules: Vec<Rule>,
}

impl Relations {
    pub fn new(width: usize, relations: &[[Word; 2]]) -> Result<Relations> {
        if width > MAX_GENERATORS {
            return Err(Error::too_large(format!(
                "A noncommutative presentation may have at most {MAX_GENERATORS} generators."
            )));
        }
        let rules = relations
            .iter()
            .filter(|[a, b]| a != b)
            .map(|[a, b]| Ok([letters(a)?.into(), letters(b)?.into()]));
        Ok(Relations { width, rules: rules.collect::<Result<_>>()? })
    }

    /// The reduced confluent rules, by whichever method finishes first.
    pub fn solve(&self, effort: Effort, budget: &Budget) -> Result<Rewriter> {
        let uses = |method| effort.method.is_none_or(|chosen| chosen == method);
        let mut completion = uses(Method::KnuthBendix)
            .then(|| Completion::new(self.width, &self.rules, budget))
            .transpose()?;
        let mut enumeration = uses(Method::ToddCoxeter).then(|| ToddCoxeter::new(self));
        let allowed = STEPS.saturating_mul(effort.factor as u64);
        let is_group_race =
            completion.is_some() && matches!(enumeration, Some(ToddCoxeter::Group(_)));
        let pace = if is_group_race { GROUP_PACE } else { 1 };
        // At any pace, enumeration has half an allowance.
        let total = (allowed / 2).saturating_mul(pace + 1);
        let start = budget.steps();
        let mut reached = [None, None];
        while budget.steps() - start < total && (completion.is_some() || enumeration.is_some()) {
            let instalment = FIRST_INSTALMENT.max((budget.steps() - start) / 16 / pace);
            if let Some(state) = &mut completion {
                let until = budget.steps() + pace * instalment;
                // One turn of completion can be very long, so it too is held to the allowance.
                let result = budget.try_within(allowed, || state.run(until, budget))?;
                reached[0] = Some(format!(
                    "Knuth–Bendix completion did not finish, with {} rules so far",
                    state.rewriter.rules.len()
                ));
                match result {
                    Some(true) => return Ok(state.rewriter.sorted()),
                    Some(false) => {}
                    None => completion = None,
                }
            }
            if let Some(state) = &mut enumeration {
                let result = budget
                    .try_within(u64::MAX, || state.run(budget.steps() + instalment, budget))?;
                reached[1] = Some(format!(
                    "Todd–Coxeter enumeration did not close, with {} classes so far",
                    state.classes()
                ));
                match result {
                    Some(Some(table)) => return Rewriter::of_table(&table, budget),
                    Some(None) => {}
                    None => enumeration = None,
                }
            }
        }
        let reached: Vec<_> = reached.into_iter().flatten().collect();
        Err(Error::too_large(format!("The answer is unknown: {}.", reached.join(", and ")))
            .with_remedy(Remedy::MoreRewriting(effort.factor)))
    }

    /// Whether infinitely many words hold no side of any relation, so that each equals itself alone.
    pub fn leaves_infinitely_many_alone(&self, budget: &Budget) -> Result<bool> {
        let sides = || self.rules.iter().flatten().map(|side| &**side);
        Ok(sides().all(|side| !side.is_empty())
            && Avoiding::new(self.width, sides(), budget)?.count(budget)?.is_none())
    }

    /// Whether two words are equal, if a little completion or listing the class of one shows it.
    pub fn compare_quickly(&self, a: &Word, b: &Word, budget: &Budget) -> Result<Option<bool>> {
        let (a, b) = (letters(a)?, letters(b)?);
        let mut completion = Completion::new(self.width, &self.rules, budget)?;
        let is_complete = budget
            .try_within(4 * QUICK_STEPS, || completion.run(budget.steps() + QUICK_STEPS, budget))?
            == Some(true);
        let meet = completion.rewriter.times(Vec::new(), &a, budget)?
            == completion.rewriter.times(Vec::new(), &b, budget)?;
        if meet || is_complete {
            return Ok(Some(meet));
        }
        for (from, to) in [(&a, &b), (&b, &a)] {
            if let Some(found) =
                budget.try_within(QUICK_STEPS, || self.class_holds(from, to, budget))?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Whether the two ways of rewriting each overlap, by the relations as they stand, meet again.
    /// Rewriting must terminate.
    pub fn is_locally_confluent(&self, budget: &Budget) -> Result<bool> {
        let rewriter = Rewriter::new(self.width, self.rules.iter().cloned());
        for ([a, a_to], [b, b_to]) in
            self.rules.iter().flat_map(|first| self.rules.iter().map(move |second| (first, second)))
        {
            budget.spend(1 + a.len() / 4)?;
            for start in 0..a.len() {
                let common = a[start..].iter().zip(b).take_while(|(x, y)| x == y).count();
                budget.spend(common / 64)?;
                if common < b.len().min(a.len() - start) {
                    continue;
                }
                let (a_rest, b_rest) = (
                    a.get(start + b.len()..).unwrap_or(&[]),
                    b.get(a.len() - start..).unwrap_or(&[]),
                );
                let [first, second] =
                    [[a_to, b_rest].concat(), [&a[..start], b_to, a_rest].concat()]
                        .map(|word| rewriter.times(Vec::new(), &word, budget));
                if first? != second? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn class_holds(&self, start: &[Letter], wanted: &[Letter], budget: &Budget) -> Result<bool> {
        let (mut class, mut next) =
            (IndexSet::<Vec<Letter>, FxBuildHasher>::from_iter([start.to_vec()]), 0);
        while let Some(word) = class.get_index(next).filter(|_| !class.contains(wanted)).cloned() {
            for (from, to) in self.rules.iter().flat_map(|[a, b]| [(a, b), (b, a)]) {
                budget.spend(1 + word.len() / 4)?;
                for place in (0..=word.len()).filter(|&place| word[place..].starts_with(from)) {
                    budget.spend(4 + word.len() / 4)?;
                    class.insert([&word[..place], to, &word[place + from.len()..]].concat());
                }
            }
            next += 1;
        }
        Ok(class.contains(wanted))
    }
}

impl Rewriter {
    fn sorted(&self) -> Rewriter {
        let mut rules = self.rules.clone();
        rules.sort_by(|a, b| (a[0].len(), &a[0]).cmp(&(b[0].len(), &b[0])));
        Rewriter::new(self.width, rules)
    }

    pub fn rules(&self) -> Vec<[Word; 2]> {
        self.rules.iter().map(|rule| rule.each_ref().map(|side| word(side))).collect()
    }

    /// The normal form. A long run is taken by repeated squaring.
    pub fn normal_form(&self, given: &Word, budget: &Budget) -> Result<Word> {
        let mut done = Vec::new();
        for &(letter, run) in given.runs() {
            let mut power = vec![letter as Letter; if run < 64 { run as usize } else { 0 }];
            for bit in (0..u64::BITS - run.leading_zeros()).rev().filter(|_| run >= 64) {
                let more = [&power[..], &[letter as Letter][..(run >> bit & 1) as usize]].concat();
                power = self.times(power, &more, budget)?;
                if power.len() as u64 > MAX_LETTERS {
                    return Err(too_long());
                }
            }
            done = self.times(done, &power, budget)?;
            if done.len() as u64 > MAX_LETTERS {
                return Err(too_long());
            }
        }
        Ok(word(&done))
    }

    pub fn steps(&self, given: &Word, budget: &Budget) -> Result<Vec<Rewrite>> {
        let (mut steps, mut pending) = (Vec::new(), letters(given)?);
        pending.reverse();
        self.feed(&mut Vec::new(), &mut pending, budget, |rule, done, pending| {
            budget.spend(done.len() + pending.len())?;
            let result = Word::from_letters(
                done.iter().chain(pending.iter().rev()).map(|&letter| letter.into()),
            );
            steps.push(Rewrite {
                rule: self.rules[rule].each_ref().map(|side| word(side)),
                times: 1,
                result,
            });
            Ok(())
        })?;
        Ok(steps)
    }
}
