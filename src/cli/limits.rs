//! The limits of a run: time, memory, threads and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use dal::{Budget, Progress};

use super::Status;
use super::arguments::Arguments;
use super::memory::{address_space, available_memory};
use super::terminal::Terminal;

/// How long a run may overstay its time limit, in some step that cannot be interrupted.
const GRACE: Duration = Duration::from_secs(3);

pub(super) struct Limits {
    threads: usize,
    pub progress: Arc<Progress>,
    pub timeout: Option<Duration>,
    /// The limits but for the time, which starts afresh for each input of the REPL.
    untimed: Budget,
    interrupted: Arc<AtomicBool>,
}

impl Limits {
    pub fn new(arguments: &Arguments, in_use: fn() -> usize) -> Limits {
        #[cfg(unix)]
        survive_large_files();
        let interrupted = Arc::new(AtomicBool::new(false));
        let budget =
            Budget::default().with_cancellation(interrupted.clone()).with_checks(arguments.check);
        // The system's own limit is fatal, so it holds even where more is asked for.
        let untimed = match arguments.max_memory {
            Some(bytes) => budget.with_memory_limit(bytes.min(address_space() / 4 * 3), in_use),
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
            .with_progress(self.progress.clone())
            .with_timeout(self.timeout.unwrap_or(Duration::MAX))
    }

    pub fn forget_interrupt(&self) {
        self.interrupted.store(false, Ordering::Relaxed);
    }

    /// From now on Ctrl-C stops the computation and not the process.
    pub fn catch_interrupts(&self) {
        let interrupted = self.interrupted.clone();
        ctrlc::try_set_handler(move || interrupted.store(true, Ordering::Relaxed))
            .unwrap_or_default();
    }

    /// For a whole run: ends the process if Ctrl-C or the time limit goes unheeded, as it does
    /// while dal waits on a pipe.
    pub fn watch(&self, terminal: Terminal) {
        let end_after = move |delay: Duration, status: Status, message: &'static str| {
            std::thread::sleep(delay);
            terminal.complain(message);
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
        // This leaves the signal alone if whoever started dal had it ignored.
        ctrlc::try_set_handler(handler).unwrap_or_default();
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

/// A write past the limit on the size of files then fails, and can be taken back. Otherwise the
/// signal would end the process in the middle of it.
#[cfg(unix)]
fn survive_large_files() {
    drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()));
}
