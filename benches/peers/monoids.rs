//! Orders of presentations, beside Singular, libsemigroups and GAP.

use crate::workloads::{Workload, beside};

const TABLE: &str = include_str!("../../tests/data/monoids_heavy.tsv");

/// Each generator has a power that repeats, and some random relations tie them together.
fn hard(generators: usize, exponent: u32, relations: usize, seed: u64) -> String {
    let (mut rng, names): (_, Vec<char>) =
        (fastrand::Rng::with_seed(seed), ('a'..).take(generators).collect());
    let mut all: Vec<_> = names
        .iter()
        .map(|name| format!("{name}^{exponent} = {name}^{}", exponent - rng.u32(1..=2)))
        .collect();
    for _ in 0..relations {
        let mut letters = names.clone();
        rng.shuffle(&mut letters);
        let mut word = || {
            letters[..4]
                .iter()
                .map(|name| format!("{name}^{}", rng.u32(1..=exponent / 2)))
                .collect::<String>()
        };
        all.push(format!("{} = {}", word(), word()));
    }
    format!(
        "<{} | {}>",
        names.iter().map(char::to_string).collect::<Vec<_>>().join(", "),
        all.join(", ")
    )
}

fn parts(presentation: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let (names, relations) =
        presentation.trim_matches(['<', '>']).split_once(" | ").expect("a presentation has a bar");
    (names, relations.split(", ").filter_map(|relation| relation.split_once(" = ")))
}

fn singular(name: &str, presentation: &str) -> Workload {
    let (names, relations) = parts(presentation);
    let binomials: Vec<_> = relations.map(|(a, b)| format!("{a}-{b}").replace('^', "")).collect();
    // Its own count, `vdim`, has 32 bits, which is enough for these.
    let script =
        format!("ring R=2,({names}),dp; ideal I={}; vdim(std(I)); quit;", binomials.join(","));
    beside(name, &format!("order({presentation})"), "Singular", &["-q", "-c", &script])
}

fn libsemigroups(name: &str, presentation: &str, method: &str) -> Workload {
    let (names, relations) = parts(presentation);
    let script = format!(
        "import re\nfrom libsemigroups_pybind11 import *\nguard = ReportGuard(False)\n\
        p = Presentation({:?}); p.contains_empty_word(True)\n\
        spell = lambda w: re.sub(r'(.)\\^(\\d+)', lambda m: m[1] * int(m[2]), w).replace('1', '')\n\
        for a, b in {:?}: presentation.add_rule(p, spell(a), spell(b))\n\
        print({method}(congruence_kind.twosided, p).number_of_classes())",
        names.replace(", ", ""),
        relations.collect::<Vec<_>>(),
    );
    beside(
        &format!("{name}, beside its {method}"),
        &format!("order(noncommutative {presentation})"),
        "libsemigroups",
        &["-c", &script],
    )
}

/// A group of order 36, in which c and d are the inverses of a and b.
const SMALL_GROUP: &str =
    "<a, b, c, d | ac = 1, ca = 1, bd = 1, db = 1, d^2c^4d^2a^4 = 1, b^4cba^5d^5c^4b^4a = 1>";
const SMALL_GROUP_IN_GAP: &str = "f := FreeGroup(2);; a := f.1;; b := f.2;; \
    Print(Size(f / [b^-2*a^-4*b^-2*a^4, b^4*a^-1*b*a^5*b^-5*a^-4*b^4*a])); QuitGap();";
/// The trivial group, which libsemigroups' tests know as degen4b.
const TRIVIAL_GROUP: &str = "<a, b, c, d, e, f | ad = 1, da = 1, be = 1, eb = 1, cf = 1, fc = 1, \
    bbdeaecbffdbaeeccefbccefb = 1, ccefbfacddecbffaafdcaafdc = 1, aafdcdbaeefacddbbdeabbdea = 1>";

pub fn workloads() -> Vec<Workload> {
    let listed = |name: &str| {
        TABLE
            .lines()
            .find_map(|line| line.strip_prefix(name)?.split('\t').nth(2))
            .expect("the table has it")
    };
    vec![
        singular("comm6", listed("comm6")),
        singular("comm8", listed("comm8")),
        singular("hard: 8 generators, 40 relations", &hard(8, 16, 32, 1)),
        singular("hard: 10 generators, 40 relations", &hard(10, 10, 30, 2)),
        singular("hard: 12 generators, 36 relations", &hard(12, 8, 24, 3)),
        libsemigroups("S10", listed("S10"), "KnuthBendix"),
        libsemigroups("E7", listed("E7"), "ToddCoxeter"),
        libsemigroups("T6", listed("T6"), "ToddCoxeter"),
        libsemigroups("a group of 36", SMALL_GROUP, "KnuthBendix"),
        beside(
            "a group of 36",
            &format!("order(noncommutative {SMALL_GROUP})"),
            "GAP",
            &["-q", "-o", "8g", "-c", SMALL_GROUP_IN_GAP],
        ),
        libsemigroups("a trivial group", TRIVIAL_GROUP, "KnuthBendix"),
    ]
}
