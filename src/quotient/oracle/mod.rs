//! Misère outcomes of impartial games, by search or through a quotient, whichever finishes first.

mod genus;

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::build::Question;
use super::infinite::KnownSums;
use super::solver::Limits;
use super::{Element, Growing, Quotient};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::game::impartial::Genus;
use crate::game::rulesets::{Position, Rules, TakeAndBreak};
use crate::game::{Game, Games, MisereOracle, Player, Shape};

/// The first allowance of steps in a race. Each round has four times as many.
const FIRST_ROUND: u64 = 5_000;
/// A rule for all heaps is sought in this round, by when the race has cost about as much as that will.
const RULE_ROUND: u64 = 16 * FIRST_ROUND;
const MAX_HEAP: usize = 100_000;
const MAX_KEPT: usize = 16;

/// The quotients that a session has found so far, for the codes and other games that each is about.
#[derive(Default)]
pub(crate) struct Quotients {
    known: Vec<Known>,
    /// For each code for which a rule has been sought, the rule if there is one.
    rules: FxHashMap<TakeAndBreak, Option<Arc<Growing>>>,
    partizan: KnownSums,
}

struct Known {
    subject: Subject,
    quotient: Arc<Quotient>,
    listed: FxHashMap<Game, u32>,
    /// Why the solver will get no further.
    gave_up: Option<String>,
}

#[derive(Clone, PartialEq)]
struct Subject {
    codes: Vec<TakeAndBreak>,
    others: Vec<Game>,
}

/// A game taken apart.
struct Parts {
    subject: Subject,
    components: Vec<(Game, BigUint)>,
    rulesets: Vec<Rules>,
    largest_heap: usize,
}

impl Parts {
    fn of(games: &mut Games, game: Game, budget: &Budget) -> Result<Parts> {
        let components = games.components(game, budget)?;
        let mut subject = Subject { codes: Vec::new(), others: Vec::new() };
        let (mut rulesets, mut largest_heap) = (Vec::new(), 0);
        for &(component, _) in &components {
            if let Shape::Position(rules, position) = games.shape(component)
                && let (Some(code), Some(heap)) = (rules.take_and_break(), position.as_heap())
            {
                largest_heap = largest_heap.max(heap.to_usize().unwrap_or(usize::MAX));
                subject
                    .codes
                    .extend(Some(code.clone()).filter(|code| !subject.codes.contains(code)));
                rulesets.extend(Some(rules).filter(|rules| !rulesets.contains(rules)));
            } else {
                subject.others.push(component);
            }
        }
        Ok(Parts { subject, components, rulesets, largest_heap })
    }
}

impl Known {
    fn component(&self, games: &Games, component: Game) -> Option<Element> {
        match self.listed.get(&component) {
            Some(&item) => self.quotient.solution.values.get(item as usize).copied().map(Element),
            None => self.quotient.value_by_name(games, component),
        }
    }

    fn value(&self, games: &Games, components: &[(Game, BigUint)]) -> Option<Element> {
        let table = &self.quotient.solution.table;
        let times = |x, (component, count): &(Game, BigUint)| {
            Some(table.product(x, table.power(self.component(games, *component)?.0, count)))
        };
        components.iter().try_fold(0, times).map(Element)
    }
}

impl Quotients {
    /// Forgets everything that mentions a game, for when the store of games is rolled back.
    pub fn forget_games(&mut self) {
        self.known.retain(|known| known.listed.is_empty() && known.subject.others.is_empty());
    }

    /// Keeps a quotient of one code that was found for some other reason.
    pub fn remember(&mut self, quotient: &Arc<Quotient>) {
        if quotient.source.listed.is_empty() && !quotient.source.codes.is_empty() {
            let subject = Subject { codes: quotient.source.codes.clone(), others: Vec::new() };
            self.keep(Known {
                subject,
                quotient: quotient.clone(),
                listed: FxHashMap::default(),
                gave_up: None,
            });
        }
    }

    pub fn remember_rule(&mut self, growing: &Arc<Growing>) {
        self.rules.insert(growing.code.clone(), Some(growing.clone()));
    }

    /// Whether a new rule is found.
    fn seek_rules(&mut self, games: &mut Games, parts: &Parts, budget: &Budget) -> Result<bool> {
        let mut is_found = false;
        for rules in &parts.rulesets {
            if let Some(code) = rules.take_and_break().filter(|code| !self.rules.contains_key(code))
            {
                let growing = Growing::seek(games, rules, 1, budget)?.ok();
                is_found |= growing.is_some();
                self.rules.insert(code.clone(), growing.map(Arc::new));
            }
        }
        Ok(is_found)
    }

    /// Whether the game is a P-position, if a rule that is known covers it.
    fn by_rule(
        &self,
        games: &mut Games,
        game: Game,
        parts: &Parts,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        for growing in parts.subject.codes.iter().filter_map(|code| self.rules.get(code)?.as_ref())
        {
            if let Some(is_p) = growing.is_p(games, game, budget)? {
                return Ok(Some(is_p));
            }
        }
        Ok(None)
    }

    fn keep(&mut self, new: Known) {
        let reach = |known: &Known| {
            (known.quotient.solution.periods.is_some(), known.quotient.solution.values.len())
        };
        match self.known.iter_mut().find(|known| known.subject == new.subject) {
            Some(old) if reach(old) <= reach(&new) => *old = new,
            Some(old) => old.gave_up = old.gave_up.take().or(new.gave_up),
            None => self.known.push(new),
        }
        if self.known.len() > MAX_KEPT {
            self.known.remove(0);
        }
    }

    fn covering(&self, games: &Games, parts: &Parts) -> Option<(&Known, Element)> {
        self.known
            .iter()
            .rev()
            .find_map(|known| Some((known, known.value(games, &parts.components)?)))
    }

    fn about(&self, parts: &Parts) -> Option<&Known> {
        self.known.iter().find(|known| known.subject == parts.subject)
    }

    /// Whether a quotient shows that the game has the same outcome as in normal play, by its largest heap.
    fn is_normal(&self, parts: &Parts) -> bool {
        self.about(parts).is_some_and(|known| {
            let quotient = &known.quotient;
            quotient.solution.normal_beyond.is_some()
                && Some(parts.largest_heap) > quotient.last_heap()
        })
    }

    /// Works on the quotient for at most `steps`. An error means that more steps would not help.
    fn extend(
        &mut self,
        games: &mut Games,
        parts: &Parts,
        steps: u64,
        budget: &Budget,
    ) -> Result<()> {
        if let Some(why) = self.about(parts).and_then(|known| known.gave_up.clone()) {
            return Err(Error::too_large(why));
        }
        let mut question = Question::default();
        question.source.codes.clone_from(&parts.subject.codes);
        let mut result = Ok(());
        budget.within(steps, || {
            for &other in &parts.subject.others {
                question.list(games, other, budget)?;
            }
            // Aiming beyond the largest heap saves starting again for each next one.
            let items =
                question.source.items_through(parts.largest_heap.saturating_mul(2).min(MAX_HEAP));
            let listed = question.seen.clone();
            let (quotient, stopped) =
                question.solve(games, items, Limits { effort: 1, is_patient: false }, budget);
            let reached = match quotient.last_heap() {
                Some(heap) => format!("The quotient is solved only up to heap {heap}."),
                None => "The quotient is not solved.".to_owned(),
            };
            let gave_up = match &stopped {
                Some(error) if error.is_too_large() => Some(format!("{reached} {error}")),
                None if parts.largest_heap > MAX_HEAP && quotient.solution.periods.is_none() => {
                    Some(format!("{reached} No period is proved."))
                }
                _ => None,
            };
            result = gave_up.clone().map_or(Ok(()), |why| Err(Error::too_large(why)));
            self.keep(Known {
                subject: parts.subject.clone(),
                quotient: Arc::new(quotient),
                listed,
                gave_up,
            });
            stopped.filter(|error| !error.is_too_large()).map_or(Ok(()), Err)
        })?;
        result
    }

    /// Plays the game out, as far as the positions that a partial quotient covers.
    fn search(
        &self,
        games: &mut Games,
        game: Game,
        parts: &Parts,
        budget: &Budget,
    ) -> Result<bool> {
        let Some(known) = self.about(parts) else { return games.search_misere(game, None, budget) };
        let mut covered: Vec<Game> = known.listed.keys().copied().collect();
        for rules in &parts.rulesets {
            for heap in 1..=known.quotient.last_heap().unwrap_or(0).min(parts.largest_heap) {
                budget.tick()?;
                covered.push(games.position(rules, &[Position::heap(heap)])?);
            }
        }
        let values: FxHashMap<Game, Element> = covered
            .into_iter()
            .filter_map(|game| Some((game, known.component(games, game)?)))
            .collect();
        let table = &known.quotient.solution.table;
        let endgames = |sum: &[(Game, u32)]| {
            sum.iter().all(|term| values.contains_key(&term.0)).then(|| {
                let times = |x, term: &(Game, u32)| match (values[&term.0].0, term.1) {
                    (value, 1) => table.product(x, value),
                    (value, count) => table.product(x, table.power(value, &count.into())),
                };
                known.quotient.is_p(Element(sum.iter().fold(0, times)))
            })
        };
        games.search_misere(game, Some(&endgames), budget)
    }

    /// Runs `direct` and the solver by turns, until `direct` or `by_quotient` has an answer.
    /// If memory runs out, `direct` goes on alone, since a search can forget and the solver cannot.
    fn race<T>(
        &mut self,
        games: &mut Games,
        parts: &Parts,
        budget: &Budget,
        mut direct: impl FnMut(&Quotients, &mut Games) -> Result<T>,
        by_quotient: impl Fn(&Known, &mut Games, Element) -> Result<T>,
    ) -> Result<T> {
        let start = games.checkpoint();
        match self.take_turns(games, parts, budget, &mut direct, by_quotient) {
            Err(no_room) if no_room.kind() == ErrorKind::Memory => {
                games.roll_back(start);
                self.forget_games();
                direct(self, games)
                    .map_err(|error| if error.is_too_large() { no_room } else { error })
            }
            other => other,
        }
    }

    fn take_turns<T>(
        &mut self,
        games: &mut Games,
        parts: &Parts,
        budget: &Budget,
        mut direct: impl FnMut(&Quotients, &mut Games) -> Result<T>,
        by_quotient: impl Fn(&Known, &mut Games, Element) -> Result<T>,
    ) -> Result<T> {
        let mut direct_failed = None;
        let mut solver_failed = None;
        let mut was_normal = false;
        let mut steps = FIRST_ROUND;
        loop {
            if let Some((known, value)) = self.covering(games, parts) {
                return by_quotient(known, games, value);
            }
            // What has been learnt may let `direct` succeed after all.
            let has_new_rule = steps == RULE_ROUND && self.seek_rules(games, parts, budget)?;
            let is_normal = self.is_normal(parts);
            if has_new_rule || (is_normal && !was_normal) {
                direct_failed = None;
            }
            was_normal = is_normal;
            if direct_failed.is_none() {
                match budget.within(steps, || direct(self, games)) {
                    Ok(Some(answer)) => return Ok(answer),
                    Ok(None) => {}
                    Err(error) if error.is_too_large() => direct_failed = Some(error),
                    Err(error) => return Err(error),
                }
            }
            if let (Some(direct), Some(solver)) = (&direct_failed, &solver_failed) {
                return Err(Error::too_large(format!(
                    "This position is out of reach. {direct} {solver}"
                )));
            }
            // The solver's steps are cheaper, and it leaves less behind.
            match self.extend(games, parts, steps.saturating_mul(16), budget) {
                Err(error) if error.is_too_large() => solver_failed = Some(error),
                other => other?,
            }
            steps = steps.saturating_mul(4);
        }
    }
}

impl MisereOracle for Quotients {
    fn is_p(&mut self, games: &mut Games, game: Game, budget: &Budget) -> Result<bool> {
        let parts = Parts::of(games, game, budget)?;
        // This gives `None` once a quotient shows that the nim value decides.
        let search = |quotients: &Quotients, games: &mut Games| match quotients
            .by_rule(games, game, &parts, budget)?
        {
            None if !quotients.is_normal(&parts) => {
                quotients.search(games, game, &parts, budget).map(Some)
            }
            by_rule => Ok(by_rule),
        };
        let by_quotient =
            |known: &Known, _: &mut Games, value| Ok(Some(known.quotient.is_p(value)));
        match self.race(games, &parts, budget, search, by_quotient)? {
            Some(is_p) => Ok(is_p),
            None => Ok(games.nim_value(game, budget)? == 0),
        }
    }

    fn genus(&mut self, games: &mut Games, game: Game, budget: &Budget) -> Result<Genus> {
        self.race_for_genus(games, game, budget)
    }

    fn wins(
        &mut self,
        games: &mut Games,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<bool> {
        self.partizan.wins(games, game, player, budget)
    }

    fn has_rule_for(&self, code: &TakeAndBreak) -> bool {
        self.rules.get(code).is_some_and(Option::is_some)
    }
}
