//! `parallel_map`, which deals its items out in batches to workers.
//!
//! A worker copies the function, and the globals that it needs, just once. After each batch it forgets
//! all that the batch made, so no result depends on which worker had which batches.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result, surviving_faults};
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Interpreter, Outlet, copy_between};
use crate::game::Games;
use crate::progress::Stage;
use crate::stack::on_own_stack;
use crate::value::{Text, Value, Values};

/// The most batches. They do not depend on the number of threads.
const BATCHES: usize = 1024;

pub(super) const BUILTINS: &[Builtin] = &[Builtin {
    signatures: &["parallel_map(xs, f)"],
    about: "Like `map`, on as many threads as `--threads` allows. Results, and whatever `f` prints, keep their order.",
    example: "parallel_map([0.123, 0.77], r => order(quotient(r))) #=> [20, 40]",
    body: Function(parallel_map),
}];

/// What the workers all read.
struct Work<'a> {
    batches: Vec<&'a [Value]>,
    games: &'a Games,
    globals: &'a [Value],
    /// The first batch that nobody has taken.
    next: AtomicUsize,
}

struct Worker {
    vm: Interpreter,
    function: Arg,
}

/// The results of a batch, with a store that holds their games and nothing else.
struct Results {
    values: Values,
    games: Games,
}

struct Finished {
    batch: usize,
    printed: Vec<Arc<Text>>,
    results: Result<Results>,
}

impl Worker {
    /// Works the next batch, if there is one.
    fn take_batch(&mut self, work: &Work<'_>) -> Option<Finished> {
        let batch = work.next.fetch_add(1, Ordering::Relaxed);
        let items = work.batches.get(batch)?;
        let checkpoint = self.vm.games.checkpoint();
        let globals = self.vm.globals.clone();
        self.vm.outlet.captured = Some(Vec::new());
        let results = surviving_faults(|| self.results(items, work));
        if results.is_err() {
            // No later batch is wanted.
            work.next.store(work.batches.len(), Ordering::Relaxed);
        }
        self.vm.globals = globals;
        self.vm.start_afresh(checkpoint);
        let printed = self.vm.outlet.captured.take().unwrap_or_default();
        Some(Finished { batch, printed, results })
    }

    fn results(&mut self, items: &[Value], work: &Work<'_>) -> Result<Results> {
        let items = self.vm.take_in(items, work.games, work.globals)?;
        let results = self.vm.map(Value::list(items.to_vec()).iterate()?, &self.function)?;
        let mut games = Games::default();
        let values = copy_between(&results, &self.vm.games, &mut games, &self.vm.budget)?;
        Ok(Results { values, games })
    }
}

/// Takes the batches as they finish, and passes them on in order.
struct Gatherer<'a> {
    outlet: &'a mut Outlet,
    budget: &'a Budget,
    items: usize,
    items_done: usize,
    early: BTreeMap<usize, Finished>,
    in_order: Vec<Results>,
}

impl Gatherer<'_> {
    fn accept(&mut self, finished: Finished) -> Result<()> {
        self.items_done += finished.results.as_ref().map_or(0, |results| results.values.len());
        let Gatherer { items, items_done, .. } = *self;
        self.budget.report(|| {
            Stage::new(format!("{items_done} of {items} items")).part_of(items_done, Some(items))
        });
        self.early.insert(finished.batch, finished);
        while let Some(finished) = self.early.remove(&self.in_order.len()) {
            for line in finished.printed {
                self.outlet.print(line)?;
            }
            self.in_order.push(finished.results?);
        }
        Ok(())
    }
}

fn on_threads(
    workers: Vec<Worker>,
    work: &Work<'_>,
    gatherer: &mut Gatherer<'_>,
    is_abandoned: &AtomicBool,
) -> Result<()> {
    std::thread::scope(|scope| {
        let gather = || {
            let (sender, receiver) = mpsc::channel();
            for mut worker in workers {
                let sender = sender.clone();
                let job = move || {
                    while let Some(finished) = worker.take_batch(work)
                        && sender.send(finished).is_ok()
                    {}
                };
                let started = std::thread::Builder::new().spawn_scoped(scope, || on_own_stack(job));
                started.map_err(|error| {
                    Diagnostic::too_large(format!("No thread can be started: {error}."))
                })?;
            }
            drop(sender);
            receiver.into_iter().try_for_each(|finished| gatherer.accept(finished))
        };
        gather().inspect_err(|_| is_abandoned.store(true, Ordering::Relaxed))
    })
}

fn parallel_map(call: &mut Call<'_>) -> Result<Value> {
    let items = call.items(0)?;
    let function = call.args[1].function()?;
    let vm = &mut *call.vm;
    let batches: Vec<_> = items.chunks(items.len().div_ceil(BATCHES).max(1)).collect();

    let is_abandoned = Arc::new(AtomicBool::new(false));
    let mut workers = Vec::new();
    for _ in 0..vm.budget.threads().min(batches.len()) {
        let (mut fork, copies) = vm.fork(std::slice::from_ref(&function.value))?;
        fork.budget = fork.budget.with_cancellation(is_abandoned.clone());
        workers.push(Worker { vm: fork, function: function.part(copies[0].clone()) });
    }

    let work = Work { batches, games: &vm.games, globals: &vm.globals, next: AtomicUsize::new(0) };
    let mut gatherer = Gatherer {
        outlet: &mut vm.outlet,
        budget: &vm.budget,
        items: items.len(),
        items_done: 0,
        early: BTreeMap::new(),
        in_order: Vec::new(),
    };
    if let [only] = &mut workers[..] {
        let done = std::iter::from_fn(|| only.take_batch(&work))
            .try_for_each(|finished| gatherer.accept(finished));
        vm.budget.absorb(&only.vm.budget);
        done?;
    } else {
        on_threads(workers, &work, &mut gatherer, &is_abandoned)?;
    }

    let mut results = Vec::new();
    for Results { values, games } in gatherer.in_order {
        results.append(&mut copy_between(&values, &games, &mut vm.games, &vm.budget)?.0);
    }
    Ok(Value::list(results))
}
