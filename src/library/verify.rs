//! Checking a guess at a quotient, and the quotients of theory.

use super::read::games::misere_game;
use super::read::monoids::{monoid, p_set, words};
use super::read::quotients::{Question, as_quotient, finite_misere, question};
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::game::rulesets::Rules;
use crate::quotient::{Fault, Quotient, Reduced, Verdict};
use crate::value::{QuotientValue, Subject, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["verify(rules, M, phi:, p_set:, period:)", "verify(games, M, phi:, p_set:)"],
        about: "Proves a guessed monoid, Φ and P-set, or refutes them. `phi` has a word for each of heaps 1 to n, and says nothing of \
            larger heaps unless `period` repeats its last words for ever; or a word for each game of a list that holds all their \
            subpositions. The result has `ok`; a smallest `counterexample`, the `condition` that it fails, and the `reason` in words; \
            or else the true `quotient`, and whether the guess `is_reduced`. Condition \"A\" is that every N-position with a move has \
            one to P, and \"B\" that no P-position moves to P or has no move.",
        example: r#"let T = <a, b | a^2 = 1, b^3 = b>
            verify(0.33, T, phi: ["a", "b", "1"], p_set: ["a", "b^2"], period: 3).ok #=> true
            verify(0.33, T, phi: ["a", "b", "a"], p_set: ["a", "b^2"]).counterexample #=> 0.33(3)"#,
        body: Function(verify),
    },
    Builtin {
        signatures: &["reduce(M, p_set:)"],
        about: "A finite commutative monoid with a P-set, once the elements that no multiplier tells apart are merged.",
        example: r#"reduce(<a | a^6 = a^2>, p_set: ["a", "a^3", "a^5"]) #=> with_p_set(<a | a^2 = 1>, ["a"])"#,
        body: Function(|call| {
            let monoid = monoid(call, 0)?;
            Ok(Reduced::of_monoid(&monoid, &p_set(call, &monoid)?, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["tame_quotient(n)"],
        about: "Tₙ, the misère quotient of the nim heaps below 2^n.",
        example: "[order(tame_quotient(n)) for n in 0..4] #=> [1, 2, 6, 10, 18]",
        body: Function(|call| {
            let heaps =
                1usize.checked_shl(call.args[0].size()? as u32).filter(|&heaps| heaps <= 1 << 16);
            let heaps = heaps.ok_or_else(|| {
                Diagnostic::too_large("This quotient is too large: n may be at most 16.")
                    .at(call.args[0].span)
            })?;
            let rules = Rules::nim()?;
            let quotient = Quotient::of_ruleset(
                &mut call.vm.games,
                &rules,
                Some(heaps - 1),
                1,
                &call.vm.budget,
            )?;
            Ok(QuotientValue::finite(quotient, Subject::Ruleset(rules)).into())
        }),
    },
    Builtin {
        signatures: &["normal_quotient(rules, heap:)", "normal_quotient(games…)"],
        about: "The quotient in normal play, which is the group of the nim values. It is used as a misère one is.",
        example: "group_of(normal_quotient(kayles)) #=> Z₂ × Z₂ × Z₂ × Z₂",
        body: Function(|call| {
            let Question { subject, last_heap: last } = question(call, false)?;
            let games = &mut call.vm.games;
            let budget = &call.vm.budget;
            let quotient = match &subject {
                Subject::Ruleset(rules) => Quotient::normal_of_ruleset(games, rules, last, budget)?,
                Subject::Games(roots) => Quotient::normal_of_games(games, roots, budget)?,
            };
            Ok(QuotientValue::finite(quotient, subject).into())
        }),
    },
    Builtin {
        signatures: &["normal_kernel(Q)"],
        about: "Tests the Normal Kernel Hypothesis on a misère quotient. It `holds` if z·Φ(G), for the identity z of the kernel, \
            corresponds one to one with the nim value of G. `is_faithful` says that Φ fixes the nim value, and `is_normal` that z is \
            the only P-element of the kernel. `kernel` and `normal` are the orders of the two groups.",
        example: "normal_kernel(quotient(0.123)) #=> (holds: true, is_faithful: true, is_normal: true, kernel: 4, normal: 4)",
        body: Function(|call| {
            let found =
                finite_misere(&call.args[0])?.normal_kernel(&mut call.vm.games, &call.vm.budget)?;
            Ok(Value::record([
                ("holds", found.holds.into()),
                ("is_faithful", found.is_faithful.into()),
                ("is_normal", found.is_normal.into()),
                ("kernel", found.kernel.into()),
                ("normal", found.normal.into()),
            ]))
        }),
    },
];

fn verify(call: &mut Call<'_>) -> Result<Value> {
    let monoid = monoid(call, 1)?;
    let about = call.args[0].clone();
    if as_quotient(&call.args[1].value).is_some_and(|value| value.answers().order().is_some()) {
        finite_misere(&call.args[1])?;
    }
    let given = call.named("phi").ok_or_else(|| {
        Diagnostic::new("Φ is missing.")
            .hinting("Add `phi: [\"a\", \"1\", \"b\"]`, from heap 1 on.")
    })?;
    let phi = words(call, &monoid, &given)?;
    let p_set = p_set(call, &monoid)?;
    let period = call.option("period", Arg::positive)?;
    let guess = Reduced::new(&monoid, &phi, &p_set, &call.vm.budget)
        .map_err(|error| call.args[1].blame(error))?;
    let was_reduced = guess.was_reduced;
    let (verdict, subject) = if about.value.is_sequence() || matches!(about.value, Value::Game(..))
    {
        let listed =
            if about.value.is_sequence() { call.parts(&about)? } else { vec![about.clone()] };
        let games: Vec<_> =
            listed.iter().map(|game| misere_game(call.vm, game)).collect::<Result<_>>()?;
        match call.named("period") {
            Some(period) => return Err(period.error("Only the heaps of a ruleset have a period.")),
            None if games.len() != phi.len() => {
                return Err(given.error(format!(
                    "Φ has {} words, but there are {} games.",
                    phi.len(),
                    games.len()
                )));
            }
            None => (
                guess.verify_games(&mut call.vm.games, &games, &call.vm.budget)?,
                Subject::Games(games),
            ),
        }
    } else {
        let rules = about.impartial_rules()?;
        if let Some(period) = period.filter(|&period| period > phi.len()) {
            return Err(given
                .error(format!(
                    "Φ has {} words, which is too short for a period of {period}.",
                    phi.len()
                ))
                .hinting("Give every heap up to the end of the first period."));
        }
        (
            guess.verify_heaps(&mut call.vm.games, &rules, period, &call.vm.budget)?,
            Subject::Ruleset(rules),
        )
    };
    let (counterexample, condition, reason, quotient) = match verdict {
        Verdict::Proved(quotient) => {
            let reason = match (&subject, period) {
                (Subject::Games(_), _) => "Proved for every sum of these games.".to_owned(),
                (_, Some(_)) => "Proved for every sum of heaps of any size.".to_owned(),
                (_, None) => format!("Proved for every sum of heaps up to {}.", phi.len()),
            };
            (None, None, reason, Some(QuotientValue::finite(*quotient, subject)))
        }
        Verdict::Refuted(game, fault) => {
            let (condition, reason) = match fault {
                Fault::NoMoveToP => {
                    ("A", "The guess calls it N, but none of its moves leads to P.")
                }
                Fault::MoveToP => ("B", "The guess calls it P, but one of its moves leads to P."),
                Fault::Over => {
                    ("B", "The guess calls it P, but it has no move, which is N in misère play.")
                }
            };
            (Some(game), Some(condition), reason.to_owned(), None)
        }
        Verdict::Missing(game) => {
            let game = call.vm.brief(&Value::as_built(game));
            return Err(about
                .error(format!("Φ is not given for the subposition {game}."))
                .hinting("List it among the games, with its word."));
        }
        Verdict::Unknown(last) => {
            return Err(Diagnostic::too_large(format!("The answer is unknown: the guess is right up to heap {last}, but no theorem proves a period for this ruleset."))
                .hinting("Without `period:`, the claim is about the heaps that Φ lists."));
        }
    };
    Ok(Value::record([
        ("ok", quotient.is_some().into()),
        ("counterexample", counterexample.map(Value::as_built).into()),
        ("condition", condition.into()),
        ("reason", reason.into()),
        ("is_reduced", quotient.is_some().then_some(was_reduced).into()),
        ("quotient", quotient.into()),
    ]))
}
