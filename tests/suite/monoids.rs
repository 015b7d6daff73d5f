//! Presentations, commutative and not, and the structure of finite monoids.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::oracle::monoids::Concrete;
use crate::support::{Dal, rows};

#[test]
fn orders_and_idempotents_match_the_tables() {
    let mut dal = Dal::new();
    for row in rows("monoids.tsv").into_iter().chain(rows("monoids_heavy.tsv")) {
        let monoid = format!(
            "{} {}",
            if row["kind"] == "free" { "noncommutative" } else { "monoid" },
            row["presentation"]
        );
        dal.gives(&format!("let M = {monoid}; order(M)"), row["order"].replace("infinite", "inf"));
        if let Some(idempotents) =
            row.get("idempotents").filter(|count| count.parse::<usize>().is_ok())
        {
            dal.gives("len(idempotents(M))", idempotents);
            dal.holds("is_confluent(complete(M))");
            for method in ["knuth_bendix", "todd_coxeter"] {
                dal.holds(&format!("let other = {monoid}; order(other, method: \"{method}\") == order(M) and rules(other) == rules(M)"));
            }
        }
    }
}

#[test]
fn structure_agrees_with_monoids_of_maps() {
    let (mut rng, mut dal) = (Rng::with_seed(1), Dal::new());
    for round in 0..300 {
        let commutative = round % 2 == 0;
        let concrete = Concrete::random(&mut rng, commutative);
        let Concrete { words, product, .. } = &concrete;
        let method = rng.choice(["\"knuth_bendix\"", "\"todd_coxeter\"", "none"]).unwrap();
        dal.gives(
            &format!(
                "let M = {}; order(M, method: {method})",
                concrete.text(&mut rng, commutative)
            ),
            words.len(),
        );
        let ideals: Vec<_> = concrete.all().map(|x| concrete.multiples(x)).collect();
        dal.gives("len(divisibility_classes(M))", ideals.iter().collect::<BTreeSet<_>>().len());
        dal.gives("len(kernel(M))", ideals.iter().map(BTreeSet::len).min().unwrap());
        let group = |e: usize| {
            concrete
                .all()
                .filter(|&x| {
                    product[e][x] == x
                        && product[x][e] == x
                        && concrete.all().any(|y| product[x][y] == e && product[y][x] == e)
                })
                .count()
        };
        let mut groups: Vec<_> =
            concrete.all().filter(|&e| product[e][e] == e).map(group).collect();
        groups.sort();
        dal.gives("sort(map(maximal_subgroups(M), order))", format!("{groups:?}"));
        let [x, y] = [(); 2].map(|()| rng.usize(concrete.all()));
        dal.holds(&format!(
            "M({:?}) * M({:?}) == M({:?})",
            words[x], words[y], words[product[x][y]]
        ));
        dal.gives(
            &format!(
                "words_equal({}, {:?}, {:?})",
                concrete.text(&mut rng, commutative),
                words[x],
                words[y]
            ),
            x == y,
        );
        let powers: Vec<_> = std::iter::successors(Some(0), |&power| Some(product[power][x]))
            .take(words.len() + 1)
            .collect();
        let (index, repeat) = (1..)
            .find_map(|later| {
                Some((powers[..later].iter().position(|&power| power == powers[later])?, later))
            })
            .unwrap();
        dal.gives(
            &format!("index_period(M({:?}))", words[x]),
            format!("(index: {index}, period: {})", repeat - index),
        );
        dal.holds(&format!("isomorphic(M, {})", concrete.text(&mut rng, false)));
        dal.holds("order(direct_product(M, <a | a^3 = a>)) == 3 * order(M)");
        dal.holds(if commutative {
            "isomorphic(group_of(M), kernel(M))"
        } else {
            "order(group_of(M)) <= len(kernel(M))"
        });
    }
}

#[test]
fn isomorphism_agrees_with_trying_every_map() {
    let (mut rng, mut dal) = (Rng::with_seed(2), Dal::new());
    let monoids: Vec<_> = (0..160)
        .map(|round| Concrete::random(&mut rng, round % 2 == 0))
        .filter(|monoid| (3..9).contains(&monoid.words.len()))
        .collect();
    let texts: Vec<_> = monoids.iter().map(|monoid| monoid.text(&mut rng, false)).collect();
    dal.ask(&format!("let Ms = [{}]", texts.join(", ")));
    for (i, a) in monoids.iter().enumerate() {
        let expected: Vec<_> = monoids[..i].iter().map(|b| a.is_isomorphic(b)).collect();
        dal.gives(
            &format!("[isomorphic(Ms[{i}], Ms[j]) for j in 0..{i} - 1]"),
            format!("{expected:?}"),
        );
    }
}

fn random_presentation(rng: &mut Rng, longest: usize) -> String {
    let mut word = || {
        (0..rng.usize(..=longest))
            .map(|_| rng.char('a'..='c'))
            .fold("1".to_owned(), |word, letter| format!("{word} {letter}"))
    };
    let relations: Vec<_> = (0..4).map(|_| format!("{} = {}", word(), word())).collect();
    format!(
        "<a, b, c | {}, a^4 = a^{}, b^3 = b^{}",
        relations[rng.usize(..3)..].join(", "),
        rng.usize(..4),
        rng.usize(..3)
    )
}

#[test]
fn the_three_methods_agree_on_random_commutative_presentations() {
    let (mut rng, mut dal) = (Rng::with_seed(3), Dal::new());
    for _ in 0..150 {
        let open = random_presentation(&mut rng, 9);
        let free = format!("noncommutative {open}, ab = ba, ac = ca, bc = cb>");
        dal.holds(&format!("let M = {open}>; all([\"knuth_bendix\", \"todd_coxeter\"], method => order({free}, method: method) == order(M))"));
        dal.holds("last([(word: \"a^3b^2c^5\")] + rewrite(M, \"a^3b^2c^5\")).word == str(M(\"a^3b^2c^5\"))");
    }
}

#[test]
fn the_two_methods_agree_on_random_free_presentations() {
    let (mut rng, mut dal) = (Rng::with_seed(4), Dal::new());
    for _ in 0..150 {
        // The extra relations make it finite, by moving c to the front and b before a.
        let monoid = format!(
            "noncommutative {}, c^2 = 1, ac = cb, bc = ca, ab = b^{}a^{}>",
            random_presentation(&mut rng, 7),
            rng.usize(..2),
            rng.usize(..3)
        );
        dal.ask(&format!("let [M, other] = [{monoid}, {monoid}]"));
        dal.holds("order(M, method: \"knuth_bendix\") == order(other, method: \"todd_coxeter\") and rules(M) == rules(other)");
    }
}

/// Relations that end in a letter e, with e^2 = e^3 = 1, hide that a monoid is a group.
#[test]
fn the_methods_for_groups_agree_with_those_for_monoids() {
    let mut rng = Rng::with_seed(5);
    let mut dal = Dal::new();
    let mut orders = BTreeSet::new();
    for _ in 0..150 {
        // These triangle groups are finite. The letters c and d are the inverses of a and b.
        let [p, q, r] =
            rng.choice([[2, 3, 5], [3, 4, 2], [3, 3, 2], [12, 2, 2], [5, 2, 3]]).unwrap();
        let word: String = (0..rng.usize(1..9)).map(|_| rng.char('a'..='d')).collect();
        let power = rng.usize(1..=6);
        let relators = format!("ac = ca = bd = db = a^{p} = b^{q} = (ab)^{r} = ({word})^{power}");
        let group = format!("noncommutative <a, b, c, d | {relators} = 1>");
        let hidden = format!("noncommutative <a, b, c, d, e | e^2 = e^3 = 1, {relators} = e>");
        let order = dal.ask(&format!("order({hidden}, method: \"todd_coxeter\")"));
        dal.gives(&format!("let M = {group}; order(M, method: \"knuth_bendix\")"), &order);
        dal.gives(&format!("let other = {group}; order(other, method: \"todd_coxeter\")"), &order);
        dal.holds("rules(M) == rules(other)");
        orders.insert(order);
    }
    assert!(orders.len() > 6, "{orders:?}");
}

#[test]
fn a_small_group_with_a_long_collapse_is_found() {
    let group = "group <x, y | y^-2 x^-4 y^-2 x^4, y^4 x^-1 y x^5 y^-5 x^-4 y^4 x>";
    Dal::new().gives(&format!("order({group})"), 36);
}

#[test]
fn a_chain_of_relations_that_ends_in_1_is_seen_to_give_a_group() {
    let group = "noncommutative <a, b, c, d, e, f | ad = da = be = eb = cf = fc \
        = bbdeaecbffdbaeeccefbccefb = ccefbfacddecbffaafdcaafdc = aafdcdbaeefacddbbdeabbdea = 1>";
    Dal::new().gives(&format!("order({group})"), 1);
}

#[test]
fn bad_input_is_pointed_at() {
    let inputs = [
        "<a, b | a^2 = 1, c = b>",
        "machine(next: [[0, 1], [1], [0, 0]], value: [0, 1, 0])",
        "verify(0.33, <a | a^2 = 1>, phi: [\"a\"], p_set: [\"a\"], period: 3)",
        "verify(0.33, <a | a^2 = 1>, phi: [\"a\", \"q\"], p_set: [\"a\"])",
        "<a | a^2 = 1>.a * <a | a^3 = 1>.a",
    ];
    insta::assert_snapshot!(inputs.map(|input| Dal::new().refusal(input)).join("\n"));
}
