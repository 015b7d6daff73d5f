//! The genus of an impartial game, and tameness.

use std::fmt;
use std::str::FromStr;

use smallvec::{SmallVec, smallvec};

use super::mex;
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::game::{Form, Game, Games, Player};

/// The normal-play nim value of a game, and the misère nim values of it plus 0, 1, 2… copies of `*2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Genus {
    pub nim_value: u128,
    /// The shortest prefix whose last two entries alternate for ever.
    superscripts: SmallVec<[u128; 4]>,
}

impl Genus {
    /// From at least two superscripts, the last two of which alternate for ever.
    pub fn new(nim_value: u128, mut superscripts: SmallVec<[u128; 4]>) -> Genus {
        while matches!(superscripts[..], [.., a, _, c] if a == c) {
            superscripts.pop();
        }
        Genus { nim_value, superscripts }
    }

    /// The genus of a sum of nim heaps: `firm` if some heap is larger than 1.
    pub(crate) fn of_nim(value: u128, firm: bool) -> Genus {
        let first = if firm { value } else { value ^ 1 };
        Genus::new(value, smallvec![first, value ^ 2, value])
    }

    /// The genus of a game, from the genera of its options.
    pub fn from_options(options: &[Genus]) -> Genus {
        let Some(longest) = options.iter().map(|genus| genus.superscripts.len()).max() else {
            return Genus::of_nim(0, false);
        };
        let mut superscripts: SmallVec<[u128; 4]> =
            smallvec![mex(options.iter().map(|genus| genus.superscript(0)))];
        loop {
            let (n, last) = (superscripts.len(), superscripts[superscripts.len() - 1]);
            let mut excluded: Vec<_> = options.iter().map(|genus| genus.superscript(n)).collect();
            excluded.extend([last, last ^ 1]);
            superscripts.push(mex(excluded.into_iter()));
            // Once the options alternate, each superscript depends only on the one before.
            if n >= longest && superscripts[n] == superscripts[n - 2] {
                return Genus::new(mex(options.iter().map(|genus| genus.nim_value)), superscripts);
            }
        }
    }

    pub fn superscripts(&self) -> &[u128] {
        &self.superscripts
    }

    pub fn superscript(&self, n: usize) -> u128 {
        let tail = self.superscripts.len() - 2;
        self.superscripts[if n < tail { n } else { tail + (n - tail) % 2 }]
    }

    /// Whether some position of Nim has this genus.
    pub fn is_tame(&self) -> bool {
        (self.is_firm() || self.nim_value < 2)
            && *self == Genus::of_nim(self.nim_value, self.is_firm())
    }

    fn is_firm(&self) -> bool {
        self.superscripts[0] == self.nim_value
    }

    /// The genus of the sum of two tame games with these genera.
    pub fn plus(&self, other: &Genus) -> Result<Genus> {
        match [self, other].into_iter().find(|genus| !genus.is_tame()) {
            Some(wild) => Err(Error::invalid(format!(
                "The genus {wild} is wild, and the genus of a sum with a wild game does not follow from the genera."
            ))
            .with_remedy(Remedy::AddTheGames)),
            None => Ok(Genus::of_nim(self.nim_value ^ other.nim_value, self.is_firm() || other.is_firm())),
        }
    }
}

/// `2^1420`, or `10^(10,8)` when a superscript has two digits.
impl Genus {
    /// `1420`, or `(1,14,12)` if some superscript has two digits.
    pub fn written_superscripts(&self) -> String {
        let digits: Vec<_> = self.superscripts.iter().map(u128::to_string).collect();
        if self.superscripts.iter().all(|&digit| digit < 10) {
            digits.concat()
        } else {
            format!("({})", digits.join(","))
        }
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}^{}", self.nim_value, self.written_superscripts())
    }
}

/// The text with its superscript digits as plain ones, after a caret.
fn lowered(text: &str) -> String {
    let mut plain = String::new();
    for c in text.chars() {
        let Some(digit) = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == c)
        else {
            plain.push(c);
            continue;
        };
        if !plain.contains('^') {
            plain.push('^');
        }
        plain += &digit.to_string();
    }
    plain
}

impl FromStr for Genus {
    type Err = Error;

    fn from_str(text: &str) -> Result<Genus> {
        let parse = || {
            let text = lowered(text);
            let (base, raised) = text.split_once('^')?;
            let raised = raised.trim();
            let raised =
                raised.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(raised);
            let bracketed = raised.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
            let superscripts: SmallVec<_> = match bracketed
                .or(raised.contains(',').then_some(raised))
            {
                Some(list) => {
                    list.split(',').map(|entry| entry.trim().parse().ok()).collect::<Option<_>>()?
                }
                None => {
                    raised.chars().map(|c| c.to_digit(10).map(u128::from)).collect::<Option<_>>()?
                }
            };
            let alternates = matches!(superscripts[..], [.., a, b] if a ^ b == 2);
            alternates.then_some(Genus::new(base.trim().parse().ok()?, superscripts))
        };
        parse().ok_or_else(|| {
            Error::invalid(format!("{text:?} is not a genus.")).with_hint(
                "Write the superscripts as far as the two that alternate for ever: \"2^1420\", or \"10^(10,8)\".",
            )
        })
    }
}

impl Games {
    pub(crate) fn genus(&mut self, game: Game, budget: &Budget) -> Result<Genus> {
        Ok(self.genus_and_tameness(game, budget)?.0)
    }

    /// Whether every subposition of the canonical form has the two nim values of a position of Nim.
    pub(crate) fn is_tame(&mut self, game: Game, budget: &Budget) -> Result<bool> {
        Ok(self.genus_and_tameness(game, budget)?.1)
    }

    fn genus_and_tameness(&mut self, game: Game, budget: &Budget) -> Result<(Genus, bool)> {
        // A sum of tame games is tame, and its form is not needed.
        let mut sum = Genus::of_nim(0, false);
        for (component, count) in self.components(game, budget)? {
            let form = self.conway_form(component, budget)?;
            let (genus, true) = self.genus_of_form(form, budget)? else {
                let form = self.conway_form(game, budget)?;
                return self.genus_of_form(form, budget);
            };
            sum = sum.plus(&if count.bit(0) { genus } else { genus.plus(&genus)? })?;
        }
        Ok((sum, true))
    }

    fn genus_of_form(&mut self, form: Form, budget: &Budget) -> Result<(Genus, bool)> {
        if let Some(heap) = self.forms.as_nimber(form) {
            return Ok((Genus::of_nim(heap, heap > 1), true));
        }
        if let Some(known) = self.memo.impartial.genera.get(&form) {
            return Ok(known.clone());
        }
        let (mut options, mut tame) = (Vec::new(), true);
        for option in self.forms.options(form, Player::Left, budget)? {
            let (genus, option_is_tame) = budget.descend(|| self.genus_of_form(option, budget))?;
            options.push(genus);
            tame &= option_is_tame;
        }
        budget.spend(options.len())?;
        let genus = Genus::from_options(&options);
        tame &=
            genus.is_firm() || matches!((genus.nim_value, genus.superscript(0)), (0, 1) | (1, 0));
        self.memo.impartial.genera.insert(form, (genus.clone(), tame));
        Ok((genus, tame))
    }
}
