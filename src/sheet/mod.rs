//! Tables of text, as spreadsheets save them and as they can safely open them.
//!
//! ```text
//! Survey of March;;
//! code;order;
//! 0.123;20;
//! ;;
//! ```
//!
//! is a table with a title, two columns and one row. Nothing here knows of values or of files.

mod guard;
mod lines;
mod read;
mod separator;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

/// What the user has said outright about a file. The rest is found from the file itself.
#[derive(Default)]
pub(crate) struct Wishes {
    pub separator: Option<u8>,
    pub header: Option<Header>,
    pub keeps_empty_rows: Option<bool>,
}

pub(crate) enum Header {
    /// The header is on this line, counting from 1.
    Line(usize),
    /// The file has no header, and these are the names of its columns.
    Names(Vec<String>),
}

/// All that one must know of a file to add a row to it.
#[derive(Clone)]
pub(crate) struct Layout {
    pub separator: u8,
    pub newline: &'static str,
    /// For each cell of a line, the name of its column, or `None` if that is an empty margin.
    pub columns: Vec<Option<String>>,
    /// Whether the spaces around a cell are only there for looks.
    pub is_padded: bool,
}

impl Layout {
    /// The layout of the files that dal makes.
    pub fn plain(separator: u8) -> Layout {
        Layout { separator, newline: "\n", columns: Vec::new(), is_padded: false }
    }

    pub fn names(&self) -> Vec<&str> {
        self.columns.iter().flatten().map(String::as_str).collect()
    }
}

pub(crate) struct Sheet {
    pub layout: Layout,
    /// A cell for each named column.
    pub rows: Vec<Vec<String>>,
    /// The line of a last row that stops short, and is not among the rows.
    pub cut_line: Option<usize>,
    /// Where the file could be read another way.
    pub doubts: Vec<Remark>,
}

/// Something about a file, and what the user can do about it.
pub(crate) struct Remark {
    /// A clause, such as "line 2 has 3 cells".
    pub fact: String,
    pub advice: &'static str,
}
