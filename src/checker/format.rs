//! A stored quotient as plain data. docs/format.md says what each field means.

use serde::{Deserialize, Serialize, Serializer};

use crate::error::{Error, Result, require};

pub(crate) const FORMAT: &str = "dal quotient";
/// Version 2 adds followers, version 3 the rules for all heaps, version 4 infinite partizan quotients, and version 5 inequalities.
/// A file is written in the first version that can hold it.
pub(crate) const LATEST_VERSION: u64 = 5;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct File {
    pub format: String,
    pub version: u64,
    pub misere: bool,
    /// The items are the heaps up to `heap` of a code, or of a subtraction game with one list or two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtraction: Option<Vec<Vec<u32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heap: Option<u32>,
    /// Or else each item is given by its options.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub games: Vec<Sides>,
    /// The sums of items that the quotient was asked about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roots: Vec<Sum>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finite: Option<Table>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub infinite: Option<Automaton>,
    /// All the P-positions. Beside it, `infinite` need claim only enough for its witness.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub linear: Option<Linear>,
    /// These two are about all the heaps of `code`, so the file has no `heap`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead: Option<LeadRule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sizes: Option<SizeAutomaton>,
}

/// The options of a game: one list for both players, or Left's and then Right's.
pub(crate) type Sides = Vec<Vec<Sum>>;

pub(crate) type Sum = Vec<Term>;

/// So many copies of an item or, in a witness, of a level.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Term {
    pub of: u32,
    pub count: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Table {
    /// For each generator, its product with each element. Element 0 is the identity.
    pub actions: Vec<Vec<u32>>,
    /// A letter for each element.
    pub outcomes: String,
    /// The element of each item.
    pub phi: Vec<u32>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Automaton {
    /// The levels whose counts are read in binary, in the order of their bits.
    pub wild: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub followers: Vec<Follower>,
    /// The cells from number 2 on. Cell 0 is empty and cell 1 is everything.
    pub cells: Vec<Cell>,
    pub states: Vec<State>,
    /// The start state for the positions that are claimed to be P, and for those not claimed to be N.
    pub roots: [u32; 2],
    pub witness: Option<Witness>,
}

/// Past the preperiod, each whole period of heaps of `level` counts as `copies` of the wild level `like`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Follower {
    pub level: u32,
    pub preperiod: u32,
    pub period: u32,
    pub like: u32,
    pub copies: u32,
}

/// A set of positions. The count of `level` picks one of the slices, which are earlier cells.
#[derive(Deserialize)]
pub(crate) struct Cell {
    pub level: u32,
    pub preperiod: u32,
    pub slices: Vec<u32>,
}

#[derive(Deserialize)]
pub(crate) struct State {
    pub cell: u32,
    /// By letter. A short row repeats.
    pub successors: Vec<u32>,
}

/// `base` + n·`a` + m·`b` has one outcome whenever n = m, and another whenever n > m.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Witness {
    pub base: Sum,
    pub a: Sum,
    pub b: Sum,
    /// In an impartial game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_p_when_equal: Option<bool>,
    /// In a partizan game: two letters, of which the first is for n = m.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcomes: Option<String>,
}

impl Witness {
    /// The outcome when n = m, and the outcome when n > m.
    pub fn letters(&self, is_partizan: bool) -> Result<[char; 2]> {
        let letters: Vec<char> = match (self.is_p_when_equal, &self.outcomes) {
            (Some(true), None) if !is_partizan => vec!['P', 'N'],
            (Some(false), None) if !is_partizan => vec!['N', 'P'],
            (None, Some(letters)) if is_partizan => letters.chars().collect(),
            _ => Vec::new(),
        };
        match letters[..] {
            [equal, greater]
                if equal != greater && "LRNP".contains(equal) && "LRNP".contains(greater) =>
            {
                Ok([equal, greater])
            }
            _ => Err(Error::invalid("its witness does not name two different outcomes")),
        }
    }
}

/// A decision diagram for the P-positions.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Linear {
    pub questions: Vec<Question>,
    /// The nodes from number 2 on. Node 0 is N, and node 1 is P.
    pub nodes: Vec<Node>,
    pub root: u32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub(crate) enum Question {
    /// The answer is the count of the level, modulo the period.
    Residue { level: u32, period: u32 },
    /// Each term is a level, and the coefficient of half its count, rounded down.
    /// The answer is 1 if their sum is at least the bound, and otherwise 0.
    Inequality { form: Vec<(u32, i32)>, bound: i32 },
}

#[derive(Clone, Deserialize)]
pub(crate) struct Node {
    pub question: u32,
    /// An earlier node for each answer.
    pub after: Vec<u32>,
}

/// From heap `start` on the rows repeat, but for the weight, which rises by `gain` in each period.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LeadRule {
    pub start: u32,
    pub period: u32,
    pub gain: u32,
    /// From heap 0 to the end of the first period.
    pub heaps: Vec<LeadRow>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
pub(crate) struct LeadRow {
    /// 0 or 1.
    pub parity: u32,
    pub weight: u32,
    pub threshold: u32,
    /// The values g, from 0 to 3, that are P when this heap is the largest and its lead reaches the threshold.
    pub p_values: Vec<u32>,
}

/// It reads the heaps of a position from the smallest up. After size `start` + `period` − 1 comes `start` again.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SizeAutomaton {
    pub start: u32,
    pub period: u32,
    /// The checker follows the smaller part of a split exactly if it is below this.
    pub small: u32,
    /// State 0 is the first.
    pub states: Vec<SizeState>,
    /// A heap whose class shows that the quotient is infinite.
    pub witness: u32,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct SizeState {
    pub size: u32,
    pub is_p: bool,
    /// The state after one more heap of this size.
    pub add: u32,
    /// The state at the next size.
    pub step: u32,
}

// These are written as arrays, which keeps a file short.

impl Serialize for LeadRow {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        (self.parity, self.weight, self.threshold, &self.p_values).serialize(to)
    }
}

impl Serialize for SizeState {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        (self.size, self.is_p, self.add, self.step).serialize(to)
    }
}

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        (self.of, self.count).serialize(to)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        (self.level, self.preperiod, &self.slices).serialize(to)
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        (self.question, &self.after).serialize(to)
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        (self.cell, &self.successors).serialize(to)
    }
}

/// The two fields that every version has.
#[derive(Deserialize)]
struct Heading {
    format: Option<String>,
    version: Option<u64>,
}

impl File {
    pub fn to_json(&self) -> Result<String> {
        serde_json::to_string(self).map_err(Error::internal)
    }

    /// The message of a refusal ends a sentence.
    pub fn from_json(text: &str) -> Result<File> {
        const FOREIGN: &str = "it is not a quotient that dal saved";
        let heading: Heading = serde_json::from_str(text).map_err(|error| {
            if error.is_eof() {
                Error::invalid("it is cut short")
            } else if error.is_data() {
                Error::invalid(FOREIGN)
            } else {
                Error::invalid(format!("it is not JSON: {error}"))
            }
        })?;
        require(heading.format.as_deref() == Some(FORMAT), FOREIGN)?;
        let version = heading.version.ok_or_else(|| Error::invalid("it has no format version"))?;
        require(
            (1..=LATEST_VERSION).contains(&version),
            &format!(
                "it has format version {version}, and this dal reads versions 1 to {LATEST_VERSION}"
            ),
        )?;
        serde_json::from_str(text)
            .map_err(|error| Error::invalid(format!("it does not follow the format: {error}")))
    }
}
