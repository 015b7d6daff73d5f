//! Recursion of any depth, whatever stack the system gives.
//!
//! Work that may fail recurses through `Budget::descend`, which counts its stack as memory.

use std::any::Any;
use std::cell::RefCell;

pub(crate) use self::system::*;

pub(crate) const STACK_SEGMENT: usize = 16 << 20;

thread_local! {
    /// What has yet to be dropped, while a drop is under way at the end of the stack.
    static WAITING: RefCell<Option<Vec<Box<dyn Any>>>> = const { RefCell::new(None) };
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

#[cfg(not(target_family = "wasm"))]
mod system {
    use super::STACK_SEGMENT;

    /// Stack that any one frame, with its unguarded callees, may need.
    pub(crate) const RED_ZONE: usize = 512 << 10;
    /// Recursion may borrow this much memory as stack before it is called too deep.
    pub(crate) const MAX_STACK: usize = 2 << 30;

    pub(crate) fn on_new_segment(work: &mut dyn FnMut()) {
        stacker::grow(STACK_SEGMENT, work);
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
}

/// The calls of WebAssembly lie on its engine's own stack, which can be neither measured nor made longer.
/// So depth is counted by the part of each frame that lies in the module's memory.
#[cfg(target_family = "wasm")]
mod system {
    use std::cell::Cell;

    const ALLOWED: usize = 320 << 10;
    pub(crate) const MAX_STACK: usize = 0;

    thread_local! {
        static HIGHEST: Cell<usize> = const { Cell::new(0) };
    }

    pub(crate) fn on_new_segment(work: &mut dyn FnMut()) {
        work();
    }

    pub(crate) fn can_grow() -> bool {
        false
    }

    pub(crate) fn on_own_stack<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    pub(crate) fn has_stack() -> bool {
        let marker = 0u8;
        let here = std::ptr::from_ref(std::hint::black_box(&marker)).addr();
        HIGHEST.set(HIGHEST.get().max(here));
        HIGHEST.get() - here < ALLOWED
    }
}
