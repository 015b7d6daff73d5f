//! Times whole runs of `dal` beside its peers. docs/benchmarks.md has the method.
//!
//! `cargo bench -- WORD…` runs the groups and workloads whose names hold any of the words.

mod growth;
mod loopy;
mod monoids;
mod own_games;
mod specialists;
mod workloads;

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use self::workloads::{GROUPS, Workload};

/// A command is run again until it has had this many runs or this many seconds.
const RUNS: usize = 11;
const SECONDS: f64 = 4.0;

struct Measure {
    seconds: f64,
    megabytes: f64,
    answer: String,
}

/// The run with the median processor time.
fn measure(command: &mut Command) -> Measure {
    let (started, mut runs) = (Instant::now(), Vec::new());
    while runs.is_empty() || (runs.len() < RUNS && started.elapsed().as_secs_f64() < SECONDS) {
        #[allow(clippy::zombie_processes, reason = "wait4 waits")]
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .expect("the command starts");
        let mut answer = String::new();
        child
            .stdout
            .take()
            .expect("the output is piped")
            .read_to_string(&mut answer)
            .expect("the output is text");
        let finished = child.wait4().expect("the command ends");
        assert!(finished.status.success(), "{command:?} failed");
        let usage = finished.rusage;
        runs.push(Measure {
            seconds: (usage.utime + usage.stime).as_secs_f64(),
            megabytes: usage.maxrss as f64 / 1e6,
            answer: answer.trim().to_owned(),
        });
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}

/// Prints one row, and gives how many times faster dal was.
fn compare(workload: &Workload) -> Option<f64> {
    let ours = measure(Command::new(env!("CARGO_BIN_EXE_dal")).args([
        "--threads",
        "1",
        "-e",
        &workload.dal,
    ]));
    print!("| {} | {:.4} | {:.0} |", workload.name, ours.seconds, ours.megabytes);
    let peer = workload.peer.as_ref().and_then(|peer| {
        Some((peer, std::env::var_os(format!("DAL_PEER_{}", peer.name.to_uppercase()))?))
    });
    let Some((peer, program)) = peer else {
        println!(" | | | |");
        return None;
    };
    let theirs = measure(Command::new(program).args(&peer.args));
    assert!(
        !peer.same_answer || ours.answer == theirs.answer,
        "dal gives {} and {} gives {}",
        ours.answer,
        peer.name,
        theirs.answer
    );
    let ratio = theirs.seconds / ours.seconds;
    println!(
        " {} | {:.2} | {:.0} | {ratio:.*}× |",
        peer.name,
        theirs.seconds,
        theirs.megabytes,
        usize::from(ratio < 100.0)
    );
    Some(ratio)
}

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (group, workloads) in GROUPS {
        let is_wanted = |workload: &Workload| {
            words.is_empty()
                || words.iter().any(|word| group == word || workload.name.contains(word))
        };
        let wanted: Vec<_> = workloads().into_iter().filter(is_wanted).collect();
        if wanted.is_empty() {
            continue;
        }
        println!(
            "\n{group}\n\n| work | dal, s | MB | peer | s | MB | faster |\n| --- | --: | --: | --- | --: | --: | --: |"
        );
        let ratios: Vec<_> = wanted.iter().filter_map(compare).collect();
        if ratios.len() > 1 {
            println!(
                "\nGeometric mean: {:.1}×",
                (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
            );
        }
    }
}
