//! A finite presentation of an infinite quotient, with proof.
//!
//! Words are listed in lexicographic order, and one whose shift of the P-set has been seen gives a
//! true relation. The relations are complete if no two irreducible words are indistinguishable.
//! Those words form finitely many cones, so that can be decided on the automata.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use indexmap::IndexSet;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::automata::State;
use super::sets::Sets;
use super::{Infinite, Position, Proof};
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result, get_or_try};
use crate::monoid::{Judge, Monoid, Word, generator_name};
use crate::quotient::Refuting;

const STEPS: u64 = 200_000_000;
/// A partizan quotient has its elements without a presentation, and so seeks one for less long.
const PARTIZAN_STEPS: u64 = 50_000_000;
/// The greatest wild exponent among the first words that are listed.
const FIRST_BOUND: u32 = 6;

/// An exponent for each level, from level 1.
type Exponents = Vec<u32>;

pub(crate) struct Presentation {
    pub monoid: Arc<Monoid>,
    /// Whether its relations are proved to imply all others.
    pub is_complete: bool,
    /// The level of each generator.
    pub generators: Vec<u32>,
    /// The word of each level, from level 1.
    words: Vec<Word>,
}

/// The irreducible words whose wild exponents are at most `bound`, and the rules that bound them.
struct Staircase {
    words: Vec<(Exponents, State)>,
    rules: Vec<[Exponents; 2]>,
}

fn staircase(
    sets: &mut Sets,
    p_set: State,
    levels: usize,
    bound: u32,
    budget: &Budget,
) -> Result<Staircase> {
    let (mut words, mut rules) = (vec![(vec![0; levels], p_set)], Vec::new());
    let (mut places, mut irreducible) =
        (FxHashMap::from_iter([(p_set, 0)]), FxHashSet::from_iter([vec![0; levels]]));
    for last in usize::from(sets.has_turn)..levels {
        let (level, mut next) = (last as u32 + 1, 0);
        while let Some((mut word, set)) = words.get(next).cloned() {
            budget.spend(levels)?;
            (next, word[last]) = (next + 1, word[last] + 1);
            let is_minimal = (0..last).filter(|&other| word[other] > 0).all(|other| {
                let mut shorter = word.clone();
                shorter[other] -= 1;
                irreducible.contains(&shorter)
            });
            if !is_minimal || (word[last] > bound && sets.place(level).is_some()) {
                continue;
            }
            let set = sets.one_more(set, level, budget)?;
            match *places.entry(set).or_insert(words.len()) {
                earlier if earlier < words.len() => rules.push([word, words[earlier].0.clone()]),
                _ => words.extend(irreducible.insert(word.clone()).then_some((word, set))),
            }
        }
    }
    Ok(Staircase { words, rules })
}

fn subsets(mask: u32) -> impl Iterator<Item = u32> + Clone {
    (0..=mask).filter(move |subset| subset & !mask == 0)
}

/// What happens to pairs of shifts when some wild heaps are added to each, bit by bit, in every context.
struct Pairs {
    pairs: IndexSet<[State; 2], FxBuildHasher>,
    /// For each pair, each way to add a bit, and each letter of the context: the next pair.
    next: Vec<u32>,
    /// Whether each way adds different bits to the two.
    ways: Vec<bool>,
    letters: usize,
}

impl Pairs {
    fn new(
        sets: &mut Sets,
        starts: &[[State; 2]],
        free: [u32; 2],
        budget: &Budget,
    ) -> Result<Pairs> {
        let ways: Vec<_> =
            subsets(free[0]).flat_map(|x| subsets(free[1]).map(move |y| [x, y])).collect();
        let (mut pairs, mut next, letters) =
            (starts.iter().copied().collect::<IndexSet<_, _>>(), Vec::new(), 1 << sets.wild.len());
        while let Some(&pair) = pairs.get_index(next.len() / (ways.len() * letters)) {
            budget.spend(2 * ways.len() * letters)?;
            for (way, context) in
                ways.iter().flat_map(|way| (0..letters as u32).map(move |context| (way, context)))
            {
                let [a, b] = [0, 1].map(|side| {
                    let mut carries = (0..sets.wild.len() as u8)
                        .filter(|place| ((way[side] & context) >> place) & 1 == 1);
                    carries.try_fold(
                        sets.automata.next(pair[side], way[side] ^ context),
                        |next, place| sets.add(next, place, 1, budget),
                    )
                });
                next.push(pairs.insert_full([a?, b?]).0 as u32);
            }
        }
        Ok(Pairs { pairs, next, ways: ways.iter().map(|way| way[0] != way[1]).collect(), letters })
    }

    fn after(&self, pair: u32, way: usize) -> &[u32] {
        &self.next[(pair as usize * self.ways.len() + way) * self.letters..][..self.letters]
    }

    fn is_equal(&self, pair: u32) -> bool {
        self.pairs[pair as usize][0] == self.pairs[pair as usize][1]
    }

    /// Whether some additions make one of the first pairs equal, other than the same addition to the same shift.
    fn can_meet(&self, starts: usize, budget: &Budget) -> Result<bool> {
        // First, the pairs that could meet even if the bits were chosen after seeing the context's.
        let mut hopeful: Vec<_> =
            (0..self.pairs.len() as u32).map(|pair| self.is_equal(pair)).collect();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            budget.spend(self.next.len() / 16)?;
            for pair in (0..hopeful.len()).rev() {
                if !hopeful[pair]
                    && (0..self.ways.len()).any(|way| {
                        self.after(pair as u32, way).iter().all(|&next| hopeful[next as usize])
                    })
                {
                    (hopeful[pair], has_grown) = (true, true);
                }
            }
        }
        let mut pending: Vec<_> =
            (0..starts as u32).map(|pair| (!self.is_equal(pair), vec![pair])).collect();
        let mut seen = FxHashSet::default();
        while let Some((differ, pairs)) = pending.pop() {
            if differ && pairs.iter().all(|&pair| self.is_equal(pair)) {
                return Ok(true);
            } else if pairs.iter().all(|&pair| hopeful[pair as usize])
                && seen.insert((differ, pairs.clone()))
            {
                for (way, &differs) in self.ways.iter().enumerate() {
                    budget.spend(pairs.len() * self.letters)?;
                    let next: BTreeSet<_> =
                        pairs.iter().flat_map(|&pair| self.after(pair, way)).copied().collect();
                    pending.push((differ || differs, next.into_iter().collect()));
                }
            }
        }
        Ok(false)
    }
}

/// Whether all the irreducible words are distinguishable. A cone is a shift of the P-set, and the
/// wild heaps that may be added to it freely.
fn are_distinct(sets: &mut Sets, cones: &[(State, u32)], budget: &Budget) -> Result<bool> {
    let kinds: BTreeSet<_> = cones.iter().map(|cone| cone.1).collect();
    let of_kind = |free: u32| cones.iter().filter(move |cone| cone.1 == free).map(|cone| cone.0);
    for (&ours, &theirs) in
        kinds.range(1..).flat_map(|ours| kinds.range(..=ours).map(move |theirs| (ours, theirs)))
    {
        budget.spend(of_kind(ours).count() * of_kind(theirs).count())?;
        let starts: Vec<_> = of_kind(ours)
            .flat_map(|a| of_kind(theirs).map(move |b| [a, b]))
            .filter(|[a, b]| ours != theirs || a <= b)
            .collect();
        if Pairs::new(sets, &starts, [ours, theirs], budget)?.can_meet(starts.len(), budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Tells of the words of a partizan quotient by its automaton.
struct Automaton {
    proof: Proof,
    generators: Vec<u32>,
    levels: usize,
    is_complete: bool,
}

fn position_of(word: &Word, generators: &[u32], levels: usize) -> Position {
    let mut position = vec![BigUint::ZERO; levels + 1];
    for &(generator, exponent) in word.runs() {
        position[generators[generator] as usize] += exponent;
    }
    position
}

impl Judge for Automaton {
    fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one(&self.proof)
    }

    fn has_all_relations(&self) -> bool {
        self.is_complete
    }

    fn is_at_least(&self, x: &Word, y: &Word, budget: &Budget) -> Result<bool> {
        let [x, y] = [x, y].map(|word| position_of(word, &self.generators, self.levels));
        Ok(self.proof.context([&x, &y], Refuting::AtLeast, budget)?.is_none())
    }
}

impl Infinite {
    /// Rules that are proved to be all, however long that takes.
    fn all_rules(&self, budget: &Budget) -> Result<Vec<[Exponents; 2]>> {
        let ((mut sets, p_set), levels) = (self.proof.p_set(budget)?, self.heaps.len());
        let mut bound =
            sets.followers.iter().map(|follower| follower.copies).fold(FIRST_BOUND, u32::max);
        loop {
            let Staircase { words, rules } = staircase(&mut sets, p_set, levels, bound, budget)?;
            // Past the largest exponent on the left of any rule, one more makes no word reducible.
            let caps: Vec<_> = sets
                .wild
                .iter()
                .map(|&level| level as usize - 1)
                .map(|wild| (wild, rules.iter().map(|rule| rule[0][wild]).max().unwrap_or(0)))
                .collect();
            let corners =
                words.iter().filter(|word| caps.iter().all(|&(wild, cap)| word.0[wild] <= cap));
            let cones: Vec<_> = corners
                .map(|(word, set)| {
                    (
                        *set,
                        caps.iter().rfold(0, |free, &(wild, cap)| {
                            free << 1 | u32::from(word[wild] == cap)
                        }),
                    )
                })
                .collect();
            if caps.iter().all(|cap| cap.1 + 2 < bound) && are_distinct(&mut sets, &cones, budget)?
            {
                return Ok(rules);
            }
            bound += bound / 2;
        }
    }

    /// The rules among short words. They hold, but may not be all.
    fn some_rules(&self, budget: &Budget) -> Result<Vec<[Exponents; 2]>> {
        let (mut sets, p_set) = self.proof.p_set(budget)?;
        let mut rules = Vec::new();
        for bound in 1..=FIRST_BOUND {
            let listing = || staircase(&mut sets, p_set, self.heaps.len(), bound, budget);
            let Some(listed) = budget.try_within(PARTIZAN_STEPS / 4, listing)? else { break };
            rules = listed.rules;
        }
        Ok(rules)
    }

    fn present(&self, rules: &[[Exponents; 2]], is_complete: bool) -> Result<Presentation> {
        let levels = self.heaps.len();
        let first = usize::from(self.proof.has_turn);
        let definition = |level: usize| {
            rules.iter().find(|rule| rule[0][level] == 1 && rule[0].iter().sum::<u32>() == 1)
        };
        let generators: Vec<_> =
            (first..levels).filter(|&level| definition(level).is_none()).collect();
        let word = |exponents: &Exponents| {
            generators.iter().enumerate().try_fold(
                Word::default(),
                |mut word, (generator, &level)| {
                    word.push(generator, exponents[level].into()).map(|()| word)
                },
            )
        };
        let of_level = |level| {
            if level < first {
                return Ok(Word::default());
            }
            definition(level).map_or_else(
                || Ok(Word::letter(generators.partition_point(|&other| other < level))),
                |rule| word(&rule[1]),
            )
        };
        let relations = rules
            .iter()
            .filter(|rule| rule[0].iter().sum::<u32>() > 1)
            .map(|rule| Ok([word(&rule[0])?, word(&rule[1])?]));
        let names = (0..generators.len()).map(generator_name).collect();
        let mut monoid = Monoid::new(names, relations.collect::<Result<_>>()?, true);
        let words = (0..levels).map(of_level).collect::<Result<_>>()?;
        let generators: Vec<_> = generators.iter().map(|&level| level as u32 + 1).collect();
        if self.proof.has_turn {
            let judge = Automaton {
                proof: self.proof.clone(),
                generators: generators.clone(),
                levels,
                is_complete,
            };
            monoid = monoid.with_judge(Arc::new(judge));
        }
        Ok(Presentation { monoid: Arc::new(monoid), is_complete, words, generators })
    }

    /// A presentation, if so many steps prove one. It does not depend on what has been asked before.
    pub fn presentation_within(&self, steps: u64, budget: &Budget) -> Result<Option<Presentation>> {
        if self.linear.is_some() {
            return Err(Error::too_large(
                "This quotient is known by inequalities, from which dal finds no presentation.",
            )
            .with_remedy(Remedy::DoWithoutPresentation));
        }
        let rules = budget.within(steps, || self.all_rules(budget))?;
        rules.map(|rules| self.present(&rules, true)).transpose()
    }

    /// Generators, and relations that hold. Only those of a partizan quotient may not be all.
    pub fn relations(&self, budget: &Budget) -> Result<&Presentation> {
        get_or_try(&self.presentation, || {
            let steps = if self.proof.has_turn { PARTIZAN_STEPS } else { STEPS };
            match self.presentation_within(steps, budget)? {
                Some(presentation) => Ok(presentation),
                None if self.proof.has_turn => self.present(&self.some_rules(budget)?, false),
                None => Err(no_presentation().with_remedy(Remedy::DoWithoutPresentation)),
            }
        })
    }

    pub fn presentation(&self, budget: &Budget) -> Result<&Presentation> {
        let found = self.relations(budget)?;
        if found.is_complete {
            return Ok(found);
        }
        let count = found.monoid.relations().len();
        Err(no_presentation()
            .having_established(format!(
                "Of its relations, {count} are proved, and they may not be all."
            ))
            .with_remedy(Remedy::SeeRelations))
    }

    pub fn word(&self, position: &Position, budget: &Budget) -> Result<Word> {
        let presentation = self.relations(budget)?;
        let mut product = Word::default();
        for (word, count) in presentation.words.iter().zip(&position[1..]) {
            for &(generator, exponent) in word.runs() {
                product.push(generator, (count * exponent).to_u64().unwrap_or(u64::MAX))?;
            }
        }
        presentation.monoid.normal_form(&product, budget)
    }

    pub fn position_of(&self, word: &Word, budget: &Budget) -> Result<Position> {
        Ok(position_of(word, &self.relations(budget)?.generators, self.heaps.len()))
    }
}

fn no_presentation() -> Error {
    Error::too_large(
        "This quotient is infinite, and no presentation of it was proved within the work allowed.",
    )
}
