//! The centres, divisors and charts of a resolution, in words.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::chart::{Chart, Vector};
use super::{Geometry, Singularity};

/// One component of the exceptional divisor of a blowup.
#[derive(Clone)]
pub(crate) struct Divisor {
    pub vertex: u32,
    /// The equations of the centre, in one chart that meets it.
    pub centre: String,
    /// The dimension of the centre.
    pub dimension: usize,
    /// The order of each original variable along it.
    pub weights: Vec<BigInt>,
    /// That of the ideal.
    pub multiplicity: BigInt,
}

pub(crate) struct ChartReport {
    /// The original variables in the chart's own, which have the same names. At a crossing, up to units.
    pub map: String,
    pub divisors: Vec<(String, u32)>,
    pub total_transform: String,
    pub crossings: u64,
}

impl Singularity {
    fn monomial(&self, exponents: impl IntoIterator<Item = BigInt>) -> String {
        let power = |(name, exponent): (&String, BigInt)| {
            if exponent.is_one() { name.clone() } else { format!("{name}^{exponent}") }
        };
        let powers: Vec<_> = self
            .variables
            .iter()
            .zip(exponents)
            .filter(|power| !power.1.is_zero())
            .map(power)
            .collect();
        if powers.is_empty() { "1".to_owned() } else { powers.join(" ") }
    }

    /// The generators or the equation, as they are typed.
    pub fn text(&self) -> String {
        let monomials: Vec<_> = self
            .monomials
            .iter()
            .map(|exponents| self.monomial(exponents.iter().map(|&n| n.into())))
            .collect();
        let unused = self
            .variables
            .iter()
            .enumerate()
            .filter(|&(place, _)| self.monomials.iter().all(|monomial| monomial[place] == 0));
        monomials.join(if self.is_curve { " = " } else { ", " })
            + &unused.map(|(_, name)| format!(" {name}^0")).collect::<String>()
    }
}

impl Geometry {
    pub(super) fn record(&mut self, chart: &Chart, centre: &[usize], vertex: u32) {
        let (size, names) = (chart.tags.len(), &self.singularity.variables);
        let divisor = Divisor {
            vertex,
            centre: centre.iter().map(|&place| format!("{} = ", names[place])).collect::<String>()
                + "0",
            dimension: size - centre.len(),
            weights: (0..size)
                .map(|variable| centre.iter().map(|&place| &chart.rays[place][variable]).sum())
                .collect(),
            multiplicity: chart
                .total
                .iter()
                .map(|vector| chart.order_along(vector, centre).to_integer())
                .min()
                .unwrap_or_default(),
        };
        let mut siblings = self.divisors.iter().rev().take_while(|other| other.vertex == vertex);
        if !siblings.any(|other| {
            other.weights == divisor.weights && other.multiplicity == divisor.multiplicity
        }) {
            self.divisors.push_back(divisor);
        }
    }

    pub fn charts(&self) -> impl Iterator<Item = ChartReport> {
        let (singularity, names) = (&self.singularity, &self.singularity.variables);
        self.charts.iter().map(move |chart| {
            let image = |(variable, name): (usize, &String)| {
                format!(
                    "{name} -> {}",
                    singularity.monomial(chart.rays.iter().map(|ray| ray[variable].clone()))
                )
            };
            let generator = |vector: &Vector| {
                let terms =
                    chart.terms(vector).into_iter().rev().map(|term| {
                        singularity.monomial(term.iter().map(|entry| entry.to_integer()))
                    });
                terms.collect::<Vec<_>>().join(" - ")
            };
            ChartReport {
                map: names.iter().enumerate().map(image).collect::<Vec<_>>().join(", "),
                divisors: names
                    .iter()
                    .zip(&chart.tags)
                    .filter_map(|(name, tag)| Some((name.clone(), (*tag)?)))
                    .collect(),
                total_transform: chart.total.iter().map(generator).collect::<Vec<_>>().join(", "),
                crossings: chart.crossings,
            }
        })
    }
}
