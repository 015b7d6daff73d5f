//! Tables.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Grid, Object, Value, Values};

pub(super) const BUILTINS: &[Builtin] = &[Builtin {
    signatures: &["table(rows, header:)", "table(xs, ys, f)"],
    about: "A table, from records or from lists; or the table of `f(x, y)`, with a row for each x. \
        It prints in columns, and a loop over it gives its rows as records.",
    example: r#"table([(heap: n, genus: genus(kayles(n))) for n in 4..5])
        #=> heap  genus
        #=> 4     1^031
        #=> 5     4^146
        table(0..1, 0..2, (i, j) => outcome(i·1 + j·(-1)) under misere)
        #=> \  0  1  2
        #=> 0  N  L  L
        #=> 1  R  N  L"#,
    body: Function(|call| {
        let grid = if call.args.len() == 1 {
            from_rows(call, &call.args[0].clone())?
        } else {
            from_function(call)?
        };
        Ok(Object::Table(grid).into())
    }),
}];

/// The table of some records or lists. A field that a record lacks is `none`.
pub(super) fn from_rows(call: &mut Call<'_>, list: &Arg) -> Result<Grid> {
    let given = call.named("header").map(|header| call.parts(&header)).transpose()?;
    let name = |name: &Arg| Ok(Arc::from(call.vm.show(&name.value)?));
    let given: Option<Vec<Arc<str>>> =
        given.map(|names| names.iter().map(name).collect::<Result<_>>()).transpose()?;
    if let (Some(Object::Table(table)), None) = (list.value.object(), &given) {
        return Ok(Grid { header: table.header.clone(), rows: table.rows.clone() });
    }
    let rows = call.parts(list)?;
    let header: Arc<[Arc<str>]> = match (given, rows.first().map(|row| &row.value)) {
        (Some(names), _) => names.into(),
        (None, Some(first)) if first.is_sequence() => {
            (0..call.vm.collect(first)?.len()).map(|column| column.to_string().into()).collect()
        }
        _ => {
            let records = rows.iter().filter_map(|row| {
                if let Value::Record(record) = &row.value { Some(record) } else { None }
            });
            records
                .flat_map(|record| record.names.iter().cloned())
                .collect::<IndexSet<_>>()
                .into_iter()
                .collect()
        }
    };
    call.vm.allocate(rows.len().saturating_mul(header.len() * size_of::<Value>()))?;
    let row = |(place, row): (usize, &Arg)| match &row.value {
        Value::Record(record) => {
            Ok(Values(header.iter().map(|name| Value::from(record.get(name).cloned())).collect()))
        }
        cells if cells.is_sequence() && cells.length() == Some(header.len() as u128) => {
            call.vm.collect(cells).map(Values)
        }
        cells if cells.is_sequence() => Err(row.error(format!(
            "Row {place} has {} entries, but the table has {} columns.",
            cells.length().unwrap_or(0),
            header.len()
        ))),
        other => Err(
            row.error(format!("Row {place} is {}, but a row is a record or a list.", other.kind()))
        ),
    };
    let rows = rows.iter().enumerate().map(row).collect::<Result<_>>()?;
    Ok(Grid { header, rows })
}

fn from_function(call: &mut Call<'_>) -> Result<Grid> {
    let (xs, ys, function) = (call.items(0)?, call.items(1)?, call.args[2].function()?);
    let labels = ys.iter().map(|y| Ok(call.vm.show(y)?.into()));
    let header = [Ok("\\".into())].into_iter().chain(labels).collect::<Result<_>>()?;
    let row = |x: Value| {
        let cells = ys.iter().map(|y| call.vm.apply(&function, [x.clone(), y.clone()]));
        [Ok(x.clone())].into_iter().chain(cells).collect::<Result<_>>().map(Values)
    };
    Ok(Grid { header, rows: xs.into_iter().map(row).collect::<Result<_>>()? })
}
