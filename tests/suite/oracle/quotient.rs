//! Confirms a misère quotient from its multiplication, its P-set and Φ alone.

use std::collections::{BTreeSet, HashMap, HashSet};

use dal::quotient::Quotient;

use super::heaps::Heaps;

/// A claimed quotient, with its elements numbered from the identity.
#[derive(Clone)]
pub struct Claim {
    pub product: Vec<Vec<usize>>,
    pub is_p: Vec<bool>,
    pub phi: Vec<usize>,
}

impl Claim {
    /// What a quotient says of the heaps up to `last`; if it has a period, of enough heaps to prove that.
    pub fn of(quotient: &Quotient, rules: &Heaps, last: usize) -> Claim {
        let number: HashMap<_, _> = quotient.elements().zip(0..).collect();
        let last = quotient
            .period()
            .map_or(last, |period| rules.heaps_proving(period.period, period.preperiod));
        let phi: Vec<usize> =
            (0..=last).map(|heap| number[&quotient.heap(heap).unwrap()]).collect();
        if let Some(period) = quotient.period() {
            assert!(
                (period.preperiod..=last - period.period)
                    .all(|heap| phi[heap] == phi[heap + period.period])
            );
        }
        Claim {
            product: quotient
                .elements()
                .map(|x| quotient.elements().map(|y| number[&quotient.product(x, y)]).collect())
                .collect(),
            is_p: quotient.elements().map(|x| quotient.is_p(x)).collect(),
            phi,
        }
    }

    /// What the `finite` field of a file says, if its actions are those of a monoid at all.
    pub fn of_table(table: &serde_json::Value) -> Option<Claim> {
        let actions: Vec<Vec<usize>> = serde_json::from_value(table["actions"].clone()).unwrap();
        let phi: Vec<usize> = serde_json::from_value(table["phi"].clone()).unwrap();
        let outcomes = table["outcomes"].as_str().unwrap();
        let order = outcomes.len();
        let mut product = vec![Vec::new(); order];
        product[0] = (0..order).collect();
        let mut pending = vec![0];
        while let Some(x) = pending.pop() {
            for action in &actions {
                let row: Vec<usize> = product[x].iter().map(|&y| action[y]).collect();
                if product[action[x]].is_empty() {
                    product[action[x]] = row;
                    pending.push(action[x]);
                } else if product[action[x]] != row {
                    return None;
                }
            }
        }
        let is_whole = product.iter().all(|row| !row.is_empty());
        let is_used = actions.iter().all(|action| phi.contains(&action[0]));
        let is_impartial = !outcomes.contains(['L', 'R']);
        let is_p = outcomes.chars().map(|letter| letter == 'P').collect();
        (is_whole && is_used && is_impartial).then_some(Claim { product, is_p, phi })
    }

    pub fn check(&self, rules: &Heaps) -> Result<(), &'static str> {
        let Claim { product, is_p, phi } = self;
        let all = || 0..is_p.len();
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };

        let values: BTreeSet<_> = phi.iter().copied().collect();
        let mut reached = vec![0];
        let mut seen = HashSet::from([0]);
        while let Some(x) = reached.pop() {
            reached.extend(values.iter().map(|&h| product[x][h]).filter(|&y| seen.insert(y)));
        }
        require(seen.len() == is_p.len(), "the heaps do not generate it")?;
        let is_monoid = all().all(|x| {
            product[0][x] == x
                && all().all(|y| {
                    product[x][y] == product[y][x]
                        && values
                            .iter()
                            .all(|&h| product[h][product[x][y]] == product[product[h][x]][y])
                })
        });
        require(is_monoid, "it is not a commutative monoid")?;
        let rows: HashSet<Vec<bool>> =
            product.iter().map(|row| row.iter().map(|&x| is_p[x]).collect()).collect();
        require(rows.len() == is_p.len(), "it is not reduced")?;
        require(!is_p[0], "the empty position is called P")?;

        // Each kind of heap: its value, and the values of the contexts in which it has a move to P.
        let mut kinds = BTreeSet::new();
        for (heap, &h) in phi.iter().enumerate() {
            let options: BTreeSet<_> = rules
                .moves(heap)
                .iter()
                .map(|parts| parts.iter().fold(0, |x, &part| product[x][phi[part]]))
                .collect();
            require(h == 0 || !options.is_empty(), "a heap with no move is not the identity")?;
            let wins: Vec<_> =
                all().map(|context| options.iter().any(|&y| is_p[product[y][context]])).collect();
            require(
                all().all(|context| !wins[context] || !is_p[product[h][context]]),
                "P moves to P",
            )?;
            kinds.extend((!options.is_empty()).then_some((h, wins)));
        }

        // (z, c): some position of value z is called N in a context of value c, and has no move to P there.
        let mut stuck: Vec<Vec<bool>> =
            all().map(|z| all().map(|c| z == 0 && !is_p[c]).collect()).collect();
        let mut pending: Vec<_> = all().filter(|&c| !is_p[c]).map(|c| (0, c)).collect();
        let divided_by = |h: usize| {
            all().fold(vec![Vec::new(); is_p.len()], |mut found, c| {
                found[product[h][c]].push(c);
                found
            })
        };
        let quotients: HashMap<_, _> = values.iter().map(|&h| (h, divided_by(h))).collect();
        while let Some((z, context)) = pending.pop() {
            for (h, wins) in &kinds {
                for &rest in quotients[h][context].iter().filter(|&&rest| !wins[product[z][rest]]) {
                    require(rest != 0, "some N has no move to P")?;
                    if !std::mem::replace(&mut stuck[product[z][*h]][rest], true) {
                        pending.push((product[z][*h], rest));
                    }
                }
            }
        }
        Ok(())
    }
}
