//! Quotients as files, which are checked again whenever they are read. The manual has the format.

mod table;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use self::table::{Claim, check};
use super::build::Question;
use super::infinite::{Heaps, Proof};
use super::solver::Solution;
use super::source::{Source, Sum, collect_like_terms};
use super::{Family, Infinite, Quotient, Solved};
use crate::budget::Budget;
use crate::error::{Error, Result, require};
use crate::game::rulesets::{PartizanSubtraction, Rules, TakeAndBreak};
use crate::game::{Game, Games};
use crate::monoid::Table;

const FORMAT: &str = "dal quotient";
/// Version 2 adds followers. A file that has none is written as version 1.
const VERSION: u64 = 2;

/// What a quotient was asked about.
#[derive(Clone)]
pub(crate) enum About {
    Ruleset(Rules),
    Games(Vec<Game>),
}

impl About {
    pub fn rules(&self) -> Option<&Rules> {
        if let About::Ruleset(rules) = self { Some(rules) } else { None }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stored {
    format: String,
    version: u64,
    misere: bool,
    /// The items are the heaps up to `heap` of a code, or of a subtraction game with one list or two.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subtraction: Option<Vec<Vec<u32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heap: Option<u32>,
    /// Or else each item is given by its options: one list for both players, or one for each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    games: Vec<Vec<Vec<Sum>>>,
    /// The sums of items that it was asked about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    roots: Vec<Sum>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finite: Option<Claim>,
    #[serde(skip_serializing_if = "Option::is_none")]
    infinite: Option<Proof>,
}

impl Stored {
    fn about(
        quotient: &Quotient,
        about: &About,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Stored> {
        let mut stored = Stored {
            format: FORMAT.to_owned(),
            version: 1,
            misere: quotient.is_misere,
            ..Stored::default()
        };
        let narrow = |amounts: &[usize]| amounts.iter().map(|&amount| amount as u32).collect();
        let heap = quotient.last_heap().map(|heap| heap as u32);
        match (about, &quotient.partizan) {
            (About::Ruleset(rules), _) if let Some(code) = rules.take_and_break() => {
                stored.subtraction = code.amounts().map(|amounts| vec![narrow(&amounts)]);
                (stored.code, stored.heap) =
                    (stored.subtraction.is_none().then(|| code.to_string()), heap);
            }
            (About::Ruleset(rules), _) if let Some(game) = rules.partizan_subtraction() => {
                (stored.subtraction, stored.heap) =
                    (Some(game.0.iter().map(|amounts| narrow(amounts)).collect()), heap);
            }
            (_, Some(partizan)) => {
                (stored.games, stored.roots) =
                    partizan.listing(about, &quotient.heaps, games, budget)?
            }
            _ => {
                let mut question =
                    Question { source: quotient.source.clone(), ..Question::default() };
                stored.roots = match about {
                    About::Ruleset(_) => quotient.heaps.clone(),
                    About::Games(roots) => roots
                        .iter()
                        .map(|&root| question.parts(games, root, budget))
                        .collect::<Result<_>>()?,
                };
                stored.games =
                    quotient.source.listed.iter().map(|options| vec![options.clone()]).collect();
            }
        }
        Ok(stored)
    }

    pub fn finite(
        quotient: &Quotient,
        about: &About,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Stored> {
        let (stored, Solution { table, values, .. }) =
            (Stored::about(quotient, about, games, budget)?, &quotient.solution);
        let phi = stored.heap.map_or(values.clone(), |last| {
            (0..=last as usize).filter_map(|heap| Some(quotient.heap(heap)?.0)).collect()
        });
        let actions = (0..table.generators())
            .map(|generator| table.action(generator).to_vec())
            .filter(|action| phi.contains(&action[0]))
            .collect();
        let outcomes = quotient.elements().map(|x| quotient.outcome(x).to_string()).collect();
        Ok(Stored { finite: Some(Claim { actions, outcomes, phi }), ..stored })
    }

    pub fn infinite(
        quotient: &Infinite,
        about: &About,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Stored> {
        Ok(Stored {
            version: if quotient.proof.followers.is_empty() { 1 } else { VERSION },
            infinite: Some(quotient.proof.clone()),
            ..Stored::about(&quotient.heaps.items, about, games, budget)?
        })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// The errors of this and of [`open`](Self::open) end a sentence.
    pub fn from_json(text: &str) -> Result<Stored> {
        let json: serde_json::Value = serde_json::from_str(text).map_err(|error| {
            Error::invalid(if error.is_eof() {
                "it is cut short".to_owned()
            } else {
                format!("it is not JSON: {error}")
            })
        })?;
        require(json["format"] == FORMAT, "it is not a quotient that dal saved")?;
        require(
            json["version"].as_u64().is_some_and(|version| (1..=VERSION).contains(&version)),
            &format!(
                "it has format version {}, and this dal reads versions 1 to {VERSION}",
                json["version"]
            ),
        )?;
        serde_json::from_str(text)
            .map_err(|error| Error::invalid(format!("it does not follow the format: {error}")))
    }

    /// The name comes from the rules, so that a file cannot pass one game off as another.
    fn rules(&self) -> Result<Option<Rules>> {
        let sets: Vec<Vec<usize>> = self
            .subtraction
            .iter()
            .flatten()
            .map(|set| set.iter().map(|&amount| amount as usize).collect())
            .collect();
        require(
            sets.iter().all(|set| set.is_sorted_by(|a, b| a < b) && !set.contains(&0)),
            "its subtraction sets are not positive and increasing",
        )?;
        require(self.subtraction.is_none() || !sets.is_empty(), "it has no subtraction set")?;
        let name = format!(
            "subtraction({})",
            sets.iter().map(|set| format!("{set:?}")).collect::<Vec<_>>().join(", ")
        );
        Ok(match (&self.code, &sets[..], self.heap, self.games.len() + self.roots.len()) {
            (None, [], None, _) => None,
            (Some(code), [], Some(_), 0) => {
                Some(Rules::of_code(&code.parse::<TakeAndBreak>()?.to_string())?)
            }
            (None, [only], Some(_), 0) => {
                Some(Rules::new(name, TakeAndBreak::subtraction(only.clone())))
            }
            (None, [left, right], Some(_), 0) => {
                Some(Rules::new(name, PartizanSubtraction([left.clone(), right.clone()])))
            }
            _ => return Err(Error::invalid("it does not say clearly which game it is about")),
        })
    }

    fn roots(&self, games: &mut Games, budget: &Budget) -> Result<Vec<Game>> {
        let mut built = Vec::<Game>::new();
        let sum = |games: &mut Games, built: &[Game], sum: &Sum| {
            budget.spend(sum.len())?;
            require(
                sum.iter().all(|term| (term.0 as usize) < built.len() && term.1 > 0),
                "a game in it has an option that does not come before it",
            )?;
            games.combination(sum.iter().map(|term| (built[term.0 as usize], term.1.into())))
        };
        for sides in &self.games {
            require(
                (1..=2).contains(&sides.len()) && sides.len() == self.games[0].len(),
                "a game in it is malformed",
            )?;
            let sides = sides
                .iter()
                .map(|side| side.iter().map(|option| sum(games, &built, option)).collect())
                .collect::<Result<Vec<Vec<_>>>>()?;
            built.push(games.with_options(&sides[0], &sides[sides.len() - 1])?);
        }
        let mut reached: BTreeSet<_> =
            self.roots.iter().flatten().map(|term| term.0 as usize).collect();
        for (item, sides) in self.games.iter().enumerate().rev() {
            require(
                reached.contains(&item),
                "it lists a game that is no subposition of those that it is about",
            )?;
            reached.extend(sides.iter().flatten().flatten().map(|term| term.0 as usize));
        }
        self.roots.iter().map(|root| sum(games, &built, root)).collect()
    }

    fn check_finite(
        &self,
        claim: &Claim,
        rules: Option<&Rules>,
        budget: &Budget,
    ) -> Result<Solution> {
        let (table, numbers) = claim.monoid(budget)?;
        let mut places = vec![0; numbers.len()];
        (0..).zip(&numbers).for_each(|(place, &number)| places[number as usize] = place);
        let values: Vec<u32> = claim.phi.iter().map(|&x| places[x as usize]).collect();
        let won = |letter: u8| {
            numbers
                .iter()
                .map(|&x| [b'N', letter].contains(&claim.outcomes.as_bytes()[x as usize]))
                .collect::<Vec<_>>()
        };
        let (won, is_partizan) = ([won(b'L'), won(b'R')], self.is_partizan());
        require(is_partizan || won[0] == won[1], "it gives an impartial game a partizan outcome")?;
        for side in 0..1 + usize::from(is_partizan) {
            let kinds = (0..values.len()).map(|item| {
                Ok((values[item], self.option_values(rules, item, side, &table, &values, budget)?))
            });
            check(
                &table,
                &kinds.collect::<Result<_>>()?,
                [&won[side], &won[1 - side]],
                self.misere,
                budget,
            )?;
        }
        Ok(Solution { table, is_p: won[0].iter().map(|won| !won).collect(), values, periods: None })
    }

    fn option_values(
        &self,
        rules: Option<&Rules>,
        item: usize,
        side: usize,
        table: &Table,
        values: &[u32],
        budget: &Budget,
    ) -> Result<BTreeSet<u32>> {
        let mut parts = rustc_hash::FxHashSet::<smallvec::SmallVec<[(u32, u32); 3]>>::default();
        match (rules.and_then(|rules| rules.take_and_break()), &self.subtraction) {
            (Some(code), _) => code.for_each_move(item, |heaps| {
                parts.insert(heaps.iter().map(|&heap| (values[heap], 1)).collect());
                budget.tick()
            })?,
            (_, Some(sets)) => parts.extend(sets[side].iter().filter_map(|&take| {
                Some([(values[item.checked_sub(take as usize)?], 1)].into_iter().collect())
            })),
            _ => parts.extend(
                self.games[item][side]
                    .iter()
                    .map(|sum| sum.iter().map(|term| (values[term.0 as usize], term.1)).collect()),
            ),
        }
        let times = |x, &(value, count): &(u32, u32)| {
            table.product(x, if count == 1 { value } else { table.power(value, &count.into()) })
        };
        Ok(parts.iter().map(|parts| parts.iter().fold(0, times)).collect())
    }

    fn is_partizan(&self) -> bool {
        self.subtraction.as_ref().is_some_and(|sets| sets.len() == 2)
            || self.games.first().is_some_and(|sides| sides.len() == 2)
    }

    /// Checks the quotient, and gives it with what it is about.
    pub fn open(self, games: &mut Games, budget: &Budget) -> Result<(Solved, About)> {
        let (rules, roots) = (self.rules()?, self.roots(games, budget)?);
        let (items, mut source) =
            (self.heap.map_or(self.games.len(), |heap| heap as usize + 1), Source::default());
        source.codes.extend(rules.as_ref().and_then(|rules| rules.take_and_break().cloned()));
        for sides in self.games.iter().filter(|_| !self.is_partizan()) {
            let options =
                sides[0].iter().cloned().map(collect_like_terms).collect::<Result<_>>()?;
            require(source.listed.insert(options), "it lists one game twice")?;
        }
        let solved = match (&self.finite, &self.infinite) {
            (Some(claim), None)
                if claim.phi.len() == items && (self.misere || !self.is_partizan()) =>
            {
                let solution = self.check_finite(claim, rules.as_ref(), budget)?;
                Solved::Finite(match (self.is_partizan(), &rules) {
                    (false, _) => {
                        let periods =
                            source.periods(&solution.values).filter(|periods| !periods.is_empty());
                        Quotient {
                            is_misere: self.misere,
                            ..Question { source, ..Question::default() }
                                .answered(games, Solution { periods, ..solution })
                        }
                    }
                    // A partizan quotient is small, and is simply made again.
                    (_, Some(rules)) => Quotient::of_partizan(
                        games,
                        Family::Heaps(rules, Some(items - 1)),
                        usize::MAX,
                        budget,
                    )?,
                    _ => Quotient::of_partizan(games, Family::Games(&roots), usize::MAX, budget)?,
                })
            }
            (None, Some(proof)) if self.misere && !self.is_partizan() => {
                let heaps =
                    Heaps::new(Question { source, ..Question::default() }, items, games, budget)?;
                Solved::Infinite(Infinite::checked(heaps, proof.clone(), budget)?)
            }
            _ => return Err(Error::invalid("it does not hold one quotient that fits its games")),
        };
        Ok((solved, rules.map_or(About::Games(roots), About::Ruleset)))
    }
}
