//! The honest Mephisto, who answers with the true data of a monomial ideal or of a curve y^p = x^q.
//!
//! Everything is read at the origins of toric charts. A curve also has points off the axes, where
//! its branches cross the last divisor. There it is a coordinate, so each is one more monomial chart.

mod chart;
mod report;

use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use self::chart::{Chart, Local, Vector};
use self::report::Divisor;
use super::complex::minus;
use super::{Answer, Face, Fraction, Move, Order, Quest, Reply, Salmagundy, Start};
use crate::budget::Budget;
use crate::error::{Error, Result};

const MAX_CHARTS: usize = 100_000;

#[derive(Clone)]
pub(crate) struct Singularity {
    pub variables: Vec<String>,
    /// The exponents of each monomial.
    pub monomials: Vec<Vec<u64>>,
    /// Whether the two monomials, a power of each variable, are the two sides of an equation.
    pub is_curve: bool,
}

#[derive(Clone)]
pub(crate) struct Geometry {
    pub singularity: Arc<Singularity>,
    charts: Vec<Arc<Chart>>,
    pub divisors: imbl::Vector<Divisor>,
}

fn narrow(value: &BigRational) -> Result<Fraction> {
    let parts = value.numer().to_i64().zip(value.denom().to_i64());
    parts
        .map(|(a, b)| Fraction::new(a.into(), b.into()))
        .ok_or_else(|| Error::too_large("The true orders and degrees have grown past 2^60."))
}

fn widen(value: Fraction) -> BigRational {
    BigRational::new((*value.numer()).into(), (*value.denom()).into())
}

fn labels(chart: &Chart, quest: &Quest) -> impl Iterator<Item = BigRational> {
    chart
        .tags
        .iter()
        .chain(&[None])
        .map(|tag| widen(tag.map_or(0.into(), |vertex| quest.label(vertex))))
}

impl Singularity {
    pub fn start(self, degree: i128, is_full: bool) -> Result<Start> {
        let size = self.variables.len();
        let curve = self.is_curve.then(|| {
            [0, 1].map(|place| self.monomials.iter().map(|monomial| monomial[place]).sum())
        });
        // A smooth curve is a coordinate from the start.
        let (curve, exponents) = match curve {
            Some([1, _]) => (None, vec![vec![1, 0, 0]]),
            Some([_, 1]) => (None, vec![vec![0, 1, 0]]),
            Some(_) => (curve, vec![vec![0, 0, 1]]),
            None => (
                None,
                self.monomials.iter().map(|monomial| [&monomial[..], &[0]].concat()).collect(),
            ),
        };
        let over = |degree: i128| {
            exponents
                .iter()
                .map(|all| all.iter().map(|&n| BigRational::new(n.into(), degree.into())).collect())
                .collect()
        };
        let local = Local { killed: Vec::new(), vectors: over(degree.max(1)) }.pruned();
        let rays = (0..size)
            .map(|row| (0..size).map(|column| u8::from(row == column).into()).collect())
            .collect();
        let chart = Chart {
            tags: vec![None; size],
            rays,
            curve,
            crossings: 0,
            total: over(1),
            quests: [(0, local)].into(),
        };
        let order = chart.order(&chart.quests[&0].vectors).as_ref().map(narrow).transpose()?;
        if let Some(order) = order.filter(|&order| order < 1.into()) {
            return Err(Error::invalid(format!(
                "The order at the origin is {}, which is below the degree, so there is nothing to resolve.",
                order * degree
            )));
        }
        let geometry = Geometry {
            singularity: Arc::new(self),
            charts: vec![Arc::new(chart)],
            divisors: imbl::Vector::new(),
        };
        Ok(Start { dimension: size, degree, order, is_full, geometry: Some(geometry) })
    }
}

impl Geometry {
    fn present(&self, number: usize) -> impl Iterator<Item = (&Chart, &Local)> {
        self.charts.iter().filter_map(move |chart| Some((&**chart, chart.quests.get(&number)?)))
    }

    /// Opens a quest in each chart where its parent is present and `open` gives it data.
    fn with_child(
        &self,
        parent: usize,
        child: usize,
        open: impl Fn(&Chart, &Local) -> Option<Local>,
    ) -> Geometry {
        let mut geometry = self.clone();
        for chart in &mut geometry.charts {
            if let Some(local) = chart.quests.get(&parent).and_then(|local| open(chart, local)) {
                Arc::make_mut(chart).quests.insert(child, local.pruned());
            }
        }
        geometry
    }

    pub(super) fn intersect(&self, parent: usize, vertex: u32, child: usize) -> Geometry {
        self.with_child(parent, child, |chart, local| {
            let (mut local, place) = (local.clone(), chart.coordinate_of(vertex)?);
            local.vectors.push(
                (0..=chart.tags.len())
                    .map(|other| BigInt::from(u8::from(other == place)).into())
                    .collect(),
            );
            Some(local)
        })
    }

    /// The greatest order of a quest over its charts, less what `factor` says that its labels take.
    fn order(&self, number: usize, factor: impl Fn(&Chart) -> BigRational) -> Result<Order> {
        let orders: Option<Vec<_>> = self
            .present(number)
            .map(|(chart, local)| Some(chart.order(&local.vectors)? - factor(chart)))
            .collect();
        orders.and_then(|orders| orders.into_iter().max()).as_ref().map(narrow).transpose()
    }

    fn faces(&self, number: usize, removed: &[u32]) -> impl Iterator<Item = Face> {
        self.present(number).map(|(chart, _)| {
            let mut face: Face = chart.tags.iter().flatten().copied().collect();
            face.sort_unstable();
            minus(&face, removed)
        })
    }

    /// The least multiple of `factor` that clears the denominators of a quest.
    fn degree(&self, number: usize, factor: i128) -> Result<i128> {
        let entries = self.present(number).flat_map(|(_, local)| local.vectors.iter().flatten());
        narrow(
            &entries.fold(BigInt::from(factor), |degree, entry| degree.lcm(entry.denom())).into(),
        )
        .map(|degree| degree.to_integer())
    }

    /// The true reply to the move that awaits one, and the geometry after it.
    pub fn answer(&self, state: &Salmagundy, budget: &Budget) -> Result<(Reply, Geometry)> {
        budget.spend(self.charts.len() * state.quests.len() * 16)?;
        let (dido, child) = (state.awaited()?, state.opened);
        let quest = state.quest(dido.quest())?;
        let (answer, geometry) = match dido {
            Move::Blowup(_, face) => return self.blow_up(state, quest, face, budget),
            Move::Descend(_) => {
                let geometry = self
                    .with_child(quest.number, child, |chart, local| descent(chart, local, quest));
                let (order, degree) = (
                    geometry.order(child, |_| BigRational::zero())?,
                    geometry.degree(child, quest.degree)?,
                );
                (Answer { order: Some(order), degree: Some(degree), ..Answer::default() }, geometry)
            }
            _ => {
                let order = widen(quest.fraction(quest.units));
                let geometry = self.with_child(quest.number, child, |chart, local| {
                    let scaled = |vector: &Vector| {
                        vector
                            .iter()
                            .zip(labels(chart, quest))
                            .map(|(entry, label)| (entry - label) / &order)
                            .collect()
                    };
                    let vectors = local
                        .vectors
                        .iter()
                        .map(scaled)
                        .chain(local.vectors.iter().cloned())
                        .collect();
                    (chart.order(&local.vectors)? - labels(chart, quest).sum::<BigRational>()
                        == order)
                        .then(|| Local { vectors, killed: local.killed.clone() })
                });
                let complex = quest.complex.replaced_by(geometry.faces(child, &quest.removed));
                (
                    Answer {
                        degree: Some(geometry.degree(child, quest.units)?),
                        complex: Some(complex),
                        ..Answer::default()
                    },
                    geometry,
                )
            }
        };
        Ok((Reply { answers: [(child, answer)].into(), ..Reply::default() }, geometry))
    }

    fn blow_up(
        &self,
        state: &Salmagundy,
        target: &Quest,
        face: &Face,
        budget: &Budget,
    ) -> Result<(Reply, Geometry)> {
        let (vertex, kept): (_, Vec<_>) = (state.blowups + 1, state.line(target).collect());
        let is_kept = |number: usize| kept.iter().any(|quest| quest.number == number);
        let (mut geometry, mut new_labels) = (
            Geometry { charts: Vec::new(), ..self.clone() },
            vec![None::<BigRational>; kept.len()],
        );
        for chart in &self.charts {
            let local = chart
                .quests
                .get(&target.number)
                .filter(|local| !face.is_empty() || local.vectors.is_empty());
            let centre = local.and_then(|local| {
                face.iter()
                    .map(|&old| chart.coordinate_of(old))
                    .chain(local.killed.iter().copied().map(Some))
                    .collect()
            });
            let Some::<Vec<_>>(mut centre) = centre else {
                geometry.charts.push(chart.clone());
                continue;
            };
            budget.spend(64 * centre.len() * chart.tags.len() * kept.len())?;
            centre.sort_unstable();
            for (quest, label) in kept.iter().zip(&mut new_labels) {
                let vectors =
                    chart.quests.get(&quest.number).into_iter().flat_map(|local| &local.vectors);
                *label = vectors
                    .map(|vector| chart.order_along(vector, &centre) - BigInt::one())
                    .chain(label.take())
                    .min();
            }
            geometry.record(chart, &centre, vertex);
            geometry.charts.extend(
                chart
                    .blown_up(&centre, vertex, is_kept)
                    .into_iter()
                    .map(|chart| Arc::new(chart.with_present_quests())),
            );
        }
        if geometry.charts.len() > MAX_CHARTS {
            return Err(Error::too_large(format!(
                "The resolution has more than {MAX_CHARTS} charts."
            )));
        }
        let is_first_lost = |quest: &&Arc<Quest>| {
            !is_kept(quest.number) && quest.origin.parent().is_some_and(is_kept)
        };
        let mut reply = Reply {
            lost: state.quests.iter().filter(is_first_lost).map(|quest| quest.number).collect(),
            ..Reply::default()
        };
        for (quest, label) in kept.iter().zip(new_labels) {
            let faces: Vec<_> = geometry.faces(quest.number, &quest.removed).collect();
            let mut answer = Answer::default();
            if quest.stamp.is_none() && !faces.is_empty() {
                let least = (quest.sum(face) + quest.sum(&minus(&target.removed, &quest.removed))
                    - quest.degree)
                    .max(0);
                let label = label.unwrap_or_else(|| widen(quest.fraction(least)));
                let factor = |chart: &Chart| {
                    labels(chart, quest)
                        .chain(chart.coordinate_of(vertex).map(|_| label.clone()))
                        .sum()
                };
                answer.order = Some(geometry.order(quest.number, factor)?);
                answer.label = faces
                    .iter()
                    .any(|face| face.contains(&vertex))
                    .then(|| narrow(&label))
                    .transpose()?;
            }
            reply.answers.insert(
                quest.number,
                Answer { complex: Some(quest.complex.replaced_by(faces)), ..answer },
            );
        }
        Ok((reply, geometry))
    }
}

/// The coefficients on a hypersurface of maximal contact: a removed divisor, or else a coordinate
/// that is no divisor and occurs in a term of order 1.
fn descent(chart: &Chart, local: &Local, quest: &Quest) -> Option<Local> {
    let terms: Vec<_> = local.vectors.iter().flat_map(|vector| chart.terms(vector)).collect();
    let has_contact = |&place: &usize| {
        terms.iter().any(|term| !term[place].is_zero() && term.iter().sum::<BigRational>().is_one())
    };
    let removed = quest.removed.iter().filter_map(|&vertex| chart.coordinate_of(vertex));
    let place = removed
        .chain((0..chart.tags.len()).filter(|&place| chart.tags[place].is_none()))
        .find(has_contact)?;
    let coefficient = |mut term: Vector| {
        let rest = BigRational::one() - std::mem::take(&mut term[place]);
        (rest > BigRational::zero()).then(|| term.into_iter().map(|entry| entry / &rest).collect())
    };
    Some(Local {
        killed: [&local.killed[..], &[place]].concat(),
        vectors: terms.into_iter().filter_map(coefficient).collect(),
    })
}
