//! What a proof that has passed the checker proves, in plain words.

use super::finite::Period;
use super::format::{Automaton, File, SizeAutomaton, Sum, Table};
use super::moves::Levels;
use crate::error::Result;

/// What any verdict still rests on.
pub(crate) const TRUSTED: &str = "The checker itself, and the arguments for its conditions, which the manual gives and nobody has refereed.";

/// A longer list of games is not spelt out.
const MAX_GAMES_SHOWN: usize = 20;

pub(crate) struct Report {
    /// Sentences, which the file proves.
    pub proved: Vec<String>,
    /// The period of Φ, if the quotient is proved for every heap.
    pub period: Option<Period>,
}

impl Report {
    pub(super) fn of_table(file: &File, table: &Table, period: Option<Period>) -> Report {
        let convention = if file.misere { "misère" } else { "normal-play" };
        let order = table.outcomes.len();
        let p_count = table.outcomes.matches('P').count();
        let mut proved = definitions(file);
        proved.push(format!(
            "The {convention} quotient of {} has order {order}, with {p_count} P-element{}.",
            subject(file, period.is_some()),
            if p_count == 1 { "" } else { "s" }
        ));
        proved.push("Its table and Φ give the outcome of every sum of those.".to_owned());
        match period {
            Some(Period { period, preperiod }) => {
                proved.push(format!("Φ has period {period} from heap {preperiod} on."));
            }
            None if file.heap.is_some() => {
                proved.push("Nothing is proved of larger heaps.".to_owned())
            }
            None => {}
        }
        Report { proved, period }
    }

    pub(super) fn of_infinite(file: &File, levels: &Levels) -> Result<Report> {
        let subject = subject(file, false);
        let mut proved = definitions(file);
        if let Some(witness) =
            file.infinite.as_ref().and_then(|automaton| automaton.witness.as_ref())
        {
            let spell = |sum| spelt(file, sum, |level| levels.first_items[level - 1]);
            let [equal, greater] = witness.letters(levels.has_turn)?;
            proved.push(format!("The misère quotient of {subject} is infinite."));
            proved.push(format!(
                "With C = {}, A = {} and B = {}, the sum C + nA + mB is {equal} when n = m and {greater} when n > m.",
                spell(&witness.base),
                spell(&witness.a),
                spell(&witness.b)
            ));
        } else {
            proved
                .push("There is no witness, so the quotient may be finite or infinite.".to_owned());
        }
        let is_total = |automaton: &Automaton| automaton.roots[0] == automaton.roots[1];
        proved.push(if file.linear.is_some() {
            format!("Its inequalities give the misère outcome of every sum of {subject}.")
        } else if file.infinite.as_ref().is_some_and(is_total) {
            format!("Its automaton gives the misère outcome of every sum of {subject}.")
        } else {
            format!("Each misère outcome that its automaton gives for a sum of {subject} is right; some may be left out.")
        });
        Ok(Report { proved, period: None })
    }

    /// `first` is the heap whose class shows that the quotient is infinite.
    pub(super) fn of_lead_rule(file: &File, first: usize) -> Report {
        let period = file.lead.as_ref().map_or(0, |rule| rule.period);
        Report::of_rule(file, "lead rule", first, period as usize)
    }

    pub(super) fn of_size_automaton(file: &File, automaton: &SizeAutomaton) -> Report {
        Report::of_rule(
            file,
            "automaton",
            automaton.witness as usize,
            2 * automaton.period as usize,
        )
    }

    fn of_rule(file: &File, name: &str, first: usize, step: usize) -> Report {
        let code = file.code.as_deref().unwrap_or_default();
        let proved = vec![
            format!("The misère quotient of all heaps of {code} is infinite."),
            format!("The heaps {first}, {}, {}… all differ in it.", first + step, first + 2 * step),
            format!("Its {name} gives the misère outcome of every sum of heaps, of any sizes."),
        ];
        Report { proved, period: None }
    }
}

fn subject(file: &File, is_every_heap: bool) -> String {
    let Some(last) = file.heap else {
        return match file.games.len() {
            0 => "no games at all".to_owned(),
            1 => "the game G0".to_owned(),
            count => format!("the games G0 to G{}", count - 1),
        };
    };
    let heaps =
        if is_every_heap { "all heaps".to_owned() } else { format!("the heaps up to {last}") };
    let rules = match &file.code {
        Some(code) => code.clone(),
        None => {
            let sets: Vec<_> =
                file.subtraction.iter().flatten().map(|set| format!("{set:?}")).collect();
            format!("subtraction({})", sets.join(", "))
        }
    };
    format!("{heaps} of {rules}")
}

/// A sentence that defines the listed games, if there are any.
fn definitions(file: &File) -> Vec<String> {
    if file.games.is_empty() {
        return Vec::new();
    }
    if file.games.len() > MAX_GAMES_SHOWN {
        return vec!["G0, G1… are the games that the proof lists by their options.".to_owned()];
    }
    let side = |options: &Vec<Sum>| {
        options.iter().map(|option| spelt(file, option, |item| item)).collect::<Vec<_>>().join(", ")
    };
    let mut games = Vec::new();
    for (item, sides) in file.games.iter().enumerate() {
        games.push(format!(
            "G{item} = {{{}}}",
            sides.iter().map(side).collect::<Vec<_>>().join(" | ")
        ));
    }
    vec![format!("The games are {}.", games.join(", "))]
}

fn spelt(file: &File, sum: &Sum, item_of: impl Fn(usize) -> usize) -> String {
    let mut terms = Vec::new();
    for term in sum {
        let item = item_of(term.of as usize);
        let name = if file.heap.is_some() { format!("heap({item})") } else { format!("G{item}") };
        terms.push(if term.count == 1 { name } else { format!("{}·{name}", term.count) });
    }
    if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") }
}
