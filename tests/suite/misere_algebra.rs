//! Parts, primes, mates, links and tameness of impartial games in misère play, and Conway's notation.

use crate::support::{Dal, rows};

fn impartial_session() -> Dal {
    let mut dal = Dal::new();
    dal.ask("play misere.impartial; let early = born_by(4)");
    dal
}

#[test]
fn the_reference_games_read_back_from_conways_notation() {
    let mut dal = impartial_session();
    for row in rows("misere_impartial.tsv") {
        dal.holds(&format!("conway(conway({})) == {}", row["game"], row["canonical"]));
    }
    dal.holds("all(early, g => all(early, h => conway(conway({g + h, *12})) == {g + h, *12}))");
    dal.holds(r#"all(["2[2#]", "*[2[2#]]", "2₂₊", "2_2_#", "2_{2#}", "(32)#"], text => conway(text) == {*2 + *2})"#);
    for text in
        ["", "2(", "()", "2[", "2[-4]", "x", "2_", "{99999999999999999999999999999999999999999}"]
    {
        dal.refusal(&format!("conway({text:?})"));
    }
}

/// The 22 games of day 4 and their sums are tried against each other, with nothing but sums and outcomes.
#[test]
fn differences_parts_and_links_agree_with_brute_force() {
    let mut dal = impartial_session();
    for law in [
        "all(early, g => all(early, h => misere_difference(g + h, h) == g))",
        "all(early, g => all(early, h => do let x = misere_difference(g, h); x == none or x + h == g end))",
        "all(early, g => all(early, h => g in [0, *] or h in [0, *] or g in parts(g + h) or g + * in parts(g + h)))",
        "all(early, g => all(partitions(g), primes => sum(primes) == g and all(primes, p => p == * or is_prime(p))))",
        "all(early, g => outcome(g + mate(g)) == P and is_even(g) != is_even(g + *))",
        "all(early, g => is_introverted(g) == (g in [0, *]))",
        "all(early, g => is_extraverted(g) == all(options(g), h => misere_difference(g, h) != none))",
    ] {
        dal.holds(law);
    }
    dal.ask("fn links(t, g, h) = outcome(g + t) == P and outcome(h + t) == P");
    dal.holds("all(early, g => all(early, h => not is_linked(g, h) or links(link(g, h), g, h)))");
    dal.holds(
        "all(early, g => all(early, h => is_linked(g, h) or not any(early, t => links(t, g, h))))",
    );
}

#[test]
fn the_reference_games_have_their_kinds_and_their_parts() {
    let mut dal = impartial_session();
    for row in rows("misere_kinds.tsv") {
        dal.ask(&format!("let g = conway({:?})", row["game"]));
        let kinds = "even extraverted prime tame generally_tame tameable restive generally_restive restless half_tame";
        for kind in kinds.split(' ') {
            let expected = row["kinds"].split(' ').any(|other| other == kind);
            assert_eq!(
                dal.ask(&format!("is_{kind}(g)")),
                expected.to_string(),
                "{kind} {}",
                row["game"]
            );
        }
        dal.holds(&format!("mate(g) == conway({:?})", row["mate"]));
        dal.gives(
            "[len(parts(g)), len(partitions(g))]",
            format!("[{}, {}]", row["parts"], row["partitions"]),
        );
    }
}
