//! Counts the words that no rule rewrites, without listing them.

use num_bigint::BigUint;

use super::{System, divides};
use crate::budget::Budget;
use crate::error::Result;

impl System {
    /// The order of the monoid of a confluent system; `None` if it is infinite.
    pub fn order(&self, budget: &Budget) -> Result<Option<BigUint>> {
        let mut bounds = vec![u64::MAX; self.generators];
        let corners = absorb(
            self.rules.iter().flat_map(|rule| rule[0].iter().copied()).collect(),
            &mut bounds,
        );
        // A generator with no rule for a power of its own has infinitely many irreducible powers.
        if bounds.contains(&u64::MAX) {
            return Ok(None);
        }
        count(bounds, corners, budget).map(Some)
    }
}

/// Shrinks the box by the corners that are powers of one generator, and keeps the others inside it.
fn absorb(corners: Vec<u64>, bounds: &mut [u64]) -> Vec<u64> {
    let width = bounds.len().max(1);
    for corner in corners.chunks(width) {
        let mut used = corner.iter().enumerate().filter(|axis| *axis.1 > 0);
        if let (Some((axis, &exponent)), None) = (used.next(), used.next()) {
            bounds[axis] = bounds[axis].min(exponent);
        }
    }
    let inside = corners
        .chunks(width)
        .filter(|corner| corner.iter().zip(&*bounds).all(|(at, bound)| at < bound));
    inside.flatten().copied().collect()
}

fn volume(sides: impl Iterator<Item = u64> + Clone) -> BigUint {
    let small = sides.clone().try_fold(1u128, |volume, side| volume.checked_mul(side.into()));
    small.map_or_else(|| sides.map(BigUint::from).product(), BigUint::from)
}

/// The points of a box that lie above none of the corners. The box is cut at a median corner.
fn count(bounds: Vec<u64>, corners: Vec<u64>, budget: &Budget) -> Result<BigUint> {
    let width = bounds.len();
    if corners.is_empty() {
        return Ok(volume(bounds.iter().copied()));
    }
    if corners.len() == width {
        return Ok(volume(bounds.iter().copied())
            - volume(bounds.iter().zip(&corners).map(|(bound, at)| bound - at)));
    }
    budget.spend(corners.len() / 4)?;
    let along =
        |axis: usize| corners.iter().skip(axis).step_by(width).copied().filter(|&at| at > 0);
    let axis = (0..width).max_by_key(|&axis| along(axis).count()).unwrap_or(0);
    let mut places: Vec<u64> = along(axis).collect();
    let middle = places.len() / 2;
    let cut = *places.select_nth_unstable(middle).1;

    let (mut near, mut far) = (bounds.clone(), bounds);
    (near[axis], far[axis]) = (cut, far[axis] - cut);
    let below =
        corners.chunks(width).filter(|corner| corner[axis] < cut).flatten().copied().collect();
    let mut moved = corners.clone();
    moved.iter_mut().skip(axis).step_by(width).for_each(|at| *at = at.saturating_sub(cut));
    let moved = absorb(moved, &mut far);
    // Only a corner that has been flattened against the cut can have come to hide another.
    let (mut flat, raised): (Vec<&[u64]>, Vec<&[u64]>) =
        moved.chunks(width).partition(|corner| corner[axis] == 0);
    flat.sort_by_cached_key(|corner| super::degree(corner));
    let (mut above, mut hiding) = (Vec::with_capacity(moved.len()), 0);
    for corner in flat.into_iter().chain(raised) {
        budget.spend(hiding / 64)?;
        if !above[..hiding].chunks(width).any(|lower| divides(lower, corner)) {
            above.extend_from_slice(corner);
            hiding += if corner[axis] == 0 { width } else { 0 };
        }
    }
    budget.descend(|| Ok(count(near, below, budget)? + count(far, above, budget)?))
}
