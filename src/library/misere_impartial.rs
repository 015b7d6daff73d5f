//! The algebra of impartial games in misère play: Conway's notation, parts, mates, links and kinds of tameness.
//!
//! Like `genus`, these are about misère play whatever the convention is.

use super::read::conway;
use super::read::games::misere_form;
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Builtin, Call};
use crate::game::Player;
use crate::game::impartial::Tameness;
use crate::render;
use crate::value::Value;

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["conway(g)", "conway(text)"],
        about: "The misère canonical form of an impartial game in Conway's notation, as a string; or the game that such a string spells. A \
            digit is a nim heap, and games side by side are options. After a game, `#` makes the game with that one option, and a digit \
            in brackets adds that heap. A heap above 9 stands in braces. Subscripts may also be typed as `₂`, `_2` or `_{2#}`.",
        example: r#"conway({0, {*2}}) #=> 2#0
            conway("2[2#]") #=> {2·*2}"#,
        body: Function(|call| {
            let vm = &mut *call.vm;
            if let Value::Text(text) = &call.args[0].value {
                let game = conway::read(text, &mut vm.games, &vm.budget);
                return game.map(Value::as_built).map_err(|error| call.args[0].blame(error));
            }
            let g = misere_form(call, 0)?;
            Ok(render::conway::text(g, &mut call.vm.games, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["misere_difference(g, h)"],
        about: "The one impartial game x with `h + x == g` under `misere.impartial`, or `none`.",
        example: "[misere_difference(*3, *2), misere_difference(*4, *2)] #=> [*, none]",
        body: Function(|call| {
            let g = misere_form(call, 0)?;
            let h = misere_form(call, 1)?;
            Ok(call.vm.games.misere_difference(g, h, &call.vm.budget)?.map(Value::as_built).into())
        }),
    },
    Builtin {
        signatures: &["parts(g)"],
        about: "The games x for which some y has `x + y == g` under `misere.impartial`. Of x and `x + *` only the even one is listed, and 0 \
            and g itself are left out. `partitions(g)` gives the ways to write g as a sum of primes.",
        example: "parts(*2 + *2) #=> [*2]",
        body: Function(|call| {
            let g = misere_form(call, 0)?;
            Ok(call
                .vm
                .games
                .proper_parts(g, &call.vm.budget)?
                .into_iter()
                .map(Value::as_built)
                .collect())
        }),
    },
    Builtin {
        signatures: &["is_prime(g)"],
        about: "Whether an impartial game is neither 0 nor `*` in misère play, and has no `parts`.",
        example: "[is_prime(*4), is_prime({*2})] #=> [true, false]",
        body: Function(|call| {
            let g = misere_form(call, 0)?;
            Ok(call.vm.games.is_prime(g, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["is_extraverted(g)"],
        about: "Whether an impartial game is a part of `{g}` in misère play. Then each of its options is a part of it.",
        example: "[is_extraverted(*2), is_extraverted(*4)] #=> [true, false]",
        body: Function(|call| {
            let g = misere_form(call, 0)?;
            let vm = &mut *call.vm;
            let above = vm.games.with_options(&[g.into()], &[g.into()])?;
            let above = vm.games.conway_form(above, &vm.budget)?;
            Ok(vm.games.misere_difference(above, g, &vm.budget)?.is_some().into())
        }),
    },
    Builtin {
        signatures: &["is_introverted(g)"],
        about: "Whether an impartial game is a part of each of its options in misère play.",
        example: "[is_introverted(*), is_introverted(*2)] #=> [true, false]",
        body: Function(is_introverted),
    },
    Builtin {
        signatures: &["mate(g)"],
        about: "The misère canonical form with `*` in the place of each 0, simplified. In misère play `g + mate(g)` is a P-position.",
        example: "mate({0, {*2}}) #=> {*, {*2}}",
        body: Function(|call| {
            let g = misere_form(call, 0)?;
            Ok(Value::as_built(call.vm.games.mate(g, &call.vm.budget)?))
        }),
    },
    Builtin {
        signatures: &["is_linked(g, h)"],
        about: "Whether some impartial game t makes both `g + t` and `h + t` P-positions in misère play.",
        example: "[is_linked(*2, *2 + *2), is_linked(0, *2 + *2)] #=> [false, true]",
        body: Function(|call| {
            let g = misere_form(call, 0)?;
            let h = misere_form(call, 1)?;
            Ok(call.vm.games.is_linked(g, h, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["link(g, h)"],
        about: "Such a game t, or `none`.",
        example: "let t = link(0, *2 + *2)
            [outcome(t), outcome(*2 + *2 + t)] under misere #=> [P, P]",
        body: Function(|call| {
            let g = misere_form(call, 0)?;
            let h = misere_form(call, 1)?;
            Ok(call.vm.games.link(g, h, &call.vm.budget)?.map(Value::as_built).into())
        }),
    },
    Builtin {
        signatures: &["is_generally_tame(g)"],
        about: "Whether the normal and misère nim values are those of a position of Nim, the generally tame options alone give both by the \
            mex rule, and each other option has moves to generally tame games that restore each. These kinds are all of the misère \
            canonical form.",
        example: r#"[is_generally_tame(conway("(2#1)2##")), is_tame(conway("(2#1)2##"))] #=> [true, false]"#,
        body: Function(|call| is_of_class(call, Tameness::is_generally_tame)),
    },
    Builtin {
        signatures: &["is_tameable(g)"],
        about: "The same as `is_generally_tame`, with tameable games in the place of generally tame ones. A game of nim value 0 need have no \
            tameable option.",
        example: r#"is_tameable(conway("2#0")) #=> false"#,
        body: Function(|call| is_of_class(call, Tameness::is_tameable)),
    },
    Builtin {
        signatures: &["is_restive(g)"],
        about: "Whether the nim value is 0 or 1, the misère nim value is greater, and every option is tame.",
        example: r#"is_restive(conway("2#0")) #=> true"#,
        body: Function(|call| is_of_class(call, |class| class == Tameness::Restive)),
    },
    Builtin {
        signatures: &["is_generally_restive(g)"],
        about: "Whether the two nim values are those of a restive game and are given by the generally tame options alone, and each other \
            option has moves to generally tame or generally restive games that restore each. The other value of such a reply must be 0, \
            1, the misère value or that plus `*`.",
        example: r#"is_generally_restive(conway("2#0")) #=> true"#,
        body: Function(|call| is_of_class(call, Tameness::is_generally_restive)),
    },
    Builtin {
        signatures: &["is_restless(g)"],
        about: "Whether the misère nim value is 0 or 1, the nim value is greater, and every option is generally tame.",
        example: r#"is_restless(conway("2#1")) #=> true"#,
        body: Function(|call| is_of_class(call, |class| class == Tameness::Restless)),
    },
    Builtin {
        signatures: &["is_half_tame(g)"],
        about: "Whether g is not generally tame, but `g + g` is, and has both nim values 0.",
        example: r#"is_half_tame(conway("2#0")) #=> true"#,
        body: Function(|call| {
            let g = misere_form(call, 0)?;
            Ok(call.vm.games.is_half_tame(g, &call.vm.budget)?.into())
        }),
    },
];

fn is_of_class(call: &mut Call<'_>, test: fn(Tameness) -> bool) -> Result<Value> {
    let g = misere_form(call, 0)?;
    Ok(test(call.vm.games.tameness(g, &call.vm.budget)?).into())
}

fn is_introverted(call: &mut Call<'_>) -> Result<Value> {
    let g = misere_form(call, 0)?;
    let vm = &mut *call.vm;
    for option in vm.games.forms.options(g, Player::Left, &vm.budget)? {
        if vm.games.misere_difference(option, g, &vm.budget)?.is_none() {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}
