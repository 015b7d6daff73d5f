//! What surveys are made of: all the ways to choose, order, split or pair things, and their counts.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::read::games::misere_form;
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::syntax::ast::Operator;
use crate::value::{Value, number};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["combinations(xs, k, repeats:)"],
        about: "Every sublist of k entries. With `repeats: true` an entry may be taken again, as the heaps of a position may.",
        example: "combinations(1..3, 2) #=> [[1, 2], [1, 3], [2, 3]]
            combinations(1..2, 2, repeats: true) #=> [[1, 1], [1, 2], [2, 2]]",
        body: Function(combinations),
    },
    Builtin {
        signatures: &["permutations(xs)", "permutations(xs, k)"],
        about: "Every ordering of the entries, or of k of them. Equal entries count as different.",
        example: "permutations(1..3, 2) #=> [[1, 2], [1, 3], [2, 1], [2, 3], [3, 1], [3, 2]]",
        body: Function(permutations),
    },
    Builtin {
        signatures: &["partitions(n)", "partitions(n, k)", "partitions(g)"],
        about: "Every way to write n as a sum of positive parts, or of k of them, with the larger parts first. \
            Of an impartial game, every way to write it in misère play as a sum of even primes, and perhaps `*`.",
        example: "partitions(4) #=> [[4], [3, 1], [2, 2], [2, 1, 1], [1, 1, 1, 1]]
            partitions(*2 + *3) #=> [[*2, *2, *]]",
        body: Function(partitions),
    },
    Builtin {
        signatures: &["cartesian(lists…, repeat:)"],
        about: "Every list that takes one entry from each argument. With `repeat: n`, the arguments are gone through n times over.",
        example: r#"cartesian(1..2, [L, R]) #=> [[1, L], [1, R], [2, L], [2, R]]
            map(cartesian("xo", repeat: 2), join) #=> ["xx", "xo", "ox", "oo"]"#,
        body: Function(cartesian),
    },
    Builtin {
        signatures: &["stepped(first, last, step)"],
        about: "The list of the numbers from `first` that are `step` apart, as far as `last`. The step may be negative, or a fraction.",
        example: "stepped(10, 1, -3) #=> [10, 7, 4, 1]",
        body: Function(stepped),
    },
    Builtin {
        signatures: &["binomial(n, k)"],
        about: "The number of ways to choose k things from n. It is 0 unless k is from 0 to n.",
        example: "binomial(10, 3) #=> 120",
        body: Function(|call| {
            let n = call.args[0].natural()?;
            let Some(k) = call.args[1].integer()?.to_biguint().filter(|k| *k <= n) else {
                return Ok(Value::int(0));
            };
            Ok(binomial(&n, k, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["factorial(n)"],
        about: "The product of the numbers from 1 to n.",
        example: "factorial(20) #=> 2432902008176640000",
        body: Function(|call| {
            let mut product = BigUint::one();
            for factor in 1..=call.args[0].size()? {
                product *= factor;
                account_for(&product, &call.vm.budget)?;
            }
            Ok(product.into())
        }),
    },
];

fn account_for(n: &BigUint, budget: &Budget) -> Result<()> {
    budget.spend(1 + n.bits() as usize / 256)?;
    number::require_bits(n.bits())
}

fn binomial(n: &BigUint, k: BigUint, budget: &Budget) -> Result<BigUint> {
    let mut count = BigUint::one();
    for taken in 0..(n - &k).min(k).to_u64().unwrap_or(u64::MAX) {
        count = count * (n - taken) / (taken + 1);
        account_for(&count, budget)?;
    }
    Ok(count)
}

/// Checks that there is room for so many lists of one length.
fn make_room(lists: usize, length: usize, budget: &Budget) -> Result<()> {
    let each = length.saturating_add(6).saturating_mul(size_of::<Value>());
    Ok(budget.allocate(lists.saturating_mul(each))?)
}

/// Visits each list of places in lexicographic order, from `places` on. To get from one to the next, the
/// last place that is not yet `highest` goes up by one, and each place after it starts again from `lowest`.
fn odometer(
    mut places: Vec<usize>,
    highest: impl Fn(usize) -> usize,
    lowest: impl Fn(usize) -> usize,
    mut visit: impl FnMut(&[usize]) -> Result<()>,
) -> Result<()> {
    loop {
        visit(&places)?;
        let Some(turning) = (0..places.len()).rfind(|&at| places[at] < highest(at)) else {
            return Ok(());
        };
        places[turning] += 1;
        for at in turning + 1..places.len() {
            places[at] = lowest(places[at - 1]);
        }
    }
}

fn combinations(call: &mut Call<'_>) -> Result<Value> {
    let items = call.items(0)?;
    let k = call.args[1].size()?;
    let gap = usize::from(call.option("repeats", Arg::boolean)? != Some(true));
    // The first entry can be any of so many.
    let Some(firsts) =
        items.len().checked_sub(gap * k.saturating_sub(1)).filter(|&firsts| firsts > 0 || k == 0)
    else {
        return Ok(Value::list(Vec::new()));
    };
    let budget = &call.vm.budget;
    let count = binomial(&(firsts + k).saturating_sub(1).into(), k.into(), budget)?;
    make_room(count.to_usize().unwrap_or(usize::MAX), k, budget)?;
    let mut all = Vec::new();
    let start = (0..k).map(|at| gap * at).collect();
    odometer(
        start,
        |at| firsts - 1 + gap * at,
        |before| before + gap,
        |places| {
            all.push(places.iter().map(|&place| items[place].clone()).collect());
            Ok(budget.spend(1 + k)?)
        },
    )?;
    Ok(Value::list(all))
}

fn permutations(call: &mut Call<'_>) -> Result<Value> {
    let items = call.items(0)?;
    let n = items.len();
    let k = call.args.get(1).map_or(Ok(n), Arg::size)?;
    if k > n {
        return Ok(Value::list(Vec::new()));
    }
    let budget = &call.vm.budget;
    make_room((n - k + 1..=n).fold(1, usize::saturating_mul), k, budget)?;
    let mut all = Vec::new();
    // Each place counts among the entries that have not been taken yet.
    odometer(
        vec![0; k],
        |at| n - 1 - at,
        |_| 0,
        |places| {
            let mut rest: Vec<&Value> = items.iter().collect();
            all.push(places.iter().map(|&place| rest.remove(place).clone()).collect());
            Ok(budget.spend(1 + n)?)
        },
    )?;
    Ok(Value::list(all))
}

fn cartesian(call: &mut Call<'_>) -> Result<Value> {
    let factors =
        (0..call.args.len()).map(|place| call.items(place)).collect::<Result<Vec<_>>>()?;
    let length = call.option("repeat", Arg::size)?.unwrap_or(1).saturating_mul(factors.len());
    let budget = &call.vm.budget;
    make_room(1, length, budget)?;
    let factor = |at: usize| &factors[at % factors.len()];
    let count = (0..length).map(|at| factor(at).len()).fold(1, usize::saturating_mul);
    make_room(count, length, budget)?;
    let mut all = Vec::new();
    if count > 0 {
        odometer(
            vec![0; length],
            |at| factor(at).len() - 1,
            |_| 0,
            |places| {
                all.push(
                    places
                        .iter()
                        .enumerate()
                        .map(|(at, &place)| factor(at)[place].clone())
                        .collect(),
                );
                Ok(budget.spend(1 + length)?)
            },
        )?;
    }
    Ok(Value::list(all))
}

struct Partitions<'a> {
    /// How many parts are wanted, if that matters.
    count: Option<usize>,
    parts: Vec<usize>,
    all: Vec<Value>,
    budget: &'a Budget,
}

impl Partitions<'_> {
    /// Finishes the parts so far in every way, with parts of at most `largest`.
    fn extend(&mut self, rest: usize, largest: usize) -> Result<()> {
        let wanted = self.count.map(|count| count - self.parts.len());
        let sizes = match wanted {
            None | Some(0) if rest == 0 => {
                self.budget.spend(self.parts.len())?;
                self.budget.push_room(&self.all)?;
                self.all.push(self.parts.iter().copied().collect());
                return Ok(());
            }
            None => 1..=largest.min(rest),
            Some(wanted) if (1..=rest).contains(&wanted) => {
                rest.div_ceil(wanted)..=largest.min(rest + 1 - wanted)
            }
            Some(_) => return Ok(()),
        };
        for part in sizes.rev() {
            self.parts.push(part);
            self.budget.descend(|| self.extend(rest - part, part))?;
            self.parts.pop();
        }
        Ok(())
    }
}

fn partitions(call: &mut Call<'_>) -> Result<Value> {
    if let [Arg { value: Value::Game(..), .. }] = call.args[..] {
        let game = misere_form(call, 0)?;
        let partitions = call.vm.games.prime_partitions(game, &call.vm.budget)?;
        return Ok(partitions
            .into_iter()
            .map(|primes| Value::from_iter(primes.into_iter().map(Value::as_built)))
            .collect());
    }
    let n = call.args[0].size()?;
    let count = call.args.get(1).map(Arg::size).transpose()?;
    let mut partitions =
        Partitions { count, parts: Vec::new(), all: Vec::new(), budget: &call.vm.budget };
    partitions.extend(n, n)?;
    Ok(Value::list(partitions.all))
}

fn stepped(call: &mut Call<'_>) -> Result<Value> {
    let first = call.args[0].ratio()?;
    let last = call.args[1].ratio()?;
    let step = call.args[2].ratio()?;
    if step.is_zero() {
        return Err(call.args[2].error("The step cannot be 0."));
    }
    let steps: BigRational = (last - &first) / &step;
    let count = if steps.is_negative() { BigInt::ZERO } else { steps.to_integer() + 1 };
    let count = count.to_usize().unwrap_or(usize::MAX);
    call.vm.budget.allocate(count.saturating_mul(size_of::<Value>()))?;
    let mut numbers = Vec::with_capacity(count);
    let mut next = Value::from(first);
    for _ in 0..count {
        call.vm.budget.spend(4)?;
        let after = number::arithmetic(Operator::Add, &next, &call.args[2].value)?.unmarked();
        numbers.push(std::mem::replace(&mut next, after));
    }
    Ok(Value::list(numbers))
}
