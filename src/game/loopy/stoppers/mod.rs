//! Canonical stoppers, interned so that equal values are equal handles.
//!
//! A *stopper* has no endless play in turns, from any of its positions. Like a short game, it has one simplest
//! form, with no dominated and no reversible option (Siegel, *Combinatorial Game Theory*, section VI.3).
//!
//! The work goes one strong component at a time, from the bottom of a graph up. That component is loaded as a
//! *draft*, whose leaves are stoppers that are already canonical. So every comparison below it is remembered.

mod arithmetic;
mod canonical;
mod export;
mod intern;
mod sides;
mod survival;

use std::ops::Range;
use std::sync::Arc;

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use self::intern::Digests;
use self::survival::Comparisons;
use super::{Engine, Graph, Loopy, Node, Target};
use crate::error::{Error, Result, certain};
use crate::game::{Form, Game, Player};

/// Marks the handle of a node of the draft.
const DRAFT: u32 = 1 << 31;

/// A canonical stopper, or else a node of the draft.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Stopper(u32);

impl Stopper {
    fn draft(node: Node) -> Stopper {
        Stopper(DRAFT | node.index() as u32)
    }

    /// Its node, if it is of the draft.
    fn as_draft(self) -> Option<Node> {
        (self.0 & DRAFT != 0).then(|| Node::new((self.0 ^ DRAFT) as usize))
    }
}

/// Left's and Right's.
type Options = [Arc<[Stopper]>; 2];

/// The least upper bound and the greatest lower bound of a game among the numbers, which may be infinite.
/// They are rounded, which keeps their order but may tie them.
#[derive(Clone, Copy)]
struct Stops {
    left: f64,
    right: f64,
}

struct Entry {
    /// Those of a short game are listed when they are first needed.
    options: Option<Options>,
    short: Option<Form>,
    /// Every canonical stopper has them.
    stops: Option<Stops>,
    /// The handles of its strong component.
    component: Range<u32>,
    digests: Digests,
}

#[derive(Default)]
pub(super) struct Stoppers {
    entries: Vec<Entry>,
    draft: Vec<Entry>,
    by_form: FxHashMap<Form, Stopper>,
    /// The value of the game with these sorted options. It has the options of every canonical stopper that is not short.
    by_options: FxHashMap<Options, Stopper>,
    /// The stoppers that lie on cycles.
    by_digest: FxHashMap<u64, Vec<Stopper>>,
    comparisons: Comparisons,
    opposites: FxHashMap<Stopper, Stopper>,
    upsums: FxHashMap<[Stopper; 2], Stopper>,
    stops: FxHashMap<(Stopper, Player), Stopper>,
    games: FxHashMap<Stopper, Loopy>,
}

impl Stoppers {
    pub fn bytes(&self) -> usize {
        256 * self.entries.len() + 32 * (self.comparisons.len() + self.upsums.len())
    }

    #[inline]
    fn entry(&self, stopper: Stopper) -> &Entry {
        match stopper.as_draft() {
            Some(node) => &self.draft[node.index()],
            None => &self.entries[stopper.0 as usize],
        }
    }

    /// The handles that so many new entries will have.
    fn next_handles(&self, count: usize) -> Result<Range<u32>> {
        let first = self.entries.len();
        if first + count >= DRAFT as usize {
            return Err(Error::too_large("There are more loopy values than one session can hold."));
        }
        Ok(first as u32..(first + count) as u32)
    }

    /// The best that `player` can reach among some options: the greatest right stop, or the least left stop.
    fn best_stop(&self, options: &[Stopper], player: Player) -> Option<f64> {
        let mut best = player.orient(f64::NEG_INFINITY, f64::INFINITY).0;
        for &option in options {
            let stops = self.entry(option).stops?;
            best = match player {
                Player::Left => best.max(stops.right),
                Player::Right => best.min(stops.left),
            };
        }
        Some(best)
    }

    /// The stops of the game with these options. `None` if it is a number that lies strictly between them.
    fn stops_from(&self, options: &Options) -> Option<Stops> {
        let left = self.best_stop(&options[0], Player::Left)?;
        let right = self.best_stop(&options[1], Player::Right)?;
        (left >= right).then_some(Stops { left, right })
    }

    /// Makes a graph the draft, in place of the last one.
    fn load(&mut self, graph: &Graph<Stopper>) {
        self.comparisons.forget_draft();
        self.draft.clear();
        let has_cycle = graph.has_inner_edge();
        for node in graph.nodes() {
            let options = options_at(graph, node, Stopper::draft);
            let stops = if has_cycle { None } else { self.stops_from(&options) };
            let digests = Digests::default();
            self.draft.push(Entry {
                options: Some(options),
                short: None,
                stops,
                component: 0..0,
                digests,
            });
        }
    }
}

/// The options of a node, sorted, given the handle of each node.
fn options_at(graph: &Graph<Stopper>, node: Node, handle: impl Fn(Node) -> Stopper) -> Options {
    Player::BOTH.map(|player| {
        let option = |target: &Target<Stopper>| match *target {
            Target::Node(next) => handle(next),
            Target::Leaf(leaf) => leaf,
        };
        let mut options = Vec::from_iter(graph.moves(node, player).iter().map(option));
        options.sort_unstable();
        options.dedup();
        options.into()
    })
}

impl Engine<'_> {
    #[inline]
    fn entry(&self, stopper: Stopper) -> &Entry {
        self.memo.stoppers.entry(stopper)
    }

    pub(super) fn stopper_of_short(&mut self, game: Game) -> Result<Stopper> {
        let form = self.games.normal_form(game, self.budget)?;
        self.stopper_of_form(form)
    }

    /// The form must be canonical.
    fn stopper_of_form(&mut self, form: Form) -> Result<Stopper> {
        if let Some(&stopper) = self.memo.stoppers.by_form.get(&form) {
            return Ok(stopper);
        }
        let [left, right] =
            self.games.stops(form.into(), self.budget)?.map(|stop| stop.to_ratio().to_f64());
        let stops = left.zip(right).map(|(left, right)| Stops { left, right });
        let stoppers = &mut self.memo.stoppers;
        let component = stoppers.next_handles(1)?;
        let stopper = Stopper(component.start);
        let digests = Digests::of_short(stopper);
        stoppers.entries.push(Entry {
            options: None,
            short: Some(form),
            stops,
            component,
            digests,
        });
        stoppers.by_form.insert(form, stopper);
        Ok(stopper)
    }

    #[inline]
    fn options_of(&mut self, stopper: Stopper, player: Player) -> Result<Arc<[Stopper]>> {
        match &self.entry(stopper).options {
            Some(options) => Ok(options[player as usize].clone()),
            None => Ok(self.list_short(stopper)?[player as usize].clone()),
        }
    }

    fn list_short(&mut self, stopper: Stopper) -> Result<Options> {
        let form = certain(self.entry(stopper).short, "a loopy stopper has no options")?;
        let mut sides = Options::default();
        for player in Player::BOTH {
            let options = self.games.forms.options(form, player, self.budget)?;
            let options = options.into_iter().map(|option| self.stopper_of_form(option));
            sides[player as usize] = options.collect::<Result<_>>()?;
        }
        self.memo.stoppers.entries[stopper.0 as usize].options = Some(sides.clone());
        Ok(sides)
    }

    fn is_number(&self, stopper: Stopper) -> bool {
        let atom = self.entry(stopper).short.and_then(|form| self.games.forms.as_atom(form));
        atom.is_some_and(|atom| atom.is_number())
    }
}
