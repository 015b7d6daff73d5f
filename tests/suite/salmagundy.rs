//! Salmagundy: the referee against a naive one, and the laws of play.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::Value as Json;

use crate::support::{Dal, Folder};

/// Some random legal moves, answered by `mephisto`.
const WANDER: &str = "fn wander(s, picks, mephisto, seed)
    for pick in picks do
        let moves = legal_moves(s)
        if len(moves) > 0 then s = s.move(moves[pick % len(moves)]) end
        if pending(s) != none then s = s.reply(mephisto: mephisto, seed: seed) end
    end
    s
end";

fn picks(rng: &mut Rng, most: usize) -> Vec<u16> {
    (0..rng.usize(..=most)).map(|_| rng.u16(..)).collect()
}

#[test]
fn the_measure_falls_and_dido_wins_from_any_position() {
    let (mut rng, mut dal) = (Rng::with_seed(1), Dal::new());
    dal.ask(WANDER);
    for seed in 0..400 {
        let (d, b, mephisto) = (rng.u8(1..=4), rng.u8(1..=3), ["random", "stubborn"][seed % 2]);
        let o = if seed % 7 == 0 { "inf".to_owned() } else { format!("{}/{b}", rng.u8(b..=4 * b)) };
        let picks = picks(&mut rng, 14);
        dal.ask(&format!(r#"wander(salmagundy(d: {d}, b: {b}, o: {o}, rules: "sheet"), {picks:?}, "{mephisto}", {seed}).status()"#));
        dal.holds(&format!(
            r#"let s = wander(salmagundy(d: {d}, b: {b}, o: {o}), {picks:?}, "{mephisto}", {seed})
            while not won(s) do
                let next = s.autoplay(moves: 1, mephisto: "{mephisto}", seed: {seed}, patience: 10, cap: {})
                assert measure(next) < measure(s)
                s = next
            end
            won(s)"#,
            rng.u8(1..=3)
        ));
    }
}

#[test]
fn no_true_reply_is_refused_and_plane_singularities_are_resolved() {
    let (mut rng, mut dal) = (Rng::with_seed(2), Dal::new());
    dal.ask(WANDER);
    for round in 0..300 {
        let d = [1, 2, 2, 3][round % 4];
        let ideal: Vec<Vec<u8>> = (0..rng.usize(1..=3))
            .map(|_| (0..d).map(|place| rng.u8(u8::from(place == 0)..5)).collect())
            .collect();
        let b = rng.u8(1..=ideal.iter().map(|monomial| monomial.iter().sum()).min().unwrap());
        let game = format!(
            r#"wander(salmagundy(ideal: {ideal:?}, b: {b}), {:?}, "honest", 0)"#,
            picks(&mut rng, 8 * (round % 3))
        );
        dal.holds(&format!(
            "won({game}.autoplay(moves: {})) or {d} > 2",
            if d > 2 { 40 } else { 10_000 }
        ));
    }
    for (p, q) in (1..=9u32).flat_map(|p| (1..=9).map(move |q| (p, q))) {
        let curve = format!(r#"salmagundy(curve: "y^{p} = x^{q}", b: {})"#, rng.u32(1..=p.min(q)));
        dal.holds(&format!(
            r#"won(wander({curve}, {:?}, "honest", 0).autoplay())"#,
            picks(&mut rng, 25)
        ));
        // The last divisor of the classical resolution has weights (p, q) / gcd and multiplicity lcm(p, q).
        dal.holds(&format!(
            r#"let g = gcd({p}, {q}); let all_of = divisors(salmagundy(curve: "y^{p} = x^{q}").autoplay())
            min({p}, {q}) == 1 or any(all_of, e => e.weights == [{p} / g, {q} / g] and e.multiplicity == lcm({p}, {q}))"#
        ));
    }
}

type Faces = BTreeSet<BTreeSet<u64>>;

fn closure(facets: &Json) -> Faces {
    let subsets = |facet: &Json| {
        let vertices: Vec<_> =
            facet.as_array().unwrap().iter().map(|vertex| vertex.as_u64().unwrap()).collect();
        (0..1 << vertices.len()).map(move |mask| {
            (0..vertices.len())
                .filter(|place| mask >> place & 1 != 0)
                .map(|place| vertices[place])
                .collect()
        })
    };
    facets.as_array().unwrap().iter().flat_map(subsets).collect()
}

/// With one quest of degree 1, the rules for a blowup of type I can be read off face by face.
#[test]
fn the_referee_agrees_with_the_rules_read_face_by_face() {
    let (mut rng, mut dal, mut verdicts) = (Rng::with_seed(3), Dal::new(), [0, 0]);
    let mut ask = |code: &str| serde_json::from_str::<Json>(&dal.ask(code)).unwrap();
    for seed in 0..150 {
        let game = format!(
            r#"let s = salmagundy(d: 3, b: 1, o: 3); let n = 0
            while not won(s) and n < 4 do s = s.autoplay(moves: 1, mephisto: ["stubborn", "random"][{seed} % 2], seed: {seed}); n = count(history(s), h => "blowup" in h.move) end
            if won(s) then [] else [quests(s)[0].facets, [[k, quests(s)[0].labels[k]] for k in keys(quests(s)[0].labels)], quests(s)[0].o, [q.number for q in quests(s) if q.parent == 0]] end"#
        );
        let Ok([facets, labels, order, children]) =
            <[Json; 4]>::try_from(ask(&game).as_array().unwrap().clone())
        else {
            continue;
        };
        let (before, order) = (closure(&facets), order.as_i64().unwrap());
        let label = |vertex: &u64| {
            labels
                .as_array()
                .unwrap()
                .iter()
                .find(|pair| pair[0] == *vertex)
                .map(|pair| pair[1].as_i64().unwrap())
        };
        for centre in before.iter().filter(|face| face.iter().filter_map(label).sum::<i64>() >= 1) {
            let sum: i64 = centre.iter().filter_map(label).sum();
            for _ in 0..10 {
                let (new_label, new_order) = (rng.i64(0..=sum + order), rng.i64(0..=2));
                let mut given: Vec<Vec<u64>> = before
                    .iter()
                    .filter(|_| rng.u8(..4) == 0)
                    .map(|face| face.iter().copied().collect())
                    .collect();
                given.push(vec![5]);
                given
                    .iter_mut()
                    .filter(|face| !face.contains(&5) && rng.bool())
                    .for_each(|face| face.push(5));
                let after = closure(&serde_json::json!(given));
                let is_legal = |face: &BTreeSet<u64>| {
                    let base: BTreeSet<_> =
                        face.iter().copied().filter(|&vertex| vertex != 5).collect();
                    let is_facet =
                        !after.iter().any(|other| other != face && other.is_superset(face));
                    before.contains(&if face.contains(&5) { &base | centre } else { base })
                        && !face.is_superset(centre)
                        && face.len() <= 3
                        && (!is_facet
                            || face
                                .iter()
                                .map(|vertex| label(vertex).unwrap_or(new_label))
                                .sum::<i64>()
                                + new_order
                                >= 1)
                };
                let expected = after.iter().all(is_legal)
                    && (sum - 1..=sum - 1 + order).contains(&new_label)
                    && (order > 0 || new_order == 0);
                let reply = format!(
                    "s.blowup(0, {:?}).reply(facets: {given:?}, label: {new_label}, order: {new_order}, lost: {children})",
                    Vec::from_iter(centre)
                );
                assert_eq!(ask(&format!("attempt(() => {reply}).ok")), expected, "{reply}");
                verdicts[usize::from(expected)] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn a_saved_game_replays() {
    let folder = Folder::new();
    for game in [
        r#"salmagundy(d: 3, b: 2, o: 3).autoplay(mephisto: "random", seed: 5, moves: 25)"#,
        r#"salmagundy(d: 2, b: 1, o: 3).autoplay(moves: 40)"#,
        r#"salmagundy(curve: "y^3 = x^5").autoplay(moves: 14)"#,
        r#"salmagundy(ideal: [[1, 1, 0]], rules: "sheet").tighten(0)"#,
    ] {
        let printed = folder.output(&["-e", &format!(r#"let g = {game}; save(g, "game.dal"); g"#)]);
        assert_eq!(folder.output(&["game.dal"]), printed);
    }
}
