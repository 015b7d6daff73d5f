//! Asking dal questions, and reading the reference tables.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

pub struct Dal(pub dal::Session);

impl Dal {
    pub fn new() -> Dal {
        Dal(dal::Session::new())
    }

    /// What the code prints, a line for each value.
    #[track_caller]
    pub fn ask(&mut self, code: &str) -> String {
        match self.0.eval(code) {
            Ok(lines) => lines.join("\n"),
            Err(error) => panic!("{code}\n{}", self.0.explain(&error)),
        }
    }

    #[track_caller]
    pub fn gives(&mut self, code: &str, expected: impl ToString) {
        assert_eq!(self.ask(code), expected.to_string(), "{code}");
    }

    #[track_caller]
    pub fn holds(&mut self, code: &str) {
        self.gives(code, true);
    }

    /// The drawn diagnostic of code that must fail.
    #[track_caller]
    pub fn refusal(&mut self, code: &str) -> String {
        let error = self.0.eval(code).expect_err(code);
        self.0.explain(&error)
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

pub type Row = HashMap<String, String>;

pub fn rows(name: &str) -> Vec<Row> {
    let text = std::fs::read_to_string(root().join("tests/data").join(name)).unwrap();
    let cells = |line: &str| line.split('\t').map(str::to_owned).collect::<Vec<_>>();
    let header = cells(text.lines().next().unwrap());
    let rows: Vec<Row> = text
        .lines()
        .skip(1)
        .map(|line| header.iter().cloned().zip(cells(line)).collect())
        .collect();
    assert!(!rows.is_empty());
    rows
}

/// An empty folder in which to run the real binary.
pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Folder {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn feed(&self, args: &[&str], input: &str) -> Run {
        self.finish(Command::new(env!("CARGO_BIN_EXE_dal")).args(args).write_stdin(input))
    }

    fn finish(&self, command: &mut Command) -> Run {
        let output = command.current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().expect("dal was killed"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.feed(args, "")
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub fn output(&self, args: &[&str]) -> String {
        let run = self.run(args);
        assert_eq!(run.status, 0, "{args:?}\n{}{}", run.out, run.err);
        run.out
    }

    #[track_caller]
    pub fn fails(&self, args: &[&str], status: i32, fragment: &str) {
        let run = self.run(args);
        assert!(
            run.status == status && run.err.contains(fragment),
            "{args:?} gave {}\n{}",
            run.status,
            run.err
        );
    }
}

#[cfg(unix)]
impl Folder {
    /// Runs dal after some shell commands, such as a `ulimit`.
    pub fn run_after(&self, commands: &str, args: &[&str]) -> Run {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{commands}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_dal")]);
        self.finish(command.args(args))
    }
}

/// A shell starts background jobs with interrupts ignored, and their children inherit that. Once
/// this process has a handler of its own, its children start with the default instead.
#[cfg(unix)]
pub fn heed_interrupts() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
}
