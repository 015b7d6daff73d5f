//! A summary of each value that settles most comparisons at once.
//!
//! It is the two stops, and how the game compares with each stop plus each of 60 test games n·↑ + *k.
//! The tests include their own options, so a game's summary follows from those of its options.

use std::cmp::Ordering;
use std::ops::Bound;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::by_handle::ByHandle;
use super::compare::Order;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::dyadic::ROUGH_PLACES;
use crate::game::forms::Forms;
use crate::game::{Atom, Dyadic, Form, Games, Player};

/// Each test after its options, starting with 0, and the set of each player's options.
static TESTS: LazyLock<Vec<(Atom, [u64; 2])>> = LazyLock::new(|| {
    let ups = (1..=7).flat_map(|ups| [ups, -ups]);
    let atoms: Vec<_> = [0]
        .into_iter()
        .chain(ups)
        .flat_map(|ups| (0..4).map(move |star| Atom { star, ..Atom::ups(ups) }))
        .collect();
    let options =
        |atom: &Atom, player| set(atoms.iter().map(|test| atom.options(player).contains(test)));
    atoms
        .iter()
        .map(|atom| (atom.clone(), Player::BOTH.map(|player| options(atom, player))))
        .collect()
});
const ALL_TESTS: u64 = (1 << 60) - 1;

fn set(members: impl Iterator<Item = bool>) -> u64 {
    members.enumerate().map(|(place, is_member)| u64::from(is_member) << place).sum()
}

#[derive(Clone, Copy)]
pub(super) struct Stop {
    rough: i32,
    pub number: Form,
}

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub stops: [Stop; 2],
    /// The tests t with g ≤ left stop + t, and those with g ≥ right stop + t.
    within: [u64; 2],
}

const UNKNOWN: Bounds =
    Bounds { stops: [Stop { rough: 0, number: Form(u32::MAX) }; 2], within: [0; 2] };

#[derive(Default)]
pub(super) struct Memo {
    by_handle: ByHandle<Bounds>,
    closures: FxHashMap<[u64; 2], [u64; 2]>,
}

impl Memo {
    #[inline]
    pub fn get(&self, form: Form) -> Option<&Bounds> {
        self.by_handle.get(form).filter(|bounds| bounds.stops[0].number.0 != u32::MAX)
    }

    pub fn set(&mut self, form: Form, bounds: Bounds) {
        self.by_handle.set(form, bounds, UNKNOWN);
    }

    #[inline]
    pub fn closed(&mut self, refuted: [u64; 2]) -> [u64; 2] {
        *self.closures.entry(refuted).or_insert_with(|| close(refuted))
    }
}

/// What the options' summaries say of a game.
pub(super) enum Summary {
    Is(Atom),
    Within(Bounds),
}

impl Bounds {
    pub fn is_hot(&self) -> bool {
        self.stops[0].number != self.stops[1].number
    }

    /// About how many whole moves the stops are apart, if the game is hot. It serves only to order moves.
    pub fn swing(&self) -> Option<i32> {
        let [left, right] = self.stops;
        self.is_hot().then(|| left.rough.saturating_sub(right.rough) >> ROUGH_PLACES)
    }
}

/// The sets `within` of a game with equal stops, from the tests that its own options refute.
pub(super) fn close(refuted: [u64; 2]) -> [u64; 2] {
    let mut within = [0, 0];
    for (place, (_, options)) in TESTS.iter().enumerate() {
        for side in [0, 1] {
            let holds =
                refuted[side] >> place & 1 == 0 && options[1 - side] & within[1 - side] == 0;
            within[side] |= u64::from(holds) << place;
        }
    }
    within
}

impl Games {
    #[inline]
    pub(super) fn bounds(&mut self, form: Form, budget: &Budget) -> Result<Bounds> {
        match self.memo.normal.bounds.get(form) {
            Some(&bounds) => Ok(bounds),
            None => self.find_bounds(form, budget),
        }
    }

    #[cold]
    pub(super) fn find_bounds(&mut self, form: Form, budget: &Budget) -> Result<Bounds> {
        let bounds = if let Some(atom) = self.forms.as_atom(form).cloned() {
            let small = Atom { number: Dyadic::ZERO, ..atom };
            let stop = Stop {
                rough: atom.number.rough(),
                number: self.forms.atom(Atom::number(atom.number))?,
            };
            let at_most = set(TESTS.iter().map(|test| small.is_at_most(&test.0)));
            Bounds {
                stops: [stop; 2],
                within: [at_most, set(TESTS.iter().map(|test| test.0.is_at_most(&small)))],
            }
        } else {
            let left = self.forms.options(form, Player::Left, budget)?;
            let right = self.forms.options(form, Player::Right, budget)?;
            match budget.descend(|| summarise(self, [&left, &right], budget))? {
                Summary::Is(atom) => {
                    let value = self.forms.atom(atom)?;
                    self.bounds(value, budget)?
                }
                Summary::Within(bounds) => bounds,
            }
        };
        self.set_bounds(form, bounds);
        Ok(bounds)
    }

    pub(super) fn set_bounds(&mut self, form: Form, bounds: Bounds) {
        self.memo.normal.bounds.set(form, bounds);
    }

    pub(super) fn stop_value(&self, stop: Stop) -> &Dyadic {
        stop.value(&self.forms)
    }
}

impl Stop {
    fn value(self, forms: &Forms) -> &Dyadic {
        forms.as_atom(self.number).map_or(&Dyadic::ZERO, |atom| &atom.number)
    }

    #[inline]
    fn compare(self, other: Stop, forms: &Forms) -> Ordering {
        if self.number == other.number {
            return Ordering::Equal;
        }
        self.rough.cmp(&other.rough).then_with(|| self.compare_exactly(other, forms))
    }

    #[cold]
    fn compare_exactly(self, other: Stop, forms: &Forms) -> Ordering {
        self.value(forms).cmp(other.value(forms))
    }
}

/// Whether `g ≤ h`, if their summaries settle it. They do if either game is a number.
#[inline(always)]
pub(super) fn settle(forms: &Forms, g: &Bounds, h: &Bounds) -> Option<bool> {
    settle_by(g, h, |a, b| a.compare(b, forms))
}

/// The same, without the store of games. It gives `None` if two stops are too close to tell apart.
#[inline(always)]
pub(super) fn settle_roughly(g: &Bounds, h: &Bounds) -> Option<bool> {
    let is_close = |a: Stop, b: Stop| (a.rough == b.rough) & (a.number != b.number);
    let [g_left, g_right] = g.stops;
    let [h_left, h_right] = h.stops;
    if is_close(g_left, h_left) | is_close(g_right, h_right) | is_close(g_left, h_right) {
        return None;
    }
    settle_by(g, h, |a, b| a.rough.cmp(&b.rough))
}

#[inline(always)]
fn settle_by(g: &Bounds, h: &Bounds, compare: impl Fn(Stop, Stop) -> Ordering) -> Option<bool> {
    let refutes = |side: usize, lost: u64| match compare(g.stops[side], h.stops[side]) {
        Ordering::Equal => lost != 0,
        order => order.is_gt(),
    };
    if refutes(0, h.within[0] & !g.within[0]) || refutes(1, g.within[1] & !h.within[1]) {
        return Some(false);
    }
    let is_below = match compare(g.stops[0], h.stops[1]) {
        Ordering::Equal => g.within[0] & h.within[1] != 0,
        order => order.is_lt(),
    };
    is_below.then_some(true)
}

/// The summary of the game with these options, or its value if that is a number or a test.
pub(super) fn summarise(
    order: &mut impl Order,
    sides: [&[Form]; 2],
    budget: &Budget,
) -> Result<Summary> {
    let mut stops = [None::<Stop>; 2];
    let mut refuted = [0, 0];
    for (side, better) in [(0, Ordering::Greater), (1, Ordering::Less)] {
        for &option in sides[side] {
            order.bound(option, budget)?;
            let bounds = order.bounds_of(option);
            let stop = bounds.stops[1 - side];
            let against_best = stops[side].map_or(better, |best| stop.compare(best, order.forms()));
            if against_best == better {
                stops[side] = Some(stop);
                refuted[side] = bounds.within[1 - side];
            } else if against_best.is_eq() {
                refuted[side] |= bounds.within[1 - side];
            }
        }
    }
    Ok(match stops {
        [Some(left), Some(right)] if left.number == right.number => {
            let within = order.closed(refuted);
            match TESTS.get((within[0] & within[1]).trailing_zeros() as usize) {
                Some((test, _)) => {
                    Summary::Is(Atom { number: left.value(order.forms()).clone(), ..*test })
                }
                None => Summary::Within(Bounds { stops: [left; 2], within }),
            }
        }
        [Some(left), Some(right)] if left.compare(right, order.forms()).is_gt() => {
            let within = refuted.map(|set| ALL_TESTS ^ set);
            Summary::Within(Bounds { stops: [left, right], within })
        }
        _ => {
            let limit = |side: usize| match stops[side].map(|stop| stop.value(order.forms())) {
                None => Bound::Unbounded,
                Some(x) if refuted[side] & 1 == 0 => Bound::Included(x),
                Some(x) => Bound::Excluded(x),
            };
            Summary::Is(Atom::number(Dyadic::simplest(limit(0), limit(1))))
        }
    })
}
