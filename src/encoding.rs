//! Text files as people save them: UTF-8 or UTF-16, with any line ending.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';

/// How a file was saved, so that it can be saved again the same way.
#[derive(Clone, Copy)]
pub(crate) struct Encoding {
    units: &'static encoding_rs::Encoding,
    has_mark: bool,
}

/// The text, without a byte-order mark and with its line endings as they were, or why there is none.
pub(crate) fn decode(bytes: &[u8]) -> Result<(String, Encoding), String> {
    // UTF-16 with no mark is one of the forms that dal promises to open.
    let unmarked = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, units, is_malformed) = unmarked.decode(bytes);
    if is_malformed || text.contains('\0') {
        let mut readable = text.split(['\0', char::REPLACEMENT_CHARACTER]);
        let line = 1 + readable.next().unwrap_or_default().matches('\n').count();
        let name = units.name();
        return Err(format!("line {line} is not {name} text; save it as plain text in UTF-8"));
    }
    let has_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
    Ok((text.into_owned(), Encoding { units, has_mark }))
}

/// The line ending that a text uses.
pub(crate) fn newline_of(text: &str) -> &'static str {
    ["\r\n", "\n", "\r"].into_iter().find(|&end| text.contains(end)).unwrap_or("\n")
}

impl Encoding {
    /// The bytes of a whole file.
    pub fn encode(self, text: &str) -> Vec<u8> {
        if self.has_mark {
            self.encode_more(&format!("{BYTE_ORDER_MARK}{text}"))
        } else {
            self.encode_more(text)
        }
    }

    /// The bytes of text that is added to a file.
    pub fn encode_more(self, text: &str) -> Vec<u8> {
        if self.units == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.units == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.as_bytes().to_vec()
        }
    }
}
