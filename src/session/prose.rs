//! The Markdown prose of a script. Nothing in it may run code, or fetch from another machine.

use std::collections::BTreeSet;

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{RenderConfig, Storage};

const MAX_FORMULA: usize = 2000;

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
pub(super) fn defused(mut markdown: String) -> String {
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

/// LaTeX as MathML, or as its own text if it cannot be read. No sign that could open a tag or end an attribute goes through.
fn formula(latex: &str, display_mode: DisplayMode) -> Event<'static> {
    let plain = latex.replace('<', "\\lt ").replace('>', "\\gt ").replace('"', "”");
    let storage = Storage::new();
    let events = || pulldown_latex::Parser::new(&plain, &storage);
    let is_sound = plain.len() < MAX_FORMULA
        && !["\\char", "\\def", "command"].iter().any(|word| plain.contains(word))
        && events().all(|event| event.is_ok());
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    let mut mathml = String::new();
    if !is_sound || pulldown_latex::push_mathml(&mut mathml, events(), config).is_err() {
        return Event::Code(latex.to_owned().into());
    }
    // Inside text, the commands come through as they were written.
    let mathml =
        mathml.replace("\\lt ", "&lt;").replace("\\gt ", "&gt;").replace("&amp;nbsp;", "&nbsp;");
    Event::InlineHtml(mathml.into())
}

/// Markup in the prose stays text, so `<0 | *>` can be written there, and a link runs no script.
pub(super) fn html(text: &str) -> String {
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
