//! Sets. Their members are keyed as those of dictionaries are, and keep the order in which they came.

use crate::diagnostic::Result;
use crate::eval::Body::{Function, Special};
use crate::eval::{Arg, Builtin, Call, Interpreter, Role};
use crate::value::{Object, Set, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["set()", "set(xs)"],
        about: "The set of some entries. Games go by their trees, so take `canonical` first to go by value. \
            `x in s` tests a member, and `s <= t` a subset.",
        example: "set([3, 1, 3]) #=> set([3, 1])
            set(1..2) == set([2, 1]) #=> true",
        body: Function(|call| match call.args.first() {
            Some(arg) => Ok(set(call.vm, arg)?.into()),
            None => Ok(Set::default().into()),
        }),
    },
    Builtin {
        signatures: &["union(xs, others…)"],
        about: "The set of whatever is in any of these sets or lists. `s = union(s, [x])` copies nothing.",
        example: "union(set([1, 2]), [2, 5]) #=> set([1, 2, 5])",
        body: Special(Role::Update, |call| {
            let mut all = set(call.vm, &call.args[0])?;
            // With the argument gone, the set may grow where it is.
            call.args[0].value = Value::None;
            for other in &call.args[1..] {
                add(call.vm, &mut all, other)?;
            }
            Ok(all.into())
        }),
    },
    Builtin {
        signatures: &["intersection(xs, others…)"],
        about: "The set of whatever is in all of these sets or lists.",
        example: "intersection(1..5, [4, 2, 9]) #=> set([2, 4])",
        body: Function(|call| sift(call, true)),
    },
    Builtin {
        signatures: &["difference(xs, others…)"],
        about: "The set of whatever is in the first set or list, and in none of the others.",
        example: "difference(1..5, [4, 2, 9]) #=> set([1, 3, 5])",
        body: Function(|call| sift(call, false)),
    },
];

fn add(vm: &mut Interpreter, set: &mut Set, entries: &Arg) -> Result<()> {
    for entry in entries.entries()? {
        vm.budget.spend(2)?;
        set.insert(vm.key(&entries.part(entry))?);
    }
    Ok(())
}

fn set(vm: &mut Interpreter, arg: &Arg) -> Result<Set> {
    if let Some(Object::Set(set)) = arg.value.object() {
        return Ok(set.clone());
    }
    let mut set = Set::default();
    add(vm, &mut set, arg)?;
    Ok(set)
}

/// The members of the first argument that are in each of the others, or in none.
fn sift(call: &mut Call<'_>, are_in_others: bool) -> Result<Value> {
    let mut kept = set(call.vm, &call.args[0])?;
    for other in &call.args[1..] {
        let other = set(call.vm, other)?;
        call.vm.budget.spend(kept.len())?;
        kept = kept.filtered(|key| other.contains(key) == are_in_others);
    }
    Ok(kept.into())
}
