//! Games that a user has typed in: as patterns beside the built-in board, and as functions beside CPython.

use super::workloads::{Workload, alone, beside};

const DOMINEERING: &str = "
fn moves(cells, down, across) = [
  [[c for c in cells if c != a and c != b]]
  for a in cells for b in [[a[0] + down, a[1] + across]] if b in cells
]
let r = ruleset(left: cells => moves(cells, 1, 0), right: cells => moves(cells, 0, 1))
outcome(r(cartesian(1..4, 1..COLUMNS)))";

/// Sets of cells are the quickest plain way in Python.
const DOMINEERING_IN_PYTHON: &str = "
from functools import cache
@cache
def wins(cells, down, across):
    for r, c in cells:
        b = (r + down, c + across)
        if b in cells and not wins(cells - {(r, c), b}, across, down):
            return True
    return False
board = frozenset((r, c) for r in range(4) for c in range(COLUMNS))
print('PRLN'[2 * wins(board, 1, 0) + wins(board, 0, 1)])";

const KAYLES: &str = "
let r = ruleset(moves: n => [[a, n - k - a] for k in 1..2 for a in 0..n - k])
sum(nim_values(r, 1000))";

const KAYLES_IN_PYTHON: &str = "
def moves(n): return [(a, n - k - a) for k in (1, 2) for a in range(n - k + 1)]
print(sum(grundy(n) for n in range(1001)))";

const SPLITTING: &str = "
let r = ruleset(moves: n => [[a, n - a] for a in 1..n - 1 if 2 * a != n] + [[n - k] for k in [1, 4] if k <= n])
sum(nim_values(r, 1500))";

const SPLITTING_IN_PYTHON: &str = "
def moves(n): return [(a, n - a) for a in range(1, n) if 2 * a != n] + [(n - k,) for k in (1, 4) if k <= n]
print(sum(grundy(n) for n in range(1501)))";

/// Each row has a spare bit at its end, so that a shift never wraps round.
const NODE_KAYLES: &str = "
fn near(s) = bit_or(bit_or(s, bit_or(2 * s, shift_right(s, 1))), bit_or(shift_left(s, 14), shift_right(s, 14)))
fn parts(s)
  let found = []
  while s != 0 do
    let part = 0
    let grown = bit_and(s, -s)
    while grown != part do
      part = grown
      grown = bit_and(near(part), s)
    end
    found += [part]
    s -= part
  end
  found
end
let r = ruleset(moves: s => [parts(bit_and(s, bit_not(near(shift_left(1, k))))) for k in bits(s)])
grundy(r((2^13 - 1) * (1 + 2^14 + 2^28)))";

const NODE_KAYLES_IN_PYTHON: &str = "
def near(s): return s | s << 1 | s >> 1 | s << 14 | s >> 14
def parts(s):
    found = []
    while s:
        part, grown = 0, s & -s
        while grown != part:
            part = grown
            grown = near(part) & s
        found.append(part)
        s -= part
    return found
def moves(s): return [parts(s & ~near(1 << k)) for k in range(42) if s >> k & 1]
print(grundy((2**13 - 1) * (1 + 2**14 + 2**28)))";

const GRUNDY_IN_PYTHON: &str = "
from functools import cache
@cache
def grundy(position):
    seen = set()
    for leaves in moves(position):
        value = 0
        for part in leaves:
            value ^= grundy(part)
        seen.add(value)
    value = 0
    while value in seen:
        value += 1
    return value";

pub fn workloads() -> Vec<Workload> {
    let impartial = |name, dal, code| {
        beside(name, dal, "Python", &["-c", &format!("{GRUNDY_IN_PYTHON}{code}")])
    };
    let domineering = |columns| {
        let [dal, code] =
            [DOMINEERING, DOMINEERING_IN_PYTHON].map(|text| text.replace("COLUMNS", columns));
        beside(
            &format!("Domineering 4×{columns} on lists of cells, outcome"),
            &dal,
            "Python",
            &["-c", &code],
        )
    };
    let typed = |name, rules: &str, board: &str| {
        alone(name, &format!("left_stop(canonical({rules}({board})))"))
    };
    let chequered = "\"xoxoxoxo|oxoxoxox\"";
    vec![
        typed("Domineering 5×6, as patterns", "board_ruleset(left: [\".|. -> #|#\"], right: [\".. -> ##\"])", "5, 6"),
        typed("Clobber 2×8, as patterns", "board_ruleset(left: [\"xo -> .x\"], right: [\"ox -> .o\"], symmetric: true)", chequered),
        domineering("5"),
        domineering("6"),
        impartial("Kayles to heap 1000", KAYLES, KAYLES_IN_PYTHON),
        impartial("a game with splits, to heap 1500", SPLITTING, SPLITTING_IN_PYTHON),
        impartial("Node Kayles 3×13, on bit sets", NODE_KAYLES, NODE_KAYLES_IN_PYTHON),
        alone(
            "Node Kayles 3×12, on graphs",
            "let r = ruleset(moves: g => [components(remove_vertices(g, [v] + neighbours(g, v))) for v in vertices(g)])
            grundy(r(grid_graph(3, 12)))",
        ),
        alone("the same, up to isomorphism", "grundy(node_kayles(grid_graph(3, 12)))"),
    ]
}
