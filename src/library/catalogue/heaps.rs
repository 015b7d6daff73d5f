//! The games of the catalogue that are played on heaps, or on pairs of numbers.

use crate::eval::Body::Written;
use crate::eval::Builtin;

pub(crate) const TEXT: &str = include_str!("../../../catalogue/heaps.dal");

pub(crate) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["cutcake"],
        about: "Cutcake: cut a cake of m by n in two. Left cuts the n, and Right the m. From Winning Ways, chapter 2.",
        example: "canonical(cutcake(3, 8)) #=> 3",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["maundy_cake"],
        about: "Maundy Cake: `cutcake` in which a cake is cut into any number of equal pieces. From Winning Ways, chapter 2.",
        example: "canonical(maundy_cake(3, 12)) #=> 4",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["eatcake"],
        about: "Eatcake: eat one whole strip of a cake of m by n. Left eats one of the n, and Right one of the m. From Winning Ways, chapter \
            8.",
        example: "canonical(eatcake(2, 3)) #=> {⇑ | *}",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["turn_and_eatcake"],
        about: "`eatcake` in which the cake is given a quarter turn before each bite. From Winning Ways, chapter 8.",
        example: "canonical(turn_and_eatcake(1, 2)) #=> ↑",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["take_away(factor)"],
        about: "Take from a heap at most `factor` times what was last taken. A position is the heap, and that last amount. As in CGSuite.",
        example: "grundy(take_away(3)(20, 6)) #=> 9",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["fibonacci_nim"],
        about: "Fibonacci Nim, which is `take_away(2)`. A position is the heap, and what was last taken. From Whinihan, Fibonacci Nim (1963).",
        example: "grundy(fibonacci_nim(11, 2)) #=> 3",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["mem"],
        about: "Mem: take at least as many as were last taken. A position is the heap, and that last amount. As in CGSuite.",
        example: "grundy(mem(20, 1)) #=> 7",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["partizan_euclid"],
        about: "From (p, q), with r the remainder of p by q, Left moves to (q, r) and Right to (q, q - r). There is no move if r is 0. As in CGSuite.",
        example: "canonical(partizan_euclid(17, 10)) #=> ⇑*",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["partizan_take_and_break(left_code, right_code)"],
        about: "A game on heaps in which each player has a code of their own: a ruleset such as `0.137`, or its string. As in CGSuite.",
        example: "canonical(partizan_take_and_break(0.137, 0.37)(4)) #=> ↓",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["splittles(amounts, all_but:)"],
        about: "Take one of these amounts from a heap, and perhaps split the rest in two. With `all_but: true`, take any other amount. As in \
            CGSuite.",
        example: "splittles([1, 2]) == kayles #=> true",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["partizan_splittles(lefts, rights, all_but:)"],
        about: "`splittles` in which each player has their own amounts. As in CGSuite.",
        example: "canonical(partizan_splittles([1, 3], [2])(3)) #=> {2 | 1}",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["partizan_subtraction(lefts, rights, all_but:)"],
        about: "Each player takes one of their own amounts from a heap or, with `all_but: true`, any other amount. As in CGSuite.",
        example: "canonical(partizan_subtraction([1], [2, 3], all_but: true)(2)) #=> {0 | -1}",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["heap_join(a, b)"],
        about: "The game on heaps with the moves of both impartial rulesets. As in CGSuite.",
        example: "nim_values(heap_join(subtraction([1]), subtraction([2])), 5) #=> [0, 1, 2, 0, 1, 2]",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["acrostic_product(a, b)"],
        about: "A game on pairs (m, n): move on m as in the first ruleset, or on n as in the second. From Winning Ways, chapter 14.",
        example: "grundy(acrostic_product(kayles, kayles)(2, 3)) #=> 4",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["tartan_product(a, b)"],
        about: "A game on pairs (m, n): move on both numbers at once, and keep every pair but the old one. Its nim values are the nim \
            products of theirs. From Winning Ways, chapter 14.",
        example: "grundy(tartan_product(nim, nim)(4, 4)) #=> 6",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["cake_product(a, b, twisted:)"],
        about: "A game on pairs (m, n): Left moves on m as in the first ruleset, and Right on n as in the second. With `twisted: true`, the \
            two numbers then change places. As in CGSuite.",
        example: r#"canonical(cake_product(octal("4.0"), octal("4.0"))(8, 3)) #=> 3"#,
        body: Written(TEXT),
    },
];
