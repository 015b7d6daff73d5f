//! Runs a script a statement at a time, and holds each result against its `#=>` lines.

use std::path::Path;
use std::sync::Arc;

use super::{Imports, Session};
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::eval::{Resolver, Step, Value};
use crate::syntax::ast::{Expr, Kind};
use crate::syntax::parse;

const MARK: &str = "#=>";
const ERROR: &str = "error";

pub(crate) struct Transcript {
    pub source: Arc<Source>,
    pub comments: Vec<Span>,
    pub entries: Vec<Entry>,
    /// `#=>` comments that do not directly follow a top-level statement, and so check nothing.
    pub strays: Vec<Span>,
    /// The statements that were not run, because a definition failed or a limit was reached.
    pub skipped: usize,
}

/// One top-level statement.
pub(crate) struct Entry {
    pub span: Span,
    pub is_assertion: bool,
    /// Its `#=>` comments.
    pub claims: Vec<Span>,
    /// What it printed, and then its value.
    pub output: Vec<String>,
    /// Its value as SVG, if it is a picture.
    pub picture: Option<String>,
    /// Its value as it would be typed, if it is a string.
    quoted: Option<String>,
    pub error: Option<Diagnostic>,
    /// The error is Ctrl-C or a limit of the whole run, which no claim can expect.
    pub was_stopped: bool,
}

impl Entry {
    pub fn expected(&self, source: &Source) -> String {
        let line = |&claim: &Span| source.slice(claim)[MARK.len()..].trim();
        self.claims.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    pub fn found(&self) -> String {
        match &self.error {
            Some(error) => format!("{ERROR}: {error}"),
            None if self.output.is_empty() => "none".to_owned(),
            None => self.output.join("\n"),
        }
    }

    /// What an expected error must say, if one is expected.
    pub fn expected_error(&self, source: &Source) -> Option<String> {
        let expected = self.expected(source);
        let rest = expected.strip_prefix(ERROR)?;
        Some(if rest.is_empty() { rest } else { rest.strip_prefix(':')? }.to_owned())
    }

    pub fn holds(&self, source: &Source) -> bool {
        let lines = |text: &str| {
            text.trim()
                .lines()
                .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
                .collect::<Vec<_>>()
        };
        match (&self.error, self.expected_error(source)) {
            _ if self.was_stopped => false,
            (Some(error), Some(fragment)) => {
                lines(&format!("{error} {}", error.hint().unwrap_or("")))
                    .join(" ")
                    .contains(&lines(&fragment).join(" "))
            }
            (Some(_), None) => false,
            _ if self.claims.is_empty() => true,
            _ => {
                let expected = lines(&self.expected(source)).join("\n");
                // A remark may follow the result.
                let matches = |found: &String| {
                    expected.strip_prefix(&lines(found).join("\n")).is_some_and(|rest| {
                        rest.is_empty() || (rest.starts_with(" # ") && !rest.contains('\n'))
                    })
                };
                [self.found()].iter().chain(&self.quoted).any(matches)
            }
        }
    }
}

impl Transcript {
    /// The script with every false `#=>` replaced by what was found. Unexpected errors are left.
    pub fn updated(&self) -> String {
        let (source, mut text, mut copied) = (&self.source, String::new(), 0);
        for entry in self.entries.iter().filter(|entry| !entry.holds(source)) {
            let Some((&first, rest)) = entry.claims.split_first() else { continue };
            if entry.error.is_some() && entry.expected_error(source).is_none() {
                continue;
            }
            let start = source.range(first).start;
            let before = source.text[..start].rsplit('\n').next().unwrap_or_default();
            let indent: String = before.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
            let found = entry.found().replace('\r', " ");
            let lines: Vec<_> = found
                .split('\n')
                .map(|line| format!("{MARK} {line}").trim_end().to_owned())
                .collect();
            text += &source.text[copied..start];
            text += &lines.join(&format!("\n{indent}"));
            copied = source.range(first).end;
            for &claim in rest {
                text += source.text[copied..source.range(claim).start].trim_end();
                copied = source.range(claim).end;
            }
        }
        text + &source.text[copied..]
    }
}

/// Whether a remark beside code comes before a `#=>`, and so hides it.
fn is_buried(source: &Source, comment: Span) -> bool {
    let line = || source.text[..source.range(comment).start].rsplit('\n').next();
    source.slice(comment).find(MARK).is_some_and(|place| place > 0)
        && line().is_some_and(|code| !code.trim().is_empty())
}

impl Session {
    /// Fails only if the text cannot be parsed.
    pub(crate) fn transcript(
        &mut self,
        name: &str,
        text: &str,
        path: Option<&Path>,
    ) -> Result<Transcript> {
        let budget = self.vm.budget.clone();
        let script = parse(self.sources().add(name, text), &budget)?;
        let (source, statements) = (&script.source, &script.statements);
        let (mut claims, mut strays) = (vec![Vec::new(); statements.len()], Vec::new());
        for &comment in
            script.comments.iter().filter(|&&comment| source.slice(comment).starts_with(MARK))
        {
            match statements
                .partition_point(|statement| statement.span.start < comment.start)
                .checked_sub(1)
            {
                Some(place) if statements[place].span.end <= comment.start => {
                    claims[place].push(comment)
                }
                _ => strays.push(comment),
            }
        }
        strays.extend(script.comments.iter().filter(|&&comment| is_buried(source, comment)));
        let (mut resolver, mut imports, mut entries) =
            (Resolver::new(&script, &budget), Imports::default(), Vec::new());
        for (statement, claims) in statements.iter().zip(claims) {
            let is_assertion = matches!(*statement.kind, Kind::Assert(..));
            let mut entry = Entry {
                span: statement.span,
                is_assertion,
                claims,
                output: Vec::new(),
                picture: None,
                quoted: None,
                error: None,
                was_stopped: false,
            };
            self.vm.printed = Some(Vec::new());
            entry.error = self
                .all_or_nothing(|session| {
                    session.record(&mut resolver, statement, path, &mut imports, &mut entry)
                })
                .err();
            entry.output.splice(..0, self.vm.printed.take().unwrap_or_default());
            imports.open.clear();
            let defines = statement.kind.is_definition();
            entry.was_stopped =
                entry.error.as_ref().is_some_and(|error| self.vm.budget.ends_the_run(error.kind()));
            let stops =
                entry.was_stopped || (defines && entry.error.is_some() && !entry.holds(source));
            entries.push(entry);
            if stops {
                break;
            }
        }
        Ok(Transcript {
            source: source.clone(),
            comments: script.comments.clone(),
            skipped: statements.len() - entries.len(),
            entries,
            strays,
        })
    }

    fn record(
        &mut self,
        resolver: &mut Resolver<'_>,
        statement: &Expr,
        path: Option<&Path>,
        imports: &mut Imports,
        entry: &mut Entry,
    ) -> Result<()> {
        let steps = self.resolve(resolver, std::slice::from_ref(statement), path, imports)?;
        let is_claimed = !entry.claims.is_empty();
        let mut keep = |vm: &mut crate::eval::Interpreter, value: Value| {
            if let Some(crate::eval::Object::Picture(svg)) = value.object() {
                entry.picture = Some(svg.clone());
            } else if !matches!(value, Value::None) {
                entry.output.push(vm.show(&value)?);
                entry.quoted =
                    matches!(value, Value::Text(_)).then(|| vm.spell(&value)).transpose()?;
            }
            Ok(())
        };
        self.execute(&steps, &mut keep)?;
        match &steps[..] {
            [Step::Run(_, Some(variable))] if is_claimed => self.show(variable, &mut keep),
            _ => Ok(()),
        }
    }
}
