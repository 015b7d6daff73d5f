//! Errors as data. They are drawn only at the edge, by `render`.

use std::fmt;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, PoisonError, RwLock};

use crate::error::{Error, ErrorKind, Reached};

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

/// The innermost calls that are kept; deeper recursion is only counted.
const MAX_CALLS: usize = 6;

/// A stretch of text. Every source of a session has its own run of offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
    /// One entry of the list that the text gives, which is pointed at if it is written out.
    pub entry: Option<u32>,
}

impl Span {
    /// The offset of text that no user has seen, such as a definition in the catalogue. An error in it
    /// is pointed at where the user's own text led there.
    pub const UNSEEN: usize = usize::MAX / 2;

    pub fn new(start: usize, end: usize) -> Span {
        Span { start, end, entry: None }
    }

    pub fn to(self, last: Span) -> Span {
        Span::new(self.start, last.end)
    }
}

/// One file or input.
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// The offset of the first byte.
    pub base: usize,
}

impl Source {
    pub fn range(&self, span: Span) -> Range<usize> {
        span.start - self.base..span.end - self.base
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[self.range(span)]
    }

    /// The line of an offset, counting from 1.
    pub fn line(&self, offset: usize) -> usize {
        1 + self.text[..offset - self.base].matches('\n').count()
    }

    /// The column of an offset, counting characters from 1.
    pub fn column(&self, offset: usize) -> usize {
        1 + self.text[..offset - self.base].chars().rev().take_while(|&c| c != '\n').count()
    }
}

/// Every text that a session has read, kept so that old definitions can still be pointed at.
#[derive(Default)]
pub(crate) struct Sources(RwLock<Vec<Arc<Source>>>);

impl Sources {
    pub fn add(&self, name: &str, text: &str) -> Arc<Source> {
        let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let base = all.last().map_or(0, |last| last.base + last.text.len() + 1);
        let text =
            text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
        let source = Arc::new(Source { name: name.to_owned(), text, base });
        all.push(source.clone());
        source
    }

    pub fn holding(&self, span: Span) -> Option<Arc<Source>> {
        let all = self.0.read().unwrap_or_else(PoisonError::into_inner);
        all[..all.partition_point(|source| source.base <= span.start)].last().cloned()
    }
}

/// Why an input gave no answer, in the user's terms.
#[derive(Clone, Debug)]
pub struct Diagnostic(pub(crate) Box<Details>);

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub kind: ErrorKind,
    pub message: String,
    pub span: Option<Span>,
    pub hint: Option<String>,
    /// The functions that were running, innermost first, each with the place of its call.
    pub calls: Vec<(String, Span)>,
    pub more_calls: usize,
    /// More lines might yet make the input right.
    pub unfinished: bool,
    /// The user asked for warnings to be errors, so nothing may catch this one.
    pub is_denied_warning: bool,
    pub reached: Option<Reached>,
}

impl Diagnostic {
    #[cold]
    pub(crate) fn of_kind(kind: ErrorKind, message: impl Into<String>) -> Diagnostic {
        let message = message.into();
        let calls = Vec::new();
        Diagnostic(Box::new(Details {
            kind,
            message,
            span: None,
            hint: None,
            calls,
            more_calls: 0,
            unfinished: false,
            is_denied_warning: false,
            reached: None,
        }))
    }

    pub(crate) fn new(message: impl Into<String>) -> Diagnostic {
        Diagnostic::of_kind(ErrorKind::Invalid, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Diagnostic {
        Diagnostic::of_kind(ErrorKind::TooLarge, message)
    }

    /// Points at `span`, unless something more exact is known already.
    pub(crate) fn at(mut self, span: Span) -> Diagnostic {
        if span.start < Span::UNSEEN {
            self.0.span.get_or_insert(span);
        }
        self
    }

    pub(crate) fn hinting(mut self, hint: impl Into<String>) -> Diagnostic {
        self.0.hint = Some(hint.into());
        self
    }

    /// Suggests the candidates that are spelt most like `name`, if any is near.
    pub(crate) fn suggesting<'a>(
        self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        let plain = |name: &str| {
            name.chars().filter(|&c| c != '_').take(64).collect::<String>().to_lowercase()
        };
        let (wanted, tolerance) = (plain(name), (name.chars().count().min(9) + 1) / 3);
        let scored = candidates
            .into_iter()
            .map(|other| (strsim::damerau_levenshtein(&wanted, &plain(other)), other));
        let mut near: Vec<_> =
            scored.filter(|&(distance, other)| distance <= tolerance && other != name).collect();
        near.sort_unstable();
        near.dedup();
        let best = near.iter().take_while(|other| other.0 == near[0].0).take(3);
        match best.map(|other| format!("`{}`", other.1)).collect::<Vec<_>>() {
            names if names.is_empty() => self,
            names => self.hinting(format!("Did you mean {}?", names.join(" or "))),
        }
    }

    pub(crate) fn unfinished(mut self) -> Diagnostic {
        self.0.unfinished = true;
        self
    }

    pub(crate) fn called_from(mut self, function: &str, span: Span) -> Diagnostic {
        if span.start >= Span::UNSEEN {
            return self;
        }
        if self.0.calls.len() < MAX_CALLS && self.0.calls.iter().all(|call| call.1 != span) {
            self.0.calls.push((function.to_owned(), span));
        } else {
            self.0.more_calls += 1;
        }
        self
    }

    /// Whether the input was wrong, reached a limit, was interrupted or met a fault in dal.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What might be written instead.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

/// Runs `work`, and turns a panic into the diagnostic that asks for a report.
pub(crate) fn surviving_faults<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied());
        let message = message.unwrap_or("no reason is given");
        Err(Error::internal(format!("it reached a state that should be impossible ({message})"))
            .into())
    })
}

impl From<Error> for Diagnostic {
    #[cold]
    fn from(error: Error) -> Diagnostic {
        let Some(cause) = error.callback_cause::<Diagnostic>() else {
            let mut diagnostic = Diagnostic::of_kind(error.kind(), error.to_string());
            diagnostic.0.hint = error.remedy().map(crate::remedy::words);
            diagnostic.0.reached = error.reached();
            return diagnostic;
        };
        cause.clone()
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Error::from_callback(diagnostic.kind(), diagnostic)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Diagnostic {}
