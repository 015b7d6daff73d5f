//! Knows the named loopy games by their shapes.

use crate::game::loopy::{Loopy, Target};
use crate::game::{Atom, Dyadic, Games, Player};

/// No name stands for a game with more loopy positions in a line than this.
const MAX_DEPTH: usize = 5;

/// A number, plus or minus a word or a function of one, and perhaps plus `*`.
#[derive(Clone, PartialEq)]
pub(super) struct Named {
    pub number: Dyadic,
    pub is_negated: bool,
    pub function: Option<&'static str>,
    pub word: &'static str,
    pub has_star: bool,
}

impl Named {
    pub const DUD: Named = Named::word("dud");

    const fn word(word: &'static str) -> Named {
        Named { number: Dyadic::ZERO, is_negated: false, function: None, word, has_star: false }
    }

    /// The word for Left, and its negative for Right.
    fn signed(word: &'static str, player: Player) -> Named {
        Named { is_negated: player == Player::Right, ..Named::word(word) }
    }

    fn on(player: Player) -> Named {
        Named::word(player.orient("on", "off").0)
    }

    fn tiny(player: Player) -> Named {
        Named { function: Some(player.orient("tiny", "miny").0), ..Named::word("on") }
    }

    pub fn is_one_word(&self) -> bool {
        self.number.is_zero() && !self.is_negated && !self.has_star
    }
}

/// An option of a game that has one node.
#[derive(Clone, PartialEq)]
enum Move {
    Pass,
    Atom(Atom),
    Named(Named),
}

pub(super) fn name_of(game: &Loopy, games: &Games) -> Option<Named> {
    if let Loopy::Sided(sides) = game {
        let is_on = |side, player| name_of(side, games) == Some(Named::on(player));
        return (is_on(&sides.on, Player::Left) && is_on(&sides.off, Player::Right))
            .then_some(Named::DUD);
    }
    name_within(game, games, MAX_DEPTH)
}

fn name_within(game: &Loopy, games: &Games, depth: usize) -> Option<Named> {
    let Loopy::Node(system, node) = game else { return None };
    let graph = system.graph();
    if depth == 0 || graph.len() > 1 || graph.targets().len() > 3 {
        return None;
    }
    let as_move = |target: &Target<Loopy>| match target {
        Target::Node(_) => Some(Move::Pass),
        Target::Leaf(Loopy::Short(short)) => games.as_atom(*short).cloned().map(Move::Atom),
        Target::Leaf(leaf) => name_within(leaf, games, depth - 1).map(Move::Named),
    };
    let side = |player| graph.moves(*node, player).iter().map(as_move).collect::<Option<Vec<_>>>();
    let left = side(Player::Left)?;
    let right = side(Player::Right)?;
    name_for(Player::Left, &left, &right).or_else(|| name_for(Player::Right, &right, &left))
}

/// The shapes are those of Left's games, and with the players exchanged they are their negatives.
fn name_for(player: Player, ours: &[Move], theirs: &[Move]) -> Option<Named> {
    let opponent = player.opponent();
    let beside = |x: &Atom, named: Named| Some(Named { number: x.number.clone(), ..named });
    let upon_star = |player| Named { has_star: true, ..Named::signed("upon", player) };
    match (ours, theirs) {
        ([Move::Pass], []) => Some(Named::on(player)),
        ([Move::Pass], [Move::Pass]) => Some(Named::DUD),
        ([Move::Atom(x)], [Move::Pass]) if x.is_number() => {
            beside(x, Named::word(player.orient("over", "under").0))
        }
        ([Move::Pass], [Move::Atom(x)]) if x.ups == 0 && x.star == 1 => {
            beside(x, Named::signed("upon", player))
        }
        ([Move::Atom(x), Move::Pass], [Move::Atom(y)]) if x.is_number() && x == y => {
            beside(x, upon_star(player))
        }
        ([Move::Named(on)], [Move::Named(off)])
            if *on == Named::on(player) && *off == Named::on(opponent) =>
        {
            Some(Named::word("hot"))
        }
        ([Move::Atom(zero)], [Move::Named(reply)]) if *zero == Atom::ZERO => {
            let signed = |word| Named::signed(word, player);
            let ladder = [
                Named::on(opponent),
                signed("oof"),
                Named::tiny(player),
                signed("ace"),
                signed("deuce"),
            ];
            match ladder.iter().position(|rung| rung == reply) {
                Some(place) => ladder.get(place + 1).cloned(),
                None => (*reply == upon_star(opponent)).then(|| signed("uponth")),
            }
        }
        _ => None,
    }
}
