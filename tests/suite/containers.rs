//! Lists, strings, dictionaries and sums share their parts. Each version must still be its own.

use fastrand::Rng;

use crate::support::Dal;

const VERSIONS: usize = 6;

fn part(rng: &mut Rng, length: usize) -> std::ops::Range<usize> {
    // Half of the parts lose only a few entries, so that long ones stay long.
    let margin = if rng.bool() { length.min(4) } else { length } / 2;
    rng.usize(..=margin)..length - rng.usize(..=margin)
}

/// Cuts and joins some sequences at random, in dal and as plain vectors.
fn cut_and_join(seed: u64, steps: usize, write: fn(&[u32]) -> String, may_put: bool) {
    let mut rng = Rng::with_seed(seed);
    let mut dal = Dal::new();
    let mut model = vec![Vec::new(); VERSIONS];
    for version in 0..VERSIONS {
        dal.ask(&format!("x{version} = {}", write(&[])));
    }
    for _ in 0..steps {
        let [to, a, b] = [(); 3].map(|()| rng.usize(..VERSIONS));
        let length = if rng.u8(..8) == 0 { rng.usize(..3000) } else { rng.usize(..4) };
        let fresh: Vec<u32> = (0..length).map(|_| rng.u32(..1000)).collect();
        let (code, made) = match rng.u8(..6) {
            _ if model[a].len() + model[b].len() > 40_000 => (write(&fresh), fresh),
            0 => (format!("x{a} + x{b}"), [&model[a][..], &model[b]].concat()),
            1 => (format!("x{a} + {}", write(&fresh)), [&model[a][..], &fresh].concat()),
            2 => (format!("{} + x{a}", write(&fresh)), [&fresh, &model[a][..]].concat()),
            3 if may_put && !model[a].is_empty() => {
                let place = rng.usize(..model[a].len());
                let mut changed = model[a].clone();
                changed[place] = 7;
                (format!("put(x{a}, {place}, 7)"), changed)
            }
            _ => {
                let places = part(&mut rng, model[a].len());
                (format!("x{a}[{}..{} - 1]", places.start, places.end), model[a][places].to_vec())
            }
        };
        dal.gives(&format!("x{to} = {code}; len(x{to})"), made.len());
        model[to] = made;
        if !model[b].is_empty() {
            let place = rng.usize(..model[b].len());
            dal.holds(&format!("x{b}[{place}] == {}[0]", write(&model[b][place..=place])));
        }
        if rng.u8(..16) == 0 {
            dal.holds(&format!("x{to} == {}", write(&model[to])));
        }
    }
}

#[test]
fn versions_of_a_list_agree_with_plain_vectors() {
    let steps = std::env::var("DAL_FUZZ").map_or(3000, |steps| steps.parse().unwrap());
    cut_and_join(steps as u64, steps, |items| format!("{items:?}"), true);
}

#[test]
fn versions_of_a_string_agree_with_plain_vectors() {
    let write = |items: &[u32]| {
        let letter = |&n: &u32| ['a', 'b', 'c', 'é', '↑', '𝔾'][n as usize % 6];
        format!("\"{}\"", items.iter().map(letter).collect::<String>())
    };
    cut_and_join(2, 3000, write, false);
}

#[test]
fn versions_of_a_dictionary_keep_their_own_entries_in_order() {
    let mut rng = Rng::with_seed(3);
    let mut dal = Dal::new();
    let mut model = vec![Vec::<[u32; 2]>::new(); VERSIONS];
    dal.ask("ds = repeat([[:]], 6)");
    for step in 0..3000 {
        let to = rng.usize(..VERSIONS);
        let from = if rng.bool() { to } else { rng.usize(..VERSIONS) };
        let key = rng.u32(..200);
        let mut entries = model[from].clone();
        match entries.iter_mut().find(|entry| entry[0] == key) {
            Some(entry) => entry[1] = step,
            None => entries.push([key, step]),
        }
        model[to] = entries;
        dal.ask(&format!("ds = put(ds, {to}, put(ds[{from}], {key}, {step}))"));
        dal.gives(
            &format!("zip(keys(ds[{from}]), values(ds[{from}]))"),
            format!("{:?}", model[from]),
        );
    }
}

/// Sums of huge heaps have no trees to compare, so `===` holds only if they are one handle.
#[test]
fn a_long_sum_is_the_same_in_whatever_order_it_is_added() {
    let mut rng = Rng::with_seed(4);
    let mut dal = Dal::new();
    dal.ask("fn added(ks) = fold(ks, 0, (g, k) => g + kayles(10^9 + k))");
    for _ in 0..40 {
        let mut heaps: Vec<u32> = (0..rng.usize(2..300)).map(|_| rng.u32(..400)).collect();
        dal.ask(&format!("let whole = kayles([10^9 + k for k in {heaps:?}])"));
        rng.shuffle(&mut heaps);
        let (first, second) = heaps.split_at(rng.usize(1..heaps.len()));
        dal.holds(&format!(
            "added({first:?}) + added({second:?}) === whole and whole + whole === 2·whole"
        ));
        dal.holds(&format!("grundy(whole) == xor([grundy(kayles(10^9 + k)) for k in {heaps:?}])"));
    }
}

#[test]
fn unique_agrees_with_comparing_every_pair() {
    let mut dal = Dal::new();
    dal.ask(
        "fn firsts(xs) = [xs[i] for i in 0..len(xs) - 1 if not any(0..i - 1, j => xs[j] == xs[i])]",
    );
    dal.ask("let parts = [0, 1, 1/2, game(1/2), {0 | 1}, {0, -1 | 1}, * + *, {0 |}, *2 + *2, *2 + *3, *]");
    for shape in ["[g, h]", "(a: g, b: [h])", "[1: g, 2: h]", "word([g], [h])", "table([[g, h]])"] {
        for convention in ["normal", "misere", "misere.dead_ending"] {
            dal.ask(&format!("let xs = [{shape} for g in parts for h in parts]"));
            dal.holds(&format!("len(unique(xs)) == len(firsts(xs)) under {convention}"));
        }
    }
}
