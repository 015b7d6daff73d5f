//! The REPL, through a real pseudo-terminal.
#![cfg(unix)]

use std::process::Command;

use rexpect::session::PtySession;

use crate::support::Folder;

struct Terminal(PtySession);

impl Terminal {
    fn open(home: &Folder) -> Terminal {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dal"));
        command
            .current_dir(home.path(""))
            .env("XDG_STATE_HOME", home.path(""))
            .env("TERM", "xterm")
            .env("NO_COLOR", "1");
        let mut terminal =
            Terminal(rexpect::session::spawn_command(command, Some(60_000)).unwrap());
        terminal.sees("dal> ");
        terminal
    }

    fn types(&mut self, keys: &str) -> &mut Terminal {
        self.0.send(keys).and_then(|_| self.0.flush()).unwrap();
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Terminal {
        self.0.exp_string(text).unwrap();
        self
    }

    /// Enters a line, and waits for the reply and then the prompt.
    #[track_caller]
    fn enters(&mut self, line: &str, reply: &str) -> &mut Terminal {
        self.types(&format!("{line}\r")).sees("\n").sees(reply).sees("> ")
    }

    fn leaves(&mut self) {
        self.types("\x04").0.exp_eof().unwrap();
    }
}

#[test]
fn input_continues_over_lines_and_definitions_survive_errors() {
    let home = Folder::new();
    let mut terminal = Terminal::open(&home);
    terminal.enters("fn twice(g)", "...").enters("g + g", "...").enters("end", "dal");
    terminal.enters("twice(nothing)", "not defined").enters("twice(1/2*) + *7", "1+*7");
    terminal.enters("play misere", "misere").enters("outcome(twice(*))", "N").leaves();
}

#[test]
fn an_interrupt_stops_the_work_and_keeps_the_session() {
    let home = Folder::new();
    let mut terminal = Terminal::open(&home);
    terminal
        .enters("let x = 6 * 7", "dal")
        .types("x = 0; print(100 + 1); while true do end\r")
        .sees("101");
    terminal.types("\x03").sees("interrupted").sees("dal> ").enters("x", "42").leaves();
}

#[test]
fn history_outlives_the_session() {
    let home = Folder::new();
    Terminal::open(&home).enters("111 * 3", "333").leaves();
    Terminal::open(&home).enters("\x1b[A", "333").leaves();
}
