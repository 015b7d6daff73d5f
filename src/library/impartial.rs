//! Nim values, genus and periods.

use super::read::games::{impartial_game, misere_game};
use super::read::quotients::as_quotient;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Interpreter};
use crate::game::impartial::{Genus, Progression};
use crate::game::{Game, MisereOracle, Period};
use crate::value::{Object, QuotientValue, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["grundy(g)"],
        about: "The nim value under the current convention: the k for which `g + *k` is a P-position.",
        example: "grundy(kayles(10^15)) #=> 1
            grundy(0) under misere #=> 1",
        body: Function(|call| {
            let game = impartial_game(call.vm, &call.args[0])?;
            grundy(call.vm, game)
        }),
    },
    Builtin {
        signatures: &["nim_values(rules, n)"],
        about: "The nim values of heaps 0 to n, under the current convention.",
        example: "nim_values(0.123, 8) #=> [0, 1, 0, 2, 2, 1, 0, 0, 2]",
        body: Function(nim_values),
    },
    Builtin {
        signatures: &["period(rules, heap:)", "period(Q)"],
        about: "The `period` and `preperiod` of the normal-play nim values of a take-and-break game, of Φ in a quotient, \
            or of the outcomes of a partizan subtraction game under the current convention. \
            Where the values of a hexadecimal or an all-but subtraction game rise with each period, the rise is a third field, `saltus`. \
            It is always proved; if the heaps up to `heap` prove none, that is a limit error. \
            Without `heap`, dal looks for up to half a minute's worth of steps.",
        example: "period(kayles) #=> (period: 12, preperiod: 71)
            period(subtraction([1, 2], [1, 7])) #=> (period: 1, preperiod: 8)
            period(octal(\"0.3F\")) #=> (period: 6, preperiod: 0, saltus: 3)
            period(0.6, heap: 1000) #=> error: none up to heap 1000",
        body: Function(|call| {
            let Progression { period, saltus } = match as_quotient(&call.args[0].value) {
                Some(value) => period_of_phi(value, &call.args[0])?.into(),
                None => nim_period(call)?,
            };
            let mut fields =
                vec![("period", period.period.into()), ("preperiod", period.preperiod.into())];
            if saltus > 0 {
                fields.push(("saltus", Value::int(saltus.into())));
            }
            Ok(Value::record(fields))
        }),
    },
    Builtin {
        signatures: &["genus(g)"],
        about: "The genus of an impartial game: its nim value, raised to the misère nim values of it plus 0, 1, 2… copies of `*2`, \
            as far as the two that then alternate. A string is read as a genus, and a list as the genera of a game's options. \
            Tame genera can be added with `+`. The fields are `nim_value` and `superscripts`.",
        example: r#"genus(0.123(8)) #=> 2^1420
            genus(["0^120", "0^02"]) #=> 1^20
            genus("2^20") + genus("1^031") #=> 3^31"#,
        body: Function(|call| {
            let arg = call.args[0].clone();
            if !arg.value.is_sequence() {
                return genus(call.vm, &arg).map(Value::from);
            }
            let options: Vec<_> = call
                .parts(&arg)?
                .iter()
                .map(|option| genus(call.vm, option))
                .collect::<Result<_>>()?;
            Ok(Genus::from_options(&options).into())
        }),
    },
    Builtin {
        signatures: &["is_tame(g)"],
        about: "Whether every subposition of the misère canonical form has the two nim values of some position of Nim. \
            Of a genus, whether it is that of a position of Nim.",
        example: "[is_tame(kayles(4)), is_tame(kayles(5))] #=> [true, false]",
        body: Function(|call| {
            let arg = call.args[0].clone();
            let is_tame = genus(call.vm, &arg)?.is_tame();
            if !is_tame || !matches!(arg.value, Value::Game(..)) {
                return Ok(is_tame.into());
            }
            let game = impartial_game(call.vm, &arg)?;
            Ok(call.vm.games.is_tame(game, &call.vm.budget)?.into())
        }),
    },
];

fn genus(vm: &mut Interpreter, arg: &Arg) -> Result<Genus> {
    match (&arg.value, arg.value.object()) {
        (Value::Text(text), _) => text.parse().map_err(|error| arg.blame(error)),
        (_, Some(Object::Genus(genus))) => Ok(genus.clone()),
        _ => {
            let game = misere_game(vm, arg)?;
            Ok(vm.quotients.genus(&mut vm.games, game, &vm.budget)?)
        }
    }
}

fn grundy(vm: &mut Interpreter, game: Game) -> Result<Value> {
    Ok(vm.games.grundy(game, vm.convention, &mut vm.quotients, &vm.budget)?.into())
}

fn nim_values(call: &mut Call<'_>) -> Result<Value> {
    let rules = call.args[0].impartial_rules()?;
    let last = call.args[1].size()?;
    let vm = &mut *call.vm;
    vm.budget.allocate(last.saturating_mul(size_of::<Value>()))?;
    if let Some(code) =
        rules.take_and_break().filter(|_| !vm.convention.is_misere() && !rules.is_nim())
    {
        return Ok(vm.games.heap_values(code, last, &vm.budget)?.map(Value::int).collect());
    }
    let value = |heap| {
        vm.budget.tick()?;
        let game = vm.games.position(&rules, &[rules.heap(heap, &vm.budget)?])?;
        grundy(vm, game)
    };
    (0..=last).map(value).collect()
}

fn nim_period(call: &mut Call<'_>) -> Result<Progression> {
    let arg = &call.args[0];
    let reach = call.option("heap", Arg::size)?;
    let rules = arg.rules()?;
    let name = rules.name();
    let none_up_to = |last: usize| {
        Diagnostic::too_large(format!(
            "Of proved periods of {name}, there is none up to heap {last}."
        ))
        .hinting(format!("Look further with `period({name}, heap: {})`.", last.saturating_mul(4)))
    };
    if rules.partizan_subtraction().is_some() {
        return call
            .vm
            .games
            .outcome_period(&rules, call.vm.convention, reach, &call.vm.budget)?
            .map(Progression::from)
            .map_err(none_up_to);
    }
    if call.vm.convention.is_misere() {
        return Err(arg.error("Under misère play, this could be the period of Φ or that of the normal-play nim values.").hinting(format!(
            "Write `period(quotient({name}))` for the first, or `period({name}) under normal`."
        )));
    }
    let Some(code) = rules.take_and_break().filter(|code| code.may_have_period()) else {
        return Err(Diagnostic::too_large(format!("No theorem can prove a period for {name}, so whether it has one is unknown."))
            .hinting("Periods are proved for codes with finitely many digits, and for all-but subtraction games. `nim_values(rules, n)` gives the values themselves."));
    };
    call.vm.games.nim_period(code, reach, &call.vm.budget)?.map_err(none_up_to)
}

fn period_of_phi(value: &QuotientValue, arg: &Arg) -> Result<Period> {
    let Some(rules) = value.subject.rules() else {
        return Err(arg.error(
            "This is the quotient of a set of games, which has no heaps and so no period.",
        ));
    };
    value.answers().period().ok_or_else(|| {
        let Some(last) = value.last_heap() else {
            return arg
                .error("This quotient has infinitely many different heaps, so they have no period.")
                .hinting("`heap_rule(Q).period` is that of its rule.");
        };
        let error = arg.error(format!(
            "This quotient is proved only up to heap {last}, and no period is proved."
        ));
        match value.answers().order() {
            Some(_) => {
                error.hinting(format!("`quotient({})` goes on until it finds one.", rules.name()))
            }
            None => error.hinting("It is infinite, so no larger heap can make it finite."),
        }
    })
}
