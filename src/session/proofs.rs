//! Stored quotients before the checker, with no script.

use crate::checker::format::File;
use crate::checker::{self, TRUSTED};
use crate::stack::on_own_stack;
use crate::{Budget, Error};

/// What a true proof proves, in sentences.
#[non_exhaustive]
pub struct Verdict {
    /// What the checker has confirmed.
    pub checked: Vec<String>,
    /// What that still rests on.
    pub trusted: Vec<String>,
}

/// Checks the text of a file that `save` wrote.
///
/// A false proof gives an error of the kind [`Invalid`](crate::ErrorKind::Invalid), whose message
/// ends a sentence. After any other error, the proof is neither confirmed nor refused.
///
/// ```
/// let file = r#"{"format": "dal quotient", "version": 1, "misere": true, "code": "0.3", "heap": 1,
///     "finite": {"actions": [[1, 0]], "outcomes": "NP", "phi": [0, 1]}}"#;
/// let budget = dal::Budget::default();
/// assert!(dal::session::check_proof(file, &budget)?.checked[0].contains("order 2"));
/// assert!(dal::session::check_proof(&file.replace("NP", "PN"), &budget).is_err());
/// # Ok::<(), dal::Error>(())
/// ```
pub fn check_proof(text: &str, budget: &Budget) -> Result<Verdict, Error> {
    let report = on_own_stack(|| checker::check(&File::from_json(text)?, budget))?;
    Ok(Verdict { checked: report.proved, trusted: vec![TRUSTED.to_owned()] })
}
