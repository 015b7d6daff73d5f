//! The moves that win or draw a loopy game, and how long a win takes.

use super::{Engine, Loopy, Node, Target, Verdict};
use crate::error::Result;
use crate::game::Player;

impl Engine<'_> {
    /// The options in which the opponent, moving first, has this verdict.
    pub fn moves_leaving(
        &mut self,
        verdict: Verdict,
        game: &Loopy,
        player: Player,
        is_misere: bool,
    ) -> Result<Vec<Loopy>> {
        let options = self.options(game, player)?;
        // The options of a position are then found in its chart.
        self.class(game, is_misere)?;
        let mut chosen = Vec::new();
        for option in options {
            if self.class(&option, is_misere)?.of(player.opponent()) == verdict {
                chosen.push(option);
            }
        }
        Ok(chosen)
    }

    /// A move that wins, and that is part of a strategy. A player who always makes it does win,
    /// whereas moves that merely keep a win in hand may go round for ever.
    pub fn winning_move(
        &mut self,
        game: &Loopy,
        player: Player,
        is_misere: bool,
    ) -> Result<Option<Loopy>> {
        let mut winning = self.moves_leaving(Verdict::Lose, game, player, is_misere)?;
        if winning.len() < 2 {
            return Ok(winning.pop());
        }
        // A move in the short part can never be undone.
        let terms = game.terms();
        let last = terms.len() - 1;
        if let Loopy::Short(_) = terms[last].game {
            for option in self.options(&terms[last].game, player)? {
                let sum = self.after_move(&terms, last, option)?;
                if winning.contains(&sum) {
                    return Ok(Some(sum));
                }
            }
        }
        if let Loopy::Position(placed) = game {
            let (charted, start) = self.charted(placed)?;
            let solved = self.solve(&charted.chart.graph, is_misere)?;
            // A chart keeps the moves in the order of the rules.
            let options = self.options_on(None, game, player)?;
            let ranked = options.into_iter().zip(charted.chart.graph.moves(start, player));
            let length = |target: &Target<_>| match target {
                Target::Node(node) => solved.length(*node, player.opponent()),
                Target::Leaf(_) => None,
            };
            let wins = ranked.filter(|(option, _)| winning.contains(option));
            return Ok(wins.min_by_key(|(_, target)| length(target)).map(|(option, _)| option));
        }
        let followers = self.followers(game)?;
        let solved = self.solve(&followers.graph, is_misere)?;
        // A short option is a leaf. It has no length, and so comes first.
        let length = |option: &Loopy| {
            solved.length(Node::new(followers.states.get_index_of(option)?), player.opponent())
        };
        Ok(winning.into_iter().min_by_key(length))
    }

    /// The number of moves that play takes if the winner hurries and the loser delays. `None` for a draw.
    pub fn remoteness(
        &mut self,
        game: &Loopy,
        player: Player,
        is_misere: bool,
    ) -> Result<Option<u32>> {
        let graph = self.whole_graph(std::slice::from_ref(game))?;
        Ok(self.solve(&graph, is_misere)?.length(Node::FIRST, player))
    }
}
