//! Loopy games as plain graphs, solved by going over all the nodes again and again.

use fastrand::Rng;

/// Left's and Right's successors of each node. Node 0 is the start.
#[derive(Clone)]
pub struct Graph(pub Vec<[Vec<usize>; 2]>);

impl Graph {
    /// Most edges lead to later nodes, so that not every game is a draw.
    pub fn random(rng: &mut Rng, size: usize, is_impartial: bool) -> Graph {
        let back = rng.u8(2..8);
        let mut side = |node: usize| {
            let mut targets = Vec::new();
            for _ in 0..[0, 1, 1, 1, 2, 2, 3][rng.usize(..7)] {
                if rng.u8(..back) == 0 {
                    targets.push(rng.usize(..size));
                } else if node + 1 < size {
                    targets.push(rng.usize(node + 1..size));
                }
            }
            targets
        };
        let node = |node| {
            let left = side(node);
            let right = if is_impartial { left.clone() } else { side(node) };
            [left, right]
        };
        Graph((0..size).map(node).collect())
    }

    pub fn nim(size: usize) -> Graph {
        Graph((0..=size).map(|node| [(); 2].map(|()| (node + 1..=size).collect())).collect())
    }

    pub fn plus(&self, other: &Graph) -> Graph {
        let width = other.0.len();
        let node = |pair: usize| {
            [0, 1].map(|side| {
                let ours = self.0[pair / width][side].iter().map(|to| to * width + pair % width);
                let theirs = other.0[pair % width][side].iter().map(|to| pair / width * width + to);
                ours.chain(theirs).collect()
            })
        };
        Graph((0..self.0.len() * width).map(node).collect())
    }

    /// For each node and mover, whether the mover wins and after how many moves; `None` for a draw.
    pub fn solve(&self, misere: bool) -> Vec<[Option<(bool, usize)>; 2]> {
        let mut known = vec![[None; 2]; self.0.len()];
        for length in 0.. {
            let before = known.clone();
            for (node, sides) in self.0.iter().enumerate() {
                for side in (0..2).filter(|&side| before[node][side].is_none()) {
                    let replies = Vec::from_iter(
                        sides[side].iter().map(|&to| before[to][1 - side].map(|(wins, _)| wins)),
                    );
                    if replies.is_empty() {
                        known[node][side] = Some((misere, 0));
                    } else if replies.contains(&Some(false)) {
                        known[node][side] = Some((true, length));
                    } else if !replies.contains(&None) {
                        known[node][side] = Some((false, length));
                    }
                }
            }
            if known == before {
                break;
            }
        }
        known
    }

    /// How well Left does when she starts, and when Right does: 1 is a win, 0 a draw and -1 a loss.
    pub fn scores(&self, misere: bool) -> [i8; 2] {
        let start = self.solve(misere)[0];
        [0, 1]
            .map(|side| start[side].map_or(0, |(wins, _)| if wins == (side == 0) { 1 } else { -1 }))
    }

    pub fn outcome(&self, misere: bool) -> &'static str {
        let [first, second] = self.scores(misere).map(|score| (1 - score) as usize);
        [["L", "N_hat", "N"], ["P_hat", "D", "N_check"], ["P", "P_check", "R"]][first][second]
    }

    pub fn text(&self) -> String {
        let names =
            |side: &Vec<usize>| Vec::from_iter(side.iter().map(|to| format!("n{to}"))).join(", ");
        let equation = |(node, [left, right]): (usize, &[Vec<usize>; 2])| {
            format!("n{node} = {{{} | {}}}", names(left), names(right))
        };
        format!("loopy({})", Vec::from_iter(self.0.iter().enumerate().map(equation)).join(", "))
    }

    /// The same graph as a ruleset, whose positions are the numbers of the nodes.
    pub fn ruleset(&self) -> String {
        let side = |side: usize| {
            let moves = Vec::from_iter(self.0.iter().map(|sides| &sides[side]));
            format!("n => [[to] for to in {moves:?}[n]]")
        };
        format!("ruleset(left: {}, right: {}, loopy: true)", side(0), side(1))
    }
}
