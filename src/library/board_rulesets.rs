//! `board_ruleset`, whose moves are patterns, and what dal derives from those.

use rustc_hash::FxHashMap;

use super::read::games::{is_loopy, perhaps_loopy, ruleset_name};
use super::scripted::{Hooks, Scripted, Source, UpTo};
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::{Function, Special};
use crate::eval::{Arg, Builtin, Call, Role};
use crate::game::Variant;
use crate::game::rulesets::Play;
use crate::game::rulesets::pattern::{BoardRules, Derived, Patterns, Written};
use crate::value::Value;

/// What is derived from patterns takes time that grows faster than their number, and cannot be interrupted.
const MAX_PATTERNS: usize = 2000;
const MAX_PATTERN_CELLS: usize = 100_000;

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &[
            "board_ruleset(moves:, left:, right:, symmetric:, symbols:, aliases:, max_side:, legal:, components:, up_to:, loopy:, name:)",
        ],
        about: "A board game whose moves are patterns: impartial with `moves`, partizan with `left` and `right`. A move rewrites one place \
            where a pattern fits, and `|` ends a row. Before the arrow a cell is a symbol, a class like `[xo]` or `[^o]`, or `?` for anything. \
            After it, a symbol, or `?` for unchanged. A cell off the board reads as `#`. `symmetric: true` adds the rotations and reflections. \
            `symbols` has any that boards may hold although no pattern names them, and `aliases` is a dictionary of other spellings. \
            `max_side` refuses boards that are too long for the patterns of a slide. `legal` is a function of the grid that a move leaves, \
            and perhaps of the player, which can forbid the move. Nothing is then derived, but `components` and `up_to` may be declared as for `ruleset`. \
            With `loopy: true`, positions may repeat, and are loopy games.",
        example: r###"let dom = board_ruleset(left: [".|. -> #|#"], right: [".. -> ##"])
            canonical(dom(2, 3)) #=> {2 | -1/2}
            left(dom("..|.#")) #=> [dom("#.|##")]"###,
        body: Special(Role::Named, board_ruleset),
    },
    Builtin {
        signatures: &["derived(rules)"],
        about: "What dal has derived from the patterns of a ruleset: the `symmetries` that keep each player's moves, the `swaps` that exchange \
            the players, whether it `splits` boards into components, and whether it has proved that play `ends`. If not, searches watch for cycles.",
        example: r#"derived(toads_and_frogs).swaps #=> ["left-right mirror with T for F", "half turn with T for F"]
            derived(board_ruleset(moves: ["x. -> .x"], symmetric: true)).ends #=> false"#,
        body: Function(derived),
    },
];

fn patterns(call: &mut Call<'_>, key: &str) -> Result<Option<Vec<Written>>> {
    let Some(given) = call.option(key, |arg| Ok(arg.clone()))? else { return Ok(None) };
    let entries =
        if let Value::Text(_) = given.value { vec![given.clone()] } else { call.parts(&given)? };
    let cells: usize =
        entries.iter().map(|entry| entry.value.length().unwrap_or(0).min(1 << 20) as usize).sum();
    if entries.len() > MAX_PATTERNS || cells > 2 * MAX_PATTERN_CELLS {
        let message = format!(
            "A player may have at most {MAX_PATTERNS} patterns, of {MAX_PATTERN_CELLS} cells in all."
        );
        return Err(Diagnostic::too_large(message).at(given.span));
    }
    let mut all = Vec::new();
    for entry in entries {
        let text = entry.text().map_err(|_| entry.expected("a pattern, such as \"xo -> .x\","))?;
        all.push(Written::parse(&text).map_err(|error| {
            let mut error = entry.blame(error);
            // A pattern that a comprehension made cannot be pointed at.
            error.0.message = format!("{} It is {}.", error.0.message, call.vm.brief(&entry.value));
            error
        })?);
    }
    Ok(Some(all))
}

fn aliases(arg: &Arg) -> Result<FxHashMap<char, char>> {
    let Value::Dictionary(dictionary) = &arg.value else {
        return Err(arg.expected("a dictionary, such as [\"X\": \"x\"],"));
    };
    let letter = |value: &Value| arg.part(value.clone()).letter();
    dictionary.iter().map(|(alias, symbol)| Ok((letter(alias.value())?, letter(symbol)?))).collect()
}

fn board_ruleset(call: &mut Call<'_>) -> Result<Value> {
    let given = [patterns(call, "moves")?, patterns(call, "left")?, patterns(call, "right")?];
    let sides = match &given {
        [Some(moves), None, None] => [&moves[..], &moves[..]],
        [None, Some(left), Some(right)] => [&left[..], &right[..]],
        _ => {
            return Err(Diagnostic::new(
                "A board ruleset needs either `moves:`, or both `left:` and `right:`.",
            )
            .hinting("Write `board_ruleset(left: [\".|. -> #|#\"], right: [\".. -> ##\"])`."));
        }
    };
    let is_symmetric = call.option("symmetric", Arg::boolean)?.unwrap_or(false);
    let inert = call.option("symbols", Arg::text)?.unwrap_or_default();
    let board = BoardRules {
        patterns: Patterns::new(sides, is_symmetric, &inert)?,
        max_side: call.option("max_side", Arg::size)?.unwrap_or(usize::MAX),
        aliases: call.option("aliases", aliases)?.unwrap_or_default(),
    };
    if let Some(arg) = call.named("aliases") {
        board.require_clear_aliases().map_err(|error| arg.blame(error))?;
    }
    let name = ruleset_name(call, "(unnamed ruleset)")?;
    let Some(legal) = call.option("legal", Arg::function)? else {
        return Ok(perhaps_loopy(call, name, board)?.into());
    };

    let takes_player =
        !matches!(&legal.value, Value::Closure(closure) if closure.function.required < 2);
    let mut hooks = Hooks { sides: vec![legal], ..Hooks::default() };
    let mut up_to = None;
    if !is_loopy(call)? {
        hooks.components = call.option("components", Arg::function)?;
        up_to = call.option("up_to", UpTo::read)?;
    }
    let source = Source::Patterns { board: Box::new(board), takes_player };
    Ok(perhaps_loopy(call, name, Scripted::new(call.vm, source, hooks, up_to)?)?.into())
}

fn derived(call: &mut Call<'_>) -> Result<Value> {
    let rules = call.args[0].rules()?;
    let Derived { symmetries, swaps, splits, ends } = match (rules.patterns(), rules.play()) {
        (Some(patterns), _) => patterns.derived(),
        (None, Play::Variant(Variant::Impartial, base)) if let Some(patterns) = base.patterns() => {
            patterns.impartial().derived()
        }
        (None, Play::Explored(_) | Play::Loopy(_)) => Derived::default(),
        (None, _) => return Err(call.args[0].error("The moves of this ruleset are not patterns.")),
    };
    // The positions of loopy rules are played whole.
    let splits = splits && !rules.is_loopy();
    Ok(Value::record([
        ("symmetries", symmetries.into_iter().collect()),
        ("swaps", swaps.into_iter().collect()),
        ("splits", splits.into()),
        ("ends", ends.into()),
    ]))
}
