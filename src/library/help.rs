//! Help and the function reference, from the built-ins' own entries.

use crate::eval::{Builtin, Registry};
use crate::render::plain::align;

/// The lines of an example, with their `#=>` results in one column.
fn example(builtin: &Builtin, indent: &str) -> String {
    let lines = || {
        builtin
            .example
            .lines()
            .map(str::trim)
            .map(|line| line.split_once(" #=>").unwrap_or((line, "")))
    };
    let width = lines()
        .filter(|line| !line.1.is_empty())
        .map(|line| line.0.chars().count())
        .max()
        .unwrap_or(0);
    let line = |(code, result): (&str, &str)| match result {
        "" => format!("{indent}{code}"),
        _ => format!("{indent}{code:width$}  #=>{result}"),
    };
    lines().map(line).collect::<Vec<_>>().join("\n")
}

fn wrapped<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut lines = vec![String::new()];
    for word in words {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < 96 => {
                *line += &format!(" {word}")
            }
            _ => lines.push(format!(" {word}")),
        }
    }
    format!(" {}", lines.join("\n "))
}

pub(crate) fn entry(builtin: &Builtin) -> String {
    let mut text = format!(
        "{}\n{}\n\n{}",
        builtin.signatures.join("\n"),
        wrapped(builtin.about.split_whitespace()),
        example(builtin, "    ")
    );
    if let Some(definition) = builtin.definition() {
        text += "\n\n  Its definition, to copy and vary:\n";
        text.extend(definition.lines().map(|line| format!("\n    {line}")));
    }
    text
}

/// Every topic, with its names.
pub(crate) fn overview(registry: &Registry) -> String {
    let topics = registry.topics.iter().map(|topic| {
        format!("{}\n{}\n", topic.title, wrapped(topic.builtins().map(Builtin::name)))
    });
    topics.collect::<String>()
        + "\nhelp(name) explains one of these, and help(\"words\") searches them."
}

/// One line for each built-in whose topic, name or description has all the words.
pub(crate) fn search(registry: &Registry, query: &str) -> Option<String> {
    let plain = |text: &str| text.to_lowercase().replace('è', "e");
    let query = plain(query);
    let mut rows = Vec::new();
    for topic in registry.topics {
        let title = topic.title;
        for builtin in topic.builtins() {
            let text = plain(&format!("{title} {} {}", builtin.name(), builtin.about));
            if query.split_whitespace().all(|word| text.contains(word)) {
                let sentence = builtin.about.split_inclusive(". ").next().unwrap_or_default();
                rows.push(vec![builtin.name().to_owned(), sentence.to_owned()]);
            }
        }
    }
    (!rows.is_empty()).then(|| align(&rows))
}

/// The whole reference, as Markdown.
pub(crate) fn markdown(registry: &Registry) -> String {
    let mut page =
        "# Function reference\n\nMade by `dal reference` from the entries that `help` shows. \
        In a signature, `…` repeats an argument and `name:` is an optional named one.\n"
            .to_owned();
    for topic in registry.topics {
        let title = topic.title;
        page += &format!("\n## {title}\n");
        for builtin in topic.builtins() {
            let signatures = builtin.signatures.join("`, `");
            page += &format!(
                "\n### {}\n\n`{signatures}`\n\n{}\n\n```dal\n{}\n```\n",
                builtin.name(),
                builtin.about,
                example(builtin, "")
            );
        }
    }
    page
}
