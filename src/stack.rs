//! Recursion of any depth, whatever stack the system gives.
//!
//! Work that may fail recurses through `Budget::descend`, which counts its stack as memory.

use std::any::Any;
use std::cell::RefCell;

/// Stack that any one frame, with its unguarded callees, may need.
const RED_ZONE: usize = 256 << 10;
pub(crate) const STACK_SEGMENT: usize = 16 << 20;

thread_local! {
    /// What has yet to be dropped, while a drop is under way at the end of the stack.
    static WAITING: RefCell<Option<Vec<Box<dyn Any>>>> = const { RefCell::new(None) };
}

/// Whether the system would give a new segment. Under `ulimit -v` it may not, and stacker would panic.
pub(crate) fn can_grow() -> bool {
    // The trial is never touched, so it takes addresses and no memory.
    let trial = memmap2::MmapMut::map_anon(STACK_SEGMENT + RED_ZONE);
    !trial.is_err_and(|error| error.kind() == std::io::ErrorKind::OutOfMemory)
}

/// Runs `work` on a stack of a known size, if one can be had. The system's may be tiny, or have no limit.
pub(crate) fn on_own_stack<T>(work: impl FnOnce() -> T) -> T {
    if can_grow() { stacker::grow(STACK_SEGMENT / 2, work) } else { work() }
}

/// Runs `work`, on a fresh stack segment if the present one is nearly used up.
///
/// For recursion that cannot fail, and that is never more than some thousands deep.
#[inline]
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE, STACK_SEGMENT, work)
}

/// Whether the present stack segment has room for one more frame.
#[inline]
pub(crate) fn has_stack() -> bool {
    stacker::remaining_stack().is_some_and(|left| left >= RED_ZONE)
}

/// Drops a part of something that may be nested to any depth, without asking for more stack.
#[inline]
pub(crate) fn drop_nested<T: 'static>(part: T) {
    if !has_stack() {
        drop_in_turn(Box::new(part));
    }
}

#[cold]
fn drop_in_turn(part: Box<dyn Any>) {
    let is_first = WAITING.with_borrow_mut(|waiting| {
        let is_first = waiting.is_none();
        waiting.get_or_insert_default().push(part);
        is_first
    });
    if is_first {
        while let Some(part) = WAITING.with_borrow_mut(|waiting| waiting.as_mut()?.pop()) {
            drop(part);
        }
        WAITING.set(None);
    }
}
