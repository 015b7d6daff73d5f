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
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// It obeys the escape codes for colours.
    pub colour: bool,
    /// It shows nothing but ASCII.
    pub ascii: bool,
}

/// `name:line:column`.
fn location(sources: &Sources, span: Span) -> String {
    let Some(source) = sources.holding(span) else { return String::new() };
    format!("{}:{}:{}", source.name, source.line(span.start), source.column(span.start))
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
    let heading =
        if style.colour { ariadne::Fmt::fg(title, colour).to_string() } else { title.to_owned() };
    let mut text = format!("{heading}: {}\n", harmless(&details.message));
    let hint = details.hint.as_deref().map(harmless);
    if let Some(span) = details.span
        && let Some(source) = sources.holding(span)
    {
        let span = entry_span(&source, span).unwrap_or(span);
        let frame = framed(&source, span, hint, colour, style);
        text += &with_place(&frame, &source.name, &location(sources, span));
    } else if let Some(hint) = hint {
        text += &format!("Help: {hint}\n");
    }
    for (function, span) in &details.calls {
        let function =
            if function.is_empty() { "a function".to_owned() } else { format!("`{function}`") };
        text += &format!("  in {function}, called at {}\n", location(sources, *span));
    }
    if details.more_calls > 0 {
        let plural = if details.more_calls == 1 { "" } else { "s" };
        text += &format!("  and in {} more call{plural}\n", details.more_calls);
    }
    text
}

/// ariadne's drawing of the culprit, without its heading.
fn framed(
    source: &Source,
    span: Span,
    hint: Option<String>,
    colour: Color,
    style: Style,
) -> String {
    let (excerpt, range) = excerpt(source, span);
    // Empty lines stand for those above, so that the numbers in the margin are right.
    let above = source.line(span.start) - 1;
    let lines = ariadne::Source::from("\n".repeat(above) + &excerpt);
    let place = (source.name.as_str(), range.start + above..range.end + above);
    let config = Config::default()
        .with_index_type(IndexType::Byte)
        .with_color(style.colour)
        .with_char_set(if style.ascii { CharSet::Ascii } else { CharSet::Unicode });
    let mut report = Report::build(ReportKind::Custom("", colour), place.clone())
        .with_config(config)
        .with_label(Label::new(place).with_color(colour).with_message("here"));
    if let Some(hint) = hint {
        report.set_help(hint);
    }
    let mut bytes = Vec::new();
    report.finish().write((source.name.as_str(), lines), &mut bytes).unwrap_or_default();
    String::from_utf8_lossy(&bytes)
        .lines()
        .skip(1)
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}

/// The frame with the true place in its first line. ariadne sees only the columns of the excerpt.
fn with_place(frame: &str, name: &str, place: &str) -> String {
    if let Some((before, after)) = frame.split_once(&format!(" {name}:"))
        && let Some((_, rest)) = after.split_once(' ')
    {
        return format!("{before} {place} {rest}");
    }
    frame.to_owned()
}

/// The text without control characters, which a terminal would obey. Its length is unchanged.
fn harmless(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let is_control = c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        if is_control && !matches!(c, '\n' | '\t') {
            safe += &" ".repeat(c.len_utf8());
        } else {
            safe.push(c);
        }
    }
    safe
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
    let first = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let last = line_end(end);
    let cuts = last - first > 3 * WINDOW;
    let from =
        if cuts { first.max(text.ceil_char_boundary(start.saturating_sub(WINDOW))) } else { first };
    let to = if cuts { last.min(text.floor_char_boundary(end + WINDOW)) } else { last };
    let opening = if from > first { "..." } else { "" };
    let closing = if to < last { "..." } else { " " };
    let excerpt = harmless(&format!("{opening}{}{closing}", &text[from..to]));
    let start_within = opening.len() + start - from;
    let end_within = excerpt.ceil_char_boundary(start_within + (end - start).max(1));
    (excerpt, start_within..end_within)
}
