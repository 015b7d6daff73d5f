//! Input that is read in a way that its writer may not have meant.

use crate::support::{Folder, root};

struct Doubt {
    typed: &'static str,
    printed: &'static str,
    /// Some words of the warning's advice.
    advice: &'static str,
    outright: &'static str,
}

const DOUBTS: &[Doubt] = &[
    Doubt {
        typed: "let hits = 0\nfn f()\n  hits = hits + 1\n  1\nend\nf() + f(); hits",
        printed: "2\n0\n",
        advice: "let hits",
        outright: "let hits = 0\nfn f()\n  let hits = hits + 1\n  1\nend\nf() + f(); hits",
    },
    Doubt { typed: "*2# + *", printed: "*2\n", advice: "{*2}", outright: "*2 # + *" },
    Doubt {
        typed: "order(<a, b | aa = a, bb = b, aba = bab>)",
        printed: "4\n",
        advice: "noncommutative",
        outright: "order(commutative <a, b | aa = a, bb = b, aba = bab>)",
    },
    Doubt {
        typed: "for k in 1..2 do print(order(<a, b | a^2 = b^3 = (ab)^2 = 1>)) end",
        printed: "2\n2\n",
        advice: "noncommutative",
        outright: "for k in 1..2 do print(order(<a, b | a^2 = b^3 = a^2 b^2 = 1>)) end",
    },
    Doubt { typed: "*2_2", printed: "*22\n", advice: "*2 + *2", outright: "*22" },
    Doubt {
        typed: "for k in 1..2 do print([canonical({*2}) under misere]) end",
        printed: "[0]\n[0]\n",
        advice: "under misere",
        outright: "for k in 1..2 do print([canonical(canonical({*2}) under misere)]) end",
    },
    Doubt { typed: "3/4*2", printed: "3/2\n", advice: "` + *2`", outright: "3/4 * 2" },
];

#[test]
fn a_doubt_is_told_once_at_its_place_and_changes_no_result() {
    let folder = Folder::new();
    for doubt in DOUBTS {
        let run = folder.run(&["-e", doubt.typed]);
        assert_eq!((run.status, run.out.as_str()), (0, doubt.printed));
        assert_eq!(run.err.matches("Warning").count(), 1, "{}", run.err);
        assert!(run.err.contains("-e:") && run.err.contains(doubt.advice), "{}", run.err);

        let run = folder.run(&["--deny-warnings", "-e", doubt.outright]);
        assert_eq!((run.out.as_str(), run.err.as_str()), (doubt.printed, ""));
    }
}

#[test]
fn a_flag_makes_each_warning_an_error() {
    let folder = Folder::new();
    for doubt in DOUBTS {
        folder.fails(&["--deny-warnings", "-e", doubt.typed], 1, doubt.advice);
        folder.write("a.dal", format!("{}\nassert true", doubt.typed)).output(&["test", "a.dal"]);
        folder.fails(&["test", "--deny-warnings", "a.dal"], 1, doubt.advice);
    }
    folder.write("a.csv", "a title\na,b\n1,2\n");
    let hidden = r#"attempt(() => parallel_map(1..4, k => read_csv("a.csv")))"#;
    folder.fails(&["--deny-warnings", "--threads", "2", "-e", hidden], 1, "header");
    assert_eq!(folder.run(&["--threads", "2", "-e", hidden]).err.matches("Warning").count(), 1);
}

#[test]
fn the_examples_raise_no_doubt_and_their_quotients_pass_the_checker() {
    let examples = root().join("examples");
    Folder::new().output(&["test", "--deny-warnings", "--check", examples.to_str().unwrap()]);
}
