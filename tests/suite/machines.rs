//! Bisimulation and fixed points, against their definitions.

use dal::Budget;
use dal::coinduction::Machine;
use fastrand::Rng;

use crate::support::Dal;

/// For each two states, the fewest presses that tell them apart.
fn distances(next: &[Vec<u32>], lights: &[u32]) -> Vec<Vec<Option<usize>>> {
    let mut apart: Vec<Vec<_>> =
        lights.iter().map(|a| lights.iter().map(|b| (a != b).then_some(0)).collect()).collect();
    for presses in 1..next.len() {
        let leads_apart = |s: usize, t: usize| {
            next[s].iter().zip(&next[t]).any(|(&s, &t)| apart[s as usize][t as usize].is_some())
        };
        apart = (0..next.len())
            .map(|s| {
                (0..next.len())
                    .map(|t| apart[s][t].or(leads_apart(s, t).then_some(presses)))
                    .collect()
            })
            .collect();
    }
    apart
}

/// A small machine, copied several times over so that many states are bisimilar.
fn random_machine(rng: &mut Rng) -> (Vec<Vec<u32>>, Vec<u32>) {
    let (core, copies, buttons) = (rng.u32(1..10), rng.u32(1..4), rng.usize(..4));
    let rows: Vec<Vec<_>> =
        (0..core).map(|_| (0..buttons).map(|_| rng.u32(..core)).collect()).collect();
    let lights: Vec<_> = (0..core).map(|_| rng.u32(..9).saturating_sub(6)).collect();
    let next = (0..core * copies)
        .map(|state| {
            rows[(state % core) as usize].iter().map(|to| to + core * rng.u32(..copies)).collect()
        })
        .collect();
    (next, lights.repeat(copies as usize))
}

#[test]
fn classes_agree_with_the_definition() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3000 {
        let (next, lights) = random_machine(&mut rng);
        let classes =
            Machine::new(&next, lights.clone()).unwrap().classes(&Budget::default()).unwrap();
        for (s, row) in distances(&next, &lights).iter().enumerate() {
            assert!(
                row.iter()
                    .enumerate()
                    .all(|(t, distance)| distance.is_none() == (classes[s] == classes[t])),
                "{next:?} {lights:?}"
            );
        }
    }
}

#[test]
fn evidence_is_sound_and_shortest() {
    let (mut rng, mut dal) = (Rng::with_seed(2), Dal::new());
    for _ in 0..500 {
        let (next, lights) = random_machine(&mut rng);
        let [s, t] = [(); 2].map(|()| rng.usize(..next.len()));
        dal.ask(&format!("let [rows, shown, s, t] = [{next:?}, {lights:?}, {s}, {t}]; let m = machine(next: rows, value: shown)"));
        dal.ask("let lazy = machine(next: (s, b) => rows[s][b], value: s => shown[s], buttons: len(rows[0]))");
        match distances(&next, &lights)[s][t] {
            Some(presses) => {
                dal.gives("let keys = distinguish(m, s, t); [len(keys), len(distinguish(lazy, s, m, t))]", format!("{:?}", [presses; 2]));
                dal.holds("light(m, press(m, s, keys)) != light(lazy, press(lazy, t, keys)) and not check_bisimulation(m, [[s, t]], closure: true).ok");
            }
            None => dal.holds("bisimilar(m, s, t) and check_bisimulation(lazy, bisimulation(lazy, s, t), closure: true).ok"),
        }
        dal.holds(
            "let small = minimize(m); minimize(small) == small and bisimilar(m, 0, small, 0)",
        );
        dal.holds("last(bisimulation(m, steps: true)) == bisimulation(m) and len(bisimulation(m)) == len(states(small))");
    }
}

#[test]
fn words_are_equal_when_their_letters_are() {
    let (mut rng, mut dal) = (Rng::with_seed(3), Dal::new());
    for _ in 0..1000 {
        let [a, b, c, d] = [0, 1, 0, 1]
            .map(|least| (0..rng.usize(least..4)).map(|_| rng.u8(..5) / 4).collect::<Vec<_>>());
        let letters = |prefix: &[u8], cycle: &[u8]| {
            prefix.iter().chain(cycle.iter().cycle()).copied().take(20).collect::<Vec<_>>()
        };
        dal.gives(
            &format!("let w = word({a:?}, {b:?}); w == word({c:?}, {d:?})"),
            letters(&a, &b) == letters(&c, &d),
        );
        dal.gives("prepend(w[0..4], tail(w, 5))[0..19]", format!("{:?}", letters(&a, &b)));
    }
}

#[test]
fn fixed_points_are_the_least_and_the_greatest() {
    let (mut rng, mut dal) = (Rng::with_seed(4), Dal::new());
    for _ in 0..200 {
        // A rule gives its first number from the rest.
        let rules: Vec<Vec<usize>> = (0..rng.usize(1..9))
            .map(|_| (0..rng.usize(1..4)).map(|_| rng.usize(..6)).collect())
            .collect();
        let image = |set: usize| {
            rules
                .iter()
                .filter(|rule| rule[1..].iter().all(|x| set >> x & 1 == 1))
                .fold(0, |image, rule| image | 1 << rule[0])
        };
        let fixed: Vec<usize> = (0..64).filter(|&set| image(set) == set).collect();
        let listed =
            |set: usize| format!("{:?}", (0..6).filter(|x| set >> x & 1 == 1).collect::<Vec<_>>());
        dal.gives(&format!("let c = xs => [rule[0] for rule in {rules:?} if all(tail(rule), x => x in xs)]; lfp(c)"), listed(fixed[0]));
        dal.gives("gfp(c, 0..5)", listed(fixed[fixed.len() - 1]));
    }
}
