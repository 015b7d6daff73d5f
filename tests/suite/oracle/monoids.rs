//! Finite monoids given by what they do: maps of a few points, or vectors of counters.

use std::collections::HashMap;

use fastrand::Rng;

/// A monoid of maps, with a word for each element and the whole of its multiplication.
pub struct Concrete {
    pub generators: usize,
    pub words: Vec<String>,
    pub product: Vec<Vec<usize>>,
    /// Every element times every generator, which is a presentation.
    pub relations: Vec<(String, String)>,
}

impl Concrete {
    pub fn of_maps(maps: &[Vec<usize>]) -> Concrete {
        let then = |f: &[usize], g: &[usize]| f.iter().map(|&point| g[point]).collect::<Vec<_>>();
        let (mut elements, mut words, mut relations) =
            (vec![(0..maps[0].len()).collect::<Vec<_>>()], vec!["1".to_owned()], Vec::new());
        let mut next = 0;
        while next < elements.len() {
            for (map, letter) in maps.iter().zip('a'..) {
                let (product, word) =
                    (then(&elements[next], map), format!("{} {letter}", words[next]));
                match elements.iter().position(|known| *known == product) {
                    Some(known) => relations.push((word, words[known].clone())),
                    None => {
                        elements.push(product);
                        words.push(word);
                    }
                }
            }
            next += 1;
        }
        let number: HashMap<_, _> = elements.iter().cloned().zip(0..).collect();
        let product = elements
            .iter()
            .map(|f| elements.iter().map(|g| number[&then(f, g)]).collect())
            .collect();
        Concrete { generators: maps.len(), words, product, relations }
    }

    pub fn random(rng: &mut Rng, commutative: bool) -> Concrete {
        let (count, points) = (rng.usize(1..=3), rng.usize(2..=4));
        let mut map = |points| (0..points).map(|_| rng.usize(..points)).collect::<Vec<_>>();
        if !commutative {
            return Concrete::of_maps(&(0..count).map(|_| map(points)).collect::<Vec<_>>());
        }
        // Powers of two maps, side by side, commute.
        let (f, g) = (map(5), map(4));
        let power =
            |f: &[usize], times: usize, point: usize| (0..times).fold(point, |point, _| f[point]);
        let generator = |_| {
            let (i, j) = (rng.usize(..4), rng.usize(..4));
            (0..5)
                .map(|point| power(&f, i, point))
                .chain((0..4).map(|point| 5 + power(&g, j, point)))
                .collect()
        };
        Concrete::of_maps(&(0..count).map(generator).collect::<Vec<_>>())
    }

    /// The presentation, with its relations shuffled and some turned round.
    pub fn text(&self, rng: &mut Rng, commutative: bool) -> String {
        let mut relations: Vec<_> = self
            .relations
            .iter()
            .map(|(a, b)| if rng.bool() { format!("{a} = {b}") } else { format!("{b} = {a}") })
            .collect();
        let mut names: Vec<_> = ('a'..).take(self.generators).map(String::from).collect();
        rng.shuffle(&mut relations);
        rng.shuffle(&mut names);
        format!(
            "{} <{} | {}>",
            if commutative { "monoid" } else { "noncommutative" },
            names.join(", "),
            relations.join(", ")
        )
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.words.len()
    }

    pub fn multiples(&self, x: usize) -> std::collections::BTreeSet<usize> {
        self.all()
            .flat_map(|a| self.all().map(move |b| self.product[self.product[a][x]][b]))
            .collect()
    }

    pub fn is_isomorphic(&self, other: &Concrete) -> bool {
        fn extend(a: &Concrete, b: &Concrete, image: &mut Vec<usize>) -> bool {
            let known = 0..image.len();
            let agrees = |x: usize, y: usize| {
                image.get(a.product[x][y]).is_none_or(|&z| z == b.product[image[x]][image[y]])
            };
            known.clone().all(|x| known.clone().all(|y| agrees(x, y)))
                && (image.len() == a.words.len()
                    || b.all().any(|y| {
                        !image.contains(&y) && {
                            image.push(y);
                            extend(a, b, image) || image.pop().is_none()
                        }
                    }))
        }
        self.words.len() == other.words.len() && extend(self, other, &mut Vec::new())
    }
}
