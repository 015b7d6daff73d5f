//! A script and its results as one document.

use super::claims::MARK;
use super::{Class, Piece, Transcript, highlight, prose};
use crate::render::html::escape;

const PROSE: &str = "#'";
const STYLE: &str = "body{max-width:52rem;margin:2rem auto;padding:0 1rem;font:17px/1.55 system-ui,sans-serif}\
    pre{padding:.6rem .9rem;overflow-x:auto;background:#8881;font-size:.88em}pre.output{background:none;border-left:3px solid #8886}\
    msup>:last-child,msub>:last-child{font-size:.75em}figure{margin:1rem 0}svg{max-width:100%;height:auto}td,th{padding:.1rem .7rem;text-align:left}\
    .k{color:#8e24aa}.b{color:#1e5aa8}.n{color:#00796b}.t{color:#8d5524}.c{color:#6b6b6b}";

enum Block {
    Prose(String),
    Code(String),
    Output(String),
    Picture(String),
}

/// What one line of the script is.
enum Line<'a> {
    Prose(&'a str),
    /// Without any claim that follows it.
    Code(&'a str),
    Hidden,
}

/// `comment` is where the line's comment begins, if it has one.
fn classify(line: &str, comment: Option<usize>, is_first: bool, is_in_statement: bool) -> Line<'_> {
    let Some((code, comment)) = comment.map(|start| line.split_at(start)) else {
        return Line::Code(line.trim_end());
    };
    let is_alone = code.trim().is_empty();
    if is_alone
        && !is_in_statement
        && let Some(prose) = comment.strip_prefix(PROSE)
    {
        Line::Prose(prose.strip_prefix(' ').unwrap_or(prose))
    } else if comment.starts_with(MARK) {
        if is_alone { Line::Hidden } else { Line::Code(code.trim_end()) }
    } else if is_first && comment.starts_with("#!") {
        Line::Hidden
    } else {
        Line::Code(line.trim_end())
    }
}

fn blocks(transcript: &Transcript) -> Vec<Block> {
    let source = &transcript.source;
    let mut entries = transcript.entries.iter().peekable();
    let mut comments = transcript.comments.iter().peekable();
    let mut blocks = Vec::new();
    let mut end = source.base;
    for line in source.text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let comment =
            comments.next_if(|comment| comment.start < end).map(|comment| comment.start - start);
        let is_in_statement = entries.peek().is_some_and(|entry| entry.span.start < start);
        match (blocks.last_mut(), classify(line, comment, start == source.base, is_in_statement)) {
            (Some(Block::Prose(text)), Line::Prose(prose)) => *text += prose,
            (_, Line::Prose(prose)) => blocks.push(Block::Prose(prose.to_owned())),
            (Some(Block::Code(text)), Line::Code(code)) => *text += &format!("\n{code}"),
            (Some(Block::Prose(text)), Line::Code("")) => text.push('\n'),
            (_, Line::Code("") | Line::Hidden) => {}
            (_, Line::Code(code)) => blocks.push(Block::Code(code.to_owned())),
        }
        while let Some(entry) = entries.next_if(|entry| entry.span.end <= end) {
            if entry.error.is_some() || !entry.output.is_empty() {
                blocks.push(Block::Output(entry.found()));
            }
            if let Some(svg) = &entry.picture {
                blocks.push(Block::Picture(svg.clone()));
            }
        }
    }
    blocks
}

pub(super) fn markdown(transcript: &Transcript) -> String {
    let fenced = |language: &str, text: &str| {
        let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        format!("{0}{language}\n{1}\n{0}\n", "`".repeat(3.max(longest + 1)), text.trim_end())
    };
    let block = |block: &Block| match block {
        Block::Prose(text) => format!("{}\n", text.trim_end()),
        Block::Code(text) => fenced("dal", text),
        Block::Output(text) => fenced("text", text),
        Block::Picture(svg) => {
            let encoded = |byte: u8| {
                if byte.is_ascii_alphanumeric() || b"-.,=/:".contains(&byte) {
                    char::from(byte).into()
                } else {
                    format!("%{byte:02X}")
                }
            };
            format!(
                "![picture](data:image/svg+xml,{})\n",
                svg.bytes().map(encoded).collect::<String>()
            )
        }
    };
    prose::defused(blocks(transcript).iter().map(block).collect::<Vec<_>>().join("\n"))
}

fn highlighted(code: &str) -> String {
    let piece = |Piece { range, class }| {
        let name = match class {
            Class::Keyword => "k",
            Class::Builtin => "b",
            Class::Number => "n",
            Class::Text => "t",
            Class::Comment => "c",
            _ => return escape(&code[range]),
        };
        format!("<span class=\"{name}\">{}</span>", escape(&code[range]))
    };
    highlight(code).into_iter().map(piece).collect()
}

pub(super) fn html(transcript: &Transcript) -> String {
    let blocks = blocks(transcript);
    let heading = blocks.iter().find_map(|block| match block {
        Block::Prose(text) => text.lines().find_map(|line| line.strip_prefix("# ")),
        _ => None,
    });
    let body = blocks.iter().map(|block| match block {
        Block::Prose(text) => prose::html(text),
        Block::Code(text) => format!("<pre><code>{}</code></pre>\n", highlighted(text.trim_end())),
        Block::Picture(svg) => format!("<figure>{svg}</figure>\n"),
        Block::Output(text) => format!("<pre class=\"output\">{}</pre>\n", escape(text)),
    });
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
        <title>{}</title>\n<style>{STYLE}</style>\n{}</html>\n",
        escape(heading.unwrap_or(&transcript.source.name)),
        body.collect::<String>()
    )
}
