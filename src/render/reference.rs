//! Help and the function reference, from the built-ins' own entries.

use crate::eval::{Builtin, Registry};
use crate::library::TOPICS;

/// CGSuite's names, where ours are more than a respelling.
const CGSUITE: &[(&str, &str)] = &[
    ("CanonicalForm", "canonical"),
    ("MisereCanonicalForm", "canonical"),
    ("OutcomeClass", "outcome"),
    ("MisereOutcomeClass", "outcome"),
    ("LeftOptions", "left"),
    ("RightOptions", "right"),
    ("SensibleOptions", "winning_moves"),
    ("Plot", "picture"),
    ("UptimalExpansion", "uptimal"),
    ("Pow", "up_nth"),
    ("ReducedCanonicalForm", "reduced_canonical"),
    ("NimSum", "xor"),
    ("NimValue", "grundy"),
    ("MisereNimValue", "grundy"),
    ("NimValueSequence", "nim_values"),
    ("CheckPeriodicity", "period"),
    ("TakeAndBreak", "octal"),
    ("Distinguisher", "distinguish"),
    ("HeapRuleset", "ruleset"),
    ("MisereQuotient", "quotient"),
    ("MisereSolver", "quotient"),
];

/// The built-in that a user of CGSuite means by this name.
pub(crate) fn translate(name: &str) -> Option<&'static Builtin> {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let last = plain(name.rsplit('.').next()?);
    let renamed = CGSUITE.iter().find(|known| plain(known.0) == last).map(|known| known.1);
    Registry::get().find(
        renamed.or_else(|| {
            Registry::get().names().find(|ours| ours.len() > 1 && plain(ours) == last)
        })?,
    )
}

fn entries(groups: &'static [&'static [Builtin]]) -> impl Iterator<Item = &'static Builtin> {
    groups.iter().copied().flatten()
}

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
    format!(
        "{}\n{}\n\n{}",
        builtin.signatures.join("\n"),
        wrapped(builtin.about.split_whitespace()),
        example(builtin, "    ")
    )
}

/// Every topic, with its names.
pub(crate) fn overview() -> String {
    let topics = TOPICS.iter().map(|(title, groups)| {
        format!("{title}\n{}\n", wrapped(entries(groups).map(Builtin::name)))
    });
    topics.collect::<String>()
        + "\nhelp(name) explains one of these, and help(\"words\") searches them."
}

/// One line for each built-in whose topic, name or description has all the words.
pub(crate) fn search(query: &str) -> Option<String> {
    let plain = |text: &str| text.to_lowercase().replace('è', "e");
    let query = plain(query);
    let mut rows = Vec::new();
    for (title, groups) in TOPICS {
        for builtin in entries(groups) {
            let text = plain(&format!("{title} {} {}", builtin.name(), builtin.about));
            if query.split_whitespace().all(|word| text.contains(word)) {
                let sentence = builtin.about.split_inclusive(". ").next().unwrap_or_default();
                rows.push(vec![builtin.name().to_owned(), sentence.to_owned()]);
            }
        }
    }
    (!rows.is_empty()).then(|| super::table::align(&rows))
}

/// The whole reference, as Markdown.
pub(crate) fn markdown() -> String {
    let mut page =
        "# Function reference\n\nMade by `dal reference` from the entries that `help` shows. \
        In a signature, `…` repeats an argument and `name:` is an optional named one.\n"
            .to_owned();
    for (title, groups) in TOPICS {
        page += &format!("\n## {title}\n");
        for builtin in entries(groups) {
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
