//! Every public Rust item of commit 196ee51, used as another crate would use it.

use std::cmp::Ordering;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use dal::coinduction::Machine;
use dal::game::{Convention, Game, Games, Outcome, Period, Player, TakeAndBreak, Universe};
use dal::monoid::Presentation;
use dal::quest::Salmagundy;
use dal::quotient::{Element, Quotient};
use dal::{Budget, Diagnostic, Error, ErrorKind, Result, Session};
use num_bigint::BigUint;

/// Compiles only if each type has all of the traits.
macro_rules! implements {
    ([$($kind:ty),+]: $($traits:tt)+) => {{
        fn has<T: $($traits)+>() {}
        $(has::<$kind>();)+
    }};
}

const _: fn() = || {
    implements!([Game, Element]: Ord);
    implements!([Game, Element, Player, Outcome, Convention, Universe, TakeAndBreak]: Hash);
    implements!([Game, Element, Player, Outcome, Convention, Universe, Period, ErrorKind]:
        Copy + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    implements!([TakeAndBreak, Diagnostic, Presentation, Machine, Salmagundy]:
        Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    implements!([Quotient, Games, Error]: Send + Sync + Unpin);
    implements!([Session]: Send + Unpin);
    implements!([Budget]: Send + Unpin + UnwindSafe);
    implements!([TakeAndBreak, Diagnostic, Machine, Salmagundy, Budget]: Clone);
    implements!([TakeAndBreak, Machine]: Eq);
    implements!([Session, Budget, Games, Convention]: Default);
    implements!([Outcome, Convention]: Display);
    implements!([TakeAndBreak]: Debug + Display + FromStr<Err = Error>);
    implements!([Error]: std::error::Error + From<Diagnostic>);
    implements!([Diagnostic]: std::error::Error + From<Error>);
};

const _: fn(fn() -> usize) -> ExitCode = dal::main;

// Another crate may match these with no wildcard, so they can gain no variant.
const _: fn(Player, Outcome, Convention) = |player, outcome, convention| {
    let (Player::Left | Player::Right) = player;
    let (Outcome::L | Outcome::R | Outcome::N | Outcome::P) = outcome;
    let (Convention::Normal | Convention::Misere(_)) = convention;
};

#[test]
fn games_are_built_compared_and_played() -> Result<()> {
    let budget = Budget::default();
    let mut games = Games::default();
    let normal = Convention::default();
    let misere = Convention::Misere(Universe::All);
    assert_eq!(format!("{normal} {misere} {}", Outcome::P), "normal misere P");

    let up: Game = games.with_options(&[Game::ZERO], &[Game::STAR])?;
    let down = games.negative(up, &budget)?;
    let difference = games.sum(&[up, down])?;
    assert_eq!(games.canonical(difference, normal, &budget)?, Game::ZERO);
    assert!(!games.identical(difference, Game::ZERO, &budget)?);
    assert_eq!(games.compare(up, down, normal, &budget)?, Some(Ordering::Greater));
    assert_eq!(games.compare(up, Game::STAR, normal, &budget)?, None);

    let options: Arc<[Game]> = games.options(up, Player::Right, &budget)?;
    assert_eq!(*options, [Game::STAR]);
    let joined = games.join(Game::STAR, Game::STAR)?;
    assert_eq!(games.outcome(joined, misere, &budget)?, Outcome::N);
    let huge = games.nim(u128::MAX)?;
    assert_eq!(games.outcome(huge, normal, &budget)?, Outcome::N);

    assert!(!games.belongs_to(up, Universe::Impartial, &budget)?);
    assert!(games.belongs_to(up, Universe::Dicot, &budget)?);
    assert!(games.belongs_to(up, Universe::DeadEnding, &budget)?);
    Ok(())
}

#[test]
fn a_quotient_is_computed_and_asked() -> Result<()> {
    let code: TakeAndBreak = "0.123".parse()?;
    assert_eq!(code.to_string(), "0.123");
    let quotient = Quotient::of_heaps(&code, None, &Budget::default())?;
    assert_eq!(quotient.order(), 20);
    assert_eq!(quotient.period(), Some(Period { period: 5, preperiod: 5 }));
    let one: Element = quotient.heap(1).unwrap();
    assert!(quotient.is_p(one));
    let square = quotient.product(one, one);

    // The elements outlive their quotient.
    let mut elements = quotient.elements();
    drop(quotient);
    assert_eq!(elements.next(), Some(square));

    let partial = Quotient::of_heaps(&code, Some(7), &Budget::default())?;
    assert_eq!((partial.period(), partial.heap(8)), (None, None));
    Ok(())
}

#[test]
fn monoids_machines_and_quests_answer() -> Result<()> {
    let budget = Budget::default();
    let relations: [[&[usize]; 2]; 3] =
        [[&[0, 0], &[0]], [&[1, 1], &[1]], [&[0, 1, 0], &[1, 0, 1]]];
    assert_eq!(Presentation::commutative(2, &relations)?.order(&budget)?, Some(BigUint::from(4u8)));
    let free = Presentation::noncommutative(2, &relations)?;
    assert_eq!(free.order(&budget)?, Some(BigUint::from(6u8)));
    assert!(!free.equates(&[0, 1], &[1, 0], &budget)?);

    let ring = Machine::new(&[vec![1u32], vec![2], vec![3], vec![0]], vec![0u32, 1, 0, 1])?;
    assert_eq!(ring.states(), 4usize);
    assert_eq!(ring.classes(&budget)?, [0u32, 1, 0, 1]);

    let start = Salmagundy::new(2usize, 1u32, 2u32)?;
    assert!(!start.is_won());
    assert!(start.against_random(7u64, &budget)?.is_won());
    Ok(())
}

#[test]
fn each_limit_of_a_budget_has_its_kind_of_error() {
    let kind_under = |budget: Budget| {
        let mut session = Session::new();
        session.set_budget(budget.with_threads(2));
        session.eval("while true do end").unwrap_err().kind()
    };
    assert_eq!(kind_under(Budget::default().with_timeout(Duration::ZERO)), ErrorKind::Time);
    assert_eq!(kind_under(Budget::default().with_memory_limit(1, || 2)), ErrorKind::Memory);
    let flag = Arc::new(AtomicBool::new(true));
    assert_eq!(kind_under(Budget::default().with_cancellation(flag)), ErrorKind::Interrupted);

    let code = "0.31011".parse().unwrap();
    let error: Error = Quotient::of_heaps(&code, None, &Budget::default()).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    let established: Option<&str> = error.established();
    assert!(established.unwrap().contains('4'));
}

#[test]
fn a_session_runs_text_and_explains_a_failure() {
    let mut session = Session::default();
    let lines: Vec<String> = session.eval("let n = 2; print(n); *2 + *3").unwrap();
    assert_eq!(lines, ["2", "*"]);
    let diagnostic: Diagnostic = session.eval("outcom(*)").unwrap_err();
    assert_eq!(diagnostic.kind(), ErrorKind::Invalid);
    let hint: Option<&str> = diagnostic.hint();
    assert!(hint.unwrap().contains("outcome"));
    let drawn: String = session.explain(&diagnostic);
    assert!(drawn.contains("outcom(*)") && drawn.contains(&diagnostic.to_string()));
}
