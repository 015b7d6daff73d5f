//! The progress bar, which appears on a terminal once some work has gone on for a while.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::budget::Progress;

const DELAY: Duration = Duration::from_millis(600);
const FRAME: Duration = Duration::from_millis(100);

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
    let (Some((text, share)), Ok(mut shown)) = (progress.take(), SHOWN.lock()) else { return };
    if started.elapsed() >= DELAY {
        let bar =
            shown.get_or_insert_with(|| ProgressBar::no_length().with_elapsed(started.elapsed()));
        let template = if share.is_some() {
            "{elapsed:>4} [{bar:30}] {wide_msg}"
        } else {
            "{elapsed:>4} {spinner} {wide_msg}"
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> ").tick_chars("|/-\\ "));
        }
        if let Some((done, all)) = share {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        }
        bar.set_message(text);
    }
}

/// Runs `work`, and shows what it reports.
pub(super) fn watching<T>(progress: &Arc<Progress>, work: impl FnOnce() -> T) -> T {
    if !stderr().is_terminal() {
        return work();
    }
    let ((stop, stopped), started) = (channel::<()>(), Instant::now());
    let result = std::thread::scope(|scope| {
        let watch = move || {
            while stopped.recv_timeout(FRAME) == Err(RecvTimeoutError::Timeout) {
                draw(progress, started);
                SHOWN.lock().iter().flat_map(|shown| shown.iter()).for_each(ProgressBar::tick);
            }
        };
        drop(std::thread::Builder::new().spawn_scoped(scope, watch));
        let result = work();
        drop(stop);
        result
    });
    SHOWN
        .lock()
        .ok()
        .and_then(|mut shown| shown.take())
        .iter()
        .for_each(ProgressBar::finish_and_clear);
    result
}
