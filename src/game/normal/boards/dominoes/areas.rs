//! How many moves a player is sure of in Domineering, whatever the opponent does.
//!
//! The areas are those of Bullock, *Domineering: solving large combinatorial search spaces* (2002). The
//! player places dominoes across, and the opponent upright. A cell is *usable* if the opponent could cover it.
//!
//! Say that U cells are usable, and that the player makes m moves, which take K of those from the opponent.
//! The opponent makes at most (U - K)/2 moves. So the player wins moving second if 2m + K ≥ U - 1. An area
//! *weighs* what it adds to 2m + K when the player moves in it first:
//!
//! | area | what it is | weight |
//! | --- | --- | --- |
//! | safe | two cells side by side, neither usable | 2, and it can wait |
//! | protective | a square of four against a wall: a domino in the outer row makes the inner row safe | 8 |
//! | vulnerable | two cells side by side, of which one or both are usable | 3 or 4 |
//! | option | a usable cell beside a safe area, which can be covered instead of half of that | 1, and 1 for each cell that is usable only with it |
//!
//! A vulnerable area is *crowded* if one domino could spoil it together with another area. All other areas are
//! *lone*, and none of those can be spoilt together with another. The player answers in the class in which the
//! opponent has moved, with the heaviest that is left. That gets every second lone area, and every third crowded
//! one. A domino that spoils a protective and a crowded area leaves a row of the first, which is as good as the second.

use crate::game::rulesets::Bits;

/// The empty cells, row after row with no gap, as one player sees them: that player's dominoes lie across.
#[derive(Clone, Copy)]
pub(super) struct View<B> {
    pub empty: B,
    pub width: usize,
    /// Every cell but those of the last column.
    pub inner: B,
}

#[inline(always)]
fn count<B: Bits>(cells: B) -> i32 {
    cells.count_ones() as i32
}

impl<B: Bits> View<B> {
    /// The left cells of the dominoes that fit in these cells.
    #[inline(always)]
    pub fn places(self, cells: B) -> B {
        cells & cells >> 1 & self.inner
    }

    /// The same, for as many as fit without overlapping: every second place of each run.
    #[inline(always)]
    fn packed(self, cells: B) -> B {
        let even = !B::zero() / (B::one() << 1 | B::one());
        let places = self.places(cells);
        let starts = places & !(places << 1);
        // Adding a run's first bit carries through the run, and clears it.
        let in_even_runs = places & !(places + (starts & even));
        places & !(in_even_runs ^ even)
    }

    #[inline(always)]
    pub fn usable(self) -> B {
        self.empty & (self.empty << self.width | self.empty >> self.width)
    }

    /// The most moves that the player could make.
    #[inline(always)]
    pub fn most_moves(self) -> i32 {
        count(self.packed(self.empty))
    }

    #[inline(always)]
    pub fn safe_moves(self) -> i32 {
        count(self.packed(self.empty ^ self.usable()))
    }
}

/// What the player's areas are, by weight, and what the opponent has.
#[derive(Clone, Copy)]
pub(super) struct Areas {
    safe: i32,
    protective: i32,
    lone_4: i32,
    lone_3: i32,
    option_3: i32,
    option_2: i32,
    option_1: i32,
    crowded_4: i32,
    crowded_3: i32,
    usable: i32,
    /// The most moves that the opponent could make.
    opposing: i32,
}

impl Areas {
    /// Covers the board with areas, greedily.
    #[inline(always)]
    pub fn of<B: Bits>(view: View<B>, opposing: i32) -> Areas {
        let View { empty, width, .. } = view;
        let usable = view.usable();
        let places = view.places(empty);
        let under_wall = empty & !(empty << width);
        let over_wall = empty & !(empty >> width);

        let mut squares =
            places & places >> width & (view.places(under_wall) | view.places(over_wall) >> width);
        let mut protected = B::zero();
        let mut protective = 0;
        while !squares.is_zero() {
            let corner = squares & !(squares - B::one());
            let row = corner | corner << 1;
            protected = protected | row | row << width;
            let near = row | corner >> 1;
            squares = squares & !(near | near << width | near << width << width);
            protective += 1;
        }

        let mut rest = empty & !protected;
        let mut safe = view.packed(rest & !usable);
        rest = rest & !(safe | safe << 1);
        let mut vulnerable = view.packed(rest);
        rest = rest & !(vulnerable | vulnerable << 1);
        // A safe area with a spare cell on each side moves over, and so makes room for one more area.
        let moved = safe & (rest & places) << 1 & (rest & !usable) >> 2 & places >> 1;
        safe = safe ^ moved | moved << 1;
        vulnerable = vulnerable | moved >> 1;
        rest = rest & !(moved >> 1 | moved << 2);

        let covered = vulnerable | vulnerable << 1 | protected;
        let in_reach = covered << width | covered >> width;
        let crowded = vulnerable & (in_reach | in_reach >> 1);
        let lone = vulnerable ^ crowded;
        let heavy = usable & usable >> 1;

        let spare = rest & usable & !in_reach;
        let on_the_left = spare & safe >> 1 & places;
        let on_the_right = spare & (safe & !(on_the_left << 1) & places >> 1) << 2;
        let options = on_the_left | on_the_right;
        let options = options & !(options << width);
        let frees_above = options & under_wall << width;
        let frees_below = options & over_wall >> width;

        Areas {
            safe: count(safe),
            protective,
            lone_4: count(lone & heavy),
            lone_3: count(lone & !heavy),
            option_3: count(frees_above & frees_below),
            option_2: count(frees_above ^ frees_below),
            option_1: count(options & !(frees_above | frees_below)),
            crowded_4: count(crowded & heavy),
            crowded_3: count(crowded & !heavy),
            usable: count(usable),
            opposing,
        }
    }

    /// 2m + K - (U - 1), when the opponent moves first.
    #[inline(always)]
    fn margin_by_cells(self) -> i32 {
        // How many lone areas weigh at least so much.
        let at_least_8 = self.protective;
        let at_least_4 = at_least_8 + self.lone_4;
        let at_least_3 = at_least_4 + self.lone_3 + self.option_3;
        let at_least_2 = at_least_3 + self.option_2;
        let at_least_1 = at_least_2 + self.option_1;
        let of_lone = 4 * (at_least_8 >> 1)
            + (at_least_4 >> 1)
            + (at_least_3 >> 1)
            + (at_least_2 >> 1)
            + (at_least_1 >> 1);
        let crowded = self.crowded_4 + self.crowded_3;
        let of_crowded = self.crowded_4 / 3 + 3 * (crowded / 3);
        // If both classes have some left over, the opponent cannot spoil them all.
        let lightest = if self.option_1 > 0 {
            1
        } else if self.option_2 > 0 {
            2
        } else {
            3
        };
        let left_over = if at_least_1 & 1 == 1 && crowded % 3 != 0 { lightest } else { 0 };
        2 * self.safe + of_lone + of_crowded + left_over + 1 - self.usable
    }

    /// The same, from the most moves that the opponent has. Only a protective area surely lowers those, by two.
    #[inline(always)]
    fn margin_by_moves(self) -> i32 {
        let lone = self.protective + self.lone_4 + self.lone_3;
        let crowded = self.crowded_4 + self.crowded_3;
        let left_over = i32::from(lone & 1 == 1 && crowded % 3 != 0);
        2 * (self.safe + 3 * (self.protective >> 1) + (lone >> 1) + crowded / 3 + left_over
            - self.opposing)
    }

    /// The player wins moving second, even if the opponent is given this many spare moves.
    #[inline(always)]
    pub fn lead_moving_second(self) -> i32 {
        let mut margin = self.margin_by_cells().max(self.margin_by_moves());
        if self.protective & 1 == 1 {
            // The odd one may do better as its two rows, which are crowded areas.
            let as_rows =
                Areas { protective: self.protective - 1, crowded_4: self.crowded_4 + 2, ..self };
            margin = margin.max(as_rows.margin_by_cells()).max(as_rows.margin_by_moves());
        }
        margin >> 1
    }

    /// The same, moving first: in the heaviest crowded area, or in the heaviest lone one.
    #[inline(always)]
    pub fn lead_moving_first(self) -> i32 {
        let mut after = self;
        if after.protective > 0 {
            after.protective -= 1;
            after.safe += 1;
            after.usable -= 4;
            after.opposing -= 2;
        } else if after.lone_4 > 0 {
            after.lone_4 -= 1;
            after.usable -= 2;
        } else if after.lone_3 > 0 {
            after.lone_3 -= 1;
            after.usable -= 1;
        } else {
            // A safe move is used up, by its best option if it has one. With none, a spare move is.
            after.safe -= 1;
            let options =
                [(&mut after.option_3, 3), (&mut after.option_2, 2), (&mut after.option_1, 1)];
            if let Some((count, weight)) = options.into_iter().find(|(count, _)| **count > 0) {
                *count -= 1;
                after.usable -= weight;
            }
        }
        let in_lone = after.lead_moving_second();
        if self.crowded_4 > 0 {
            in_lone.max(
                Areas { crowded_4: self.crowded_4 - 1, usable: self.usable - 2, ..self }
                    .lead_moving_second(),
            )
        } else if self.crowded_3 > 0 {
            in_lone.max(
                Areas { crowded_3: self.crowded_3 - 1, usable: self.usable - 1, ..self }
                    .lead_moving_second(),
            )
        } else {
            in_lone
        }
    }
}
