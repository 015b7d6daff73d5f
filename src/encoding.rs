//! Text files as people save them: UTF-8 or UTF-16, with any line ending.

/// How a file was saved, so that it can be saved again the same way.
#[derive(Clone, Copy)]
pub(crate) struct Encoding {
    units: Units,
    has_mark: bool,
    newline: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
enum Units {
    Utf8,
    Utf16Little,
    Utf16Big,
}

const SIGNATURES: [(&[u8], &str); 8] = [
    (b"%PDF", "a PDF"),
    (b"PK\x03\x04", "a zip archive or an office document"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"\x7fELF", "a program"),
    (b"\x89PNG", "a picture"),
    (b"{\\rtf", "rich text"),
    (b"\xff\xfe\0\0", "in UTF-32"),
    (b"\0\0\xfe\xff", "in UTF-32"),
];

/// The text, without a byte-order mark and with its line endings as they were, or why there is none.
pub(crate) fn decode(bytes: &[u8]) -> Result<(String, Encoding), String> {
    if let Some((_, what)) = SIGNATURES.iter().find(|known| bytes.starts_with(known.0)) {
        return Err(format!("it is {what}, and must be plain text in UTF-8 or UTF-16"));
    }
    let units = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Units::Utf16Little,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Units::Utf16Big,
        _ => Units::Utf8,
    };
    let mut text = if units == Units::Utf8 {
        String::from_utf8(bytes.to_vec()).map_err(|error| {
            let place = error.utf8_error().valid_up_to();
            let line = 1 + bytes[..place].iter().filter(|&&byte| byte == b'\n').count();
            format!(
                "line {line} holds the byte 0x{:02X}, which is not UTF-8; save the file as UTF-8",
                bytes[place]
            )
        })?
    } else {
        let (pairs, odd) = bytes.as_chunks::<2>();
        let unit = if units == Units::Utf16Big { u16::from_be_bytes } else { u16::from_le_bytes };
        let text =
            char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
        text.ok()
            .filter(|_| odd.is_empty())
            .ok_or("it begins as UTF-16, but is cut short or is not text")?
    };
    if text.contains('\0') {
        return Err("it holds zero bytes, so it is not text".to_owned());
    }
    let has_mark = text.starts_with('\u{feff}');
    text.drain(..if has_mark { '\u{feff}'.len_utf8() } else { 0 });
    let newline = ["\r\n", "\n", "\r"].into_iter().find(|&end| text.contains(end)).unwrap_or("\n");
    Ok((text, Encoding { units, has_mark, newline }))
}

impl Encoding {
    /// The bytes of a whole file, from text whose lines end in `\n`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        self.encode_more(&format!("{}{text}", if self.has_mark { "\u{feff}" } else { "" }))
    }

    /// The bytes of text that is added to a file.
    pub fn encode_more(self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', self.newline);
        match self.units {
            Units::Utf8 => text.into_bytes(),
            Units::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
