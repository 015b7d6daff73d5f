//! Values as LaTeX. Whatever a user wrote in a string stays text.

use super::highlight::{Class, pieces};
use crate::diagnostic::Result;
use crate::eval::{Grid, Interpreter, Object, Value};

/// The signs that pdfLaTeX does not read as they stand, each before its command.
const SIGNS: &str = "↑uparrow ↓downarrow ⇑Uparrow ⇓Downarrow ±pm ·cdot ×times ▷triangleright ≤le ≥ge ≠ne ‖| \
    ⟨langle ⟩rangle →to ∞infty ⊕oplus ∈in ∗ast αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta \
    ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma \
    ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega";

/// No byte of a user's text becomes more bytes than this.
const LONGEST_ESCAPE: usize = "\\textasciicircum{}".len();

fn command(c: char) -> Option<String> {
    if c.is_ascii() {
        return None;
    }
    match SIGNS.split(' ').find_map(|sign| sign.strip_prefix(c)) {
        // Braces keep these from being spaced as relations.
        Some(name) if name.ends_with("arrow") => Some(format!("{{\\{name}}}")),
        Some(name) => Some(format!("\\{name} ")),
        None => (c == '−').then(|| "-".to_owned()),
    }
}

fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        _ if "<>|₀₁₂₃₄₅₆₇₈₉".contains(c) || command(c).is_some() => {
            format!("\\ensuremath{{{}}}", symbol(c, false))
        }
        '[' | '*' => format!("{{{c}}}"),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}

fn symbol(c: char, is_presentation: bool) -> String {
    let command = match c {
        '<' if is_presentation => "\\langle ",
        '>' if is_presentation => "\\rangle ",
        '{' => "\\{",
        '}' => "\\}",
        '|' => "\\mid ",
        '*' => "{\\ast}",
        _ if let Some(command) = command(c) => return command,
        '₀'..='₉' => return format!("{{}}_{}", u32::from(c) - u32::from('₀')),
        '#' | '$' | '%' | '&' | '_' | '\\' | '~' | '^' => {
            return format!("\\mbox{{{}}}", escape(&c.to_string()));
        }
        _ => return c.to_string(),
    };
    command.to_owned()
}

/// Whether a word is one that may stand before a presentation.
fn is_prefix(word: &str) -> bool {
    ["commutative", "noncommutative", "group", "semigroup"].contains(&word)
}

/// dal text, for mathematics mode. In a presentation or a word, each letter is a variable.
fn mathematics(text: &str, is_algebra: bool) -> String {
    let (mut latex, mut pieces) = (
        String::new(),
        pieces(text).into_iter().map(|(range, class)| (&text[range], class)).peekable(),
    );
    while let Some((piece, class)) = pieces.next() {
        latex += &match (piece, class) {
            (_, Class::Text | Class::Comment) => format!("\\texttt{{{}}}", escape(piece)),
            ("^", _) if let Some((digits, _)) = pieces.next_if(|next| next.1 == Class::Number) => {
                format!("^{{{digits}}}")
            }
            ("^", _) if is_algebra && pieces.next_if(|next| next.0 == "-").is_some() => {
                format!("^{{-{}}}", pieces.next().map_or("", |digits| digits.0))
            }
            ("inf", _) => "\\infty ".to_owned(),
            ("|", _) if pieces.next_if(|next| next.0 == "|").is_some() => format!(
                "\\mathrel{{\\|{}}}",
                pieces.next_if(|next| next.0 == "|").map_or("", |_| "|")
            ),
            _ if piece.len() > 1
                && piece.starts_with(|c: char| c.is_ascii_lowercase())
                && (!is_algebra || is_prefix(piece)) =>
            {
                format!("\\textrm{{{}}}\\,", escape(piece))
            }
            _ => piece.chars().map(|c| symbol(c, is_algebra)).collect(),
        };
    }
    latex
}

impl Interpreter {
    /// Text, or a formula between dollar signs.
    fn inline_latex(&mut self, value: &Value) -> Result<String> {
        Ok(match (value, value.object(), self.monoid_of(value)?) {
            (Value::None, ..) => String::new(),
            (Value::Text(text), ..) => {
                self.allocate(text.len().saturating_mul(LONGEST_ESCAPE))?;
                escape(text)
            }
            (_, Some(Object::Uptimal(uptimal)), _) => {
                let text = mathematics(&uptimal.to_string().replace('\u{304}', "'"), false);
                format!(
                    "${}$",
                    ('1'..='9').fold(text, |text, digit| text
                        .replace(&format!("{digit}'"), &format!("\\bar{digit}")))
                )
            }
            (
                _,
                Some(Object::Quotient(_) | Object::Infinite(_) | Object::Monoid(_)),
                Some(monoid),
            ) => format!("${}$", mathematics(&monoid.with_p_set(None).to_string(), true)),
            (_, object, _) => format!(
                "${}$",
                mathematics(
                    &self.spell(value)?,
                    matches!(object, Some(Object::Element(_) | Object::Pair(_)))
                )
            ),
        })
    }

    pub fn latex(&mut self, value: &Value) -> Result<String> {
        match value.object() {
            Some(Object::Table(table)) => self.latex_table(table),
            _ => Ok(self.inline_latex(value)? + "\n"),
        }
    }

    fn latex_table(&mut self, table: &Grid) -> Result<String> {
        let header: Vec<_> = table.header.iter().map(|name| escape(name)).collect();
        let mut latex = format!(
            "\\begin{{tabular}}{{{}}}\n{} \\\\\n\\hline\n",
            "l".repeat(header.len().max(1)),
            header.join(" & ")
        );
        for row in &table.rows {
            // The text may have to move as it grows.
            self.allocate(latex.len())?;
            latex += &(row
                .iter()
                .map(|cell| self.inline_latex(cell))
                .collect::<Result<Vec<_>>>()?
                .join(" & ")
                + " \\\\\n");
        }
        Ok(latex + "\\end{tabular}\n")
    }
}
