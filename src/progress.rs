//! How far a computation has come.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

/// The latest word from a computation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// What it has reached, such as `nim values to heap 4096`.
    pub description: String,
    /// The share of the work that is done, from 0 to 1, if that is known.
    pub share: Option<f64>,
}

impl Stage {
    pub(crate) fn new(description: String) -> Stage {
        Stage { description, share: None }
    }

    pub(crate) fn part_of(self, done: usize, all: Option<usize>) -> Stage {
        Stage { share: all.map(|all| done as f64 / all.max(1) as f64), ..self }
    }
}

/// Where a computation leaves word of its progress, for another thread to read.
///
/// It writes only when the last word has been taken, so watching costs almost nothing.
#[derive(Default)]
pub struct Progress {
    is_wanted: AtomicBool,
    latest: Mutex<Option<Stage>>,
}

impl Progress {
    /// The word that was left since the last call, if any. It also asks for the next.
    pub fn take(&self) -> Option<Stage> {
        self.is_wanted.store(true, Ordering::Relaxed);
        self.latest.lock().ok()?.take()
    }

    #[inline]
    pub(crate) fn offer(&self, stage: impl FnOnce() -> Stage) {
        if self.is_wanted.load(Ordering::Relaxed)
            && let Ok(mut latest) = self.latest.lock()
        {
            self.is_wanted.store(false, Ordering::Relaxed);
            *latest = Some(stage());
        }
    }
}
