//! Grids. `g[[row, column]]`, `get`, `put`, `neighbours` and `components` work on them too.

use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::game::data::{Grid, Motion};
use crate::value::{Text, Value};

use super::read::boards::{has_diagonals, symbols};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["grid(text)", "grid(rows, columns)", "grid(rows, columns, symbol)"],
        about: "A rectangle of symbols: from a string with bars or newlines between its rows, from a list of rows, or filled with `.` or \
            another symbol. A cell is `[row, column]`, counting from 0 at the top left. The fields are `rows` and `columns`.",
        example: r#"let g = grid("x.|.o")
            g[[1, 1]] #=> o
            put(g, [0, 1], "x") #=> grid("xx|.o")"#,
        body: Function(grid),
    },
    Builtin {
        signatures: &["cells(grid)", "cells(grid, symbols)"],
        about: "The cells in reading order: all of them, or those that hold one of the characters of a string.",
        example: r#"cells(grid("x.|.o"), "xo") #=> [[0, 0], [1, 1]]"#,
        body: Function(|call| {
            let grid = call.args[0].grid()?;
            let wanted = symbols(call.args.get(1))?;
            call.vm.budget.spend(grid.symbols().len())?;
            let is_wanted =
                |symbol: char| wanted.as_ref().is_none_or(|wanted| wanted.contains(&symbol));
            Ok(grid
                .iter()
                .filter(|(_, symbol)| is_wanted(**symbol))
                .map(|(cell, _)| cell)
                .collect())
        }),
    },
    Builtin {
        signatures: &["regions(grid, symbols, diagonal:)"],
        about: "The connected groups of the cells that hold one of these symbols, each as a list of cells. \
            With `diagonal: true`, cells that share a corner are joined.",
        example: r#"regions(grid("xx.|..x"), "x") #=> [[[0, 0], [0, 1]], [[1, 2]]]"#,
        body: Function(|call| {
            let grid = call.args[0].grid()?;
            let wanted = symbols(call.args.get(1))?.unwrap_or_default();
            call.vm.budget.spend(grid.symbols().len())?;
            let regions = grid.regions(|symbol| wanted.contains(&symbol), has_diagonals(call)?);
            Ok(regions.into_iter().map(Value::from_iter).collect())
        }),
    },
    Builtin {
        signatures: &["grid_rows(grid)"],
        about: "The rows, as strings.",
        example: r#"grid_rows(grid("x.|.o")) #=> ["x.", ".o"]"#,
        body: Function(|call| {
            let grid = call.args[0].grid()?;
            call.vm.budget.spend(grid.symbols().len())?;
            Ok(grid
                .symbols()
                .chunks(grid.columns().max(1))
                .map(|row| Text::typed(String::from_iter(row)))
                .collect())
        }),
    },
    Builtin {
        signatures: &["transpose(grid)"],
        about: "The grid with its rows as columns.",
        example: r#"transpose(grid("xo.")) #=> grid("x|o|.")"#,
        body: Function(|call| {
            let grid = call.args[0].grid()?;
            call.vm.budget.spend(grid.symbols().len())?;
            Ok(grid.moved(Motion::TRANSPOSE).into())
        }),
    },
    Builtin {
        signatures: &["symmetries(grid)"],
        about: "The eight images of a grid: itself, its left-right mirror, its up-down mirror, its half turn, and the same four of its transpose. \
            `min` of them is one spelling for all.",
        example: r#"unique(symmetries(grid("xo"))) #=> [grid("xo"), grid("ox"), grid("x|o"), grid("o|x")]"#,
        body: Function(|call| {
            let grid = call.args[0].grid()?;
            call.vm.budget.spend(2 * grid.symbols().len())?;
            Ok(Motion::ALL.into_iter().map(|motion| grid.moved(motion)).collect())
        }),
    },
];

fn grid(call: &mut Call<'_>) -> Result<Value> {
    let first = call.args[0].clone();
    let grid = match &call.args[1..] {
        [] if let Ok(grid) = first.grid() => Ok(Grid::clone(grid)),
        [] if first.value.is_sequence() => {
            let rows = call.parts(&first)?.iter().map(row).collect::<Result<_>>()?;
            Grid::from_rows(rows, "the grid")
        }
        [] => Grid::parse(&first.text()?),
        [columns, rest @ ..] => {
            let symbol = rest.first().map_or(Ok('.'), symbol)?;
            Grid::filled(first.size()?, columns.size()?, symbol)
        }
    };
    let grid = grid.map_err(|error| first.blame(error))?;
    call.vm.budget.spend(grid.symbols().len())?;
    Ok(grid.into())
}

fn symbol(arg: &Arg) -> Result<char> {
    Grid::require_symbol(arg.letter()?).map_err(|error| arg.blame(error))
}

/// A string, or a list of symbols.
fn row(arg: &Arg) -> Result<Vec<char>> {
    arg.entries()?.map(|entry| symbol(&arg.part(entry))).collect()
}
