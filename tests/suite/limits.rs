//! The limits of the user and of the system, on paths outside the engines.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::Folder;

/// The most memory that a running process has held so far.
fn peak_megabytes(process: u32) -> Option<usize> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
    let kilobytes: usize = line.split_whitespace().nth(1)?.parse().ok()?;
    Some(kilobytes / 1024)
}

/// The script must stop at the limit, with the whole process not far above it.
#[track_caller]
fn stays_near_100_megabytes(script: &str) {
    let folder = Folder::new();
    folder.write("a.dal", script);
    let mut command = Command::new(env!("CARGO_BIN_EXE_dal"));
    command.args(["--max-memory", "100M", "a.dal"]).current_dir(folder.path(""));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
        peak = peak_megabytes(child.id()).unwrap_or(peak);
    }
    let start: String = script.chars().take(60).collect();
    assert!(peak < 200, "{start}: {peak} MB");
    assert_eq!(child.wait().unwrap().code(), Some(3), "{start}");
    assert_eq!(folder.names(), ["a.dal"]);
}

#[test]
fn the_memory_limit_holds_in_readers_and_writers() {
    let rows = r#"repeat([(a: repeat("a", 10^6))], 1000)"#;
    for extension in ["csv", "tsv", "md", "tex", "json", "txt"] {
        stays_near_100_megabytes(&format!("save({rows}, \"x.{extension}\")"));
    }
    for work in ["ROWS", "table(ROWS)", "print(ROWS)", "\"\\(ROWS)\""] {
        stays_near_100_megabytes(&work.replace("ROWS", rows));
    }
    stays_near_100_megabytes(r#"read_csv("/dev/zero")"#);
    stays_near_100_megabytes(r#"load("/dev/zero")"#);
}

#[test]
fn the_memory_limit_holds_in_the_parser_and_on_the_stack() {
    let depth = 1_000_000;
    stays_near_100_megabytes(&format!("{}1{}", "[".repeat(depth), "]".repeat(depth)));
    stays_near_100_megabytes(&format!("{}1", "x => ".repeat(depth)));
    stays_near_100_megabytes(&format!("{}1", "* + ".repeat(depth)));
    stays_near_100_megabytes("fn f(n) = if n == 0 then 0 else [f(n - 1)] end; f(10^6)");
}

#[test]
fn the_system_s_limits_cause_no_panic() {
    let folder = Folder::new();
    for code in [
        "let x = []; for i in 1..2000000 do x = [x] end; 1",
        "fn f(n) = if n == 0 then 0 else 1 + f(n - 1) end; f(10^6)",
        "list(1..10^9)",
    ] {
        for kilobytes in [120_000, 200_000, 300_000] {
            let run = folder.run_after(&format!("ulimit -v {kilobytes}"), &["-e", code]);
            assert!(run.status == 0 || run.status == 3, "{code}: {}", run.err);
        }
    }
    let calls = "fn f(n) = if n == 0 then 0 else 1 + f(n - 1) end; f(50000)";
    assert_eq!(folder.run_after("ulimit -s 240", &["-e", calls]).out, "50000\n");
}

#[test]
fn a_save_that_fails_leaves_the_old_file_and_no_draft() {
    let folder = Folder::new();
    folder.write("a.txt", "old");
    let run = folder.run_after("ulimit -f 1", &["-e", r#"save(list(1..10^4), "a.txt")"#]);
    assert_eq!((run.status, folder.read("a.txt").as_str()), (1, "old"));
    assert_eq!(folder.names(), ["a.txt"]);
}

#[test]
fn a_save_goes_through_a_link_whose_file_is_not_there_yet() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("real.txt", folder.path("link.txt")).unwrap();
    folder.output(&["-e", r#"save(*2, "link.txt")"#]);
    assert!(folder.path("link.txt").is_symlink());
    assert_eq!(folder.read("real.txt"), "*2\n");
}

#[test]
fn throwaway_games_and_rulesets_give_their_memory_back() {
    let folder = Folder::new();
    for (code, result) in [
        ("for i in 1..10^6 do {i | 0} end; 1", "1"),
        ("fn f(n)\n while n > 0 do g = {n | 0}; n = n - 1 end\n g\nend; f(10^6)", "{1 | 0}"),
        ("count(1..10^6, i => outcome({i | 0}) == N)", "1000000"),
        ("[{i | 0} for i in 1..10^6 if outcome({i | -i}) == P or i == 7]", "[{7 | 0}]"),
        ("fold(1..10^6, 0, (g, i) => {i | 0})", "{1000000 | 0}"),
        (
            "sum(1..100, k => grundy(ruleset(moves: n => [[n - j] for j in 1..min(n, 2)])(2000)))",
            "200",
        ),
    ] {
        assert_eq!(folder.output(&["--max-memory", "30M", "-e", code]).trim_end(), result);
    }
}
