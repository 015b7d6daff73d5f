//! Tables.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Grid, Object, Value, Values};

pub(super) const BUILTINS: &[Builtin] = &[Builtin {
    signatures: &["table(rows, header:)", "table(xs, ys, f, header:)"],
    about: "A table, from records or from lists; or the table of `f(x, y)`, with a row for each x. \
        It prints in columns, and a loop over it gives its rows as records. `header` names the columns; if each of its \
        names is a field of the records, it picks those fields.",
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

/// The names of some columns.
struct Header {
    names: Arc<[Arc<str>]>,
    is_typed: bool,
}

impl Header {
    fn of(call: &mut Call<'_>, labels: &[Value]) -> Result<Header> {
        let texts: Vec<_> =
            labels.iter().map(|label| call.vm.as_text(label)).collect::<Result<_>>()?;
        Ok(Header {
            names: texts.iter().map(|text| text.as_str().into()).collect(),
            is_typed: texts.iter().any(|text| text.is_typed()),
        })
    }

    fn above(self, rows: Vec<Values>) -> Grid {
        Grid { header: self.names, is_header_typed: self.is_typed, rows }
    }
}

fn labels(call: &mut Call<'_>, header: &Arg) -> Result<Vec<Value>> {
    call.vm.collect(&header.value).map_err(|error| error.at(header.span))
}

/// The table of some records or lists. A field that a record lacks is `none`.
pub(super) fn from_rows(call: &mut Call<'_>, list: &Arg) -> Result<Grid> {
    let given = call.named("header");
    if let (Some(Object::Table(table)), None) = (list.value.object(), &given) {
        return Ok(table.clone());
    }
    let rows = call.parts(list)?;
    let mut fields = IndexSet::new();
    for row in &rows {
        if let Value::Record(record) = &row.value {
            fields.extend(record.names.iter().cloned());
        }
    }
    let header = match (&given, rows.first()) {
        (Some(given), _) => labels(call, given).and_then(|labels| Header::of(call, &labels))?,
        (None, Some(first)) if first.value.is_sequence() => {
            let width = call.vm.collect(&first.value)?.len();
            Header {
                names: (0..width).map(|column| column.to_string().into()).collect(),
                is_typed: false,
            }
        }
        (None, _) => Header { names: fields.iter().cloned().collect(), is_typed: true },
    };
    let sources = match &given {
        Some(given) => fields_under(call, given, &header.names, &fields)?,
        None => header.names.to_vec(),
    };
    call.vm.allocate(rows.len().saturating_mul(sources.len() * size_of::<Value>()))?;
    let row = |(place, row): (usize, &Arg)| match &row.value {
        Value::Record(record) => {
            Ok(Values(sources.iter().map(|name| Value::from(record.get(name).cloned())).collect()))
        }
        cells if cells.is_sequence() && cells.length() == Some(sources.len() as u128) => {
            call.vm.collect(cells).map(Values)
        }
        cells if cells.is_sequence() => Err(row.error(format!(
            "Row {place} has {} entries, but the table has {} columns.",
            cells.length().unwrap_or(0),
            sources.len()
        ))),
        other => Err(
            row.error(format!("Row {place} is {}, but a row is a record or a list.", other.kind()))
        ),
    };
    Ok(header.above(rows.iter().enumerate().map(row).collect::<Result<_>>()?))
}

/// The field that goes under each name of a header, which either picks fields or renames them all.
fn fields_under(
    call: &Call<'_>,
    header: &Arg,
    names: &[Arc<str>],
    fields: &IndexSet<Arc<str>>,
) -> Result<Vec<Arc<str>>> {
    let stranger = names.iter().find(|name| !fields.contains(*name));
    let Some(stranger) = stranger.filter(|_| !fields.is_empty()) else {
        return Ok(names.to_vec());
    };
    let is_in_place =
        |(place, name)| fields.get_index_of::<Arc<str>>(name).is_none_or(|at| at == place);
    if names.len() == fields.len() && names.iter().enumerate().all(is_in_place) {
        return Ok(fields.iter().cloned().collect());
    }
    let doubt = header
        .error(format!("No row has a field `{stranger}`, so that column is empty."))
        .hinting(format!(
            "To rename the columns, give {} new names, one for each field in order.",
            fields.len()
        ));
    if !names.iter().any(|name| fields.contains(name)) {
        return Err(doubt);
    }
    call.vm.warn(doubt)?;
    Ok(names.to_vec())
}

fn from_function(call: &mut Call<'_>) -> Result<Grid> {
    let xs = call.items(0)?;
    let ys = call.items(1)?;
    let function = call.args[2].function()?;
    let mut names = ys.clone();
    if let Some(given) = call.named("header") {
        names = labels(call, &given)?;
        if names.len() != ys.len() && names.len() != ys.len() + 1 {
            let message = format!("There are {} names for {} columns.", names.len(), ys.len());
            return Err(given
                .error(message)
                .hinting("One more name, in front, goes above the xs."));
        }
    }
    if names.len() == ys.len() {
        names.insert(0, "\\".into());
    }
    let header = Header::of(call, &names)?;
    let row = |x: Value| {
        let cells = ys.iter().map(|y| call.vm.apply(&function, [x.clone(), y.clone()]));
        [Ok(x.clone())].into_iter().chain(cells).collect::<Result<_>>().map(Values)
    };
    Ok(header.above(xs.into_iter().map(row).collect::<Result<_>>()?))
}
