//! The search for a family C + nA + mB that shows a quotient to be infinite.

use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::automata::State;
use super::moves::Wild;
use super::proof::{Proof, Witness};
use super::sets::Sets;
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::quotient::diagram::{Counts, EVERYTHING, NOTHING, Set};

/// The pairs (n, m) on which a family is tried before it is proved.
const SAMPLES: [(u64, u64); 12] = [
    (0, 0),
    (1, 0),
    (9, 9),
    (10, 9),
    (1, 1),
    (2, 1),
    (2, 0),
    (2, 2),
    (3, 2),
    (3, 0),
    (30, 30),
    (41, 30),
];
/// So many small families are tried in order, before larger ones are drawn at random.
const IN_ORDER: usize = 20_000;

/// A number below `bound`, from a linear congruential generator.
pub(super) fn scattered(state: &mut u64, bound: u64) -> u64 {
    *state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F);
    (*state >> 24) % bound
}

/// Each list of counts with this total.
pub(super) fn spreads(places: usize, total: u64) -> Vec<Wild> {
    if places == 0 {
        return Vec::from_iter((total == 0).then(Wild::new));
    }
    (0..=total)
        .flat_map(|last| {
            spreads(places - 1, total - last)
                .into_iter()
                .map(move |rest| rest.into_iter().chain([last]).collect())
        })
        .collect()
}

/// The wild parts of C, A and B.
fn families(places: usize) -> impl Iterator<Item = [Wild; 3]> {
    let copies = move |place: usize, count: u64| {
        (0..places).map(|other| if other == place { count } else { 0 }).collect::<Wild>()
    };
    let pairs = move || {
        (0..places)
            .flat_map(move |a| (0..places).map(move |b| (a, b)))
            .filter(|pair| pair.0 != pair.1)
    };
    let sizes = (2..).flat_map(|size| {
        (1..size).flat_map(move |p| (1..=size - p).map(move |q| (p, q, size - p - q)))
    });
    let small = sizes.flat_map(move |(p, q, rest)| {
        pairs().flat_map(move |(a, b)| {
            spreads(places, rest).into_iter().map(move |base| [base, copies(a, p), copies(b, q)])
        })
    });
    let mut state = 0;
    let drawn = std::iter::repeat_with(move || {
        let mut draw = |bound: u64| scattered(&mut state, bound);
        let base = (0..places)
            .map(|_| 1 << draw(7))
            .collect::<Wild>()
            .into_iter()
            .map(&mut draw)
            .collect();
        let period = [2, 2, 4, 4, 6, 8, 12, 24][draw(8) as usize];
        let [a, b] = [(); 2].map(|()| {
            let mut sum: Wild = smallvec![0; places];
            (0..1 + draw(4) / 3).for_each(|_| {
                sum[draw(places as u64) as usize] +=
                    period * [1, 1, 1, 2, 2, 3, 4, 5][draw(8) as usize]
            });
            sum
        });
        [base, a, b]
    });
    small.take(IN_ORDER).chain(drawn)
}

/// The tame positions beside which a family fits every sample, with the cells of the samples.
fn sample(
    sets: &mut Sets,
    roots: [State; 2],
    [base, a, b]: &[Wild; 3],
    is_p_when_equal: bool,
    budget: &Budget,
) -> Result<Option<(Set, Vec<Set>)>> {
    let (mut ruled_out, mut cells) = (NOTHING, Vec::new());
    for (n, m) in SAMPLES {
        budget.spend(2)?;
        let (counts, is_p): (Wild, _) = (
            (0..base.len()).map(|place| base[place] + n * a[place] + m * b[place]).collect(),
            is_p_when_equal == (n == m),
        );
        let cell = sets.automata.at(roots[usize::from(!is_p)], &counts);
        let wrong = if is_p { sets.diagrams.complement(cell, budget)? } else { cell };
        ruled_out = sets.diagrams.union(ruled_out, wrong, budget)?;
        if ruled_out == EVERYTHING {
            return Ok(None);
        }
        cells.push(cell);
    }
    Ok(Some((sets.diagrams.complement(ruled_out, budget)?, cells)))
}

/// With two or more wild heaps, it goes on until it has a witness or the budget ends.
pub(super) fn find(sets: &mut Sets, roots: [State; 2], budget: &Budget) -> Result<Option<Witness>> {
    let (wild, proof, mut tried) =
        (sets.wild.clone(), Proof::new(sets, roots, None), FxHashSet::default());
    let sum = |counts: &Wild| -> Counts {
        let terms = wild.iter().zip(counts).filter(|term| *term.1 > 0);
        terms.map(|(&level, &count)| (level, count as u32)).collect()
    };
    for family in (wild.len() > 1).then(|| families(wild.len())).into_iter().flatten() {
        for is_p_when_equal in [true, false] {
            let Some((tame, cells)) = sample(sets, roots, &family, is_p_when_equal, budget)? else {
                continue;
            };
            let [mut base, a, b] = family.each_ref().map(sum);
            if tried.insert((cells, a.clone(), b.clone())) {
                base.extend(sets.diagrams.least(tame));
                base.sort_unstable();
                let witness = Witness { base, a, b, is_p_when_equal };
                match proof.check_witness(&witness, budget) {
                    Err(error) if error.kind() == ErrorKind::Invalid => {}
                    proved => return proved.map(|()| Some(witness)),
                }
            }
        }
    }
    Ok(None)
}
