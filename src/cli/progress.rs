//! The progress bar, which appears on a terminal once some work has gone on for a while.

use std::io::{IsTerminal, stderr};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use dal::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(600);
const FRAME: Duration = Duration::from_millis(100);
/// The steps of a full bar.
const LENGTH: u64 = 1000;

static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Takes the bar off the screen while something else is written.
pub(super) fn aside<T>(write: impl FnOnce() -> T) -> T {
    let shown = SHOWN.lock();
    match shown.as_deref() {
        Ok(Some(bar)) => bar.suspend(write),
        _ => write(),
    }
}

fn draw(progress: &Progress, started: Instant) {
    let stage = progress.take();
    let Ok(mut shown) = SHOWN.lock() else { return };
    if let Some(stage) = stage
        && started.elapsed() >= DELAY
    {
        let bar =
            shown.get_or_insert_with(|| ProgressBar::new(LENGTH).with_elapsed(started.elapsed()));
        let template = match stage.share {
            Some(_) => "{elapsed:>4} [{bar:30}] {wide_msg}",
            None => "{elapsed:>4} {spinner} {wide_msg}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> ").tick_chars("|/-\\ "));
        }
        bar.set_position((stage.share.unwrap_or(0.0) * LENGTH as f64) as u64);
        bar.set_message(stage.description);
    }
    if let Some(bar) = &*shown {
        bar.tick();
    }
}

/// Runs `work`, and shows what it reports.
pub(super) fn watching<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !stderr().is_terminal() {
        return work();
    }
    let (stop, stopped) = channel::<()>();
    let started = Instant::now();
    let result = std::thread::scope(|scope| {
        let watch = move || {
            while stopped.recv_timeout(FRAME) == Err(RecvTimeoutError::Timeout) {
                draw(progress, started);
            }
        };
        drop(std::thread::Builder::new().spawn_scoped(scope, watch));
        let result = work();
        drop(stop);
        result
    });
    if let Ok(mut shown) = SHOWN.lock()
        && let Some(bar) = shown.take()
    {
        bar.finish_and_clear();
    }
    result
}
