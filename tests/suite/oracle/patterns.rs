//! Board rules as patterns, tried at every place in turn.

pub type Rows<T> = Vec<Vec<T>>;

/// A cell as it is written on each side of the arrow.
#[derive(Clone)]
pub struct Spot {
    pub before: String,
    pub after: char,
}

impl Spot {
    fn fits(&self, symbol: char) -> bool {
        self.before == "?" || self.before.contains(symbol) != self.before.starts_with("[^")
    }
}

pub fn text(pattern: &Rows<Spot>) -> String {
    let side = |cell: fn(&Spot) -> String| {
        pattern
            .iter()
            .map(|row| row.iter().map(cell).collect::<String>())
            .collect::<Vec<_>>()
            .join("|")
    };
    format!("{} -> {}", side(|spot| spot.before.clone()), side(|spot| spot.after.to_string()))
}

pub fn images<T: Clone>(rows: &Rows<T>) -> Vec<Rows<T>> {
    let mut all = vec![rows.clone()];
    for step in 0..7 {
        let last = &all[step];
        all.push(if step % 2 == 0 {
            last.iter().rev().cloned().collect()
        } else {
            (0..last[0].len()).map(|c| last.iter().map(|row| row[c].clone()).collect()).collect()
        });
    }
    all
}

/// A cell off the board reads as `#`, and a placement that would change one is no move.
fn apply(pattern: &Rows<Spot>, board: &Rows<char>, top: isize, left: isize) -> Option<Rows<char>> {
    let mut after = board.clone();
    for (r, row) in (top..).zip(pattern) {
        for (c, spot) in (left..).zip(row) {
            let mut outside = '#';
            let cell = after
                .get_mut(r as usize)
                .and_then(|row| row.get_mut(c as usize))
                .unwrap_or(&mut outside);
            if !spot.fits(*cell) {
                return None;
            }
            if spot.after != '?' {
                *cell = spot.after;
            }
            if outside != '#' {
                return None;
            }
        }
    }
    Some(after)
}

pub fn moves(patterns: &[Rows<Spot>], board: &Rows<char>) -> Vec<Rows<char>> {
    let mut found = Vec::new();
    for pattern in patterns {
        for top in -3..board.len() as isize {
            found.extend(
                (-3..board[0].len() as isize).filter_map(|left| apply(pattern, board, top, left)),
            );
        }
    }
    found
}
