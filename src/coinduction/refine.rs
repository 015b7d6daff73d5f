//! The largest bisimulation, by Hopcroft's partition refinement, in O(kn log n) for k buttons.

use super::Machine;
use super::machine::numbered;
use crate::budget::Budget;
use crate::error::Result;

/// A stretch of `Partition::states`, whose first `marked` states are about to be split off.
#[derive(Clone, Copy)]
struct Block {
    start: u32,
    end: u32,
    marked: u32,
}

struct Partition {
    states: Vec<u32>,
    /// For each state, its block and its place in `states`.
    places: Vec<(u32, u32)>,
    blocks: Vec<Block>,
    touched: Vec<u32>,
}

impl Partition {
    /// The first block is the largest.
    fn by_lights(lights: &[u32]) -> Partition {
        let mut lights = numbered(lights.iter().copied());
        let mut sizes = vec![0u32; lights.iter().max().map_or(0, |&top| top as usize + 1)];
        lights.iter().for_each(|&light| sizes[light as usize] += 1);
        if let Some(largest) = (0..sizes.len() as u32).max_by_key(|&light| sizes[light as usize]) {
            sizes.swap(0, largest as usize);
            lights
                .iter_mut()
                .filter(|light| **light == 0 || **light == largest)
                .for_each(|light| *light = largest - *light);
        }
        let starts =
            sizes.iter().scan(0, |total, size| Some(std::mem::replace(total, *total + size)));
        let mut blocks: Vec<_> =
            starts.map(|start| Block { start, end: start, marked: 0 }).collect();
        let (mut states, mut places) = (vec![0; lights.len()], Vec::with_capacity(lights.len()));
        for (state, light) in (0..).zip(lights) {
            let end = &mut blocks[light as usize].end;
            states[*end as usize] = state;
            places.push((light, *end));
            *end += 1;
        }
        Partition { states, places, blocks, touched: Vec::new() }
    }

    #[inline]
    fn mark(&mut self, state: u32) {
        let (number, place) = self.places[state as usize];
        let block = &mut self.blocks[number as usize];
        if block.end - block.start == 1 {
            return;
        }
        self.touched.extend((block.marked == 0).then_some(number));
        let front = block.start + block.marked;
        block.marked += 1;
        let other = std::mem::replace(&mut self.states[front as usize], state);
        self.states[place as usize] = other;
        self.places[other as usize].1 = place;
        self.places[state as usize].1 = front;
    }

    /// The smaller part of each touched block becomes a new block.
    fn split(&mut self) {
        while let Some(number) = self.touched.pop() {
            let block = &mut self.blocks[number as usize];
            let middle = block.start + std::mem::take(&mut block.marked);
            let (start, end) = match middle - block.start <= block.end - middle {
                _ if middle == block.end => continue,
                true => (std::mem::replace(&mut block.start, middle), middle),
                false => (middle, std::mem::replace(&mut block.end, middle)),
            };
            self.states[start as usize..end as usize]
                .iter()
                .for_each(|&state| self.places[state as usize].0 = self.blocks.len() as u32);
            self.blocks.push(Block { start, end, marked: 0 });
        }
    }
}

impl Machine {
    /// For each state, its class of bisimilar states. Classes are numbered by their first members.
    pub fn classes(&self, budget: &Budget) -> Result<Vec<u32>> {
        let (count, buttons) = (self.states(), self.buttons());
        budget.reserve(count * (32 + 8 * buttons))?;
        // The states that each button takes to each state, in one list.
        let edges = || {
            (0..count as u32).flat_map(|from| {
                self.row(from)
                    .iter()
                    .enumerate()
                    .map(move |(button, &to)| (from, to as usize * buttons + button))
            })
        };
        let mut starts = vec![0u32; count * buttons + 1];
        edges().for_each(|(_, slot)| starts[slot] += 1);
        (1..starts.len()).for_each(|slot| starts[slot] += starts[slot - 1]);
        let mut sources = vec![0; count * buttons];
        for (from, slot) in edges() {
            starts[slot] -= 1;
            sources[starts[slot] as usize] = from;
        }

        let mut partition = Partition::by_lights(self.lights());
        let (mut waiting, mut queued, mut found) = (Vec::new(), 1, Vec::new());
        loop {
            waiting.extend(queued..partition.blocks.len());
            queued = partition.blocks.len();
            let Some(splitter) = waiting.pop().filter(|_| queued < count) else { break };
            // The stretch keeps these states, however they are split meanwhile.
            let Block { start, end, .. } = partition.blocks[splitter];
            for button in 0..buttons {
                found.clear();
                for &state in &partition.states[start as usize..end as usize] {
                    let slot = state as usize * buttons + button;
                    found.extend_from_slice(
                        &sources[starts[slot] as usize..starts[slot + 1] as usize],
                    );
                }
                budget.spend(1 + found.len() + (end - start) as usize)?;
                found.iter().for_each(|&state| partition.mark(state));
                partition.split();
            }
        }
        let (mut names, mut named) = (vec![u32::MAX; partition.blocks.len()], 0);
        let name = |&(block, _): &(u32, u32)| {
            if names[block as usize] == u32::MAX {
                (names[block as usize], named) = (named, named + 1);
            }
            names[block as usize]
        };
        Ok(partition.places.iter().map(name).collect())
    }
}
