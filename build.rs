//! Keeps the parser in step with the grammar.
//!
//! LALRPOP takes longer to build than all the other dependencies together, so the parser that it makes
//! is kept in `grammar/dal.rs`. `cargo check --features grammar` makes that again. Any other build only
//! makes sure that it came from the grammar as it stands.

use std::error::Error;
use std::fs;

const GRAMMAR: &str = "grammar/dal.lalrpop";
const PARSER: &str = "grammar/dal.rs";

/// The first line of the parser, with the FNV-1a hash of its grammar.
fn heading(grammar: &str) -> String {
    let mut hash: u64 = 0xCBF2_9CE4_8422_2325;
    for byte in grammar.lines().flat_map(str::bytes) {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    }
    format!("// @generated from dal.lalrpop, whose hash is {hash:016x}. See build.rs.")
}

#[cfg(feature = "grammar")]
fn generate(heading: &str) -> Result<(), Box<dyn Error>> {
    let folder = std::env::var("OUT_DIR")?;
    lalrpop::Configuration::new().set_in_dir("grammar").set_out_dir(&folder).process()?;
    let parser = fs::read_to_string(format!("{folder}/dal.rs"))?;
    Ok(fs::write(PARSER, format!("{heading}\n{parser}"))?)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GRAMMAR}");
    let heading = heading(&fs::read_to_string(GRAMMAR)?);
    #[cfg(feature = "grammar")]
    generate(&heading)?;
    if !fs::read_to_string(PARSER)?.starts_with(&heading) {
        return Err("The grammar has changed. Run `cargo check --features grammar`.".into());
    }
    Ok(())
}
