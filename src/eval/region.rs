//! Memory comes back between the turns of a loop, and between statements.
//!
//! In `for i in 1..10^7 do g = {i | 0} end`, every game but the last is garbage. Values never change,
//! and a function cannot assign to anything outside itself. So whatever existed when the loop began
//! holds only older games, and a newer game can be held only by the variables of the present frame,
//! by the globals if the loop is at the top level, or by what the loop has gathered.
//!
//! A [`Region`] is the span of one such loop. Now and then it keeps the games that those places hold,
//! and forgets the other new ones, their rulesets, and every memo. A loop that opens no region is
//! still right: it merely gives nothing back until the loop around it does.

use super::{Arg, Interpreter};
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::game::Checkpoint;
use crate::value::{Copier, Entries, Value};

/// The steps between two looks at the memory.
const STEPS_BETWEEN_LOOKS: u64 = 4096;
/// With memory to spare, games are collected only once they take this much, since memos go with them.
const LEAST_ALLOWANCE: usize = 128 << 20;
/// The allowance is at least so many times what one turn has made, and twice what has survived.
/// So the time that goes on finding things again is a small share of the whole.
const ALLOWANCE_FACTOR: usize = 8;

pub(crate) struct Region {
    since: Checkpoint,
    /// The step count, and the bytes of games, at the last look.
    looked_at: u64,
    bytes_seen: usize,
    /// The bytes of games, and the room below the memory limit, after the last collection.
    bytes_before: usize,
    room_before: Option<usize>,
    /// Games are collected once they have grown by this much.
    allowance: usize,
    has_just_collected: bool,
}

impl Interpreter {
    fn game_bytes(&self) -> usize {
        self.games.bytes().saturating_add(self.games.explored_bytes())
    }

    #[inline]
    pub fn region(&self) -> Region {
        Region {
            since: self.games.checkpoint(),
            looked_at: self.budget.steps(),
            bytes_seen: self.game_bytes(),
            bytes_before: self.game_bytes(),
            room_before: self.budget.room(),
            allowance: LEAST_ALLOWANCE,
            has_just_collected: false,
        }
    }

    /// For the end of a turn. `gathered` must be every value that the loop has made and still holds.
    #[inline(always)]
    pub fn end_turn(&mut self, region: &mut Region, gathered: &mut [Value]) -> Result<()> {
        if self.budget.steps().wrapping_sub(region.looked_at) < STEPS_BETWEEN_LOOKS {
            return Ok(());
        }
        self.look_after_turn(region, gathered)
    }

    #[cold]
    #[inline(never)]
    fn look_after_turn(&mut self, region: &mut Region, gathered: &mut [Value]) -> Result<()> {
        // What comes back straight after a collection is what every turn needs, so it counts as alive.
        if std::mem::take(&mut region.has_just_collected) {
            region.room_before = self.budget.room();
        }
        self.look(region, gathered)
    }

    /// For the end of a statement or of an input.
    pub fn end_statement(&mut self, region: &mut Region) -> Result<()> {
        self.look(region, &mut [])
    }

    fn look(&mut self, region: &mut Region, gathered: &mut [Value]) -> Result<()> {
        let bytes = self.game_bytes();
        let made = bytes.saturating_sub(region.bytes_seen);
        region.allowance = region.allowance.max(made.saturating_mul(ALLOWANCE_FACTOR));
        region.bytes_seen = bytes;
        region.looked_at = self.budget.steps();

        let room = self.budget.room();
        region.room_before = region.room_before.max(room);
        let is_cramped =
            room.zip(region.room_before).is_some_and(|(now, before)| now < before / 4 * 3);
        if !is_cramped && bytes.saturating_sub(region.bytes_before) < region.allowance {
            return Ok(());
        }

        self.collect_garbage(region.since, gathered)?;
        region.allowance = region.allowance.max(self.games.bytes().saturating_mul(2));
        region.bytes_before = self.game_bytes();
        region.bytes_seen = self.game_bytes();
        region.room_before = self.budget.room();
        region.looked_at = self.budget.steps();
        region.has_just_collected = true;
        Ok(())
    }

    fn collect_garbage(&mut self, since: Checkpoint, gathered: &mut [Value]) -> Result<()> {
        self.spare_closures.clear();
        self.quotients.forget_games();
        self.memos.forget_games();
        let globals: &mut [Value] = if self.calls == 0 { &mut self.globals } else { &mut [] };
        let frame = self.stack.get_mut(self.base..).unwrap_or_default();
        let mut roots = [globals, frame, gathered];

        let mut survivors = self.games.survivors(since);
        if self.games.checkpoint() != since {
            let mut keep = |game| {
                survivors.keep(game);
                Ok(game)
            };
            let mut finder = Copier::new(&mut keep, &self.budget);
            for value in roots.iter().flat_map(|values| values.iter()) {
                finder.value(value)?;
            }
        }
        let Some(renumbering) = self.games.collect(survivors)? else { return Ok(()) };

        // The old handles are void now, so no limit may stop this half-way.
        let unlimited = Budget::default();
        let mut renumber = |game| Ok(renumbering.of(game));
        let mut copier = Copier::new(&mut renumber, &unlimited);
        let copies =
            roots.iter().map(|values| copier.values(values)).collect::<Result<Vec<_>>>()?;
        for (values, mut copy) in roots.iter_mut().zip(copies) {
            values.swap_with_slice(&mut copy.0);
        }
        Ok(())
    }

    /// The results of a function on each entry.
    pub fn map(&mut self, entries: Entries, function: &Arg) -> Result<Vec<Value>> {
        let mut region = self.region();
        let mut results = Vec::new();
        for entry in entries {
            self.budget.push_room(&results)?;
            results.push(self.apply(function, [entry])?);
            self.end_turn(&mut region, &mut results)?;
        }
        Ok(results)
    }
}
