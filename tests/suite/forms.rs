//! Parity, companions, dissociation, and sensible and orthodox play: their laws, on seeded random games.

use crate::support::Dal;

fn check(laws: &[&str]) {
    let mut dal = Dal::new();
    dal.ask("let gs = [random_game(4, seed: k) + {k % 5 | random_game(3, seed: k + 500) - k % 3} for k in 1..120]");
    dal.ask("gs = gs + [random_game(4, seed: k) for k in 121..240]");
    for law in laws {
        dal.gives(&format!("filter(gs, g => not ({law}))"), "[]");
    }
}

#[test]
fn a_game_is_its_mean_plus_its_heated_particles() {
    check(&[
        "g == mean(g) + sum([heat(p.value, p.temperature) for p in dissociation(g).particles])",
        "all(dissociation(g).particles, p => is_infinitesimal(p.value) and p.value != 0)",
        "do let ts = [p.temperature for p in dissociation(g).particles]; ts == reverse(sort(unique(ts))) end",
        "is_infinitesimal(freeze(g) - mean(g))",
    ]);
}

#[test]
fn sensible_and_orthodox_play_keep_the_value_and_reach_the_stops() {
    check(&[
        "g == game(sensible_options(g, L), right(g))",
        "all([L, R], p => map(sensible_lines(g, p), last) == options(canonical(g), p))",
        "all(sensible_lines(g, L), line => line[0] in sensible_options(g, L) and len(line) % 2 == 1)",
        "last([g] + orthodox_line(g, L, tax: 0)) == left_stop(g)",
        "last([g] + orthodox_line(g, R, tax: 0)) == right_stop(g)",
        "is_number(g) == (len(orthodox_options(g, L)) == 0)",
        "all(orthodox_options(g, L), h => right_stop(cool(h, temperature(g))) == mean(g) + temperature(g))",
    ]);
}

#[test]
fn thermostrat_promises_no_more_than_the_sum_gives() {
    check(&[
        "compound_thermograph([g]) == thermograph(g)",
        "all(compound_thermograph([g, gs[3], gs[8]]).left, ([t, x]) => x <= left_stop(cool(g + gs[3] + gs[8], t)))",
        "all(compound_thermograph([g, gs[3]], R).right, ([t, x]) => x >= right_stop(cool(g + gs[3], t)))",
    ]);
}

#[test]
fn parities_add_and_companions_keep_the_order() {
    check(&[
        "is_even(g) == all(left(canonical(g)) + right(canonical(g)), is_odd)",
        "is_even_tempered(g) == (is_number(g) or all(left(canonical(g)) + right(canonical(g)), is_odd_tempered))",
        "is_odd_tempered(g + *) == is_even_tempered(g)",
        "companion(companion(g)) == g and (g >= gs[130]) == (companion(g) >= companion(gs[130]))",
        "all([1, *, ↑], base => subordinate(ordinal_sum(base, g), base) == g)",
        "is_number(g) or stop_count(g) == sum(left(canonical(g)) + right(canonical(g)), stop_count)",
    ]);
    let mut dal = Dal::new();
    dal.holds("all(-70..70, k => sign_expansion(sign_expansion(k / 16)) == k / 16)");
    dal.holds(r#"all(-70..70, k => hackenbush(replace(replace(sign_expansion(k / 16), "+", "L"), "-", "R")) == k / 16)"#);
    dal.holds("all(1..300, a => nim_product(a, nim_inverse(a)) == 1)");
    dal.holds("all(1..6, m => all(1..6, n => grundy(tartan_product(kayles, nim)(m, n)) == nim_product(grundy(kayles(m)), n)))");
}
