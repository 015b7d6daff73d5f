//! How near an impartial game comes to Nim in misère play (*Winning Ways*, chapter 13).
//!
//! Call the normal and the misère nim value of a game its *pair*. Those of Nim are 0¹, 1⁰ and nⁿ, which are the
//! *tame* pairs. A pair is *restive* if the first value is 0 or 1 and the second is greater, and *restless* if the
//! second is 0 or 1 and the first is greater.
//!
//! A game may act as a tame one although some options are wild. It is enough that the tame options alone give its
//! pair by the mex rule, and that from each wild one there are moves back to tame games with each of its two values.

use super::mex;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::{Form, Games, Player};

/// The first class that holds the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tameness {
    /// Every follower has a tame pair.
    Tame,
    GenerallyTame,
    /// The same, with tameable games in the place of generally tame ones.
    Tameable,
    /// It has a restive pair, and tame options.
    Restive,
    GenerallyRestive,
    /// It has a restless pair, and generally tame options.
    Restless,
    Wild,
}

use Tameness::{GenerallyRestive, GenerallyTame, Restive, Restless, Tame, Tameable, Wild};

impl Tameness {
    pub fn is_generally_tame(self) -> bool {
        matches!(self, Tame | GenerallyTame)
    }

    pub fn is_tameable(self) -> bool {
        matches!(self, Tame | GenerallyTame | Tameable)
    }

    pub fn is_generally_restive(self) -> bool {
        matches!(self, Restive | GenerallyRestive)
    }
}

#[derive(Clone, Copy)]
struct Profile {
    form: Form,
    normal: u128,
    misere: u128,
    class: Tameness,
}

/// Whether a reply restores the normal value of a game, and whether it restores the misère one.
type Restores<'a> = &'a dyn Fn(Profile) -> [bool; 2];

impl Games {
    /// The form must be canonical. A game plus * is in the same class as the game.
    pub(crate) fn tameness(&mut self, g: Form, budget: &Budget) -> Result<Tameness> {
        if self.forms.as_nimber(g).is_some() {
            return Ok(Tame);
        }
        if let Some(&class) = self.memo.impartial.tameness.get(&g) {
            return Ok(class);
        }
        let even = self.even_part(g, budget)?;
        let class = budget.descend(|| self.classify(even, budget))?;
        self.memo.impartial.tameness.extend([(g, class), (even, class)]);
        Ok(class)
    }

    fn profiles(&mut self, g: Form, budget: &Budget) -> Result<Vec<Profile>> {
        let mut profiles = Vec::new();
        for form in self.forms.options(g, Player::Left, budget)? {
            budget.tick()?;
            profiles.push(Profile {
                form,
                normal: self.nim_value(form.into(), budget)?,
                misere: self.misere_nim_value(form.into(), budget)?,
                class: self.tameness(form, budget)?,
            });
        }
        Ok(profiles)
    }

    fn classify(&mut self, g: Form, budget: &Budget) -> Result<Tameness> {
        let normal = self.nim_value(g.into(), budget)?;
        let misere = self.misere_nim_value(g.into(), budget)?;
        let pair = [normal, misere];
        let options = self.profiles(g, budget)?;
        let are_all = |test: fn(Tameness) -> bool| options.iter().all(|option| test(option.class));
        let are_all_tame = are_all(|class| class == Tame);

        if normal == misere || normal.max(misere) < 2 {
            if are_all_tame {
                return Ok(Tame);
            }
            for (class, counts) in [
                (GenerallyTame, Tameness::is_generally_tame as fn(Tameness) -> bool),
                (Tameable, Tameness::is_tameable),
            ] {
                let restores = |reply: Profile| {
                    [reply.normal == normal, reply.misere == misere]
                        .map(|same| same && counts(reply.class))
                };
                // With no tame option at all, the pair 0¹ of the game 0 will do for a tameable game.
                let is_like_zero = class == Tameable
                    && normal == 0
                    && !options.iter().any(|option| counts(option.class));
                if (is_like_zero || gives_pair(&options, counts, pair))
                    && self.are_reversible(&options, counts, &restores, budget)?
                {
                    return Ok(class);
                }
            }
        } else if normal < 2 {
            if are_all_tame {
                return Ok(Restive);
            }
            // The other value of the reply must be 0, 1, the misère value or that plus *.
            let is_near = |value: u128| value < 2 || value / 2 == misere / 2;
            let restores = |reply: Profile| {
                let counts = reply.class.is_generally_tame() || reply.class.is_generally_restive();
                [
                    counts && reply.normal == normal && is_near(reply.misere),
                    counts && reply.misere == misere && is_near(reply.normal),
                ]
            };
            if gives_pair(&options, Tameness::is_generally_tame, pair)
                && self.are_reversible(&options, Tameness::is_generally_tame, &restores, budget)?
            {
                return Ok(GenerallyRestive);
            }
        } else if misere < 2 && are_all(Tameness::is_generally_tame) {
            return Ok(Restless);
        }
        Ok(Wild)
    }

    /// Whether each option that does not count has replies that restore both values.
    fn are_reversible(
        &mut self,
        options: &[Profile],
        counts: fn(Tameness) -> bool,
        restores: Restores<'_>,
        budget: &Budget,
    ) -> Result<bool> {
        for option in options.iter().filter(|option| !counts(option.class)) {
            let replies = self.profiles(option.form, budget)?;
            if !(0..2).all(|value| replies.iter().any(|&reply| restores(reply)[value])) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the game is not generally tame, but two copies of it are, with the pair 0⁰.
    pub(crate) fn is_half_tame(&mut self, g: Form, budget: &Budget) -> Result<bool> {
        if self.tameness(g, budget)?.is_generally_tame() {
            return Ok(false);
        }
        let twice = self.conway_sum(g, g, budget)?;
        Ok(self.misere_nim_value(twice.into(), budget)? == 0
            && self.tameness(twice, budget)?.is_generally_tame())
    }
}

/// Whether the options that count give the pair by the mex rule.
fn gives_pair(options: &[Profile], counts: fn(Tameness) -> bool, pair: [u128; 2]) -> bool {
    let counted = Vec::from_iter(options.iter().filter(|option| counts(option.class)));
    pair == [
        mex(counted.iter().map(|option| option.normal)),
        mex(counted.iter().map(|option| option.misere)),
    ]
}
