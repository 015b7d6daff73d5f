//! Guesses from finitely many values. None of them is a proof, and each says so.

use super::interner::Interner;
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Builtin, Call, Interpreter};
use crate::syntax::ast::Operator;
use crate::value::{Value, number};

pub(super) const BUILTINS: &[Builtin] = &[Builtin {
    signatures: &["guess_period(xs)"],
    about: "A guess that `xs[n + period] == xs[n] + saltus` for every n from `preperiod` on, or `none`. Only numbers can have a saltus. \
        It is the rule that explains the most entries, and `confirmed` counts them. They must fill a whole period, and be at least three \
        and an eighth of the list. Its `status` is always `\"guess\"`: `period` is the function that proves.",
    example: r#"guess_period(nim_values(kayles, 200)) #=> (status: "guess", period: 12, preperiod: 71, saltus: 0, confirmed: 118)
        guess_period([0, 1, 2, 4, 3, 5, 6, 8, 7, 9, 10, 12, 11]).saltus #=> 4"#,
    body: Function(guess_period),
}];

/// For each shift, how many of the last entries equal the entry that far before them.
///
/// This is the Z-algorithm, on the list backwards, and takes linear time.
fn matches(list: &[u32]) -> Vec<usize> {
    let from_end = |place: usize| list[list.len() - 1 - place];
    let mut matches = vec![0; list.len()];
    // The shift whose matches reach furthest, and how far.
    let mut best = 0;
    let mut reach: usize = 0;
    for shift in 1..list.len() {
        let mut count = matches[shift - best].min(reach.saturating_sub(shift));
        while shift + count < list.len() && from_end(count) == from_end(shift + count) {
            count += 1;
        }
        matches[shift] = count;
        if shift + count > reach {
            best = shift;
            reach = shift + count;
        }
    }
    matches
}

/// The value as a finite number, if it is one, or is equal to one in normal play.
fn as_number(vm: &mut Interpreter, value: &Value) -> Result<Option<Value>> {
    Ok(match value {
        Value::Int(..) | Value::Big(..) => Some(value.clone()),
        Value::Game(game, _) if !vm.convention.is_misere() => {
            let form = vm.games.normal_form(*game, &vm.budget)?;
            vm.games
                .forms
                .as_atom(form)
                .filter(|atom| atom.is_number())
                .map(|atom| atom.number.to_ratio().into())
        }
        _ => None,
    })
}

fn guess_period(call: &mut Call<'_>) -> Result<Value> {
    let items = call.items(0)?;
    let vm = &mut *call.vm;
    let numbers: Option<Vec<Value>> =
        items.iter().map(|item| as_number(vm, item)).collect::<Result<_>>()?;
    let minus =
        |a: &Value, b: &Value| number::arithmetic(Operator::Subtract, a, b).map(Value::unmarked);
    // Numbers have a period with a saltus just when their differences have a plain one.
    let compared = match &numbers {
        Some(numbers) => {
            numbers.windows(2).map(|pair| minus(&pair[1], &pair[0])).collect::<Result<_>>()?
        }
        None => items.clone(),
    };
    let matches = matches(&Interner::by_value().numbers(vm, &compared)?);

    let mut best: Option<Guess> = None;
    for (period, &count) in matches.iter().enumerate().skip(1) {
        let mut guess = Guess { period, saltus: Value::int(0), confirmed: count };
        if let Some(numbers) = &numbers {
            guess.saltus =
                minus(&numbers[numbers.len() - 1], &numbers[numbers.len() - 1 - period])?;
            // Any other saltus is learnt from one entry, which then confirms nothing.
            guess.confirmed += usize::from(guess.has_no_saltus());
        }
        let is_enough = guess.confirmed >= period.max(3).max(items.len().div_ceil(8));
        if is_enough && best.as_ref().is_none_or(|best| guess.confirmed > best.confirmed) {
            best = Some(guess);
        }
    }
    let Some(guess) = best else { return Ok(Value::None) };
    let preperiod =
        items.len() - guess.period - guess.confirmed - usize::from(!guess.has_no_saltus());
    Ok(Value::record([
        ("status", "guess".into()),
        ("period", guess.period.into()),
        ("preperiod", preperiod.into()),
        ("saltus", guess.saltus),
        ("confirmed", guess.confirmed.into()),
    ]))
}

struct Guess {
    period: usize,
    saltus: Value,
    confirmed: usize,
}

impl Guess {
    fn has_no_saltus(&self) -> bool {
        matches!(self.saltus, Value::Int(0, _))
    }
}
