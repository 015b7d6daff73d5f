//! CSV files: as spreadsheets save them, as dal writes them, and when writing is cut short.

use crate::support::{Folder, Run};

const CLEAN: &str = r#"[(heap: "1", value: "0.77"), (heap: "2", value: "*2")]"#;

fn read(file: impl AsRef<[u8]>, arguments: &str) -> Run {
    let code = format!("read_csv(\"a.csv\"{arguments})");
    Folder::new().write("a.csv", file).run(&["-e", &code])
}

#[track_caller]
fn reads_quietly(file: impl AsRef<[u8]>, arguments: &str, rows: &str) {
    let run = read(file, arguments);
    assert_eq!((run.out.trim_end(), run.err.as_str()), (rows, ""));
}

#[track_caller]
fn reads_with_a_warning(file: &str, cause: &str, rows: &str) {
    let run = read(file, "");
    assert_eq!(run.out.trim_end(), rows, "{}", run.err);
    assert!(run.err.starts_with("Warning") && run.err.contains(cause), "{}", run.err);
}

#[track_caller]
fn is_refused(file: &str, cause: &str) {
    let run = read(file, "");
    assert!(run.status == 1 && run.err.contains(cause), "{}{}", run.out, run.err);
}

#[test]
fn a_table_as_a_spreadsheet_saves_it_gives_the_clean_rows() {
    for file in [
        "heap,value\n1,0.77\n2,*2\n",
        "heap,value\n1,0.77\n2,*2",
        "\u{feff}heap,value\r\n1,0.77\r\n2,*2\r\n",
        "heap;value\r1;0.77\r2;*2\r",
        "heap\tvalue\n1\t0.77\n2\t*2\n",
        "\"heap\",\"value\"\n\"1\",\"0.77\"\n\"2\",\"*2\"\n",
        "sep=;\nheap;value\n1;0.77\n2;*2\n",
        "sep=|\nheap|value\n1|0.77\n2|*2\n",
        ",,\nheap,value,\n1,0.77,\n2,*2,\n",
        ",heap,value\n,1,0.77\n,2,*2\n",
        "heap, value\n1, 0.77\n2, *2\n",
        "heap, value\n1, \"0.77\"\n2, \"*2\"\n",
        "\n\nheap,value\n1,0.77\n\n2,*2\n\n",
    ] {
        reads_quietly(file, "", CLEAN);
    }
    let wide = "\u{feff}heap\tvalue\r\n1\t0.77\r\n2\t*2\r\n".encode_utf16();
    reads_quietly(wide.flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "", CLEAN);
}

#[test]
fn awkward_cells_are_read_as_they_were_meant() {
    reads_quietly("\"first\nname\";b\n1;2\n", "", r#"[("first\nname": "1", b: "2")]"#);
    reads_quietly("n,size\n\"1\",6\" board\n", "", r#"[(n: "1", size: "6\" board")]"#);
    reads_quietly(
        "n;mean\r1;0,5\r2;1,5\r",
        "",
        r#"[(n: "1", mean: "0,5"), (n: "2", mean: "1,5")]"#,
    );
}

#[test]
fn a_table_with_two_readings_says_so_until_one_is_chosen() {
    let mixed = "heap;value, approx\n1;0,5\n";
    is_refused(mixed, "separator");
    reads_quietly(mixed, ", separator: \";\"", r#"[(heap: "1", "value, approx": "0,5")]"#);

    let titled = "Kayles\nheap,value\n1,0.77\n2,*2\n";
    reads_with_a_warning(titled, "header", CLEAN);
    reads_with_a_warning("Kayles,\nheap,value\n1,0.77\n2,*2\n", "header", CLEAN);
    reads_quietly(titled, ", header: 2", CLEAN);

    let gapped = "heap,value\n1,0.77\n,\n2,*2\n";
    reads_with_a_warning(gapped, "empty_rows", CLEAN);
    reads_quietly(gapped, ", empty_rows: false", CLEAN);

    let column = "v\n1\n\n2\n";
    reads_with_a_warning(column, "empty_rows", r#"[(v: "1"), (v: ""), (v: "2")]"#);
    reads_quietly(column, ", empty_rows: false", r#"[(v: "1"), (v: "2")]"#);

    assert!(read("# Kayles, May\nheap,value\n1,*\n", "").err.contains("like a comment"));
    assert!(read("a,b\n1,2\n\u{feff}a,b\n3,4\n", "").err.contains("repeats the header"));
    assert!(read("a\tb\n\"x\t2\n\"y\t3\n", "").err.contains("after its closing"));
    assert!(read("1 0\n2 1\n", "").err.contains("header"));
    reads_quietly("1 0.77\n2 *2\n", r#", header: ["heap", "value"], separator: " ""#, CLEAN);
}

#[test]
fn a_broken_table_is_refused_with_its_cause() {
    is_refused("a,b\n1,2,3\n", "line 2 has 3 cells");
    is_refused("a,b\n1\n2,3\n", "line 2 has 1 cell");
    is_refused("a,b\n1,\"x\n", "never closed");
    reads_with_a_warning("heap,value\n1,0.77\n2,*2\n3", "cut short", CLEAN);
}

#[test]
fn whatever_is_saved_reads_back_and_is_no_formula_or_date() {
    let cells = r#"["=1+1", " =1+1", "\n=1+1", "x;=1+1", "x\t@a", "'@b", "'", "-3", "1/2", "↑", "x,\"y\"\nz", "", " "]"#;
    let rows = format!("let rows = [(a: cell, b: \"\\(cell)\") for cell in {cells}]");
    let folder = Folder::new();
    folder.write("crlf.csv", "a;b\r\n");
    for write in [
        r#"save(rows, "new.csv"); read_csv("new.csv", empty_rows: true)"#,
        r#"save(rows, "new.tsv"); read_csv("new.tsv", empty_rows: true)"#,
        r#"append_csv("crlf.csv", rows); read_csv("crlf.csv", empty_rows: true)"#,
    ] {
        assert_eq!(
            folder.output(&["-e", &format!("{rows}; {write} == rows")]),
            "true\n",
            "{write}"
        );
    }
    let saved = folder.read("new.csv");
    assert!(saved.starts_with('\u{feff}') && saved.contains("'1/2"), "{saved}");
    // A spreadsheet may split at any of these, whatever the file's own separator is.
    for piece in saved.split([',', ';', '\t', '\n']) {
        assert!(
            !piece.trim_start_matches(['"', ' ']).starts_with(['=', '@']),
            "{piece:?} in {saved}"
        );
    }
}

#[test]
fn appending_keeps_the_file_s_own_ways_and_deletes_nothing() {
    let folder = Folder::new();
    folder.write("a.csv", "\u{feff}n;name\r\n1;one");
    folder.output(&["-e", r#"append_csv("a.csv", (name: "two", n: 2))"#]);
    assert_eq!(folder.read("a.csv"), "\u{feff}n;name\r\n1;one\r\n2;two\r\n");
    folder.fails(&["-e", r#"append_csv("a.csv", (other: 1))"#], 1, "n, name");
    folder.output(&["-e", r#"for n in 1..2 do append_csv("b.csv", ("spaced ": n)) end"#]);
    for unfinished in ["a,b,c\n1,2,3\n4,5", "a,b,c\n1,2,\"x\n"] {
        let run =
            folder.write("a.csv", unfinished).run(&["-e", r#"append_csv("a.csv", [7, 8, 9])"#]);
        assert_eq!((run.status, folder.read("a.csv").as_str()), (1, unfinished));
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_only_whole_rows() {
    let folder = Folder::new();
    let endless = r#"for i in 1..10^6 do append_csv("a.csv", (id: i, value: "123456789↑")) end"#;
    for blocks in [1, 2, 9, 17] {
        let run = folder.run_after(&format!("ulimit -f {blocks}"), &["-e", endless]);
        assert_eq!(run.status, 1, "{}", run.err);
        assert!(
            folder.read("a.csv").split_inclusive('\n').skip(1).all(|row| row.ends_with("9↑\n"))
        );
        assert_eq!(folder.names(), ["a.csv"]);
    }
}

/// The fixture is what a kill can leave: a row that is cut inside `↑`, and the note of that row.
#[test]
fn a_row_that_a_kill_cut_short_is_never_read() {
    let fixture = |name: &str| {
        std::fs::read(crate::support::root().join("tests/data/append_note_1").join(name)).unwrap()
    };
    let folder = Folder::new();
    folder.write("a.csv", fixture("table.csv")).write(".a.csv.adding", fixture("note.txt"));
    assert_eq!(folder.output(&["-e", r#"read_csv("a.csv")"#]), "[(id: \"1\", value: \"*\")]\n");
    folder.output(&["-e", r#"append_csv("a.csv", (id: 3, value: 0))"#]);
    assert_eq!(folder.read("a.csv"), "id,value\n1,*\n3,0\n");
    assert_eq!(folder.names(), ["a.csv"]);

    // A row that somebody has typed since is no part of the note's.
    folder.write("a.csv", "id,value\n1,*\n2,0").write(".a.csv.adding", fixture("note.txt"));
    folder.output(&["-e", r#"append_csv("a.csv", (id: 3, value: 0))"#]);
    assert_eq!(folder.read("a.csv"), "id,value\n1,*\n2,0\n3,0\n");
}

#[test]
fn threads_that_share_a_file_lose_no_row() {
    let code = r#"parallel_map(1..200, i => append_csv("a.csv", (id: i, pad: repeat("x", 900)))); 0
        sort([int(row.id) for row in read_csv("a.csv")]) == list(1..200)"#;
    assert!(Folder::new().output(&["--threads", "4", "-e", code]).ends_with("0\ntrue\n"));
}
