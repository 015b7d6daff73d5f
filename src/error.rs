//! Why an engine gave no answer.

use std::fmt;
use std::sync::OnceLock;

/// The result of an engine computation.
pub type Result<T> = std::result::Result<T, Error>;

/// What the cell holds, which is computed the first time that can be done.
pub(crate) fn get_or_try<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => compute().map(|value| cell.get_or_init(|| value)),
    }
}

/// Refuses with this cause, unless a claim holds.
pub(crate) fn require(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(fault)) }
}

/// The value of an option that can never be empty.
pub(crate) fn certain<T>(value: Option<T>, otherwise: &str) -> Result<T> {
    value.ok_or_else(|| Error::internal(otherwise))
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question has no answer as it was asked.
    Invalid,
    /// The work passed one of the engines' own bounds.
    TooLarge,
    /// The time allowed ran out.
    Time,
    /// The memory allowed ran out.
    Memory,
    /// The budget was cancelled.
    Interrupted,
    /// A fault in dal itself, such as a checker that refuses a solver's proof. It says nothing
    /// about the question, and should be reported.
    Internal,
}

/// A refused question, or a computation that stopped before its answer.
#[derive(Debug)]
pub struct Error(Box<Details>);

/// What the caller might try instead. An effort is the one that was not enough.
#[derive(Clone, Debug)]
pub(crate) enum Remedy {
    /// Advice that needs nothing of the language.
    Said(String),
    AddTheGames,
    OrientOrComplete,
    MorePairs,
    MoreMembers,
    DoWithoutPresentation,
    SeeRelations,
    SeeReplies,
    MoreEffort(usize),
    MoreRewriting(usize),
    FewerNormalHeaps(String),
    FewerHeaps {
        rules: String,
        heap: usize,
        effort: Option<usize>,
        may_be_infinite: bool,
        other_method: Option<Box<Remedy>>,
    },
    TryLinear,
    /// More effort would not help.
    TryAutomaton,
}

/// How far the search for a quotient had come, for a script to read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reached {
    /// The last heap that was solved.
    pub heap: Option<usize>,
    /// The order of the quotient at that heap.
    pub order: Option<usize>,
    /// So many elements have been told apart.
    pub at_least: Option<usize>,
    pub is_proved_infinite: bool,
}

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    established: Option<String>,
    reached: Option<Reached>,
    remedy: Option<Remedy>,
    out_of_steps: bool,
    may_be_infinite: bool,
    cause: Option<Box<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            established: None,
            reached: None,
            remedy: None,
            out_of_steps: false,
            may_be_infinite: false,
            cause: None,
        }))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    /// A state that should be impossible. `what` ends a sentence.
    pub(crate) fn internal(what: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Internal, format!("There is a fault in dal: {what}.")).with_hint(
            "Please report it to dal's maintainers, with the input and the output of `dal --version`.",
        )
    }

    /// The error for a checker's refusal of what a solver has found. A limit stays a limit.
    pub(crate) fn into_refused_proof(self) -> Error {
        if self.kind() == ErrorKind::Invalid {
            Error::internal(format!("the checker refuses a proof that the solver made: {self}"))
        } else {
            self
        }
    }

    /// Raised inside `Budget::within`, which also catches it.
    pub(crate) fn out_of_steps() -> Self {
        let mut error = Self::too_large("The computation passed its allowance of steps.");
        error.0.out_of_steps = true;
        error
    }

    /// A bound that was passed because outcomes never repeated, and not by sheer size.
    pub(crate) fn without_period(message: impl Into<String>) -> Self {
        let mut error = Self::too_large(message);
        error.0.may_be_infinite = true;
        error
    }

    /// Carries the failure of a caller's own code, such as a ruleset's moves, through an engine.
    pub(crate) fn from_callback(
        kind: ErrorKind,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        let mut error = Self::new(kind, cause.to_string());
        error.0.cause = Some(Box::new(cause));
        error
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        self.with_remedy(Remedy::Said(hint.into()))
    }

    /// A fault in dal has no remedy but a report, and keeps the hint that says so.
    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        if self.0.kind != ErrorKind::Internal || self.0.remedy.is_none() {
            self.0.remedy = Some(remedy);
        }
        self
    }

    pub(crate) fn having_established(mut self, established: impl Into<String>) -> Self {
        self.0.established = Some(established.into());
        self
    }

    pub(crate) fn having_reached(mut self, reached: Reached) -> Self {
        self.0.reached = Some(reached);
        self
    }

    pub(crate) fn reached(&self) -> Option<Reached> {
        self.0.reached
    }

    pub(crate) fn is_out_of_steps(&self) -> bool {
        self.0.out_of_steps
    }

    /// Whether it came from [`without_period`](Self::without_period).
    pub(crate) fn may_be_infinite(&self) -> bool {
        self.0.may_be_infinite
    }

    /// Whether one of the engine's own bounds was passed, so that another method may yet succeed.
    pub(crate) fn is_too_large(&self) -> bool {
        self.0.kind == ErrorKind::TooLarge && !self.0.out_of_steps
    }

    /// Its remedy, if that is another method for an infinite quotient.
    pub(crate) fn other_method(&self) -> Option<Remedy> {
        let remedy = self.remedy()?;
        matches!(remedy, Remedy::TryLinear | Remedy::TryAutomaton).then(|| remedy.clone())
    }

    pub(crate) fn remedy(&self) -> Option<&Remedy> {
        self.0.remedy.as_ref()
    }

    pub(crate) fn callback_cause<T: std::error::Error + 'static>(&self) -> Option<&T> {
        self.0.cause.as_ref()?.downcast_ref()
    }

    /// Why there is no answer.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What had been proved when the computation stopped, if anything.
    pub fn established(&self) -> Option<&str> {
        self.0.established.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)?;
        match self.established() {
            Some(established) => write!(f, " {established}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}
