//! One toric chart, and what each quest is in it.
//!
//! A generator is a vector of exponents, divided by its degree. Its last entry is the exponent of
//! the curve's strict transform, while that is a binomial through the origin.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

pub(super) type Vector = Vec<BigRational>;

#[derive(Clone, Default)]
pub(super) struct Local {
    /// The coordinates that descents have set to 0.
    pub killed: Vec<usize>,
    pub vectors: Vec<Vector>,
}

#[derive(Clone)]
pub(super) struct Chart {
    /// The divisor that each coordinate is, if any.
    pub tags: Vec<Option<u32>>,
    /// For each coordinate, the order of each original variable along it.
    pub rays: Vec<Vec<BigInt>>,
    /// The strict transform is x^a - y^b, with these two exponents.
    pub curve: Option<[u64; 2]>,
    /// Like points, off the axes, where a branch of the curve crosses a divisor. 0 for an origin.
    pub crossings: u64,
    /// The generators of the total transform.
    pub total: Vec<Vector>,
    /// The quests that are present at the origin.
    pub quests: BTreeMap<usize, Local>,
}

impl Local {
    /// Drops each vector that is no less than another in every entry.
    pub fn pruned(mut self) -> Local {
        self.vectors.sort();
        let mut kept: Vec<Vector> = Vec::new();
        for vector in self.vectors {
            if !kept.iter().any(|other| other.iter().zip(&vector).all(|(a, b)| a <= b)) {
                kept.push(vector);
            }
        }
        Local { vectors: kept, ..self }
    }
}

impl Chart {
    pub fn coordinate_of(&self, vertex: u32) -> Option<usize> {
        self.tags.iter().position(|&tag| tag == Some(vertex))
    }

    fn multiplicity(&self, centre: &[usize]) -> u64 {
        self.curve.filter(|_| centre.len() == 2).map_or(0, |[a, b]| a.min(b))
    }

    /// The order of a generator along a centre.
    pub fn order_along(&self, vector: &Vector, centre: &[usize]) -> BigRational {
        centre.iter().map(|&place| &vector[place]).sum::<BigRational>()
            + &vector[self.tags.len()] * BigInt::from(self.multiplicity(centre))
    }

    /// The least order of these generators at the origin.
    pub fn order(&self, vectors: &[Vector]) -> Option<BigRational> {
        let origin: Vec<_> = (0..self.tags.len()).collect();
        vectors.iter().map(|vector| self.order_along(vector, &origin)).min()
    }

    /// The monomials of a generator.
    pub fn terms(&self, vector: &Vector) -> Vec<Vector> {
        let term = |(place, exponent): (usize, u64)| {
            let mut term = vector.clone();
            let power = std::mem::take(&mut term[2]);
            term[place] += power * BigInt::from(exponent);
            term
        };
        self.curve.map_or(vec![vector.clone()], |exponents| {
            exponents.into_iter().enumerate().map(term).collect()
        })
    }

    /// The charts over this one. Only the quests that `is_kept` go on.
    pub fn blown_up(
        &self,
        centre: &[usize],
        vertex: u32,
        is_kept: impl Fn(usize) -> bool,
    ) -> Vec<Chart> {
        let (last, multiplicity) = (self.tags.len(), self.multiplicity(centre));
        let over = |place: usize, is_crossing: bool| {
            let mut chart = self.clone();
            chart.tags[place] = Some(vertex);
            chart.rays[place] = (0..last)
                .map(|variable| centre.iter().map(|&other| &self.rays[other][variable]).sum())
                .collect();
            chart.curve.iter_mut().for_each(|exponents| exponents[place] -= multiplicity);
            chart.curve = chart.curve.filter(|exponents| !exponents.contains(&0));
            if is_crossing {
                (chart.tags[1], chart.rays[1], chart.crossings) =
                    (None, vec![BigInt::zero(); 2], multiplicity);
            }
            let pull_back = |vector: &Vector, less: u8| {
                let mut new = vector.clone();
                new[place] = self.order_along(vector, centre) - BigInt::from(less);
                if is_crossing {
                    new[1] = std::mem::take(&mut new[last]);
                } else if chart.curve.is_none() {
                    new[last].set_zero();
                }
                new
            };
            let total = self.total.iter().map(|vector| pull_back(vector, 0)).collect();
            let meets = |local: &Local| {
                !local.killed.contains(&place) && (!is_crossing || local.killed.is_empty())
            };
            let quests =
                self.quests.iter().filter(|(number, local)| is_kept(**number) && meets(local)).map(
                    |(&number, local)| {
                        (
                            number,
                            Local {
                                killed: local.killed.clone(),
                                vectors: local
                                    .vectors
                                    .iter()
                                    .map(|vector| pull_back(vector, 1))
                                    .collect(),
                            },
                        )
                    },
                );
            let quests = quests.collect();
            Chart { total, quests, ..chart }
        };
        let is_split = multiplicity > 0 && self.curve.is_some_and(|[a, b]| a == b);
        centre
            .iter()
            .map(|&place| over(place, false))
            .chain(is_split.then(|| over(0, true)))
            .collect()
    }

    /// Forgets the quests whose order here is below 1.
    pub fn with_present_quests(mut self) -> Chart {
        let mut quests = std::mem::take(&mut self.quests);
        quests.retain(|_, local| {
            self.order(&local.vectors).is_none_or(|order| order >= BigRational::one())
        });
        Chart { quests, ..self }
    }
}
