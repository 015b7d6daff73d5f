//! The limits of a run: time, memory, threads and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::arguments::Arguments;
use super::{Status, complain};
use crate::Budget;

/// How long a run may overstay its time limit, in some step that cannot be interrupted.
const GRACE: Duration = Duration::from_secs(3);
/// The memory that is assumed where the system does not say.
const USUAL_MEMORY: usize = 8 << 30;

pub(super) struct Limits {
    pub threads: usize,
    pub progress: Arc<crate::budget::Progress>,
    timeout: Option<Duration>,
    /// The limits but for the time, which starts afresh for each input of the REPL.
    untimed: Budget,
    interrupted: Arc<AtomicBool>,
}

impl Limits {
    pub fn new(arguments: &Arguments, in_use: fn() -> usize) -> Limits {
        let interrupted = Arc::new(AtomicBool::new(false));
        let budget =
            Budget::default().with_cancellation(interrupted.clone()).with_checks(arguments.check);
        let untimed = match arguments.max_memory {
            Some(bytes) => budget.with_memory_limit(bytes, in_use),
            None => budget.with_memory_guard(available_memory() / 4 * 3, in_use),
        };
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Limits {
            threads: arguments.threads.map_or_else(cores, usize::from),
            timeout: arguments.timeout,
            progress: Arc::default(),
            untimed,
            interrupted,
        }
    }

    /// A budget whose time starts now.
    pub fn budget(&self) -> Budget {
        self.untimed
            .clone()
            .with_threads(self.threads)
            .with_progress(Some(self.progress.clone()))
            .with_timeout(self.timeout.unwrap_or(Duration::MAX))
    }

    pub fn forget_interrupt(&self) {
        self.interrupted.store(false, Ordering::Relaxed);
    }

    /// From now on Ctrl-C stops the computation and not the process.
    pub fn catch_interrupts(&self) {
        let interrupted = self.interrupted.clone();
        ctrlc::set_handler(move || interrupted.store(true, Ordering::Relaxed)).unwrap_or_default();
    }

    /// For a whole run: ends the process if Ctrl-C or the time limit goes unheeded, as it does
    /// while dal waits on a pipe.
    pub fn watch(&self) {
        let end_after = |delay: Duration, status: Status, message: &'static str| {
            std::thread::sleep(delay);
            complain(message);
            std::process::exit(status as i32);
        };
        let interrupted = self.interrupted.clone();
        let handler = move || {
            interrupted.store(true, Ordering::Relaxed);
            end_after(
                GRACE / 3,
                Status::Interrupted,
                "Stopped: The computation was interrupted.\n",
            );
        };
        ctrlc::set_handler(handler).unwrap_or_default();
        if let Some(timeout) = self.timeout {
            let watchdog = move || {
                end_after(
                    timeout.saturating_add(GRACE),
                    Status::Limit,
                    "Limit: The time limit was reached.\n",
                )
            };
            drop(std::thread::Builder::new().spawn(watchdog));
        }
    }
}

/// The least of the free memory, the limits of the control groups and the limit on address space.
fn available_memory() -> usize {
    let read = |path: &str| std::fs::read_to_string(path).unwrap_or_default();
    let number_after = |text: String, label: &str| {
        text.split_once(label)?.1.split_whitespace().next()?.parse::<usize>().ok()
    };
    let free = number_after(read("/proc/meminfo"), "MemAvailable:")
        .map_or(USUAL_MEMORY, |kilobytes| kilobytes.saturating_mul(1024));
    let groups = read("/proc/self/cgroup");
    let own = groups.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("/");
    let files = std::path::Path::new(own)
        .ancestors()
        .map(|group| format!("/sys/fs/cgroup{}/memory.max", group.display()));
    let files = files.chain(["/sys/fs/cgroup/memory/memory.limit_in_bytes".to_owned()]);
    let address_space =
        number_after(read("/proc/self/limits"), "Max address space").map(|bytes| bytes / 2);
    files
        .filter_map(|file| read(&file).trim().parse().ok())
        .chain(address_space)
        .fold(free, usize::min)
}
