//! The real binary: commands, exit statuses, limits and files.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::Folder;

const FOREVER: &str = "while true do end";

#[test]
fn a_script_comes_from_a_file_a_flag_or_standard_input() {
    let folder = Folder::new();
    folder.write("a.dal", "#!/usr/bin/env dal\nargs\nlet x = 1\nnone\nprint(x)\n");
    assert_eq!(folder.output(&["a.dal", "0.07", "-3"]), "[\"0.07\", \"-3\"]\n1\n");
    assert_eq!(folder.output(&["run", "a.dal", "--", "--flag"]), "[\"--flag\"]\n1\n");
    assert_eq!(folder.output(&["a.dal", "test"]), "[\"test\"]\n1\n");
    assert_eq!(folder.output(&["-e", "-1↑"]), "-1↑\n");
    assert_eq!(folder.feed(&[], "*2 +\n*3").out, "*\n");
}

#[test]
fn each_kind_of_failure_has_its_status() {
    let folder = Folder::new();
    folder.fails(&["-e", "1 +"], 1, "Error");
    folder.fails(&["-e", "assert 1 == 2, \"why\""], 1, "why");
    folder.fails(&["missing.dal"], 2, "no such file");
    folder.fails(&["--fast"], 2, "--fast");
    folder.fails(&["--timeout", "soon", "-e", "1"], 2, "seconds");
    folder.fails(&["--max-memory", "lots", "-e", "1"], 2, "500M");
    folder.fails(&["--threads", "0", "-e", "1"], 2, "threads");
    folder.fails(&["-e", "quotient(0.07)"], 3, "33");
    folder.fails(&["--timeout", "0.1", "-e", FOREVER], 3, "time limit");
    folder.fails(
        &["--max-memory", "20M", "-e", "xs = []; while true do xs = [xs, 1] end"],
        3,
        "memory limit",
    );
}

#[test]
fn attempt_survives_its_own_limit_and_no_other() {
    let folder = Folder::new();
    assert_eq!(
        folder.output(&["-e", &format!("attempt(() => {FOREVER}, seconds: 1/20).limit")]),
        "true\n"
    );
    folder.fails(
        &["--timeout", "0.1", "-e", &format!("attempt(() => {FOREVER}, seconds: 100)")],
        3,
        "time limit",
    );
    folder.fails(&["--max-memory", "20M", "-e", "attempt(() => list(1..10^8))"], 3, "memory limit");
}

/// Runs the command, and returns once it has printed a line.
#[cfg(unix)]
fn started(command: &mut Command) -> std::process::Child {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

#[cfg(unix)]
fn status_after_an_interrupt(child: std::process::Child) -> Option<i32> {
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    child.wait_with_output().unwrap().status.code()
}

#[cfg(unix)]
#[test]
fn an_interrupt_gives_130_unless_it_is_ignored() {
    crate::support::heed_interrupts();
    let dal = env!("CARGO_BIN_EXE_dal");
    let code = format!("1; attempt(() => {FOREVER})");
    let child = started(Command::new(dal).args(["--timeout", "60", "-e", &code]));
    assert_eq!(status_after_an_interrupt(child), Some(130));

    let ignoring = ["-c", "trap '' INT; exec \"$0\" --timeout 2 -e \"$1\"", dal, &code];
    let child = started(Command::new("sh").args(ignoring));
    assert_eq!(status_after_an_interrupt(child), Some(3));
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_quiet() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dal"));
    let child = started(command.args(["-e", "while true do print(1) end"]));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn json_is_one_line_for_each_value() {
    let out = Folder::new().output(&[
        "--json",
        "-e",
        r#"[10^30, 1/2, none, (g: *, o: P), ["a": 1..2]]; print("a\nb"); quotient(0.123)"#,
    ]);
    let lines: Vec<serde_json::Value> =
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        lines[0].to_string(),
        r#"[1000000000000000000000000000000,"1/2",null,{"g":"*","o":"P"},{"a":[1,2]}]"#
    );
    assert_eq!(lines[1], "a\nb");
    assert_eq!((&lines[2]["order"], &lines[2]["period"]), (&20.into(), &5.into()));
}

#[test]
fn imports_are_relative_and_keep_their_convention_to_themselves() {
    let folder = Folder::new();
    folder.write("lib/a.dal", "import \"b.dal\"\nplay misere\nlet o = outcome(*)\n5");
    folder.write("lib/b.dal", "print(\"once\")\nfn twice(g) = g + g");
    folder
        .write("main.dal", "import \"lib/a.dal\"\nimport \"lib/b.dal\"\n[o, outcome(*), twice(*)]");
    assert_eq!(folder.output(&["main.dal"]), "once\n[P, N, 0]\n");
    folder.write("lib/b.dal", "import \"../lib/a.dal\"").fails(&["main.dal"], 1, "imports itself");
    folder.write("lib/b.dal", "\n1 / 0; let twice = 1").fails(&["main.dal"], 1, "b.dal:2:1");
}

#[test]
fn test_shows_expected_against_found_and_update_mends_it() {
    let folder = Folder::new();
    folder.write(
        "t/a.dal",
        "1 + 1 #=> 2\r\n*2 + *3   #=> *5\r\nassert true\r\ntable([(a: 1)])\r\n#=> x\r\n",
    );
    folder.fails(&["test", "t"], 1, "a.dal:2:1: *2 + *3\n  expected: *5\n     found: *\n");
    folder.output(&["test", "--update", "t"]);
    assert_eq!(
        folder.read("t/a.dal"),
        "1 + 1 #=> 2\r\n*2 + *3   #=> *\r\nassert true\r\ntable([(a: 1)])\r\n#=> a\r\n#=> 1\r\n"
    );
    assert!(folder.output(&["test", "t"]).contains("4 checks passed"));
    folder.write("b.dal", "for i in 1..2 do\n  i #=> 7\nend").fails(
        &["test", "b.dal"],
        1,
        "checks nothing",
    );
    folder.write("b.dal", "1 / 0 #=> 2").fails(
        &["test", "--update", "b.dal"],
        1,
        "divides by zero",
    );
    folder.write("b.dal", "1 #=> error").fails(&["test", "b.dal"], 1, "found: 1");
    folder.write("b.dal", format!("{FOREVER} #=> error: time")).fails(
        &["test", "--timeout", "0.1", "b.dal"],
        3,
        "time limit",
    );
    folder.write("empty/notes.txt", "").fails(&["test", "empty"], 2, "no .dal script");
}

#[test]
fn a_document_holds_results_and_keeps_text_as_text() {
    let folder = Folder::new();
    folder.write("a.dal", "#' # Title\n#' See <script>x</script> [a](javascript:x) and *so on*\n\"<b>\"\n*2 + *3 #=> *\n");
    folder.output(&["doc", "a.dal", "-o", "a.html"]);
    let page = folder.read("a.html");
    assert!(
        page.contains("<title>Title</title>")
            && page.contains("<em>so on</em>")
            && page.contains("&lt;b&gt;")
    );
    assert!(!page.contains("<script") && !page.contains("<b>") && !page.contains("javascript:"));
    assert!(folder.output(&["doc", "a.dal"]).contains("```dal\n*2 + *3\n```\n\n```text\n*\n```"));
    folder.write("a.dal", "1 #=> 2").fails(&["doc", "a.dal", "-o", "a.html"], 1, "expected: 2");
    assert_eq!(folder.read("a.html"), page);
}

#[test]
fn prose_runs_no_code_and_fetches_nothing_in_either_kind_of_document() {
    let folder = Folder::new();
    let prose = [
        "<script>x</script>",
        "",
        "Inline <img src=x onerror=y> and [a](javascript:x), [b](JaVaScRiPt:x), <javascript:x>",
        "[c][far] and ![d](https://example.org/d.png), ![e](//example.org/e.png), ![f](f.png)",
        "",
        "[far]: data:text/html,x",
    ];
    folder.write("a.dal", prose.map(|line| format!("#' {line}\n")).concat() + "1\n");
    folder.output(&["doc", "a.dal", "-o", "a.html"]);
    let mut from_markdown = String::new();
    let markdown = folder.output(&["doc", "a.dal"]);
    pulldown_cmark::html::push_html(&mut from_markdown, pulldown_cmark::Parser::new(&markdown));
    for page in [folder.read("a.html"), from_markdown] {
        let page = page.to_lowercase();
        for danger in
            ["<script", "<img src=x", "=\"javascript:", "=\"data:", "src=\"http", "src=\"//"]
        {
            assert!(!page.contains(danger), "{danger} in {page}");
        }
        assert!(page.contains("&lt;script&gt;") && page.contains("src=\"f.png\""), "{page}");
    }
}

#[test]
fn parallel_map_gives_the_same_bytes_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("a.dal", "let base = {2 | ↑}\nfn f(n)\n  print(n)\n  canonical(base + {n | -n})\nend\nparallel_map(1..40, f)");
    let one = folder.output(&["--threads", "1", "a.dal"]);
    assert_eq!(one, folder.output(&["--threads", "3", "a.dal"]));
    assert_eq!(one, folder.feed(&[], &folder.read("a.dal").replace("parallel_", "")).out);
    folder.fails(
        &[
            "--threads",
            "2",
            "-e",
            &format!("parallel_map(0..1, n => if n == 0 then 1 / 0 else {FOREVER} end)"),
        ],
        1,
        "zero",
    );
}

#[test]
fn a_module_keeps_its_names_to_itself() {
    let folder = Folder::new();
    folder.write("lib/base.dal", "let unit = 1");
    folder.write("lib/a.dal", "import \"base.dal\"\nlet k = 2\nfn f(n) = g(n) + unit\nfn g(n) = k * n\nlet r = ruleset(moves: n => [[n - 1] for _ in 1..n])");
    folder.write("lib/b.dal", "import \"a.dal\" as inner\nlet k = 5\nfn g(n) = inner.f(k)");
    folder.write("lib/nosy.dal", "fn f() = secret");
    let script = "let k = 100; import \"lib/a.dal\" as m; let f = m.f; import \"lib/b.dal\" as b
        print(m.f(3), b.g(0), k, keys(b), options(b.inner.r(2)))
        let old = m.r(1); import \"lib/a.dal\" as m; print(old, m.r(1))
        import \"lib/b.dal\" as m; print(f(3))";
    assert_eq!(
        folder.output(&["-e", script]),
        "7 11 100 [\"inner\", \"k\", \"g\"] [b.inner.r(1)]\n(another m.r)(1) m.r(1)\n7\n"
    );
    folder.fails(&["-e", "import \"lib/a.dal\" as m; unit"], 1, "`unit` is not defined");
    folder.fails(
        &["-e", "let secret = 1; import \"lib/nosy.dal\" as m"],
        1,
        "`secret` is not defined",
    );
}
