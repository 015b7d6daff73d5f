//! The results of searches of the same parts, in a list that threads read with no lock.

use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::error::Result;
use crate::game::normal::Difference;
use crate::instructions::prefetch;

/// The places in each batch after the first. With the link to the next, they take 128 bytes.
const LATER: usize = 7;

/// Whether a player won some parts moving first, beside one rest.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub rest: Difference,
    pub wins: bool,
    /// Whether the first part is the negative of its component.
    pub is_negated: bool,
    pub cost: u8,
}

type Place = OnceLock<Finding>;

/// The places are filled in order, and then those of later batches.
pub(super) struct Batch<const N: usize> {
    places: [Place; N],
    later: OnceLock<Box<Batch<LATER>>>,
}

/// Most lists are short.
pub(super) type Findings = Batch<2>;

impl<const N: usize> Default for Batch<N> {
    fn default() -> Self {
        Batch { places: [const { OnceLock::new() }; N], later: OnceLock::new() }
    }
}

impl Findings {
    pub fn push(&self, finding: Finding) {
        let mut places = &self.places[..];
        let mut later = &self.later;
        while !places.iter().any(|place| place.get().is_none() && place.set(finding).is_ok()) {
            let batch = later.get_or_init(Box::default);
            places = &batch.places;
            later = &batch.later;
        }
    }

    /// Who won, by the latest finding that `applies`.
    #[inline]
    pub fn recall(
        &self,
        mut applies: impl FnMut(&Finding) -> Result<bool>,
    ) -> Result<Option<bool>> {
        let mut earlier = SmallVec::<[&[Place]; 16]>::new();
        let mut places = &self.places[..];
        let mut later = &self.later;
        while let Some(batch) = later.get() {
            prefetch(&batch.places[0]);
            prefetch(&batch.places[LATER / 2]);
            earlier.push(places);
            places = &batch.places;
            later = &batch.later;
        }
        loop {
            for place in places.iter().rev() {
                if let Some(finding) = place.get()
                    && applies(finding)?
                {
                    return Ok(Some(finding.wins));
                }
            }
            let Some(before) = earlier.pop() else { return Ok(None) };
            places = before;
        }
    }

    /// From the earliest.
    pub fn iter(&self) -> impl Iterator<Item = &Finding> {
        let batches = std::iter::successors(self.later.get(), |batch| batch.later.get());
        self.places.iter().chain(batches.flat_map(|batch| &batch.places)).filter_map(OnceLock::get)
    }

    /// Those that cost at least so much.
    pub fn costly(&self, least_cost: u8) -> impl Iterator<Item = Finding> {
        self.iter().copied().filter(move |finding| finding.cost >= least_cost)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_finding_is_lost_and_the_latest_of_each_thread_is_recalled_first() {
        let findings = Findings::default();
        std::thread::scope(|scope| {
            for wins in [false, true] {
                let finding =
                    move |cost| Finding { rest: Difference::ZERO, wins, is_negated: false, cost };
                let findings = &findings;
                scope.spawn(move || (0..200).for_each(|cost| findings.push(finding(cost))));
            }
        });
        for wins in [false, true] {
            let mut costs = Vec::new();
            let recalled = findings.recall(|finding| {
                costs.extend((finding.wins == wins).then_some(finding.cost));
                Ok(finding.wins == wins && finding.cost == 0)
            });
            assert_eq!(recalled.unwrap(), Some(wins));
            assert_eq!(costs, Vec::from_iter((0..200).rev()));
        }
        assert_eq!(findings.costly(150).count(), 100);
    }
}
