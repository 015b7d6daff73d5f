//! The words for what an engine says might help. They name built-ins, of which engines know nothing.

use crate::error::Remedy;

pub(crate) fn words(remedy: &Remedy) -> String {
    let more = |effort: &usize| effort.saturating_mul(4);
    match remedy {
        Remedy::Said(words) => words,
        Remedy::AddTheGames => "Add the games themselves: `genus(g + h)`.",
        Remedy::OrientOrComplete => {
            "Write the larger side of each relation first, or take `complete(M)`."
        }
        Remedy::MorePairs => "`limit:` allows more pairs.",
        Remedy::MoreMembers => {
            "`limit:` allows more work. For an infinite set, use `inductive` and `member`."
        }
        Remedy::DoWithoutPresentation => "`outcome`, `winning_moves` and `distinguish` need none.",
        Remedy::SeeRelations => "`known_relations(Q)` gives those. `outcome`, `phi` and `distinguish` need no presentation.",
        Remedy::SeeReplies => "`legal_moves` shows what is open to him.",
        Remedy::MoreEffort(effort) => {
            return format!("`effort: {}` allows more work.", more(effort));
        }
        Remedy::MoreRewriting(effort) => {
            return format!(
                "No method works for every presentation. `order(M, effort: {})` allows more work.",
                more(effort)
            );
        }
        Remedy::FewerNormalHeaps(rules) => {
            return format!("Ask for a part of it with `normal_quotient({rules}, heap: 100)`.");
        }
        Remedy::TryLinear => "With `method: \"linear\"` the work goes to inequalities, which may reach further.",
        Remedy::TryAutomaton => "With no `method`, an automaton is sought first.",
        Remedy::FewerHeaps { rules, heap, effort, may_be_infinite, other_method } => {
            let effort = effort
                .iter()
                .map(|effort| format!(", or allow more work with `effort: {}`", more(effort)));
            let otherwise = if *may_be_infinite {
                " `finiteness` seeks a proof that it is infinite.".to_owned()
            } else if let Some(method) = other_method {
                format!(" {}", words(method))
            } else {
                String::new()
            };
            return format!(
                "Ask for that one with `quotient({rules}, heap: {heap})`{}.{otherwise}",
                effort.collect::<String>()
            );
        }
    }
    .to_owned()
}
