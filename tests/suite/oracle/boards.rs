//! Board games played cell by cell, with no components and no symmetry.

use std::collections::HashMap;

use super::trees::{LEFT, Tree, Trees};

pub type Board = Vec<Vec<u8>>;

const SIDES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const CORNERS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

type Cell = (i32, i32);

fn at(board: &Board, (row, column): Cell) -> u8 {
    *board.get(row as usize).and_then(|row| row.get(column as usize)).unwrap_or(&b'#')
}

fn with(board: &Board, changes: &[(Cell, u8)]) -> Board {
    let mut board = board.clone();
    changes.iter().for_each(|&((row, column), cell)| board[row as usize][column as usize] = cell);
    board
}

fn step(from: Cell, way: Cell, count: i32) -> Cell {
    (from.0 + way.0 * count, from.1 + way.1 * count)
}

fn queen(board: &Board, from: Cell) -> Vec<Cell> {
    let ray = |way| {
        (1..).map(move |count| step(from, way, count)).take_while(|&to| at(board, to) == b'.')
    };
    SIDES.into_iter().chain(CORNERS).flat_map(ray).collect()
}

pub fn moves(rules: &str, board: &Board, side: usize) -> Vec<Board> {
    let (ours, theirs, mut found) = (b"xo"[side], b"ox"[side], Vec::new());
    for from in (0..board.len() as i32)
        .flat_map(|row| (0..board[0].len() as i32).map(move |column| (row, column)))
    {
        let here = at(board, from);
        for way in SIDES {
            let (next, beyond) = (step(from, way, 1), step(from, way, 2));
            match (rules, [here, at(board, next), at(board, beyond)]) {
                ("cram" | "domineering", [b'.', b'.', _])
                    if rules == "cram" || (way.1 == 0) == (side == LEFT) =>
                {
                    found.push(with(board, &[(from, b'#'), (next, b'#')]));
                }
                ("clobber" | "impartial_clobber", [b'x', b'o', _] | [b'o', b'x', _])
                    if rules != "clobber" || here == ours =>
                {
                    found.push(with(board, &[(from, b'.'), (next, here)]));
                }
                ("toads_and_frogs", [_, second, third])
                    if here == b"TF"[side] && way == (0, [1, -1][side]) =>
                {
                    found.extend(
                        (second == b'.').then(|| with(board, &[(from, b'.'), (next, here)])),
                    );
                    found.extend(
                        (second == b"FT"[side] && third == b'.')
                            .then(|| with(board, &[(from, b'.'), (beyond, here)])),
                    );
                }
                ("toppling_dominoes", _) if way.0 == 0 && (here == b"LR"[side] || here == b'G') => {
                    let fallen = (0..)
                        .map(|count| step(from, way, count))
                        .take_while(|&cell| at(board, cell).is_ascii_alphabetic());
                    found.push(with(board, &fallen.map(|cell| (cell, b'.')).collect::<Vec<_>>()));
                }
                ("konane", _) if here == ours => {
                    let (mut after, mut place) = (board.clone(), from);
                    while at(&after, step(place, way, 1)) == theirs
                        && at(&after, step(place, way, 2)) == b'.'
                    {
                        after = with(
                            &after,
                            &[
                                (place, b'.'),
                                (step(place, way, 1), b'.'),
                                (step(place, way, 2), ours),
                            ],
                        );
                        place = step(place, way, 2);
                        found.push(after.clone());
                    }
                }
                _ => {}
            }
        }
        let touches = |stone| SIDES.iter().any(|&way| at(board, step(from, way, 1)) == stone);
        match (rules, here) {
            ("col" | "snort", b'.') if !touches(if rules == "col" { ours } else { theirs }) => {
                found.push(with(board, &[(from, ours)]))
            }
            ("amazons", _) if here == ours => {
                for to in queen(board, from) {
                    let moved = with(board, &[(from, b'.'), (to, ours)]);
                    found.extend(
                        queen(&moved, to).into_iter().map(|arrow| with(&moved, &[(arrow, b'#')])),
                    );
                }
            }
            _ => {}
        }
    }
    found
}

/// The whole tree of any position, from its moves.
pub fn grow<P: Clone + Eq + std::hash::Hash>(
    trees: &mut Trees,
    known: &mut HashMap<P, Tree>,
    position: P,
    moves: &dyn Fn(&P, usize) -> Vec<P>,
) -> Tree {
    if !known.contains_key(&position) {
        let options = [0, 1].map(|side| {
            moves(&position, side).into_iter().map(|to| grow(trees, known, to, moves)).collect()
        });
        known.insert(position.clone(), trees.make(options));
    }
    known[&position]
}

pub fn tree(trees: &mut Trees, rules: &str, board: Board) -> Tree {
    grow(trees, &mut HashMap::new(), board, &|board, side| moves(rules, board, side))
}

/// Two ends and a colour, in which 2 is either player's.
pub type Edges = Vec<(usize, usize, usize)>;

fn reached(edges: &Edges, start: usize) -> Vec<usize> {
    let mut all = vec![start];
    while let Some(edge) = edges.iter().find(|edge| all.contains(&edge.0) != all.contains(&edge.1))
    {
        all.extend([edge.0, edge.1]);
    }
    all
}

pub fn grounded(edges: &Edges) -> Edges {
    edges.iter().copied().filter(|edge| reached(edges, 0).contains(&edge.0)).collect()
}

/// In Cutthroat the even vertices are Left's.
pub fn graph_moves(rules: &str, edges: &Edges, side: usize) -> Vec<Edges> {
    if rules.ends_with("hackenbush") {
        let cut = |place| grounded(&[&edges[..place], &edges[place + 1..]].concat());
        let cuts = (0..edges.len()).filter(|&place| edges[place].2 != 1 - side).map(cut);
        return cuts
            .filter(|after| rules == "hackenbush" || after.len() + 1 == edges.len())
            .collect();
    }
    let may_delete = |&vertex: &usize| match rules {
        "cutthroat" => {
            vertex % 2 == side && reached(edges, vertex).iter().any(|other| other % 2 != side)
        }
        _ => reached(edges, vertex).len() > 1,
    };
    (0..8)
        .filter(may_delete)
        .map(|vertex| {
            edges.iter().copied().filter(|edge| edge.0 != vertex && edge.1 != vertex).collect()
        })
        .collect()
}
