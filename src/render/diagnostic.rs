//! Draws a diagnostic, with ariadne.

use std::ops::Range;

use ariadne::{CharSet, Color, Config, IndexType, Label, Report, ReportKind};

use crate::ErrorKind;
use crate::diagnostic::{Diagnostic, Source, Sources, Span};
use crate::syntax::entry_span;

/// Bytes of a long line that are shown on each side of the culprit, and of the culprit itself.
const WINDOW: usize = 60;
/// A culprit of more lines than this is marked by its first.
const MAX_LINES: usize = 6;

/// What the reader's terminal can show.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    pub colour: bool,
    pub ascii: bool,
}

/// `name:line:column`.
pub(crate) fn location(sources: &Sources, span: Span) -> String {
    let Some(source) = sources.holding(span) else { return String::new() };
    let before = &source.text[..source.range(span).start];
    let column = 1 + before.rsplit('\n').next().map_or(0, |line| line.chars().count());
    format!("{}:{}:{column}", source.name, source.line(span.start))
}

pub(crate) fn draw(diagnostic: &Diagnostic, sources: &Sources, style: Style) -> String {
    let (title, colour) = match diagnostic.kind() {
        ErrorKind::Invalid => ("Error", Color::Red),
        ErrorKind::Interrupted => ("Stopped", Color::Yellow),
        ErrorKind::Internal => ("Internal error", Color::Red),
        ErrorKind::TooLarge | ErrorKind::Time | ErrorKind::Memory => ("Limit", Color::Yellow),
    };
    draw_as(title, colour, diagnostic, sources, style)
}

pub(crate) fn draw_warning(warning: &Diagnostic, sources: &Sources, style: Style) -> String {
    draw_as("Warning", Color::Yellow, warning, sources, style)
}

fn draw_as(
    title: &str,
    colour: Color,
    diagnostic: &Diagnostic,
    sources: &Sources,
    style: Style,
) -> String {
    let details = &diagnostic.0;
    let message = harmless(&details.message);
    let mut text = match details.span.and_then(|span| Some((span, sources.holding(span)?))) {
        Some((span, source)) => {
            let span = entry_span(&source, span).unwrap_or(span);
            let (excerpt, range) = excerpt(&source, span);
            let above = source.line(span.start) - 1;
            let (excerpt, range) =
                ("\n".repeat(above) + &excerpt, range.start + above..range.end + above);
            let config = Config::default()
                .with_index_type(IndexType::Byte)
                .with_color(style.colour)
                .with_char_set(if style.ascii { CharSet::Ascii } else { CharSet::Unicode });
            let place = (source.name.as_str(), range);
            let mut report = Report::build(ReportKind::Custom(title, colour), place.clone())
                .with_config(config)
                .with_label(Label::new(place).with_color(colour).with_message("here"));
            details.hint.iter().for_each(|hint| report.set_help(harmless(hint)));
            let lines = ariadne::Source::from(excerpt);
            let mut bytes = Vec::new();
            report.finish().write((source.name.as_str(), lines), &mut bytes).unwrap_or_default();
            // The heading is ours, and so is the place: ariadne sees only the excerpt's columns.
            let drawn = String::from_utf8_lossy(&bytes);
            let mut rest: Vec<_> =
                drawn.lines().skip(1).map(|line| line.trim_end().to_owned()).collect();
            if let Some(header) = rest.first_mut()
                && let Some(start) = header.find(&format!(" {}:", source.name))
                && let Some(length) = header[start + source.name.len() + 1..].find(' ')
            {
                header.replace_range(
                    start + 1..start + source.name.len() + 1 + length,
                    &location(sources, span),
                );
            }
            rest.join("\n") + "\n"
        }
        None => details
            .hint
            .as_ref()
            .map_or(String::new(), |hint| format!("Help: {}\n", harmless(hint))),
    };
    let title =
        if style.colour { ariadne::Fmt::fg(title, colour).to_string() } else { title.to_owned() };
    text.insert_str(0, &format!("{title}: {message}\n"));
    for (function, span) in &details.calls {
        let function =
            if function.is_empty() { "a function".to_owned() } else { format!("`{function}`") };
        text += &format!("  in {function}, called at {}\n", location(sources, *span));
    }
    if details.more_calls > 0 {
        text += &format!(
            "  and in {} more call{}\n",
            details.more_calls,
            if details.more_calls == 1 { "" } else { "s" }
        );
    }
    text
}

/// The text without control characters, which a terminal would obey. Its length is unchanged.
fn harmless(text: &str) -> String {
    let keeps = |c: char| {
        matches!(c, '\n' | '\t') || !(c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'))
    };
    text.chars()
        .flat_map(|c| {
            std::iter::repeat_n(
                if keeps(c) { c } else { ' ' },
                if keeps(c) { 1 } else { c.len_utf8() },
            )
        })
        .collect()
}

/// The lines that hold `span`, cut to a window if they are long, and the span's place in them.
fn excerpt(source: &Source, span: Span) -> (String, Range<usize>) {
    let text = source.text.as_str();
    let Range { start, mut end } = source.range(span);
    let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |length| from + length);
    end = start + text[start..end].trim_end_matches('\n').len();
    if text[start..end].lines().count() > MAX_LINES
        || text[start..end].lines().any(|line| line.len() > 2 * WINDOW)
    {
        end = line_end(start).min(end).min(text.floor_char_boundary(start + WINDOW));
    }
    let (first, last) = (text[..start].rfind('\n').map_or(0, |newline| newline + 1), line_end(end));
    let cuts = last - first > 3 * WINDOW;
    let from =
        if cuts { first.max(text.ceil_char_boundary(start.saturating_sub(WINDOW))) } else { first };
    let to = if cuts { last.min(text.floor_char_boundary(end + WINDOW)) } else { last };
    let (opening, closing) =
        (if from > first { "..." } else { "" }, if to < last { "..." } else { " " });
    let excerpt = harmless(&format!("{opening}{}{closing}", &text[from..to]));
    let start_within = opening.len() + start - from;
    let end_within = excerpt.ceil_char_boundary(start_within + (end - start).max(1));
    (excerpt, start_within..end_within)
}
