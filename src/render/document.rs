//! A script and its results as one document.

use std::collections::BTreeSet;

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{RenderConfig, Storage};

use super::highlight::{Class, pieces};
use crate::session::transcript::Transcript;

const MAX_FORMULA: usize = 2000;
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

fn blocks(transcript: &Transcript) -> Vec<Block> {
    let source = &transcript.source;
    let (mut blocks, mut entries, mut offset) =
        (Vec::new(), transcript.entries.iter().peekable(), source.base);
    let mut comments = transcript.comments.iter().peekable();
    for line in source.text.split_inclusive('\n') {
        let start = offset;
        offset += line.len();
        let comment = comments
            .next_if(|comment| comment.start < offset)
            .map(|comment| line.split_at(comment.start - start));
        let is_inside = entries.peek().is_some_and(|entry| entry.span.start < start);
        let (code, prose) = match comment {
            Some((code, comment))
                if code.trim().is_empty() && comment.starts_with(PROSE) && !is_inside =>
            {
                (None, comment.strip_prefix(PROSE))
            }
            Some((code, comment)) if comment.starts_with("#=>") => {
                (Some(code.trim_end()).filter(|code| !code.is_empty()), None)
            }
            Some((_, comment)) if start == source.base && comment.starts_with("#!") => (None, None),
            _ => (Some(line.trim_end()), None),
        };
        let prose = prose.map(|prose| prose.strip_prefix(' ').unwrap_or(prose));
        match (blocks.last_mut(), code, prose) {
            (Some(Block::Prose(text)), _, Some(prose)) => *text += prose,
            (_, _, Some(prose)) => blocks.push(Block::Prose(prose.to_owned())),
            (Some(Block::Code(text)), Some(code), _) => *text += &format!("\n{code}"),
            (Some(Block::Prose(text)), Some(""), _) => text.push('\n'),
            (_, Some(code), _) if !code.is_empty() => blocks.push(Block::Code(code.to_owned())),
            _ => {}
        }
        while let Some(entry) = entries.next_if(|entry| entry.span.end <= offset) {
            blocks.extend(
                (entry.error.is_some() || !entry.output.is_empty())
                    .then(|| Block::Output(entry.found())),
            );
            blocks.extend(entry.picture.clone().map(Block::Picture));
        }
    }
    blocks
}

pub(crate) fn markdown(transcript: &Transcript) -> String {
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
    defused(blocks(transcript).iter().map(block).collect::<Vec<_>>().join("\n"))
}

fn scheme(url: &str) -> Option<String> {
    let first = url.split(['/', '?', '#']).next()?;
    Some(first.split_once(':')?.0.to_lowercase())
}

/// Whether following the link runs no script.
fn is_safe_link(url: &str) -> bool {
    scheme(url).is_none_or(|scheme| matches!(&*scheme, "http" | "https" | "mailto"))
}

/// Whether showing the image asks nothing of another machine.
fn is_local_image(url: &str) -> bool {
    let has_host = url.trim_start().replace('\\', "/").starts_with("//");
    url.starts_with("data:image/") || (scheme(url).is_none() && !has_host)
}

/// The Markdown with its HTML and its scripts made plain text, and its remote images made links.
fn defused(mut markdown: String) -> String {
    // What was inside some HTML may turn out to be markup itself.
    loop {
        let mut signs = BTreeSet::new();
        for (event, range) in Parser::new_ext(&markdown, Options::ENABLE_TABLES).into_offset_iter()
        {
            let is_live = match &event {
                Event::Html(_) | Event::InlineHtml(_) => {
                    let openings = markdown[range.clone()].match_indices('<');
                    signs.extend(openings.map(|(place, _)| range.start + place));
                    continue;
                }
                Event::Start(Tag::Link { dest_url, .. }) => !is_safe_link(dest_url),
                Event::Start(Tag::Image { dest_url, .. }) => !is_local_image(dest_url),
                _ => false,
            };
            if is_live {
                signs.insert(range.start);
            }
        }
        if signs.is_empty() {
            return markdown;
        }
        let spelt = |(place, c): (usize, char)| {
            if signs.contains(&place) { format!("&#{};", u32::from(c)) } else { c.to_string() }
        };
        markdown = markdown.char_indices().map(spelt).collect();
    }
}

pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn highlighted(code: &str) -> String {
    let piece = |(range, class): (std::ops::Range<usize>, Class)| {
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
    pieces(code).into_iter().map(piece).collect()
}

/// LaTeX as MathML, or as its own text if it cannot be read. No sign that could open a tag or end an attribute goes through.
fn formula(latex: &str, display_mode: DisplayMode) -> Event<'static> {
    let (plain, storage, mut mathml) = (
        latex.replace('<', "\\lt ").replace('>', "\\gt ").replace('"', "”"),
        Storage::new(),
        String::new(),
    );
    let events = || pulldown_latex::Parser::new(&plain, &storage);
    let is_sound = plain.len() < MAX_FORMULA
        && !plain.contains("\\char")
        && !plain.contains("\\def")
        && !plain.contains("command")
        && events().all(|event| event.is_ok());
    match is_sound
        && pulldown_latex::push_mathml(
            &mut mathml,
            events(),
            RenderConfig { display_mode, ..RenderConfig::default() },
        )
        .is_ok()
    {
        true => {
            // Inside text, the commands come through as they were written.
            let signs = [("\\lt ", "&lt;"), ("\\gt ", "&gt;"), ("&amp;nbsp;", "&nbsp;")];
            Event::InlineHtml(
                signs.iter().fold(mathml, |text, (from, to)| text.replace(from, to)).into(),
            )
        }
        false => Event::Code(latex.to_owned().into()),
    }
}

/// Markup in the prose stays text, so `<0 | *>` can be written there, and a link runs no script.
fn prose(text: &str) -> String {
    let safe = |url: CowStr<'static>| if is_safe_link(&url) { url } else { "#".into() };
    // For each image that is open, whether it is remote, and so has been made a link.
    let mut images = Vec::new();
    let events = Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_MATH).map(
        |event| match event.into_static() {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::InlineMath(latex) => formula(&latex, DisplayMode::Inline),
            Event::DisplayMath(latex) => formula(&latex, DisplayMode::Block),
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                Event::Start(Tag::Link { link_type, dest_url: safe(dest_url), title, id })
            }
            Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                let is_remote = !is_local_image(&dest_url);
                images.push(is_remote);
                Event::Start(if is_remote {
                    Tag::Link { link_type, dest_url: safe(dest_url), title, id }
                } else {
                    Tag::Image { link_type, dest_url, title, id }
                })
            }
            Event::End(TagEnd::Image) => {
                Event::End(if images.pop() == Some(true) { TagEnd::Link } else { TagEnd::Image })
            }
            other => other,
        },
    );
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

pub(crate) fn html(transcript: &Transcript) -> String {
    let blocks = blocks(transcript);
    let heading = blocks.iter().find_map(|block| match block {
        Block::Prose(text) => text.lines().find_map(|line| line.strip_prefix("# ")),
        _ => None,
    });
    let body = blocks.iter().map(|block| match block {
        Block::Prose(text) => prose(text),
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
