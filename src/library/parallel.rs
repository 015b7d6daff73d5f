//! `parallel_map`: each batch of items is worked in an interpreter of its own.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use crate::diagnostic::{Diagnostic, Result, surviving_faults};
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Interpreter, Transfer, Value};
use crate::game::Games;

/// The batches do not depend on the number of threads, so neither does any result.
const BATCHES: usize = 1024;

pub(super) const BUILTINS: &[Builtin] = &[Builtin {
    signatures: &["parallel_map(xs, f)"],
    about: "Like `map`, on as many threads as `--threads` allows. Results, and whatever `f` prints, keep their order.",
    example: "parallel_map([0.123, 0.77], r => order(quotient(r))) #=> [20, 40]",
    body: Function(parallel_map),
}];

struct Finished {
    printed: Vec<String>,
    /// The results, with a store that holds their games and nothing else.
    results: Result<(Games, Value)>,
}

/// `work` is the function followed by the items.
fn run_batch(mut vm: Interpreter, work: Arg) -> Finished {
    vm.printed = Some(Vec::new());
    let run = || {
        let mut items = work.value.iterate()?;
        let function = work.part(items.next().unwrap_or_default());
        let results: Value =
            items.map(|item| vm.apply(&function, [item])).collect::<Result<_>>()?;
        let mut games = Games::default();
        let results = Transfer::new(&vm.games, &mut games, &vm.budget).value(&results)?;
        Ok((games, results))
    };
    Finished { results: surviving_faults(run), printed: vm.printed.take().unwrap_or_default() }
}

fn parallel_map(call: &mut Call<'_>) -> Result<Value> {
    let (items, function) = (call.items(0)?, call.args[1].function()?);
    let vm = &mut *call.vm;
    let batches: Vec<_> = items.chunks(items.len().div_ceil(BATCHES).max(1)).collect();
    let abandoned = Arc::new(AtomicBool::new(false));
    std::thread::scope(|scope| {
        let mut gather = || {
            let (sender, receiver) = mpsc::channel();
            let (mut results, mut waiting) = (Vec::new(), BTreeMap::<usize, Finished>::new());
            let (mut started, mut running, mut taken, mut has_failed) = (0, 0, 0, false);
            while taken < batches.len() {
                while running < vm.threads && started < batches.len() && !has_failed {
                    let work =
                        [&function.value].into_iter().chain(batches[started]).cloned().collect();
                    let (mut fork, work) = vm.fork(&work)?;
                    fork.budget = fork
                        .budget
                        .with_threads(1)
                        .with_progress(None)
                        .with_cancellation(abandoned.clone());
                    let (sender, work, number) = (sender.clone(), function.part(work), started);
                    let job = move || drop(sender.send((number, run_batch(fork, work))));
                    if vm.threads == 1 {
                        job();
                    } else {
                        let spawned = std::thread::Builder::new().spawn_scoped(scope, job);
                        spawned.map_err(|error| {
                            Diagnostic::too_large(format!("No thread can be started: {error}."))
                        })?;
                    }
                    (started, running) = (started + 1, running + 1);
                }
                let Ok((number, finished)) = receiver.recv() else { break };
                running -= 1;
                let done = batches[..started - running].iter().map(|batch| batch.len()).sum();
                vm.budget.report(|| {
                    (format!("{done} of {} items", items.len()), Some((done, items.len())))
                });
                has_failed |= finished.results.is_err();
                waiting.insert(number, finished);
                while let Some(finished) = waiting.remove(&taken) {
                    finished.printed.into_iter().for_each(|line| vm.print(line));
                    let (games, values) = finished.results?;
                    results.extend(
                        Transfer::new(&games, &mut vm.games, &vm.budget)
                            .value(&values)?
                            .iterate()?,
                    );
                    taken += 1;
                }
            }
            Ok(Value::list(results))
        };
        gather().inspect_err(|_| abandoned.store(true, Ordering::Relaxed))
    })
}
