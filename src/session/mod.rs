//! Text in, values and diagnostics out. Every front end is a thin shell around a [`Session`].

mod files;
mod log;
pub(crate) mod transcript;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::files::Files;
use crate::diagnostic::{Diagnostic, Result, Sources, surviving_faults};
use crate::eval::{Host, Interpreter, Node, Resolver, Step, Value, limit_behind, why};
use crate::game::Convention;
use crate::render::diagnostic::{Style, draw};
use crate::syntax::ast::{Expr, Kind};
use crate::syntax::parse;
use crate::{Budget, ErrorKind, encoding};

const MAX_IMPORT_DEPTH: usize = 200;

/// Receives the value of each expression statement, while its convention is in force.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&mut Interpreter, Value) -> Result<()>;

/// The definitions and the convention of one user. An input that fails leaves them as they were.
pub struct Session {
    pub(crate) vm: Interpreter,
}

/// The files that one input has imported.
#[derive(Default)]
struct Imports {
    finished: Vec<PathBuf>,
    open: Vec<PathBuf>,
}

impl Default for Session {
    fn default() -> Session {
        Session::new()
    }
}

impl Session {
    /// A session with no definitions, in normal play, with no limits.
    pub fn new() -> Session {
        Session::on(Arc::new(Files { print: |_| {}, warn: Box::new(|_, _| {}) }), &[])
    }

    /// Sets the limits for the inputs that follow.
    pub fn set_budget(&mut self, budget: Budget) {
        self.vm.budget = budget;
    }

    /// Runs some statements, and gives what each `print` and each expression statement shows.
    pub fn eval(&mut self, text: &str) -> std::result::Result<Vec<String>, Diagnostic> {
        self.vm.printed = Some(Vec::new());
        let result = self.run("input", text, None, &mut |vm, value| match value {
            Value::None => Ok(()),
            _ => vm.show(&value).map(|text| vm.print(text)),
        });
        let printed = self.vm.printed.take().unwrap_or_default();
        result.map(|()| printed)
    }

    /// One of this session's diagnostics, drawn with the text that it points at.
    pub fn explain(&self, diagnostic: &Diagnostic) -> String {
        draw(diagnostic, self.sources(), Style::default())
    }

    pub(crate) fn on(host: Arc<dyn Host>, args: &[String]) -> Session {
        let mut session = Session { vm: Interpreter::new(host) };
        session.define("args", args.iter().map(crate::eval::Text::typed).collect());
        session
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.vm.shared.sources
    }

    /// The names that have values, but for the two that the session itself gives.
    pub(crate) fn definitions(&self) -> Vec<(String, Value)> {
        let all = self.vm.names.0.iter().zip(&self.vm.globals).filter(|(name, value)| {
            !matches!(value, Value::Unset) && !["args", "_"].contains(&&***name)
        });
        all.map(|(name, value)| (name.to_string(), value.clone())).collect()
    }

    pub(crate) fn define(&mut self, name: &str, value: Value) {
        let slot = self.vm.names.0.insert_full(name.into()).0;
        self.vm.globals.resize(self.vm.names.0.len(), Value::Unset);
        self.vm.globals[slot] = value;
    }

    /// Runs a text, which came from the file at `path` if there is one.
    pub(crate) fn run(
        &mut self,
        name: &str,
        text: &str,
        path: Option<&Path>,
        sink: Sink<'_>,
    ) -> Result<()> {
        let budget = self.vm.budget.clone();
        let script = parse(self.sources().add(name, text), &budget)?;
        self.all_or_nothing(|session| {
            let steps = session.resolve(
                &mut Resolver::new(&script, &budget),
                &script.statements,
                path,
                &mut Imports::default(),
            )?;
            session.execute(&steps, sink)
        })
    }

    fn all_or_nothing<T>(&mut self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        let (globals, convention, games) =
            (self.vm.globals.clone(), self.vm.convention, self.vm.games.checkpoint());
        let result = surviving_faults(|| work(self));
        if let Err(error) = &result {
            self.vm.names.0.truncate(globals.len());
            (self.vm.globals, self.vm.convention) = (globals, convention);
            // After a mere mistake, what has been learnt about games is worth its memory.
            if error.kind() != ErrorKind::Invalid {
                self.vm.forget_games_since(games);
            }
        }
        result
    }

    fn resolve(
        &mut self,
        resolver: &mut Resolver<'_>,
        statements: &[Expr],
        path: Option<&Path>,
        imports: &mut Imports,
    ) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        for statement in statements {
            steps.push(match &*statement.kind {
                Kind::Import(name) => {
                    self.import(name, path, imports).map_err(|error| error.at(name.span))?
                }
                _ => resolver.step(statement, &mut self.vm.names)?,
            });
            for warning in resolver.warnings.drain(..) {
                self.vm.warn(warning)?;
            }
        }
        self.vm.globals.resize(self.vm.names.0.len(), Value::Unset);
        Ok(steps)
    }

    fn import(&mut self, name: &Expr, from: Option<&Path>, imports: &mut Imports) -> Result<Step> {
        let Kind::Text(name) = &*name.kind else {
            return Err(Diagnostic::new("The name of an imported file must be written out."));
        };
        let path = from.and_then(Path::parent).unwrap_or(Path::new("")).join(&**name);
        let unreadable = |why: String| {
            Diagnostic::new(format!("The file {} cannot be imported: {why}.", path.display()))
                .hinting("A path is taken from the folder of the importing file.")
        };
        let identity = self.vm.host.identify(&path).map_err(|error| unreadable(why(&error)))?;
        if imports.open.contains(&identity) || imports.open.len() > MAX_IMPORT_DEPTH {
            return Err(Diagnostic::new(format!(
                "The file {} imports itself, directly or through others.",
                path.display()
            ))
            .hinting("Move what the files share into a third."));
        }
        if imports.finished.contains(&identity) {
            return Ok(Step::Import(Vec::new()));
        }
        let bytes = self.vm.host.read(&path, &self.vm.budget);
        let bytes = bytes
            .map_err(|error| limit_behind(&error).unwrap_or_else(|| unreadable(why(&error))))?;
        let (text, _) = encoding::decode(&bytes).map_err(unreadable)?;
        let budget = self.vm.budget.clone();
        let script = parse(self.sources().add(&path.display().to_string(), &text), &budget)?;
        imports.open.push(identity);
        let steps = crate::stack::with_stack(|| {
            self.resolve(
                &mut Resolver::new(&script, &budget),
                &script.statements,
                Some(&path),
                imports,
            )
        })?;
        imports.finished.extend(imports.open.pop());
        Ok(Step::Import(steps))
    }

    fn execute(&mut self, steps: &[Step], sink: Sink<'_>) -> Result<()> {
        for step in steps {
            match step {
                Step::Show(node) => self.show(node, sink)?,
                Step::Run(node, _) => drop(self.vm.run(node)?),
                Step::Play(node) => {
                    self.vm.convention =
                        self.vm.run(node)?.0.convention().map_err(|error| error.at(node.span))?
                }
                Step::Import(steps) => {
                    let outer = std::mem::replace(&mut self.vm.convention, Convention::Normal);
                    self.execute(steps, &mut |_, _| Ok(()))?;
                    self.vm.convention = outer;
                }
            }
        }
        Ok(())
    }

    fn show(&mut self, node: &Node, sink: Sink<'_>) -> Result<()> {
        let (value, convention) = self.vm.run(node)?;
        let outer = std::mem::replace(&mut self.vm.convention, convention);
        let shown = sink(&mut self.vm, value).map_err(|error| error.at(node.span));
        self.vm.convention = outer;
        shown
    }
}
