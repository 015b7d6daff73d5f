# Made by make_stubs.py, from the entries that `help` shows.
# fmt: off
# mypy: disable-error-code="overload-cannot-match"

from typing import Any, overload

@overload
def outcome(g: Any) -> Any:
    """outcome(g)
outcome(Q, position)
  Who wins under the current convention: `L`, `R`, `N` or `P`. A loopy game may also be `D`,
  `N_hat`, `P_hat`, `N_check` or `P_check`. Given a quotient, the misère outcome that it shows.

    outcome(*)                                #=> N
    outcome(0.123(10^12, 3, 4)) under misere  #=> N"""
@overload
def outcome(Q: Any, position: Any) -> Any: ...

@overload
def winning_moves(g: Any) -> Any:
    """winning_moves(g)
winning_moves(g, player)
winning_moves(Q, position)
winning_moves(Q, position, player)
  The options by which the first player wins. A partizan game needs the player, `L` or `R`. In
  misère play a player with no move has won already, and the list is empty.

    winning_moves(nim(3, 4, 5))    #=> [nim(1, 4, 5)]
    winning_moves({1, -1 | 0}, L)  #=> [1]"""
@overload
def winning_moves(g: Any, player: Any) -> Any: ...
@overload
def winning_moves(Q: Any, position: Any) -> Any: ...
@overload
def winning_moves(Q: Any, position: Any, player: Any) -> Any: ...

@overload
def winning_move(g: Any, *, any: Any = ...) -> Any:
    """winning_move(g, any:)
winning_move(g, player, any:)
winning_move(Q, position)
winning_move(Q, position, player)
  One winning option, or `none`. It is found even in a heap of Nim or of an octal game that has
  too many options to list. In a loopy game, a player who always makes it does win. On boards it
  is the first winning option in order; with `any: true` it is the one that a search for the
  outcome finds, which can be much quicker.

    outcome(winning_move(kayles(10^12)))  #=> P"""
@overload
def winning_move(g: Any, player: Any, *, any: Any = ...) -> Any: ...
@overload
def winning_move(Q: Any, position: Any) -> Any: ...
@overload
def winning_move(Q: Any, position: Any, player: Any) -> Any: ...

@overload
def game(x: Any) -> Any:
    """game(x)
game(lefts, rights)
game(text, notation:)
  A number as a game, or the game with these lists of options. From one list it makes an
  impartial game. A string is read as dal prints games, with the built-in rulesets but no
  variables. With `notation: \"cgsuite\"` it is read as CGSuite prints them, and gives a canonical
  form of normal play. That is for short games only.

    game([0], [*])                        #=> ↑
    game(1) + game(-1) == 0 under misere  #=> false
    game(\"{1 | *}\") + 1                   #=> {2 | 1*}
    game(\"13^3\", notation: \"cgsuite\")     #=> 13+3·↑"""
@overload
def game(lefts: Any, rights: Any) -> Any: ...
@overload
def game(text: Any, *, notation: Any = ...) -> Any: ...

def left(g: Any) -> Any:
    """left(g)
  Left's options, as the game was built.

    left({0, -1 | 1})  #=> [-1, 0]"""

def right(g: Any) -> Any:
    """right(g)
  Right's options, as the game was built.

    right(1/2)  #=> [1]"""

@overload
def options(g: Any) -> Any:
    """options(g)
options(g, player)
  The options of an impartial game, or of one player, `L` or `R`.

    options(kayles(3))  #=> [kayles(1, 1), kayles(1), kayles(2)]"""
@overload
def options(g: Any, player: Any) -> Any: ...

def form(g: Any) -> Any:
    """form(g)
  The literal game tree, as a string. Only numbers, nimbers, ↑ and ↓ are written by name. Of a
  loopy game, its whole graph.

    form(* + *)       #=> {*}
    form({1, 0 | *})  #=> {0, 1 | *}"""

def birthday(g: Any) -> Any:
    """birthday(g)
  The height of the game tree, as it was built. For that of the value, take `canonical` first.

    [birthday(* + *), birthday(canonical(* + *))]  #=> [2, 0]"""

def born_by(day: Any) -> Any:
    """born_by(day)
  One game for each value born by that day, under the current convention.

    len(born_by(2))                    #=> 22
    born_by(2) under misere.impartial  #=> [0, *, *2]"""

def forms_born_by(day: Any) -> Any:
    """forms_born_by(day)
  Every game tree of the current universe that is born by that day.

    len(forms_born_by(2))  #=> 256"""

normal: Any
"""normal
  The convention in which a player who cannot move loses.

    outcome(0) under normal  #=> P"""

misere: Any
"""misere
  The convention in which a player who cannot move wins. Equality is among all games, or within
  `misere.impartial`, `misere.dicot`, `misere.dead_ending`, `misere.blocking` or a `universe` of
  your own.

    * + * == 0 under misere        #=> false
    * + * == 0 under misere.dicot  #=> true"""

def convention() -> Any:
    """convention()
  The convention in force.

    convention() under misere.dicot  #=> misere.dicot"""

L: Any
"""L
  The outcome in which Left wins, whoever starts. It also names the player Left.

    outcome(1) == L  #=> true"""

R: Any
"""R
  The outcome in which Right wins, whoever starts. It also names the player Right.

    outcome(-1) == R  #=> true"""

N: Any
"""N
  The outcome in which the next player wins.

    outcome(*) == N  #=> true"""

P: Any
"""P
  The outcome in which the previous player wins.

    outcome(0) == P  #=> true"""

def canonical(g: Any, *, steps: Any = ...) -> Any:
    """canonical(g, steps:)
  The simplest game that equals g under the current convention. With `steps: true`, a table of
  the simplifications of each subposition, from the leaves up: the `game`, the `rule`, the
  `player` and the `option` that goes, the option `by` which it is dominated or reversed, and the
  `result`. Of a loopy game, the canonical stopper that it equals, or else its two sides. Of a
  graph, the one on 0, 1, 2… that stands for all those isomorphic to it.

    canonical(kayles(5))                         #=> *4
    canonical(kayles(5)) under misere.impartial  #=> {*, *2, *3, {*2, *3}}
    canonical({{| 1} |}, steps: true) under misere
    #=> game       rule        player  option  by  result
    #=> {{| 1} |}  reversible  L       {| 1}   1   1"""

@overload
def distinguish(g: Any, h: Any, *, refuting: Any = ...) -> Any:
    """distinguish(g, h, refuting:)
distinguish(Q, g, h, refuting:)
distinguish(m, s, t, limit:)
distinguish(m, s, other, t, limit:)
  A small game x of the current universe for which `g + x` and `h + x` have different outcomes,
  or `none` if g and h are equal. With `refuting: \">=\"` or `\"<=\"`, the two outcomes also refute
  that comparison, and `none` means that it holds. Given a quotient, x is one of its positions.
  Of states of machines, a shortest list of buttons after which their lights differ.

    distinguish({* | 1}, {* | 1, *}) under misere                                 #=> {{0 | -1} |}
    distinguish({* | 1}, {* | 1, *}, refuting: \">=\") under misere                 #=> none
    distinguish(quotient(0.123), 0.123(3), 0.123(8))                              #=> 0.123(1)
    distinguish(machine(next: [[0, 1], [1, 2], [2, 2]], value: [0, 0, 1]), 0, 1)  #=> [1]"""
@overload
def distinguish(Q: Any, g: Any, h: Any, *, refuting: Any = ...) -> Any: ...
@overload
def distinguish(m: Any, s: Any, t: Any, *, limit: Any = ...) -> Any: ...
@overload
def distinguish(m: Any, s: Any, other: Any, t: Any, *, limit: Any = ...) -> Any: ...

def adjoint(g: Any) -> Any:
    """adjoint(g)
  The dicot whose options are the adjoints of the other player's options in g, or 0 where there
  are none. In misère play `g + adjoint(g)` is a P-position.

    adjoint(1)                                          #=> ↑
    outcome({1 | *2} + adjoint({1 | *2})) under misere  #=> P"""

def includes_options(g: Any, h: Any) -> Any:
    """includes_options(g, h)
  Whether Left has in g every option that she has in h, Right has in h every option that he has
  in g, and neither has a move in just one of the two. This is Definition 8 of *Games at Dal 4*.
  It implies `g >= h` under every convention, but not conversely.

    includes_options({* | 1}, {* | 1, *})                 #=> true
    [includes_options({| *}, 0), {| *} > 0] under misere  #=> [false, true]"""

def is_impartial(g: Any) -> Any:
    """is_impartial(g)
  Whether both players have the same moves in every subposition.

    is_impartial({* | *})  #=> true"""

def is_dicot(g: Any) -> Any:
    """is_dicot(g)
  Whether in every subposition both players can move, or neither can.

    is_dicot(↑)  #=> true"""

def is_dead_ending(g: Any) -> Any:
    """is_dead_ending(g)
  Whether a player who has no move never gets one later.

    is_dead_ending({| 1})  #=> false"""

def is_blocking(g: Any) -> Any:
    """is_blocking(g)
  Whether every end in the game is blocked: if the player with no move is given one, they can at
  once move to such an end again.

    [is_blocking({| 1}), is_blocking({| 2})]  #=> [true, false]"""

def lies_in(g: Any, convention: Any) -> Any:
    """lies_in(g, convention)
  Whether the tree of a game lies in the universe of a convention.

    [lies_in(1/2, universe([1])), lies_in({0, 1 |}, universe([1]))]  #=> [true, false]"""

def universe(games: Any) -> Any:
    """universe(games)
  The misère convention of the least universe that holds these game trees. With only dicots, that
  is `misere.dicot`. If some end in them is not dead, a comparison may be unknown, which is a
  limit error that names the game at issue.

    len(born_by(2)) under universe([1])               #=> 194
    universe([2, {0, 1 |}]) == universe([{| 0, -1}])  #=> true"""

@overload
def universes(g: Any) -> Any:
    """universes(g)
universes(games)
universes(rules, size)
  A table that says whether each named `universe` `holds` a game, some games, or the positions of
  a ruleset up to a size. If not, it gives the `first` that falls outside, and the subposition at
  `fault`. A size counts counters, cells or vertices. Hackenbush is tried on single stalks.

    universes(subtraction([2], [1, 3]), 8)
    #=> universe            holds  first                        fault
    #=> misere.impartial    false  subtraction([2], [1, 3])(1)  subtraction([2], [1, 3])(1)
    #=> misere.dicot        false  subtraction([2], [1, 3])(1)  subtraction([2], [1, 3])(1)
    #=> misere.dead_ending  true
    #=> misere.blocking     true"""
@overload
def universes(games: Any) -> Any: ...
@overload
def universes(rules: Any, size: Any) -> Any: ...

def is_invertible(g: Any) -> Any:
    """is_invertible(g)
  Whether `g - g == 0` under the current convention. A game of the universe has no other inverse.

    [is_invertible(1), is_invertible(*)] under universe([1])  #=> [true, false]"""

def is_strong(g: Any, player: Any) -> Any:
    """is_strong(g, player)
  Whether the player, `L` or `R`, moving first, wins `g + x` for every x of the current misère
  universe that gives that player no move.

    is_strong(* + *, L) under misere.dicot     #=> true
    is_strong(* + *, L) under misere.blocking  #=> false"""

tombstone: Any
"""tombstone
  Also typed `■`. Among a player's options it is no move, but makes the game count as an end for
  that player. The simplest forms of `misere.blocking` and of a `universe` may have some. Normal
  play ignores them.

    outcome({■, 0 | *}) under misere  #=> N"""

def is_end_like(g: Any, player: Any) -> Any:
    """is_end_like(g, player)
  Whether every term of the game gives the player no move, or has a tombstone of that player's.

    [is_end_like({■, 0 | *} - 1, L), is_end_like({■, 0 | *}, R)]  #=> [true, false]"""

@overload
def join_outcomes() -> Any:
    """join_outcomes()
join_outcomes(first, second)
  The outcomes that `g ▷ h` can have, over all games g and h with these outcomes, under the
  current convention. With no arguments, the whole table.

    join_outcomes(N, L) under misere  #=> [L, N]"""
@overload
def join_outcomes(first: Any, second: Any) -> Any: ...

def is_join_identity(e: Any) -> Any:
    """is_join_identity(e)
  Whether `e ▷ g` and `g ▷ e` have the outcome of g for every game g, under the current
  convention. The test is exact.

    is_join_identity({1, * | *})               #=> false
    is_join_identity({1, * | *}) under misere  #=> true"""

def is_n_bar(e: Any) -> Any:
    """is_n_bar(e)
  Whether e is in N̄: it is 0, or both players can move, every move has a reply, and every reply
  is in N̄. Such a game is an identity for `▷` in both conventions, though not every identity is
  one.

    [is_n_bar({* | *}), is_n_bar(*)]  #=> [true, false]"""

def conjunctive_sum(*games: Any, end: Any = ...) -> Any:
    """conjunctive_sum(games…, end:)
  The game in which a move is a move in every one of these games, or of a list. It is also typed
  `g ∧ h`. A player who has no move in one of them has none at all. With `end: \"long\"`, such a
  player moves in the others. It depends on the trees.

    conjunctive_sum(*2, *3)                                            #=> *2
    outcome(conjunctive_sum([nim(10^k) for k in 1..30], end: \"long\"))  #=> N"""

def selective_sum(*games: Any, end: Any = ...) -> Any:
    """selective_sum(games…, end:)
  The game in which a move is a move in one or more of these games, or of a list. It is also
  typed `g ∨ h`. With `end: \"short\"`, a player who has no move in one of them has none at all. It
  depends on the trees.

    selective_sum(*2, *3)                              #=> *5
    outcome(kayles(10^12, 10^12) ∨ dawsons_kayles(5))  #=> P"""

def disjunctive_sum(*games: Any, end: Any = ...) -> Any:
    """disjunctive_sum(games…, end:)
  The ordinary sum. With `end: \"short\"`, a player who has no move in one of the games has none at
  all.

    outcome(disjunctive_sum(*2, *2, end: \"short\"))  #=> N"""

@overload
def remoteness(g: Any) -> Any:
    """remoteness(g)
remoteness(g, player)
  How many moves the game lasts under the current convention, if the winner hurries and the loser
  delays. A partizan game needs the player who starts. A loopy game that is drawn has `inf`.

    [remoteness(*5), remoteness(*2 + *2), remoteness(dud)]  #=> [1, 4, inf]"""
@overload
def remoteness(g: Any, player: Any) -> Any: ...

@overload
def suspense(g: Any) -> Any:
    """suspense(g)
suspense(g, player)
  How many moves a short game lasts under the current convention, if the winner delays and the
  loser hurries.

    [suspense(*5), suspense(*2 + *2)]  #=> [1, 2]"""
@overload
def suspense(g: Any, player: Any) -> Any: ...

def foreclosed_value(g: Any) -> Any:
    """foreclosed_value(g)
  The nim value that counts in a disjunctive sum with the short ending rule, under the current
  convention. It is `none` for a game that is over, and in normal play for one that can be ended
  at once.

    [foreclosed_value(kayles(n)) for n in 2..6]  #=> [none, 1, 2, 3, 1]"""

def ordinal_product(g: Any, h: Any) -> Any:
    """ordinal_product(g, h)
  The game h with each of Left's moves replaced by a copy of g, and each of Right's by a copy of
  `-g`, joined by ordinal sums. It depends on the trees.

    [ordinal_product(*, 2), ordinal_product(2, 3)]  #=> [0, 6]"""

up: Any
"""up
  The game ↑, also typed `^`.

    up === {0 | *}  #=> true"""

down: Any
"""down
  The game ↓.

    down === {* | 0}  #=> true"""

v: Any
"""v
  The game ↓.

    v + ^  #=> 0"""

vv: Any
"""vv
  The game ⇓, which is ↓ + ↓.

    vv === v + v  #=> true"""

def tiny(g: Any) -> Any:
    """tiny(g)
  The game `{0 || 0 | -g}`.

    0 < tiny(2) and tiny(2) < ↑  #=> true"""

def miny(g: Any) -> Any:
    """miny(g)
  The game `{g | 0 || 0}`, which is `-tiny(g)`.

    {2 | 0 || 0}  #=> miny(2)"""

def is_number(g: Any) -> Any:
    """is_number(g)
  Whether the game equals a number.

    [is_number({0 | 1}), is_number({1 | 0})]  #=> [true, false]"""

def is_integer(g: Any) -> Any:
    """is_integer(g)
  Whether the game equals an integer.

    is_integer({1/2 | 2})  #=> true"""

def is_nimber(g: Any) -> Any:
    """is_nimber(g)
  Whether the game equals a nim heap.

    is_nimber({↑ | ↓})  #=> true"""

def is_infinitesimal(g: Any) -> Any:
    """is_infinitesimal(g)
  Whether the game lies between every negative number and every positive one, as 0 does.

    is_infinitesimal(tiny(1))  #=> true"""

def is_numberish(g: Any) -> Any:
    """is_numberish(g)
  Whether the game is a number plus an infinitesimal.

    is_numberish(3↑*)  #=> true"""

def is_hot(g: Any) -> Any:
    """is_hot(g)
  Whether the left stop is above the right stop. For a loopy game these are the strong stops.

    is_hot({1 | 0})  #=> true"""

def is_all_small(g: Any) -> Any:
    """is_all_small(g)
  Whether the canonical form is a dicot, so that no number but 0 occurs in it.

    [is_all_small(↑*), is_all_small(tiny(1))]  #=> [true, false]"""

def is_switch(g: Any) -> Any:
    """is_switch(g)
  Whether the game equals `{x | y}` for numbers with x > y.

    is_switch(1 ± 2)  #=> true"""

def atomic_weight(g: Any) -> Any:
    """atomic_weight(g)
  How many ups an infinitesimal is worth beside a remote star, as a game. It is an error where
  there is none.

    [atomic_weight(⇑*), atomic_weight({⇑ | ↓})]  #=> [2, 1/2]
    atomic_weight(1)                             #=> error: no atomic weight"""

def norton_product(g: Any, unit: Any) -> Any:
    """norton_product(g, unit)
  Norton's product: g copies of a unit, where g may be any game. It respects sums and order in g
  if the unit is positive.

    norton_product(1/2, ↑)  #=> {⇑* | ↓*}
    norton_product(1/2, *)  #=> ↑"""

def ordinal_sum(g: Any, h: Any) -> Any:
    """ordinal_sum(g, h)
  The game g : h, in which a move in g also removes h. It depends on the tree of g, and serves
  under every convention.

    [ordinal_sum(1, -1), ordinal_sum(*, 1), ordinal_sum(*, on)]  #=> [1/2, ↑*, upon + *]"""

def conway_product(g: Any, h: Any) -> Any:
    """conway_product(g, h)
  Conway's product of the canonical forms. Of numbers it is the ordinary product, and of nimbers
  the nim product.

    [conway_product(3/2, 1/4), conway_product(*2, *2)]  #=> [3/8, *3]"""

def nim_product(a: Any, b: Any) -> Any:
    """nim_product(a, b)
  The product of two whole numbers below 2^128 in the field of nimbers.

    nim_product(8, 8)  #=> 13"""

def nim_inverse(a: Any) -> Any:
    """nim_inverse(a)
  The inverse of a whole number from 1 to 2^128 - 1 in the field of nimbers.

    nim_product(5, nim_inverse(5))  #=> 1"""

def ugly_product(a: Any, b: Any) -> Any:
    """ugly_product(a, b)
  The product that gives the nim values of acrostic games. It distributes over the nim sum. From
  Winning Ways, chapter 14.

    [ugly_product(2, 2), ugly_product(4, 3)]  #=> [1, 1]"""

@overload
def uptimal(digits: Any, *, base: Any = ...) -> Any:
    """uptimal(digits, base:)
uptimal(g, base:, number:)
  From a list of digits, a string or an expansion, the game d₁·↑ + d₂·↑² + …. From a game, its
  expansion or `none`. A game with a number part, such as `6 + ↑`, gives `none` unless `number:
  true` allows that part. A negative digit has an overbar or stands in brackets, and a nimber may
  follow. An expansion has the fields `number`, `digits`, `star` and `ascii`, and can be compared
  with a string. `base` is a game `{0 | h}` to take the place of ↑.

    uptimal([2, -1, 4]) == uptimal(\"0.2(-1)4\")  #=> true
    uptimal(uptimal([2, -1, 4]))                #=> 0.21̄4
    [uptimal({↑ | *}), uptimal(tiny(1))]        #=> [0.11, none]
    uptimal(6 + ↑ + *, number: true)            #=> 6.1*"""
@overload
def uptimal(g: Any, *, base: Any = ..., number: Any = ...) -> Any: ...

def up_nth(n: Any, *, base: Any = ...) -> Any:
    """up_nth(n, base:)
  The n-th power of ↑, or of a base `{0 | h}`: the game `{0 | h - the earlier powers}`.

    up_nth(2)  #=> {0 | ↓*}"""

def is_even(g: Any) -> Any:
    """is_even(g)
  Whether every option of the canonical form is odd, as for an even integer. In misère play,
  whether the canonical form of an impartial game is younger than that of `g + *`.

    [is_even(2), is_even(*), is_even(*2)]  #=> [true, false, false]
    is_even(*2) under misere               #=> true"""

def is_odd(g: Any) -> Any:
    """is_odd(g)
  Whether the canonical form has options, and all of them are even. In misère play, whether an
  impartial game is not even.

    [is_odd(1), is_odd(*), is_odd(1/2)]  #=> [true, true, false]"""

def is_even_tempered(g: Any) -> Any:
    """is_even_tempered(g)
  Whether the game is a number, or every option of its canonical form is odd-tempered.

    [is_even_tempered(1/2), is_even_tempered(±1 + *)]  #=> [true, true]"""

def is_odd_tempered(g: Any) -> Any:
    """is_odd_tempered(g)
  Whether the game is no number, and every option of its canonical form is even-tempered.

    [is_odd_tempered(±1), is_odd_tempered(↑)]  #=> [true, false]"""

def is_tiny(g: Any, *, number: Any = ...) -> Any:
    """is_tiny(g, number:)
  Whether the game equals `tiny(h)` or `miny(h)`, for an h that is at least some positive number.
  With `number: true`, a number may be added.

    [is_tiny(miny(2)), is_tiny(↑), is_tiny(1 + tiny(2), number: true)]  #=> [true, false, true]"""

def is_atomic(g: Any) -> Any:
    """is_atomic(g)
  Whether the game has an `atomic_weight`.

    [is_atomic(⇑*), is_atomic(1)]  #=> [true, false]"""

def stop_count(g: Any) -> Any:
    """stop_count(g)
  How many lines of play in the canonical form end where they first reach a number.

    stop_count({4 | 2 || -1})  #=> 3"""

def companion(g: Any) -> Any:
    """companion(g)
  The image of the game under the symmetry of the lattice of games born by a day, which exchanges
  0 and `*`.

    map([0, ↑, *2, {1 | 0}], companion)  #=> [*, ↑*, *2, {1 | *}]"""

def subordinate(g: Any, base: Any) -> Any:
    """subordinate(g, base)
  A game h for which `ordinal_sum(base, h) == g`. It is read off the canonical form of g and
  checked, and is an error if that fails.

    subordinate(3/8, 1)  #=> -3/2"""

@overload
def sign_expansion(x: Any) -> Any:
    """sign_expansion(x)
sign_expansion(signs)
  The signs that lead from 0 to a number, as a string of `+` and `-`. They are its Hackenbush
  stalk. Given such a string, the number.

    sign_expansion(3/8)    #=> +--+
    sign_expansion(\"++-\")  #=> 3/2"""
@overload
def sign_expansion(signs: Any) -> Any: ...

def sensible_options(g: Any, player: Any) -> Any:
    """sensible_options(g, player)
  The player's options that are at least as good as some option of the canonical form.

    sensible_options({-1, 0, 2 | 1}, L)  #=> [2]"""

def sensible_lines(g: Any, player: Any) -> Any:
    """sensible_lines(g, player)
  For each of the player's options in the canonical form, a line of play in the game that reaches
  it. Each of the opponent's moves in the line reverses the move before it.

    sensible_lines({1 | 0, 1/2}, R)   #=> [[0]]
    sensible_lines({↑ | 1/4 + ↓}, L)  #=> [[↑, *, 0]]"""

def left_stop(g: Any, *, strong: Any = ...) -> Any:
    """left_stop(g, strong:)
  The number that is reached when Left starts, and both play well until the game is a number. A
  loopy game may also stop at `on`, `off`, or a number plus `over` or `under`, and `strong: true`
  leaves those last two out. One that equals no stopper has a stop for each side.

    left_stop({4 | 2 || -1})                                              #=> 2
    [left_stop({1 + over | 0}), left_stop({1 + over | 0}, strong: true)]  #=> [1 + over, 1]"""

def right_stop(g: Any, *, strong: Any = ...) -> Any:
    """right_stop(g, strong:)
  The number that is reached when Right starts.

    right_stop(sum([±n for n in 1..24]))  #=> -12"""

def mean(g: Any) -> Any:
    """mean(g)
  What each copy is worth in a sum of many.

    mean({4 | 2 || -1})  #=> 1"""

def temperature(g: Any) -> Any:
    """temperature(g)
  The tax on moves above which the game is its mean. That of the number m/2^k, in lowest terms,
  is -1/2^k.

    [temperature({4 | 2 || -1}), temperature(↑), temperature(3/4)]  #=> [2, 0, -1/4]"""

def thermograph(g: Any, *, from_: Any = ...) -> Any:
    """thermograph(g, from:)
  The stops of the game as the tax rises from 0, or `from: -1`. The fields `left` and `right`
  list the corners `[tax, stop]` of each wall, up to the foot of the mast.

    thermograph({4 | 2 || -1})  #=> (left: [[0, 2], [1, 2], [2, 1]], right: [[0, -1], [2, 1]])"""

@overload
def incentives(g: Any) -> Any:
    """incentives(g)
incentives(g, player)
  The greatest of the gains that a move makes, for one player or for both.

    incentives({3 | 1})  #=> [{2 | 0}]
    incentives(↑, L)     #=> [↓]"""
@overload
def incentives(g: Any, player: Any) -> Any: ...

def cool(g: Any, t: Any) -> Any:
    """cool(g, t)
  The game with a tax of t on every move, until it freezes at its mean. The tax is at least -1.

    [cool({3 | -1}, t) for t in 1..3]  #=> [{2 | 0}, 1*, 1]"""

def heat(g: Any, t: Any) -> Any:
    """heat(g, t)
  The game with a bonus of the game t on every move, down to the numbers.

    heat(*, 2)  #=> ±2"""

def overheat(g: Any, s: Any, t: Any) -> Any:
    """overheat(g, s, t)
  Overheating from s to t: an integer n becomes n·s, and every other move earns t.

    overheat(1/2, 1*, 1)  #=> {1 | *}"""

def reduced_canonical(g: Any) -> Any:
    """reduced_canonical(g)
  The simplest game that differs from g by an infinitesimal.

    reduced_canonical({2*, 2 | ↑})  #=> {2 | 0}"""

def freeze(g: Any) -> Any:
    """freeze(g)
  The game cooled by its own temperature: its mean, plus an infinitesimal.

    freeze({3 | -1})  #=> 1*"""

def dissociation(g: Any) -> Any:
    """dissociation(g)
  Norton's thermal dissociation: the game is its `mean` plus its `particles`. Each of those is an
  infinitesimal `value`, heated by its `temperature`, and the hottest is first.

    dissociation({3 | -1} + ↑)  #=> (mean: 1, particles: [(temperature: 2, value: *), (temperature: 0, value: ↑)])"""

@overload
def compound_thermograph(games: Any) -> Any:
    """compound_thermograph(games)
compound_thermograph(games, player)
  What a player, who is Left unless named, is sure of in the sum of a list of games by playing
  Thermostrat. For Left, the right wall is the sum of the right walls, and the width is the
  greatest of the widths.

    compound_thermograph([±2, ±1])  #=> (left: [[0, 1], [1, 1], [2, 0]], right: [[0, -3], [1, -1], [2, 0]])"""
@overload
def compound_thermograph(games: Any, player: Any) -> Any: ...

def orthodox_options(g: Any, player: Any, *, tax: Any = ...) -> Any:
    """orthodox_options(g, player, tax:)
  The options that reach the player's wall of the thermograph at a tax, which is the temperature
  of the game unless it is given. A game that is colder than the tax has none.

    let g = {2, {9 | 1} | -2}
    [orthodox_options(g, L, tax: 0), orthodox_options(g, R)]  #=> [[2], [-2]]"""

def orthodox_line(g: Any, player: Any, *, tax: Any = ...) -> Any:
    """orthodox_line(g, player, tax:)
  The positions that follow when the player starts, and each in turn takes the first of the
  `orthodox_options` at that one tax, while there is one. At a tax of 0 it ends at the stop.

    orthodox_line({4 | 2 || -1}, L, tax: 0)  #=> [{4 | 2}, 2]"""

def grundy(g: Any) -> Any:
    """grundy(g)
  The nim value under the current convention: the k for which `g + *k` is a P-position.

    grundy(kayles(10^15))   #=> 1
    grundy(0) under misere  #=> 1"""

def nim_values(rules: Any, n: Any) -> Any:
    """nim_values(rules, n)
  The nim values of heaps 0 to n, under the current convention.

    nim_values(0.123, 8)  #=> [0, 1, 0, 2, 2, 1, 0, 0, 2]"""

@overload
def period(rules: Any, *, heap: Any = ...) -> Any:
    """period(rules, heap:)
period(Q)
  The `period` and `preperiod` of the normal-play nim values of a take-and-break game, of Φ in a
  quotient, or of the outcomes of a partizan subtraction game under the current convention. Where
  the values of a hexadecimal or an all-but subtraction game rise with each period, the rise is a
  third field, `saltus`. It is always proved; if the heaps up to `heap` prove none, that is a
  limit error. Without `heap`, dal looks for up to half a minute's worth of steps.

    period(kayles)                       #=> (period: 12, preperiod: 71)
    period(subtraction([1, 2], [1, 7]))  #=> (period: 1, preperiod: 8)
    period(octal(\"0.3F\"))                #=> (period: 6, preperiod: 0, saltus: 3)
    period(0.6, heap: 1000)              #=> error: none up to heap 1000"""
@overload
def period(Q: Any) -> Any: ...

def genus(g: Any) -> Any:
    """genus(g)
  The genus of an impartial game: its nim value, raised to the misère nim values of it plus 0, 1,
  2… copies of `*2`, as far as the two that then alternate. A string is read as a genus, and a
  list as the genera of a game's options. Tame genera can be added with `+`. The fields are
  `nim_value` and `superscripts`.

    genus(0.123(8))                 #=> 2^1420
    genus([\"0^120\", \"0^02\"])        #=> 1^20
    genus(\"2^20\") + genus(\"1^031\")  #=> 3^31"""

def is_tame(g: Any) -> Any:
    """is_tame(g)
  Whether every subposition of the misère canonical form has the two nim values of some position
  of Nim. Of a genus, whether it is that of a position of Nim.

    [is_tame(kayles(4)), is_tame(kayles(5))]  #=> [true, false]"""

@overload
def conway(g: Any) -> Any:
    """conway(g)
conway(text)
  The misère canonical form of an impartial game in Conway's notation, as a string; or the game
  that such a string spells. A digit is a nim heap, and games side by side are options. After a
  game, `#` makes the game with that one option, and a digit in brackets adds that heap. A heap
  above 9 stands in braces. Subscripts may also be typed as `₂`, `_2` or `_{2#}`.

    conway({0, {*2}})  #=> 2#0
    conway(\"2[2#]\")    #=> {2·*2}"""
@overload
def conway(text: Any) -> Any: ...

def misere_difference(g: Any, h: Any) -> Any:
    """misere_difference(g, h)
  The one impartial game x with `h + x == g` under `misere.impartial`, or `none`.

    [misere_difference(*3, *2), misere_difference(*4, *2)]  #=> [*, none]"""

def parts(g: Any) -> Any:
    """parts(g)
  The games x for which some y has `x + y == g` under `misere.impartial`. Of x and `x + *` only
  the even one is listed, and 0 and g itself are left out. `partitions(g)` gives the ways to
  write g as a sum of primes.

    parts(*2 + *2)  #=> [*2]"""

def is_prime(g: Any) -> Any:
    """is_prime(g)
  Whether an impartial game is neither 0 nor `*` in misère play, and has no `parts`.

    [is_prime(*4), is_prime({*2})]  #=> [true, false]"""

def is_extraverted(g: Any) -> Any:
    """is_extraverted(g)
  Whether an impartial game is a part of `{g}` in misère play. Then each of its options is a part
  of it.

    [is_extraverted(*2), is_extraverted(*4)]  #=> [true, false]"""

def is_introverted(g: Any) -> Any:
    """is_introverted(g)
  Whether an impartial game is a part of each of its options in misère play.

    [is_introverted(*), is_introverted(*2)]  #=> [true, false]"""

def mate(g: Any) -> Any:
    """mate(g)
  The misère canonical form with `*` in the place of each 0, simplified. In misère play `g +
  mate(g)` is a P-position.

    mate({0, {*2}})  #=> {*, {*2}}"""

def is_linked(g: Any, h: Any) -> Any:
    """is_linked(g, h)
  Whether some impartial game t makes both `g + t` and `h + t` P-positions in misère play.

    [is_linked(*2, *2 + *2), is_linked(0, *2 + *2)]  #=> [false, true]"""

def link(g: Any, h: Any) -> Any:
    """link(g, h)
  Such a game t, or `none`.

    let t = link(0, *2 + *2)
    [outcome(t), outcome(*2 + *2 + t)] under misere  #=> [P, P]"""

def is_generally_tame(g: Any) -> Any:
    """is_generally_tame(g)
  Whether the normal and misère nim values are those of a position of Nim, the generally tame
  options alone give both by the mex rule, and each other option has moves to generally tame
  games that restore each. These kinds are all of the misère canonical form.

    [is_generally_tame(conway(\"(2#1)2##\")), is_tame(conway(\"(2#1)2##\"))]  #=> [true, false]"""

def is_tameable(g: Any) -> Any:
    """is_tameable(g)
  The same as `is_generally_tame`, with tameable games in the place of generally tame ones. A
  game of nim value 0 need have no tameable option.

    is_tameable(conway(\"2#0\"))  #=> false"""

def is_restive(g: Any) -> Any:
    """is_restive(g)
  Whether the nim value is 0 or 1, the misère nim value is greater, and every option is tame.

    is_restive(conway(\"2#0\"))  #=> true"""

def is_generally_restive(g: Any) -> Any:
    """is_generally_restive(g)
  Whether the two nim values are those of a restive game and are given by the generally tame
  options alone, and each other option has moves to generally tame or generally restive games
  that restore each. The other value of such a reply must be 0, 1, the misère value or that plus
  `*`.

    is_generally_restive(conway(\"2#0\"))  #=> true"""

def is_restless(g: Any) -> Any:
    """is_restless(g)
  Whether the misère nim value is 0 or 1, the nim value is greater, and every option is generally
  tame.

    is_restless(conway(\"2#1\"))  #=> true"""

def is_half_tame(g: Any) -> Any:
    """is_half_tame(g)
  Whether g is not generally tame, but `g + g` is, and has both nim values 0.

    is_half_tame(conway(\"2#0\"))  #=> true"""

def loopy(name: Any, options: Any) -> Any:
    """loopy(name = options, …)
  The game that some equations define. The first name is the start, and the names mean nothing
  outside. Each may stand as an option, or as the negative of one. Braces with no bar are
  impartial.

    loopy(a = {0 | b}, b = {0 | a})      #=> over
    outcome(loopy(a = {a, b}, b = {b}))  #=> D"""

@overload
def result(g: Any) -> Any:
    """result(g)
result(g, player)
  What best play gives a player who moves first, under the current convention: `\"win\"`, `\"lose\"`
  or `\"draw\"`. A partizan game needs the player.

    [result(tis, L), result(tis, R)]  #=> [\"draw\", \"lose\"]"""
@overload
def result(g: Any, player: Any) -> Any: ...

@overload
def drawing_moves(g: Any) -> Any:
    """drawing_moves(g)
drawing_moves(g, player)
  The options after which best play goes on for ever. `winning_moves` gives those that win.

    drawing_moves({dud, -1 | 0}, L)  #=> [dud]"""
@overload
def drawing_moves(g: Any, player: Any) -> Any: ...

D: Any
"""D
  The outcome in which play is drawn, whoever starts.

    outcome(dud)  #=> D"""

N_hat: Any
"""N_hat
  The outcome in which Left wins if she starts, and draws if Right does.

    outcome({0 | dud})  #=> N_hat"""

P_hat: Any
"""P_hat
  The outcome in which Left draws if she starts, and wins if Right does.

    outcome(tis)  #=> P_hat"""

N_check: Any
"""N_check
  The outcome in which Right wins if he starts, and draws if Left does.

    outcome({dud | 0})  #=> N_check"""

P_check: Any
"""P_check
  The outcome in which Right draws if he starts, and wins if Left does.

    outcome(tisn)  #=> P_check"""

def onside(g: Any) -> Any:
    """onside(g)
  The canonical stopper that equals g when endless play is a win for Left. It is proved, or else
  is unknown, which is a limit error.

    [onside(tis), onside(dud)]  #=> [1, on]"""

def offside(g: Any) -> Any:
    """offside(g)
  The same as `onside`, when endless play is a win for Right.

    [offside(tis), offside(dud)]  #=> [0, off]"""

def upsum(g: Any, h: Any) -> Any:
    """upsum(g, h)
  The onside of the sum of two stoppers.

    upsum(over, under)  #=> over"""

def downsum(g: Any, h: Any) -> Any:
    """downsum(g, h)
  The offside of the sum of two stoppers.

    downsum(over, under)  #=> under"""

def variety(g: Any) -> Any:
    """variety(g)
  The variety of a stable stopper: the common value of its `upsum_variety` and `downsum_variety`
  at its own degree. It is an error where there is none.

    variety(upon)  #=> -uponth
    variety(oof)   #=> error: not idempotent"""

def is_stable(g: Any) -> Any:
    """is_stable(g)
  Whether the degree of a stopper is idempotent, and its two varieties at that degree are equal.

    [is_stable(over), is_stable(oof)]  #=> [true, false]"""

def upsum_variety(g: Any, d: Any) -> Any:
    """upsum_variety(g, d)
  For an idempotent d, `upsum(g, downsum(-g, -d))`.

    upsum_variety(over, over)  #=> over"""

def downsum_variety(g: Any, d: Any) -> Any:
    """downsum_variety(g, d)
  For an idempotent d, `downsum(g, upsum(-g, d))`.

    downsum_variety(1, over)  #=> over"""

def is_idempotent(g: Any) -> Any:
    """is_idempotent(g)
  Whether `g + g == g`.

    [is_idempotent(over), is_idempotent(upon)]  #=> [true, false]"""

def is_pseudonumber(g: Any) -> Any:
    """is_pseudonumber(g)
  Whether the game equals a number, a number plus `over` or `under`, `on` or `off`.

    [is_pseudonumber(1 + over), is_pseudonumber(upon)]  #=> [true, false]"""

def is_stopper(g: Any) -> Any:
    """is_stopper(g)
  Whether the graph of the game has no endless play in turns, from any position. For the value,
  take `canonical` first.

    [is_stopper(over), is_stopper(over + under)]  #=> [true, false]"""

def is_plumtree(g: Any) -> Any:
    """is_plumtree(g)
  Whether every cycle in the graph of the game is a single move.

    [is_plumtree(upon), is_plumtree(tis)]  #=> [true, false]"""

def is_loopfree(g: Any) -> Any:
    """is_loopfree(g)
  Whether the graph of the game has no cycle.

    [is_loopfree(↑), is_loopfree(over)]  #=> [true, false]"""

def smith(g: Any) -> Any:
    """smith(g)
  Smith's value of an impartial game, loopy or short, in normal play. It is n if the game acts as
  `*n`. Otherwise it is written `inf(…)`, with the finite values of the options, which are its
  field `exits`.

    smith(loopy(a = {b, 0}, b = {a}))  #=> 1
    smith(loopy(a = {a, 0}) + *2)      #=> inf(2)"""

@overload
def fox_and_geese(*, geese: Any = ..., fox: Any = ..., width: Any = ..., range: Any = ...) -> Any:
    """fox_and_geese(geese:, fox:, width:, range:)
fox_and_geese(board, range:)
  Fox and Geese, which is loopy. Left's geese step diagonally down to row 1, and Right's fox
  along any diagonal, by up to `range` squares. A square is `[row, column]`, counting from 1, and
  the `width` is 8 unless it is given. The board has no top, so a fox that is level with the
  highest goose is `off`. A position prints as its board, with `x` for a goose and `o` for the
  fox. With no position, this gives the ruleset. From Winning Ways, chapter 20.

    let g = fox_and_geese(geese: [[4, 2], [4, 4]], fox: [1, 1], width: 4)
    g             #=> fox_and_geese(\".x.x|....|....|o...\")
    canonical(g)  #=> over"""
@overload
def fox_and_geese(board: Any, *, range: Any = ...) -> Any: ...

on: Any
"""on
  The loopy game `{on |}`: Left may pass for ever. No game is greater.

    on > 10^9  #=> true

  Its definition, to copy and vary:

    let on = loopy(a = {a |})"""

off: Any
"""off
  The loopy game `{| off}`, which is `-on`.

    on + off  #=> dud

  Its definition, to copy and vary:

    let off = loopy(a = {| a})"""

over: Any
"""over
  The loopy game `{0 | over}`. It is above every short infinitesimal, and below every positive
  number.

    over + over + ↑  #=> over

  Its definition, to copy and vary:

    let over = loopy(a = {0 | a})"""

under: Any
"""under
  The loopy game `{under | 0}`, which is `-over`. After an expression, the word names a
  convention instead.

    {under | 0}                  #=> under
    outcome(under) under normal  #=> R

  Its definition, to copy and vary:

    let under = loopy(a = {a | 0})"""

dud: Any
"""dud
  The deathless universal draw, `{dud | dud}`. It equals `on & off`.

    outcome(dud + 100)  #=> D

  Its definition, to copy and vary:

    let dud = loopy(a = {a | a})"""

upon: Any
"""upon
  The loopy game `{upon | *}`: the sum of all the powers of ↑.

    upon + * == loopy(a = {0, a | 0})  #=> true

  Its definition, to copy and vary:

    let upon = loopy(a = {a | *})"""

uponth: Any
"""uponth
  The loopy game `{0 | canonical(-upon + *)}`, which is the degree of `upon`.

    degree(upon)  #=> uponth

  Its definition, to copy and vary:

    let uponth = loopy(a = {0 | b}, b = {0 | 0, b})"""

hot: Any
"""hot
  The loopy game `{on | off}`.

    hot + hot  #=> dud

  Its definition, to copy and vary:

    let hot = {on | off}"""

oof: Any
"""oof
  The loopy game `{0 | off}`.

    {0 | oof}  #=> tiny(on)

  Its definition, to copy and vary:

    let oof = {0 | off}"""

ace: Any
"""ace
  The loopy game `{0 | tiny(on)}`.

    ace + ace  #=> deuce

  Its definition, to copy and vary:

    let ace = {0 | tiny(on)}"""

deuce: Any
"""deuce
  The loopy game `{0 | ace}`.

    deuce > ace  #=> true

  Its definition, to copy and vary:

    let deuce = {0 | ace}"""

tis: Any
"""tis
  The loopy game `{tisn |}`. It equals no stopper.

    tis  #=> 1 & 0

  Its definition, to copy and vary:

    let tis = loopy(a = {b |}, b = {| a})"""

tisn: Any
"""tisn
  The loopy game `{| tis}`, which is `-tis`.

    tis + tisn  #=> 1 & -1

  Its definition, to copy and vary:

    let tisn = first(left(tis))"""

backsliding_toads_and_frogs: Any
"""backsliding_toads_and_frogs
  `toads_and_frogs` in which a piece may also step backwards, to an empty cell. It is loopy. From
  Winning Ways, chapter 11.

    canonical(backsliding_toads_and_frogs(\"tt..f\"))  #=> on

  Its definition, to copy and vary:

    let backsliding_toads_and_frogs = toads_and_frogs(back: 1)"""

def octal(code: Any) -> Any:
    """octal(code)
  A take-and-break game. Bit k of digit n lets a player take n counters from a heap and leave the
  rest in k heaps. Digits may be hexadecimal, and those in square brackets repeat for ever. A
  plain octal code needs no call: `0.123`.

    nim_values(octal(\"0.3F\"), 6)  #=> [0, 1, 2, 0, 1, 2, 3]
    octal(\"0.[3]\") == nim         #=> true"""

nim: Any
"""nim
  Nim: take any number from one heap. `nim(n)` is the nimber `*n`.

    outcome(nim(1, 2, 3))  #=> P"""

kayles: Any
"""kayles
  Kayles, 0.77: knock down one pin, or two neighbours.

    grundy(kayles(3, 4, 6))  #=> 1"""

dawsons_kayles: Any
"""dawsons_kayles
  Dawson's Kayles, 0.07: knock down two neighbouring pins.

    period(dawsons_kayles).period  #=> 34"""

dawsons_chess: Any
"""dawsons_chess
  Dawson's Chess, 0.137.

    dawsons_chess(9) === dawsons_kayles(10)  #=> true"""

grundys_game: Any
"""grundys_game
  Grundy's game: split a heap into two unequal heaps.

    options(grundys_game(6))  #=> [grundys_game(1, 5), grundys_game(2, 4)]"""

@overload
def subtraction(amounts: Any, *, all_but: Any = ...) -> Any:
    """subtraction(amounts, all_but:)
subtraction(lefts, rights)
  The game in which a move takes one of these amounts from a heap. With two lists, each player
  has their own. With `all_but: true`, a move takes any amount but these.

    nim_values(subtraction([1, 2]), 5)          #=> [0, 1, 2, 0, 1, 2]
    canonical(subtraction([1, 2], [1, 7])(2))   #=> ↑
    period(subtraction([2, 3], all_but: true))  #=> (period: 4, preperiod: 0, saltus: 2)"""
@overload
def subtraction(lefts: Any, rights: Any) -> Any: ...

def coins(graph: Any, *, loopy: Any = ..., name: Any = ...) -> Any:
    """coins(graph, loopy:, name:)
  Coins that slide along the edges of a directed graph, which may have cycles only with `loopy:
  true`. The graph is a dictionary from each vertex to a list of its successors, a list of
  `[from, to]` edges, or a directed `graph`. A position names the vertex of each coin.

    let board = coins([\"w\": [\"end\", \"z\"], \"z\": [\"y\"], \"y\": [\"x\", \"end\"], \"x\": [\"end\"]])
    genus(board(\"w\"))               #=> 1^20
    winning_moves(board(\"x\", \"y\"))  #=> [board(\"x\", \"x\")]"""

clobber: Any
"""clobber
  Clobber: Left moves an `x`, and Right an `o`, onto a neighbouring stone of the other colour. A
  board has bars or newlines between its rows, and `.` for an empty cell.

    canonical(clobber(\"xxo\"))  #=> ↑"""

impartial_clobber: Any
"""impartial_clobber
  Clobber in which either player may move any stone.

    genus(impartial_clobber(\"xxxooo\"))  #=> 0^02"""

leftmost_clobber: Any
"""leftmost_clobber
  Clobber on one row, played always in the leftmost group of stones that has both colours.

    outcome(leftmost_clobber(\"xoxoxo\"))                               #=> L
    leftmost_clobber(\"xx.xo.oxx\") === clobber(\"xo\") ▷ clobber(\"oxx\")  #=> true"""

leftmost_impartial_clobber: Any
"""leftmost_impartial_clobber
  Impartial Clobber on one row, played always in the leftmost group of stones that has both
  colours.

    leftmost_impartial_clobber(\"xo.xo\") === * ▷ *  #=> true"""

domineering: Any
"""domineering
  Domineering: Left places dominoes upright, and Right across. A board has `.` and blocked `#`;
  two numbers are its rows and columns.

    canonical(domineering(\"..|.#\"))  #=> *
    canonical(domineering(2, 3))     #=> {2 | -1/2}"""

cram: Any
"""cram
  Domineering in which either player may place a domino either way.

    grundy(cram(2, 3))  #=> 1"""

toads_and_frogs: Any
"""toads_and_frogs
toads_and_frogs(forward:, jump:, back:)
  Left's toads `T` go right and Right's frogs `F` go left: one step to an empty `.`, or a jump
  over one of the other kind. With `forward` and `jump` it is the game in which a slide may be of
  up to so many cells, and a jump over up to so many. With `back`, a piece may also slide up to
  so many cells backwards, and the game is loopy.

    canonical(toads_and_frogs(\"T.TFF\"))                        #=> ↑
    canonical(toads_and_frogs(forward: 1, jump: 2)(\"TT..FF\"))  #=> *

  Its definition, to copy and vary:

    fn toads_and_frogs(forward = 1, jump = 1, back = 0)
      fn passed(other) = [repeat(\".\", k - 1) for k in 1..forward] + [repeat(other, k) for k in 1..jump]
      let gaps = [repeat(\".\", k) for k in 1..back]
      board_ruleset(
        left: [\"T\\(cells). -> .\\(cells)T\" for cells in passed(\"F\")] + [\"\\(gap)T -> T\\(gap)\" for gap in gaps],
        right: [\".\\(cells)F -> F\\(cells).\" for cells in passed(\"T\")] + [\"F\\(gap) -> \\(gap)F\" for gap in gaps],
        loopy: back > 0,
        symbols: \"TF\",
        aliases: [\"t\": \"T\", \"f\": \"F\"],
      )
    end"""

amazons: Any
"""amazons
  Left's `x` or Right's `o` moves as a chess queen, and then shoots as one, which blocks a cell
  with `#`.

    canonical(amazons(\"x.o\"))  #=> *"""

konane: Any
"""konane
  Left's `x` or Right's `o` jumps an enemy stone along a row or column and takes it, and may go
  on jumping in the same direction.

    left(konane(\"xo.o.\"))  #=> [konane(\"....x\"), konane(\"..xo.\")]"""

toppling_dominoes: Any
"""toppling_dominoes
  Left topples an `L`, Right an `R` and either a `G`, to the left or right. It goes, with all
  that stand next in line on that side.

    canonical(toppling_dominoes(\"LRL\"))  #=> 1/2"""

wythoff: Any
"""wythoff
wythoff(r:)
  Wythoff's game on two heaps: take from one, or equally from both. With `r` it is Fraenkel's
  game, in which the amounts from the two heaps may differ by less than r.

    winning_moves(wythoff(4, 6))  #=> [wythoff(3, 5)]
    outcome(wythoff(r: 2)(1, 3))  #=> P

  Its definition, to copy and vary:

    fn wythoff(r = 1)
      if kind(r) != \"number\" or r < 1 or r != floor(r) then fail(\"`r` is a whole number, 1 or more.\") end
      fn moves([m, n])
        let from_one = [[[a, n]] for a in 0..m - 1] + [[[m, b]] for b in 0..n - 1]
        from_one + [[[m - a, n - b]] for a in 1..m for b in max(1, a - r + 1)..min(n, a + r - 1)]
      end
      ruleset(moves: moves, on: \"pairs\")
    end"""

hackenbush: Any
"""hackenbush
  Left cuts an `L` (or `B`) edge, Right an `R`, and either a `G`; what is cut off from the ground
  falls. A position is stalks, from the ground up and with bars between, or a list of edges
  `[from, to, colour]` in which 0 is the ground.

    canonical(hackenbush(\"LRRL\"))                                   #=> 3/8
    canonical(hackenbush([[0, 1, \"G\"], [1, 2, \"G\"], [2, 0, \"G\"]]))  #=> *"""

childish_hackenbush: Any
"""childish_hackenbush
  Hackenbush in which no cut may make another edge fall.

    canonical(childish_hackenbush(\"LR\"))  #=> 0"""

col: Any
"""col
  Col: colour a vertex that has no neighbour of your own colour. A graph is a list of edges, in
  which `[v]` is a lone vertex; or `edges:` with the vertices already coloured by `left:` and
  `right:`; or a board, or its rows and columns.

    canonical(col(edges: [[1, 2], [2, 3]], left: [1]))  #=> -1/2"""

snort: Any
"""snort
  Snort: colour a vertex that has no neighbour of your opponent's colour. Its graphs are written
  as for `col`.

    canonical(snort([[1, 2], [2, 3]]))  #=> ±2
    canonical(snort(\"x.|..\"))           #=> {2 | 0}"""

cutthroat: Any
"""cutthroat
  Cutthroat: delete a vertex of your colour, and then every component of one colour. Each vertex
  is `left`'s or `right`'s.

    canonical(cutthroat(edges: [[1, 2], [1, 3]], left: [1], right: [2, 3]))  #=> ↑"""

impartial_cutthroat: Any
"""impartial_cutthroat
  Delete any vertex of a graph, and then every isolated one.

    grundy(impartial_cutthroat([[1, 2], [2, 3], [3, 1]]))  #=> 0"""

cutthroat_star: Any
"""cutthroat_star
  Cutthroat on a star whose centre is Left's. The two numbers count Left's leaves and Right's.

    canonical(cutthroat_star(1, 2))  #=> ⇑"""

impartial_cutthroat_star: Any
"""impartial_cutthroat_star
  Impartial Cutthroat on a star with so many leaves.

    genus(impartial_cutthroat_star(4))  #=> 2^20"""

fission: Any
"""fission
  Fission: an `x` splits into the two empty cells beside it, above and below for Left, and to
  left and right for Right. From Albert, Nowakowski and Wolfe, Lessons in Play.

    canonical(fission(\"..x..|.....|..x..\"))  #=> -4

  Its definition, to copy and vary:

    let fission = board_ruleset(left: [\".|x|. -> x|.|x\"], right: [\".x. -> x.x\"])"""

anti_clobber: Any
"""anti_clobber
  Anti-Clobber: Left moves an `x`, and Right an `o`, to an empty neighbour, and leaves a stone of
  the other colour behind. As in CGSuite.

    canonical(anti_clobber(\"x.o\"))  #=> *

  Its definition, to copy and vary:

    let anti_clobber = board_ruleset(left: [\"x. -> ox\"], right: [\"o. -> xo\"], symmetric: true)"""

hot_clobber: Any
"""hot_clobber
  Clobber in which a stone may take a neighbour of either colour. As in CGSuite.

    canonical(hot_clobber(\"xoxo\"))  #=> ±1

  Its definition, to copy and vary:

    let hot_clobber = board_ruleset(left: [\"x[xo] -> .x\"], right: [\"o[xo] -> .o\"], symmetric: true)"""

cannibal_clobber: Any
"""cannibal_clobber
  `hot_clobber`, by the name that it has in MCGS.

    canonical(cannibal_clobber(\"xxo\"))  #=> ↑

  Its definition, to copy and vary:

    let cannibal_clobber = hot_clobber"""

kings: Any
"""kings
  Clobber in which stones take as chess kings do. As in CGSuite.

    canonical(kings(\"xox|o.x\"))  #=> {⇑* | 0}

  Its definition, to copy and vary:

    let kings = board_ruleset(
      left: [\"xo -> .x\", \"x?|?o -> .?|?x\"],
      right: [\"ox -> .o\", \"o?|?x -> .?|?o\"],
      symmetric: true,
    )"""

knights: Any
"""knights
  Clobber in which stones take as chess knights do. As in CGSuite.

    canonical(knights(\"x..|..o\"))  #=> *

  Its definition, to copy and vary:

    let knights = board_ruleset(left: [\"x??|??o -> .??|??x\"], right: [\"o??|??x -> .??|??o\"], symmetric: true)"""

rooks: Any
"""rooks
  Clobber in which stones take as chess rooks do, on boards of up to 32 cells a side. As in
  CGSuite.

    canonical(rooks(\"x.o.x.o\"))  #=> *

  Its definition, to copy and vary:

    fn slides(us, them) = [\"\\(us)\\(repeat(\".\", k))\\(them) -> .\\(repeat(\".\", k))\\(us)\" for k in 0..30]
    let rooks = board_ruleset(left: slides(\"x\", \"o\"), right: slides(\"o\", \"x\"), symmetric: true, max_side: 32)"""

queens: Any
"""queens
  Clobber in which stones take as chess queens do, on boards of up to 16 cells a side. As in
  CGSuite.

    canonical(queens(\"x.o.o\"))  #=> ↓

  Its definition, to copy and vary:

    fn diagonal(row) = join([put(repeat(\"?\", len(row)), k, row[k]) for k in 0..len(row) - 1], \"|\")
    fn slides(us, them)
      let moves = [[us + repeat(\".\", k) + them, repeat(\".\", k + 1) + us] for k in 0..14]
      [\"\\(a) -> \\(b)\" for [a, b] in moves] + [\"\\(diagonal(a)) -> \\(diagonal(b))\" for [a, b] in moves]
    end
    let queens = board_ruleset(left: slides(\"x\", \"o\"), right: slides(\"o\", \"x\"), symmetric: true, max_side: 16)"""

nogo: Any
"""nogo
  NoGo: Left places an `x`, and Right an `o`, so that every group of stones of one colour keeps
  an empty neighbour. From Chou, Teytaud and Yen, Revisiting Monte-Carlo tree search on a normal
  form game: NoGo (2011).

    canonical(nogo(1, 3))  #=> ±1

  Its definition, to copy and vary:

    fn breathes(board, group) = any(group, stone => any(neighbours(board, stone), cell => board[cell] == \".\"))
    let nogo = board_ruleset(
      left: [\". -> x\"],
      right: [\". -> o\"],
      legal: board => all(regions(board, \"x\") + regions(board, \"o\"), group => breathes(board, group)),
      up_to: \"symmetry\",
    )"""

chomp: Any
"""chomp
  Chomp: eat a square of a bar, with all that lie below it and to its right. The top left square
  is poisoned, and is never eaten. Two numbers, in a list or not, are the rows and columns of a
  whole bar; `rows:` gives the length of each row. From Gale, A curious Nim-type game (1974).

    winning_moves(chomp(3, 4))  #=> [chomp(rows: [4, 2, 2])]

  Its definition, to copy and vary:

    # A position is the lengths of the rows. The poisoned square begins the first.
    fn bite(rows, r, c) = filter([if k < r then rows[k] else min(rows[k], c) end for k in 0..len(rows) - 1], n => n > 0)
    fn bar(given)
      let is_size = kind(given) == \"list\" and len(given) == 2
      let has_rows = kind(given) == \"record\" and keys(given) == [\"rows\"] and kind(given.rows) == \"list\"
      let rows = if is_size then repeat([given[1]], given[0]) elif has_rows then given.rows else [] end
      if rows == [] or last(rows) < 1 or rows != reverse(sort(rows)) then
        fail(\"A bar of Chomp is `chomp(3, 4)`, or `chomp(rows: [4, 4, 2])` with the longest row first.\")
      end
      (rows: rows)
    end
    let chomp = ruleset(
      moves: p => [[(rows: bite(p.rows, r, c))] for [r, n] in enumerate(p.rows) for c in 0..n - 1 if r + c > 0],
      on: \"pairs\",
      position: bar,
    )"""

ski_jumps: Any
"""ski_jumps
  Ski Jumps: Left's `L` slides east and Right's `R` west, any distance, and perhaps off the board
  or into a `#`. Either may instead jump down over an opponent, who becomes an `l` or an `r` and
  can jump no more. Boards have up to 32 cells a side. From Winning Ways, chapter 1.

    canonical(ski_jumps(\".L...|.R...|.....\"))  #=> 5/2

  Its definition, to copy and vary:

    # A skier who slides into the edge, which reads as `#`, leaves the board.
    fn east(skier, gap) = [\"\\(skier)\\(gap). -> .\\(gap)\\(skier)\", \"\\(skier)\\(gap)# -> .\\(gap)#\"]
    fn west(skier, gap) = [\".\\(gap)\\(skier) -> \\(skier)\\(gap).\", \"#\\(gap)\\(skier) -> #\\(gap).\"]
    fn slides(way, skiers) = flatten([way(skier, repeat(\".\", k)) for skier in skiers for k in 0..31])
    let ski_jumps = board_ruleset(
      left: slides(east, \"Ll\") + [\"L|[Rr]|. -> .|r|L\"],
      right: slides(west, \"Rr\") + [\"R|[Ll]|. -> .|l|R\"],
      max_side: 32,
    )"""

king_dirt: Any
"""king_dirt
  King Dirt: Left's `x` or Right's `o` moves as a chess king, and the cell that it leaves is
  blocked. A position is a board, or `board:` with the numbers of kings that `left:` and `right:`
  may yet place on empty cells. With `must_place: true`, a player who can place one must. As in
  MCGS.

    canonical(king_dirt(\"x.o\"))                                                    #=> *
    outcome(king_dirt(board: \"...|.o.|.o.\", left: 1, right: 1, must_place: true))  #=> R

  Its definition, to copy and vary:

    fn moves(p, side, king)
      let board = p.board
      let placed = [[put(put(p, \"board\", put(board, cell, king)), side, p[side] - 1)] for cell in cells(board, \".\") if p[side] > 0]
      if p.must_place and placed != [] then return placed end
      placed + [
        [put(p, \"board\", put(put(board, from, \"#\"), to, king))]
        for from in cells(board, king) for to in neighbours(board, from, diagonal: true) if board[to] == \".\"
      ]
    end
    fn start(given)
      let p = if kind(given) == \"record\" then given else (board: given) end
      if not set(keys(p)) <= set([\"board\", \"left\", \"right\", \"must_place\"]) then
        fail(\"A position of King Dirt has a `board`, and may have `left`, `right` and `must_place`.\")
      end
      let board = if kind(p.board) == \"list\" and all(p.board, n => kind(n) == \"number\") then grid(p.board[0], p.board[1]) else grid(p.board) end
      if cells(board, \".xo#\") != cells(board) then fail(\"A board of King Dirt holds `.`, `x`, `o` and `#`.\") end
      (board: board, left: get(p, \"left\", 0), right: get(p, \"right\", 0), must_place: get(p, \"must_place\", false))
    end
    let king_dirt = ruleset(left: p => moves(p, \"left\", \"x\"), right: p => moves(p, \"right\", \"o\"), on: \"pairs\", position: start)"""

battle_sheep: Any
"""battle_sheep
  Battle Sheep: send some, but not all, of a herd as far as they can go in a straight line. A
  field is a list of rows of numbers: Left's herds are positive, Right's negative, and 0 is
  empty. Its cells are hexagons, so a cell also touches those above on the right and below on the
  left. As in MCGS.

    canonical(battle_sheep([[3, 0, 0, -2]]))  #=> {1 | 0}

  Its definition, to copy and vary:

    fn is_free(field, r, c) = r in 0..len(field) - 1 and c in 0..len(field[r]) - 1 and field[r][c] == 0
    fn moves(field, sign)
      let found = []
      for [r, row] in enumerate(field) do
        for [c, herd] in enumerate(row) do
          if herd * sign < 2 then continue end
          for [down, across] in [[-1, 0], [-1, 1], [0, 1], [1, 0], [1, -1], [0, -1]] do
            let k = 0
            while is_free(field, r + (k + 1) * down, c + (k + 1) * across) do k += 1 end
            for sent in (if k > 0 then 1..herd * sign - 1 else [] end) do
              let after = field
              after[r][c] -= sent * sign
              after[r + k * down][c + k * across] = sent * sign
              found += [[after]]
            end
          end
        end
      end
      found
    end
    fn is_row(row) = kind(row) == \"list\" and all(row, herd => kind(herd) == \"number\")
    fn checked(field) = if kind(field) == \"list\" and all(field, is_row) then field else fail(\"A field is a list of rows of numbers.\") end
    let battle_sheep = ruleset(left: field => moves(field, 1), right: field => moves(field, -1), position: checked)"""

elephants_and_rhinos: Any
"""elephants_and_rhinos
  Toads and Frogs with no jumps: Left's `T` steps right, and Right's `F` steps left. They may
  also be written `E` and `R`. From Albert, Nowakowski and Wolfe, Lessons in Play.

    canonical(elephants_and_rhinos(\"TT.F.T..FF\"))  #=> {0 | -1}

  Its definition, to copy and vary:

    let elephants_and_rhinos = board_ruleset(
      left: [\"T. -> .T\"],
      right: [\".F -> F.\"],
      aliases: [\"t\": \"T\", \"f\": \"F\", \"E\": \"T\", \"R\": \"F\"],
    )"""

shove: Any
"""shove
  Shove: Left moves an `L`, and Right an `R`, one cell to the left, with everything that is to
  the left of it. What is in the first cell falls off. From Albert, Nowakowski and Wolfe, Lessons
  in Play.

    canonical(shove(\"RL.L\"))  #=> 11/2

  Its definition, to copy and vary:

    fn moves(row, us) = [[row[1..k] + \".\" + row[k + 1..len(row) - 1]] for [k, piece] in enumerate(row) if piece == us]
    let shove = ruleset(left: row => moves(row, \"L\"), right: row => moves(row, \"R\"), on: \"strings\", symbols: \"LR.\")"""

push: Any
"""push
  Push: Left moves an `L`, and Right an `R`, one cell to the left, with the unbroken line of
  pieces in its way. A piece that leaves the row is gone. From Albert, Nowakowski and Wolfe,
  Lessons in Play.

    canonical(push(\".RL\"))  #=> 7/4

  Its definition, to copy and vary:

    # The nearest empty cell on the left is filled. If there is none, the first piece falls off.
    fn pushed(row, k)
      let gap = max([0] + [j for j in 0..k if row[j] == \".\"])
      row[0..gap - 1] + row[gap + 1..k] + \".\" + row[k + 1..len(row) - 1]
    end
    fn moves(row, us) = [[pushed(row, k)] for [k, piece] in enumerate(row) if piece == us]
    let push = ruleset(left: row => moves(row, \"L\"), right: row => moves(row, \"R\"), on: \"strings\", symbols: \"LR.\")"""

quicksort: Any
"""quicksort
  Choose an entry of a list of numbers, and move the smaller ones before it and the larger ones
  after it. The list must change. From Chen, The Quicksort Game (2016).

    options(quicksort([2, 3, 1]))  #=> [quicksort([1, 2, 3]), quicksort([2, 1, 3])]

  Its definition, to copy and vary:

    fn pivoted(xs, p) = [x for x in xs if x < p] + [x for x in xs if x == p] + [x for x in xs if x > p]
    fn listed(xs) = if kind(xs) == \"list\" then xs else fail(\"A position is a list, such as `[3, 1, 2]` or `list(1..4)`.\") end
    let quicksort = ruleset(moves: xs => [[pivoted(xs, p)] for p in xs if pivoted(xs, p) != xs], position: listed)"""

pseudo_quicksort: Any
"""pseudo_quicksort
  `quicksort` in which the pivot lies between two numbers. From Chen, The Quicksort Game (2016).

    grundy(pseudo_quicksort([4, 1, 6, 5, 7, 3, 8, 2]))  #=> 5

  Its definition, to copy and vary:

    fn pivoted(xs, p) = [x for x in xs if x <= p] + [x for x in xs if x > p]
    fn listed(xs) = if kind(xs) == \"list\" then xs else fail(\"A position is a list, such as `[3, 1, 2]` or `list(1..4)`.\") end
    let pseudo_quicksort = ruleset(moves: xs => [[pivoted(xs, p)] for p in xs if pivoted(xs, p) != xs], position: listed)"""

def turning(code: Any) -> Any:
    """turning(code)
  A game on a row of coins, `h` and `t`: turn some over, of which the last goes from heads to
  tails. The code gives their number, as in `\"2\"`, `\"1-3\"` or `\"1+\"`. After it, `C` makes them
  consecutive, `C(5)` keeps them within five places, `E` spaces them equally, `S` symmetrically,
  and `F` includes the first coin. Commas join alternatives. The games are from Winning Ways,
  chapter 14, and the codes are CGSuite's.

    grundy(turning(\"1-3\")(\"tthth\"))  #=> 12

  Its definition, to copy and vary:

    # In normal play the row equals the sum of its heads, each of which is a heap of `spawning`.
    fn turning(code)
      let heaps = spawning(code)
      memo fn others(n) = [map(components(option), position) for option in options(heaps(n))]
      fn turned(row, coins) = fold(coins, row, (row, n) => put(row, n - 1, if row[n - 1] == \"h\" then \"t\" else \"h\" end))
      fn heads(row) = [k + 1 for [k, coin] in enumerate(row) if coin == \"h\"]
      ruleset(
        moves: row => [[turned(row, coins + [n])] for n in heads(row) for coins in others(n)],
        value: row => canonical(sum(heads(row), heaps)),
        on: \"strings\",
        symbols: \"ht\",
      )
    end"""

def spawning(code: Any) -> Any:
    """spawning(code)
  The heap game of a `turning` code: a heap of n is replaced by one heap for each of the other
  coins that may be turned with coin n. As in CGSuite.

    nim_values(spawning(\"1-3\"), 8)  #=> [0, 1, 2, 4, 7, 8, 11, 13, 14]

  Its definition, to copy and vary:

    # One part of a code, such as \"1-3C(5)\".
    fn read(part)
      let [outside, span] = [trim(part), inf]
      let pieces = split(replace(outside, \")\", \"(\"), \"(\")
      if len(pieces) == 3 and \"C(\\(pieces[1]))\" in outside then
        [outside, span] = [replace(outside, \"C(\\(pieces[1]))\", \"\"), int(pieces[1])]
      end
      let counts = join([c for c in outside if c in \"0123456789+-\"], \"\")
      let letters = outside[len(counts)..len(outside) - 1]
      let ends = split(if \"+\" in counts then counts[0..len(counts) - 2] + \"-\\(2^32)\" else counts end, \"-\")
      let is_range = len(ends) <= 2 and all(ends, n => n != \"\" and \"+\" not in n) and int(ends[0]) <= int(last(ends))
      if not (is_range and all(letters, c => c in \"CEFS\") and len(set(letters)) == len(letters)) then
        fail(\"\\\"\\(part)\\\" is no turning code, such as \\\"2\\\", \\\"1-3\\\", \\\"1+C\\\", \\\"3E\\\", \\\"4FS\\\" or \\\"1-3C(5)\\\".\")
      end
      (least: max(1, int(ends[0])), most: int(last(ends)), span: span, letters: letters)
    end
    # The lists of k coins from a to n that obey the letters. Those are the first and the last.
    fn coins(a, n, k, letters)
      if k <= 2 or \"C\" in letters or \"E\" in letters then
        let is_even = (n - a) % (k - 1) == 0 and (\"C\" not in letters or n - a == k - 1)
        return if is_even then [stepped(a, n, (n - a) / (k - 1))] else [] end
      end
      if \"S\" not in letters then return [[a] + inner + [n] for inner in combinations(a + 1..n - 1, k - 2)] end
      if k % 2 == 1 and (a + n) % 2 == 1 then return [] end
      let middle = repeat([(a + n) / 2], k % 2)
      let halves = combinations(a + 1..floor((a + n - 1) / 2), floor(k / 2) - 1)
      [[a] + half + middle + [a + n - c for c in reverse(half)] + [n] for half in halves]
    end
    fn moves(n, rule)
      let firsts = [a for a in max(1, n + 1 - rule.span)..n if a == 1 or \"F\" not in rule.letters]
      let several = [
        turned[0..k - 2]
        for a in firsts for k in max(2, rule.least)..min(rule.most, n + 1 - a) for turned in coins(a, n, k, rule.letters)
      ]
      if rule.least == 1 and rule.most >= 1 and n in firsts then [[]] + several else several end
    end
    fn spawning(code)
      let parts = map(split(code, \",\"), read)
      ruleset(moves: n => flatten([moves(n, rule) for rule in parts]), on: \"heaps\")
    end"""

turning_turtles: Any
"""turning_turtles
  Turning Turtles: a `turning` game, in which a move turns one or two coins. From Winning Ways,
  chapter 14.

    grundy(turning_turtles(\"hhthh\"))  #=> 2

  Its definition, to copy and vary:

    let turning_turtles = turning(\"1-2\")"""

mock_turtles: Any
"""mock_turtles
  Mock Turtles: a `turning` game, in which a move turns up to three coins. From Winning Ways,
  chapter 14.

    grundy(mock_turtles(\"tthth\"))  #=> 12

  Its definition, to copy and vary:

    let mock_turtles = turning(\"1-3\")"""

moebius: Any
"""moebius
  Moebius: a `turning` game, in which a move turns up to five coins. From Winning Ways, chapter
  14.

    grundy(moebius(\"ttttth\"))  #=> 31

  Its definition, to copy and vary:

    let moebius = turning(\"1-5\")"""

mogul: Any
"""mogul
  Mogul: a `turning` game, in which a move turns up to seven coins. From Winning Ways, chapter
  14.

    grundy(mogul(\"ttttttth\"))  #=> 127

  Its definition, to copy and vary:

    let mogul = turning(\"1-7\")"""

moidores: Any
"""moidores
  Moidores: a `turning` game, in which a move turns up to nine coins. From Winning Ways, chapter
  14.

    grundy(moidores(\"tttth\"))  #=> 16

  Its definition, to copy and vary:

    let moidores = turning(\"1-9\")"""

motley: Any
"""motley
  Motley: a `turning` game, in which a move turns any number of coins. From Winning Ways, chapter
  14.

    grundy(motley(\"ttth\"))  #=> 8

  Its definition, to copy and vary:

    let motley = turning(\"1+\")"""

twins: Any
"""twins
  Twins: a `turning` game, in which a move turns exactly two coins. From Winning Ways, chapter
  14.

    grundy(twins(\"thtth\"))  #=> 5

  Its definition, to copy and vary:

    let twins = turning(\"2\")"""

triplets: Any
"""triplets
  Triplets: a `turning` game, in which a move turns exactly three coins. From Winning Ways,
  chapter 14.

    grundy(triplets(\"hthth\"))  #=> 5

  Its definition, to copy and vary:

    let triplets = turning(\"3\")"""

ruler: Any
"""ruler
  Ruler: a `turning` game, in which a move turns any number of consecutive coins. From Winning
  Ways, chapter 14.

    grundy(ruler(\"hthhh\"))  #=> 5

  Its definition, to copy and vary:

    let ruler = turning(\"1+C\")"""

ruler_fives: Any
"""ruler_fives
  Ruler Fives: a `turning` game, in which a move turns up to five consecutive coins. From Winning
  Ways, chapter 14.

    grundy(ruler_fives(\"htthh\"))  #=> 4

  Its definition, to copy and vary:

    let ruler_fives = turning(\"1-5C\")"""

mock_turtle_fives: Any
"""mock_turtle_fives
  Mock Turtle Fives: a `turning` game, in which a move turns up to three of five consecutive
  coins. From Winning Ways, chapter 14.

    grundy(mock_turtle_fives(\"hhthh\"))  #=> 12

  Its definition, to copy and vary:

    let mock_turtle_fives = turning(\"1-3C(5)\")"""

triplet_fives: Any
"""triplet_fives
  Triplet Fives: a `turning` game, in which a move turns exactly three of five consecutive coins.
  From Winning Ways, chapter 14.

    grundy(triplet_fives(\"tttth\"))  #=> 4

  Its definition, to copy and vary:

    let triplet_fives = turning(\"3C(5)\")"""

turnips: Any
"""turnips
  Turnips: a `turning` game, in which a move turns three equally spaced coins. From Winning Ways,
  chapter 14.

    grundy(turnips(\"ththhhh\"))  #=> 3

  Its definition, to copy and vary:

    let turnips = turning(\"3E\")"""

grunt: Any
"""grunt
  Grunt: a `turning` game, in which a move turns four symmetrically placed coins, of which one is
  the first. From Winning Ways, chapter 14.

    grundy(grunt(\"tttthhh\"))  #=> 3

  Its definition, to copy and vary:

    let grunt = turning(\"4FS\")"""

sym: Any
"""sym
  Sym: a `turning` game, in which a move turns any symmetrically placed coins. From Winning Ways,
  chapter 14.

    grundy(sym(\"thhh\"))  #=> 5

  Its definition, to copy and vary:

    let sym = turning(\"1+S\")"""

sympler: Any
"""sympler
  Sympler: a `turning` game, in which a move turns any symmetrically placed coins, of which one
  is the first. From Winning Ways, chapter 14.

    grundy(sympler(\"htth\"))  #=> 1

  Its definition, to copy and vary:

    let sympler = turning(\"1+FS\")"""

cutcake: Any
"""cutcake
  Cutcake: cut a cake of m by n in two. Left cuts the n, and Right the m. From Winning Ways,
  chapter 2.

    canonical(cutcake(3, 8))  #=> 3

  Its definition, to copy and vary:

    let cutcake = ruleset(
      left: ([m, n]) => [[[m, a], [m, n - a]] for a in 1..floor(n / 2) if m > 0],
      right: ([m, n]) => [[[a, n], [m - a, n]] for a in 1..floor(m / 2) if n > 0],
      on: \"pairs\",
    )"""

maundy_cake: Any
"""maundy_cake
  Maundy Cake: `cutcake` in which a cake is cut into any number of equal pieces. From Winning
  Ways, chapter 2.

    canonical(maundy_cake(3, 12))  #=> 4

  Its definition, to copy and vary:

    let maundy_cake = ruleset(
      left: ([m, n]) => [repeat([[m, n / k]], k) for k in 2..n if m > 0 and n % k == 0],
      right: ([m, n]) => [repeat([[m / k, n]], k) for k in 2..m if n > 0 and m % k == 0],
      on: \"pairs\",
    )"""

eatcake: Any
"""eatcake
  Eatcake: eat one whole strip of a cake of m by n. Left eats one of the n, and Right one of the
  m. From Winning Ways, chapter 8.

    canonical(eatcake(2, 3))  #=> {⇑ | *}

  Its definition, to copy and vary:

    fn bites(n) = [filter([a, n - 1 - a], k => k > 0) for a in 0..floor((n - 1) / 2)]
    let eatcake = ruleset(
      left: ([m, n]) => [[[m, k] for k in rest] for rest in bites(n) if m > 0],
      right: ([m, n]) => [[[k, n] for k in rest] for rest in bites(m) if n > 0],
      on: \"pairs\",
    )"""

turn_and_eatcake: Any
"""turn_and_eatcake
  `eatcake` in which the cake is given a quarter turn before each bite. From Winning Ways,
  chapter 8.

    canonical(turn_and_eatcake(1, 2))  #=> ↑

  Its definition, to copy and vary:

    fn bites(n) = [filter([a, n - 1 - a], k => k > 0) for a in 0..floor((n - 1) / 2)]
    let turn_and_eatcake = ruleset(
      left: ([m, n]) => [[[n, k] for k in rest] for rest in bites(m) if n > 0],
      right: ([m, n]) => [[[k, m] for k in rest] for rest in bites(n) if m > 0],
      on: \"pairs\",
    )"""

def take_away(factor: Any) -> Any:
    """take_away(factor)
  Take from a heap at most `factor` times what was last taken. A position is the heap, and that
  last amount. As in CGSuite.

    grundy(take_away(3)(20, 6))  #=> 9

  Its definition, to copy and vary:

    fn take_away(factor)
      if kind(factor) != \"number\" or factor < 0 then fail(\"The factor is a number, 0 or more.\") end
      ruleset(moves: ([n, taken]) => [[[n - k, k]] for k in 1..min(n, floor(factor * taken))], on: \"pairs\")
    end"""

fibonacci_nim: Any
"""fibonacci_nim
  Fibonacci Nim, which is `take_away(2)`. A position is the heap, and what was last taken. From
  Whinihan, Fibonacci Nim (1963).

    grundy(fibonacci_nim(11, 2))  #=> 3

  Its definition, to copy and vary:

    let fibonacci_nim = take_away(2)"""

mem: Any
"""mem
  Mem: take at least as many as were last taken. A position is the heap, and that last amount. As
  in CGSuite.

    grundy(mem(20, 1))  #=> 7

  Its definition, to copy and vary:

    let mem = ruleset(moves: ([n, taken]) => [[[n - k, k]] for k in max(1, taken)..n], on: \"pairs\")"""

partizan_euclid: Any
"""partizan_euclid
  From (p, q), with r the remainder of p by q, Left moves to (q, r) and Right to (q, q - r).
  There is no move if r is 0. As in CGSuite.

    canonical(partizan_euclid(17, 10))  #=> ⇑*

  Its definition, to copy and vary:

    let partizan_euclid = ruleset(
      left: ([p, q]) => if q > 0 and p % q > 0 then [[[q, p % q]]] else [] end,
      right: ([p, q]) => if q > 0 and p % q > 0 then [[[q, q - p % q]]] else [] end,
      on: \"pairs\",
    )"""

def partizan_take_and_break(left_code: Any, right_code: Any) -> Any:
    """partizan_take_and_break(left_code, right_code)
  A game on heaps in which each player has a code of their own: a ruleset such as `0.137`, or its
  string. As in CGSuite.

    canonical(partizan_take_and_break(0.137, 0.37)(4))  #=> ↓

  Its definition, to copy and vary:

    fn partizan_take_and_break(left_code, right_code)
      fn moves(code)
        let rules = if kind(code) == \"string\" then octal(code) else code end
        n => [map(components(option), position) for option in options(rules(n))]
      end
      ruleset(left: moves(left_code), right: moves(right_code), on: \"heaps\")
    end"""

def splittles(amounts: Any, *, all_but: Any = ...) -> Any:
    """splittles(amounts, all_but:)
  Take one of these amounts from a heap, and perhaps split the rest in two. With `all_but: true`,
  take any other amount. As in CGSuite.

    splittles([1, 2]) == kayles  #=> true

  Its definition, to copy and vary:

    fn splittles(amounts, all_but = false)
      if not all(amounts, k => k >= 1 and k == floor(k)) then fail(\"An amount is a whole number, 1 or more.\") end
      let digits = [if (k in amounts) != all_but then \"7\" else \"0\" end for k in 1..max([1] + list(amounts))]
      octal(\"0.\" + join(digits) + if all_but then \"[7]\" else \"\" end)
    end"""

def partizan_splittles(lefts: Any, rights: Any, *, all_but: Any = ...) -> Any:
    """partizan_splittles(lefts, rights, all_but:)
  `splittles` in which each player has their own amounts. As in CGSuite.

    canonical(partizan_splittles([1, 3], [2])(3))  #=> {2 | 1}

  Its definition, to copy and vary:

    fn partizan_splittles(lefts, rights, all_but = false)
      partizan_take_and_break(splittles(lefts, all_but: all_but), splittles(rights, all_but: all_but))
    end"""

def partizan_subtraction(lefts: Any, rights: Any, *, all_but: Any = ...) -> Any:
    """partizan_subtraction(lefts, rights, all_but:)
  Each player takes one of their own amounts from a heap or, with `all_but: true`, any other
  amount. As in CGSuite.

    canonical(partizan_subtraction([1], [2, 3], all_but: true)(2))  #=> {0 | -1}

  Its definition, to copy and vary:

    fn partizan_subtraction(lefts, rights, all_but = false)
      if not all_but then return subtraction(lefts, rights) end
      if not all(union(lefts, rights), k => k >= 1 and k == floor(k)) then fail(\"An amount is a whole number, 1 or more.\") end
      fn moves(barred) = n => [[n - k] for k in 1..n if k not in barred]
      ruleset(left: moves(lefts), right: moves(rights), on: \"heaps\")
    end"""

def heap_join(a: Any, b: Any) -> Any:
    """heap_join(a, b)
  The game on heaps with the moves of both impartial rulesets. As in CGSuite.

    nim_values(heap_join(subtraction([1]), subtraction([2])), 5)  #=> [0, 1, 2, 0, 1, 2]

  Its definition, to copy and vary:

    fn moves(rules, n) = [map(components(option), position) for option in options(rules(n))]
    fn heap_join(a, b) = ruleset(moves: n => moves(a, n) + moves(b, n), on: \"heaps\")"""

def acrostic_product(a: Any, b: Any) -> Any:
    """acrostic_product(a, b)
  A game on pairs (m, n): move on m as in the first ruleset, or on n as in the second. From
  Winning Ways, chapter 14.

    grundy(acrostic_product(kayles, kayles)(2, 3))  #=> 4

  Its definition, to copy and vary:

    fn moves(rules, n) = [map(components(option), position) for option in options(rules(n))]
    fn acrostic_product(a, b)
      fn either([m, n]) = [[[k, n] for k in ks] for ks in moves(a, m)] + [[[m, k] for k in ks] for ks in moves(b, n)]
      ruleset(moves: either, on: \"pairs\")
    end"""

def tartan_product(a: Any, b: Any) -> Any:
    """tartan_product(a, b)
  A game on pairs (m, n): move on both numbers at once, and keep every pair but the old one. Its
  nim values are the nim products of theirs. From Winning Ways, chapter 14.

    grundy(tartan_product(nim, nim)(4, 4))  #=> 6

  Its definition, to copy and vary:

    fn moves(rules, n) = [map(components(option), position) for option in options(rules(n))]
    fn tartan_product(a, b)
      fn corners(m, n, js, ks) = [[j, n] for j in js] + [[m, k] for k in ks] + [[j, k] for j in js for k in ks]
      ruleset(moves: ([m, n]) => [corners(m, n, js, ks) for js in moves(a, m) for ks in moves(b, n)], on: \"pairs\")
    end"""

def cake_product(a: Any, b: Any, *, twisted: Any = ...) -> Any:
    """cake_product(a, b, twisted:)
  A game on pairs (m, n): Left moves on m as in the first ruleset, and Right on n as in the
  second. With `twisted: true`, the two numbers then change places. As in CGSuite.

    canonical(cake_product(octal(\"4.0\"), octal(\"4.0\"))(8, 3))  #=> 3

  Its definition, to copy and vary:

    fn moves(rules, n) = [map(components(option), position) for option in options(rules(n))]
    fn cake_product(a, b, twisted = false)
      fn cake(m, n) = if twisted then [n, m] else [m, n] end
      ruleset(
        left: ([m, n]) => [[cake(k, n) for k in ks] for ks in moves(a, m)],
        right: ([m, n]) => [[cake(m, k) for k in ks] for ks in moves(b, n)],
        on: \"pairs\",
      )
    end"""

node_kayles: Any
"""node_kayles
  Node Kayles: delete a vertex and its neighbours. A position is a `graph`, or its list of edges.
  From Schaefer, On the complexity of some two-person perfect-information games (1978).

    grundy(node_kayles(path_graph(9))) == grundy(dawsons_chess(9))  #=> true

  Its definition, to copy and vary:

    let node_kayles = ruleset(
      moves: g => [[remove_vertices(g, [u] + neighbours(g, u))] for u in vertices(g)],
      on: \"graphs\",
      components: components,
      up_to: \"isomorphism\",
    )"""

arc_kayles: Any
"""arc_kayles
  Arc Kayles: delete the two ends of an edge. From Schaefer, On the complexity of some two-person
  perfect-information games (1978).

    grundy(arc_kayles(grid_graph(3, 4))) == grundy(cram(3, 4))  #=> true

  Its definition, to copy and vary:

    let arc_kayles = ruleset(
      moves: g => [[remove_vertices(g, edge[0..1])] for edge in edges(g)],
      on: \"graphs\",
      components: components,
      up_to: \"isomorphism\",
    )"""

partizan_arc_kayles: Any
"""partizan_arc_kayles
  Arc Kayles on edges `[from, to, colour]`: Left chooses an `\"L\"`, Right an `\"R\"`, and either a
  `\"G\"`. As in CGSuite.

    canonical(partizan_arc_kayles([[1, 2, \"L\"], [2, 3, \"R\"], [3, 4, \"L\"], [4, 5, \"R\"]]))  #=> ±1

  Its definition, to copy and vary:

    fn coloured(given)
      let g = graph(given)
      if not all(edges(g), edge => len(edge) == 3 and edge[2] in [\"L\", \"R\", \"G\"]) then
        fail(\"Each edge is `[from, to, colour]`, and a colour is \\\"L\\\", \\\"R\\\" or \\\"G\\\".\")
      end
      g
    end
    fn moves(g, us) = [[remove_vertices(g, [a, b])] for [a, b, colour] in edges(g) if colour in [us, \"G\"]]
    let partizan_arc_kayles = ruleset(
      left: g => moves(g, \"L\"),
      right: g => moves(g, \"R\"),
      position: coloured,
      components: components,
      up_to: \"isomorphism\",
    )"""

weighted_arc_kayles: Any
"""weighted_arc_kayles
  Take 1 from the weights at both ends of an edge. A position is `edges:` with `weights:` in the
  order of the vertices, or a graph with the weights as its labels. From Dailly, Gledel and
  Heinrich, A generalization of Arc-Kayles (2019).

    grundy(weighted_arc_kayles(edges: [[1, 2], [2, 3], [3, 4]], weights: [1, 2, 2, 1]))  #=> 1

  Its definition, to copy and vary:

    # The weights are labels. They are given in the order of the vertices.
    fn weighted(p)
      let g = if kind(p) == \"record\" then graph(p.edges, labels: dict(zip(vertices(graph(p.edges)), p.weights))) else graph(p) end
      if not all(vertices(g), u => kind(g[u]) == \"number\" and g[u] >= 0) then fail(\"Each vertex needs a weight of 0 or more.\") end
      g
    end
    fn lighter(g, a, b) = put(put(g, a, g[a] - 1), b, g[b] - 1)
    let weighted_arc_kayles = ruleset(
      moves: g => [[lighter(g, edge[0], edge[1])] for edge in edges(g) if g[edge[0]] > 0 and g[edge[1]] > 0],
      position: weighted,
      components: g => components(remove_vertices(g, [u for u in vertices(g) if g[u] == 0])),
      up_to: \"isomorphism\",
    )"""

fjords: Any
"""fjords
  Fjords as CGSuite plays it: delete a vertex that is open to you, with those of its neighbours
  that are open to your opponent. Its unclaimed neighbours become open to you. A position is
  `edges:` with the open vertices in `left:` and `right:`, or a graph with the labels `\"L\"` and
  `\"R\"`.

    canonical(fjords(edges: [[1, 2], [1, 3], [2, 3], [3, 4]], left: [4], right: [1]))  #=> -1

  Its definition, to copy and vary:

    # The vertices in `left:` and `right:` are labelled \"L\" and \"R\".
    fn owned(given)
      let p = if kind(given) == \"record\" then given else (edges: given) end
      if not set(keys(p)) <= set([\"edges\", \"left\", \"right\"]) then fail(\"A position has `edges`, `left` and `right`.\") end
      let [lefts, rights] = [get(p, \"left\", []), get(p, \"right\", [])]
      if len(intersection(lefts, rights)) > 0 then fail(\"A vertex cannot be in both `left` and `right`.\") end
      let g = graph(p.edges, labels: dict([[u, \"L\"] for u in lefts] + [[u, \"R\"] for u in rights]))
      if not all(vertices(g), u => g[u] in [\"L\", \"R\", none]) then fail(\"A label is \\\"L\\\" or \\\"R\\\".\") end
      g
    end
    fn settled(g, u)
      let near = neighbours(g, u)
      let claimed = graph(g, labels: [w: g[u] for w in near if g[w] == none])
      remove_vertices(claimed, [u] + [w for w in near if g[w] not in [none, g[u]]])
    end
    fn moves(g, us) = [[settled(g, u)] for u in vertices(g) if g[u] == us]
    let fjords = ruleset(left: g => moves(g, \"L\"), right: g => moves(g, \"R\"), position: owned, components: components)"""

digraph_placement: Any
"""digraph_placement
  Delete a vertex of your own, and all that its edges lead to. A position is written as for
  `fjords`, and a list of edges has directions. From Clow and McKay, Digraph placement games
  (2024).

    canonical(digraph_placement(edges: [[1, 2], [2, 1]], left: [1], right: [2]))  #=> *

  Its definition, to copy and vary:

    # The vertices in `left:` and `right:` are labelled \"L\" and \"R\".
    fn owned(given)
      let p = if kind(given) == \"record\" then given else (edges: given) end
      if not set(keys(p)) <= set([\"edges\", \"left\", \"right\"]) then fail(\"A position has `edges`, `left` and `right`.\") end
      let [lefts, rights] = [get(p, \"left\", []), get(p, \"right\", [])]
      if len(intersection(lefts, rights)) > 0 then fail(\"A vertex cannot be in both `left` and `right`.\") end
      let g = graph(if kind(p.edges) == \"graph\" then p.edges else graph(p.edges, directed: true) end, labels: dict([[u, \"L\"] for u in lefts] + [[u, \"R\"] for u in rights]))
      if not all(vertices(g), u => g[u] in [\"L\", \"R\"]) then fail(\"Each vertex must be Left's or Right's.\") end
      g
    end
    fn moves(g, us) = [[remove_vertices(g, [u] + neighbours(g, u))] for u in vertices(g) if g[u] == us]
    let digraph_placement = ruleset(left: g => moves(g, \"L\"), right: g => moves(g, \"R\"), position: owned, components: components)"""

bipartite_snort: Any
"""bipartite_snort
  Snort in which every vertex is reserved for one player: delete a vertex of your own, and its
  neighbours that are your opponent's. A position is written as for `fjords`. As in cgt.

    canonical(bipartite_snort(edges: path_graph(3), left: [0, 2], right: [1]))  #=> {1 | 0}

  Its definition, to copy and vary:

    # The vertices in `left:` and `right:` are labelled \"L\" and \"R\".
    fn owned(given)
      let p = if kind(given) == \"record\" then given else (edges: given) end
      if not set(keys(p)) <= set([\"edges\", \"left\", \"right\"]) then fail(\"A position has `edges`, `left` and `right`.\") end
      let [lefts, rights] = [get(p, \"left\", []), get(p, \"right\", [])]
      if len(intersection(lefts, rights)) > 0 then fail(\"A vertex cannot be in both `left` and `right`.\") end
      let g = graph(p.edges, labels: dict([[u, \"L\"] for u in lefts] + [[u, \"R\"] for u in rights]))
      if not all(vertices(g), u => g[u] in [\"L\", \"R\"]) then fail(\"Each vertex must be Left's or Right's.\") end
      g
    end
    fn moves(g, us) = [[remove_vertices(g, [u] + [w for w in neighbours(g, u) if g[w] != us])] for u in vertices(g) if g[u] == us]
    let bipartite_snort = ruleset(left: g => moves(g, \"L\"), right: g => moves(g, \"R\"), position: owned, components: components)"""

geography: Any
"""geography
  Geography: move a token along an edge to a vertex where it has not been. A position is
  `edges:`, which is a `graph` or a list of edges with directions, and `start:`. From
  Lichtenstein and Sipser, Go is polynomial-space hard (1980).

    outcome(geography(edges: grid_graph(3, 3), start: 0))  #=> P

  Its definition, to copy and vary:

    fn placed(p)
      if kind(p) != \"record\" or keys(p) != [\"edges\", \"start\"] then fail(\"A position has `edges:` and `start:`.\") end
      let g = if kind(p.edges) == \"graph\" then p.edges else graph(p.edges, directed: true) end
      if p.start not in set(vertices(g)) then fail(\"The graph has no vertex \\(p.start).\") end
      (edges: g, start: p.start)
    end
    let geography = ruleset(
      moves: p => [[(edges: remove_vertices(p.edges, [p.start]), start: u)] for u in neighbours(p.edges, p.start) if u != p.start],
      position: placed,
    )"""

edge_geography: Any
"""edge_geography
  `geography` in which each edge is used once, and a vertex may be visited again. From Schaefer,
  On the complexity of some two-person perfect-information games (1978).

    outcome(edge_geography(edges: cycle_graph(5), start: 0))  #=> N

  Its definition, to copy and vary:

    fn placed(p)
      if kind(p) != \"record\" or keys(p) != [\"edges\", \"start\"] then fail(\"A position has `edges:` and `start:`.\") end
      let g = if kind(p.edges) == \"graph\" then p.edges else graph(p.edges, directed: true) end
      if p.start not in set(vertices(g)) then fail(\"The graph has no vertex \\(p.start).\") end
      (edges: g, start: p.start)
    end
    let edge_geography = ruleset(
      moves: p => [[(edges: remove_edges(p.edges, [[p.start, u]]), start: u)] for u in neighbours(p.edges, p.start)],
      position: placed,
    )"""

def board_ruleset(*, moves: Any = ..., left: Any = ..., right: Any = ..., symmetric: Any = ..., symbols: Any = ..., aliases: Any = ..., max_side: Any = ..., legal: Any = ..., components: Any = ..., up_to: Any = ..., loopy: Any = ..., name: Any = ...) -> Any:
    """board_ruleset(moves:, left:, right:, symmetric:, symbols:, aliases:, max_side:, legal:, components:, up_to:, loopy:, name:)
  A board game whose moves are patterns: impartial with `moves`, partizan with `left` and
  `right`. A move rewrites one place where a pattern fits, and `|` ends a row. Before the arrow a
  cell is a symbol, a class like `[xo]` or `[^o]`, or `?` for anything. After it, a symbol, or
  `?` for unchanged. A cell off the board reads as `#`. `symmetric: true` adds the rotations and
  reflections. `symbols` has any that boards may hold although no pattern names them, and
  `aliases` is a dictionary of other spellings. `max_side` refuses boards that are too long for
  the patterns of a slide. `legal` is a function of the grid that a move leaves, and perhaps of
  the player, which can forbid the move. Nothing is then derived, but `components` and `up_to`
  may be declared as for `ruleset`. With `loopy: true`, positions may repeat, and are loopy
  games.

    let dom = board_ruleset(left: [\".|. -> #|#\"], right: [\".. -> ##\"])
    canonical(dom(2, 3))  #=> {2 | -1/2}
    left(dom(\"..|.#\"))    #=> [dom(\"#.|##\")]"""

def derived(rules: Any) -> Any:
    """derived(rules)
  What dal has derived from the patterns of a ruleset: the `symmetries` that keep each player's
  moves, the `swaps` that exchange the players, whether it `splits` boards into components, and
  whether it has proved that play `ends`. If not, searches watch for cycles.

    derived(toads_and_frogs).swaps                                     #=> [\"left-right mirror with T for F\", \"half turn with T for F\"]
    derived(board_ruleset(moves: [\"x. -> .x\"], symmetric: true)).ends  #=> false"""

def ruleset(*, moves: Any = ..., left: Any = ..., right: Any = ..., on: Any = ..., symbols: Any = ..., position: Any = ..., components: Any = ..., up_to: Any = ..., value: Any = ..., loopy: Any = ..., name: Any = ...) -> Any:
    """ruleset(moves:, left:, right:, on:, symbols:, position:, components:, up_to:, value:, loopy:, name:)
  A ruleset of your own: impartial with `moves`, partizan with `left` and `right`. Each is a
  function from a position to its moves, and a move is the list of the positions, or games, that
  it leaves. The functions see variables as they are when the ruleset is made. A search lists
  only the moves that it needs, and a cycle that it meets is an error. With `loopy: true` the
  positions are loopy games instead, and the declarations are not used. `on` says that positions
  are `\"heaps\"`, `\"pairs\"`, `\"strings\"`, `\"grids\"` or `\"graphs\"`, and `symbols` what a string or
  a grid may hold. `position` is a function from what a caller writes to a position. Three
  declarations are trusted, and save work: `components` gives positions whose sum is the same
  game, `up_to` is `\"isomorphism\"` of graphs or `\"symmetry\"` of grids, and `value` gives an equal
  game of normal play.

    let halving = ruleset(moves: n => [[a, n - a] for a in 1..floor(n / 2)])
    options(halving(4))               #=> [halving(1, 3), halving(2, 2)]
    outcome(halving(4)) under misere  #=> P
    let arcs = ruleset(moves: g => [components(remove_vertices(g, e)) for e in edges(g)], up_to: \"isomorphism\")
    grundy(arcs(complete_graph(30)))  #=> 1"""

@overload
def components(g: Any) -> Any:
    """components(g)
components(grid, symbols, diagonal:)
  The summands of a game, with each position split as far as its rules allow. Of a graph, its
  connected components. Of a grid, the regions of the cells that are not `#`, or that hold one of
  the `symbols`, each cut out as a grid of its own.

    components(kayles(3, 3) + *2)     #=> [kayles(3), kayles(3), *2]
    components(graph([[1, 2], [5]]))  #=> [graph([[1, 2]]), graph([[5]])]
    components(grid(\"..#.|.#..\"))     #=> [grid(\"..|.#\"), grid(\"#.|..\")]"""
@overload
def components(grid: Any, symbols: Any, *, diagonal: Any = ...) -> Any: ...

def position(g: Any) -> Any:
    """position(g)
  The heap, grid, graph or other data of one position of a ruleset. Of a nim heap, its size.

    map(components(kayles(3, 5)), position)  #=> [3, 5]
    position(domineering(1, 2))              #=> grid(\"..\")"""

def followers(g: Any) -> Any:
    """followers(g)
  The game and everything that moves lead to, by either player in any order, with the nearer
  first.

    followers(kayles(2))  #=> [kayles(2), kayles(1), 0]"""

def impartial(g: Any) -> Any:
    """impartial(g)
  The variant of a game, or of a ruleset, in which either player may make the moves of both.

    impartial(domineering)(3, 4) === cram(3, 4)  #=> true"""

def dicotic(g: Any) -> Any:
    """dicotic(g)
  The variant of a game, or of a ruleset, in which play is over once either player has no move.

    canonical(dicotic(toads_and_frogs)(\"TT.F\"))  #=> ↓"""

def twisted(g: Any) -> Any:
    """twisted(g)
  The variant of a game, or of a ruleset, in which the players exchange their roles after each
  move.

    canonical(twisted(toads_and_frogs)(\"T.T.F\"))  #=> {1/2 | *}"""

def guess_period(xs: Any) -> Any:
    """guess_period(xs)
  A guess that `xs[n + period] == xs[n] + saltus` for every n from `preperiod` on, or `none`.
  Only numbers can have a saltus. It is the rule that explains the most entries, and `confirmed`
  counts them. They must fill a whole period, and be at least three and an eighth of the list.
  Its `status` is always `\"guess\"`: `period` is the function that proves.

    guess_period(nim_values(kayles, 200))                            #=> (status: \"guess\", period: 12, preperiod: 71, saltus: 0, confirmed: 118)
    guess_period([0, 1, 2, 4, 3, 5, 6, 8, 7, 9, 10, 12, 11]).saltus  #=> 4"""

@overload
def grid(text: Any) -> Any:
    """grid(text)
grid(rows, columns)
grid(rows, columns, symbol)
  A rectangle of symbols: from a string with bars or newlines between its rows, from a list of
  rows, or filled with `.` or another symbol. A cell is `[row, column]`, counting from 0 at the
  top left. The fields are `rows` and `columns`.

    let g = grid(\"x.|.o\")
    g[[1, 1]]            #=> o
    put(g, [0, 1], \"x\")  #=> grid(\"xx|.o\")"""
@overload
def grid(rows: Any, columns: Any) -> Any: ...
@overload
def grid(rows: Any, columns: Any, symbol: Any) -> Any: ...

@overload
def cells(grid: Any) -> Any:
    """cells(grid)
cells(grid, symbols)
  The cells in reading order: all of them, or those that hold one of the characters of a string.

    cells(grid(\"x.|.o\"), \"xo\")  #=> [[0, 0], [1, 1]]"""
@overload
def cells(grid: Any, symbols: Any) -> Any: ...

def regions(grid: Any, symbols: Any, *, diagonal: Any = ...) -> Any:
    """regions(grid, symbols, diagonal:)
  The connected groups of the cells that hold one of these symbols, each as a list of cells. With
  `diagonal: true`, cells that share a corner are joined.

    regions(grid(\"xx.|..x\"), \"x\")  #=> [[[0, 0], [0, 1]], [[1, 2]]]"""

def grid_rows(grid: Any) -> Any:
    """grid_rows(grid)
  The rows, as strings.

    grid_rows(grid(\"x.|.o\"))  #=> [\"x.\", \".o\"]"""

def transpose(grid: Any) -> Any:
    """transpose(grid)
  The grid with its rows as columns.

    transpose(grid(\"xo.\"))  #=> grid(\"x|o|.\")"""

def symmetries(grid: Any) -> Any:
    """symmetries(grid)
  The eight images of a grid: itself, its left-right mirror, its up-down mirror, its half turn,
  and the same four of its transpose. `min` of them is one spelling for all.

    unique(symmetries(grid(\"xo\")))  #=> [grid(\"xo\"), grid(\"ox\"), grid(\"x|o\"), grid(\"o|x\")]"""

def graph(edges: Any, *, labels: Any = ..., directed: Any = ...) -> Any:
    """graph(edges, labels:, directed:)
  A graph, from a list of `[from, to]` or `[from, to, label]`, and of `[v]` for a lone vertex.
  Vertices and labels are whole numbers, strings, or lists of those. `labels` is a dictionary
  from vertices to their labels; `g[v]` reads one, and `put` changes one. An edge with no label
  counts once, however often it is given.

    let g = graph([[1, 2], [2, 3], [9]], labels: [1: \"L\"])
    [vertices(g), g[1], g[2]]  #=> [[1, 2, 3, 9], \"L\", none]"""

def vertices(g: Any) -> Any:
    """vertices(g)
  The vertices of a graph, in increasing order.

    vertices(path_graph(3))  #=> [0, 1, 2]"""

def edges(g: Any) -> Any:
    """edges(g)
  The edges of a graph, in increasing order, each as `[from, to]` or `[from, to, label]`.

    edges(cycle_graph(3))  #=> [[0, 1], [0, 2], [1, 2]]"""

@overload
def neighbours(g: Any, v: Any) -> Any:
    """neighbours(g, v)
neighbours(grid, cell, diagonal:)
  The vertices that an edge leads to from v. In a grid, the cells that share a side with a cell
  or, with `diagonal: true`, a corner.

    neighbours(path_graph(3), 1)    #=> [0, 2]
    neighbours(grid(2, 2), [0, 0])  #=> [[0, 1], [1, 0]]"""
@overload
def neighbours(grid: Any, cell: Any, *, diagonal: Any = ...) -> Any: ...

@overload
def degree(g: Any, v: Any) -> Any:
    """degree(g, v)
degree(g)
  How many ends of edges there are at a vertex of a graph, in either direction. Of a stopper, its
  degree of loopiness, `upsum(g, -g)`.

    degree(star_graph(4), 0)        #=> 4
    [degree(1 + under), degree(↑)]  #=> [over, 0]"""
@overload
def degree(g: Any) -> Any: ...

def remove_vertices(g: Any, vs: Any) -> Any:
    """remove_vertices(g, vs)
  The graph without these vertices and their edges. The others keep their names.

    remove_vertices(path_graph(4), [1])  #=> graph([[2, 3], [0]])"""

def remove_edges(g: Any, edges: Any) -> Any:
    """remove_edges(g, edges)
  The graph without these edges. It keeps all its vertices. Of parallel edges, each entry takes
  away one.

    remove_edges(path_graph(3), [[1, 0]])  #=> graph([[1, 2], [0]])"""

def add_edges(g: Any, edges: Any) -> Any:
    """add_edges(g, edges)
  The graph with more edges, and with any new vertices that they name.

    add_edges(path_graph(3), [[2, 0]]) == cycle_graph(3)  #=> true"""

def path_graph(n: Any) -> Any:
    """path_graph(n)
  The path on n vertices. Those of every named graph count from 0.

    path_graph(3)  #=> graph([[0, 1], [1, 2]])"""

def cycle_graph(n: Any) -> Any:
    """cycle_graph(n)
  The cycle on n vertices.

    canonical(col(cycle_graph(5)))  #=> 0"""

def star_graph(leaves: Any) -> Any:
    """star_graph(leaves)
  The star whose centre is 0, with so many leaves.

    star_graph(2)  #=> graph([[0, 1], [0, 2]])"""

def grid_graph(rows: Any, columns: Any) -> Any:
    """grid_graph(rows, columns)
  The graph of the cells of a grid, which are numbered row after row.

    neighbours(grid_graph(2, 3), 1)  #=> [0, 2, 4]"""

def complete_graph(n: Any) -> Any:
    """complete_graph(n)
  The graph on n vertices that has every edge.

    len(edges(complete_graph(5)))  #=> 10"""

def bipartite_graph(m: Any, n: Any) -> Any:
    """bipartite_graph(m, n)
  The complete bipartite graph, in which each of the first m vertices is joined to each of the
  next n.

    isomorphic(bipartite_graph(2, 2), cycle_graph(4))  #=> true"""

def all_graphs(n: Any, *, connected: Any = ...) -> Any:
    """all_graphs(n, connected:)
  One graph of each isomorphism class on n vertices, for n up to 9, with the fewer edges first.

    [len(all_graphs(5)), len(all_graphs(5, connected: true))]  #=> [34, 21]"""

def all_trees(n: Any) -> Any:
    """all_trees(n)
  One tree of each isomorphism class on n vertices, for n up to 18.

    len(all_trees(8))  #=> 23"""

@overload
def graph6(text: Any) -> Any:
    """graph6(text)
graph6(g)
  The graph of a line in nauty's graph6, sparse6 or digraph6 format. Of a graph, its line.

    graph6(\"C^\")               #=> graph([[0, 2], [0, 3], [1, 2], [1, 3], [2, 3]])
    graph6(complete_graph(4))  #=> C~"""
@overload
def graph6(g: Any) -> Any: ...

def read_graphs(path: Any) -> Any:
    """read_graphs(path)
  The graphs of a file that has one such line for each. Blank lines are passed over.

    write_text(map(all_trees(5), graph6), \"trees.g6\")
    read_graphs(\"trees.g6\") == all_trees(5)  #=> true"""

@overload
def quotient(rules: Any, *, heap: Any = ..., effort: Any = ..., method: Any = ...) -> Any:
    """quotient(rules, heap:, effort:, method:)
quotient(games…, effort:, method:)
  The misère quotient of all the heaps of a ruleset, of its heaps up to `heap`, or of some games
  and their subpositions, impartial or partizan. It is misère whatever the convention, and may be
  infinite, as it is for the games that have a `heap_rule`. One that cannot be finished is a
  limit error that names the last heap solved; `effort` multiplies the work allowed. An infinite
  quotient of finitely many impartial games is found by the `method` \"automaton\" or \"linear\". The
  second is for those with many wild heaps, and gives no presentation. With no `method`, it has a
  short turn after the first.

    order(quotient(0.123))                             #=> 20
    order(quotient(0.07, heap: 33))                    #=> 638
    order(quotient(0.26))                              #=> inf
    order(quotient(0.07, heap: 34, method: \"linear\"))  #=> inf
    order(quotient({0, {*2}}))                         #=> 14
    order(quotient(subtraction([1, 2], [1, 7])))       #=> 5
    order(quotient(1, -1, *))                          #=> inf"""
@overload
def quotient(*games: Any, effort: Any = ..., method: Any = ...) -> Any: ...

def phi(Q: Any, position: Any) -> Any:
    """phi(Q, position)
  The element of the quotient to which a position, or a word, belongs. Elements compare as their
  positions do, modulo the quotient.

    phi(quotient(0.123), 0.123(1, 4, 6))  #=> abd^2"""

def p_set(Q: Any) -> Any:
    """p_set(Q)
  The elements whose positions are P-positions.

    p_set(quotient(*2))  #=> [a, b^2]"""

def is_complete(Q: Any) -> Any:
    """is_complete(Q)
  Whether the quotient is proved for every heap of its ruleset. That of a set of games always is
  complete.

    is_complete(quotient(0.123, heap: 8))  #=> false"""

@overload
def finiteness(rules: Any, *, effort: Any = ..., any_heap: Any = ...) -> Any:
    """finiteness(rules, effort:, any_heap:)
finiteness(games…, effort:)
  Whether the misère quotient of a ruleset, or of some games, is finite. The `status` is
  \"finite\", with the quotient as its `solution`; or \"infinite\", from `heap` on, with a `witness`;
  or \"unknown\", with the last `heap` at which it is finite and the `reason`. The checker confirms
  each of these. A game like Nim is infinite only when all its heaps are taken together, and has
  just a `reason`. So has one like 0.26, whose `solution` is a rule for all heaps. An infinite
  game's `heap` is the first at which it is infinite, unless there is also a field `finite_to`,
  with a heap up to which it is finite. With `any_heap: true` it turns to later heaps early,
  which is often far quicker. `effort` multiplies the work allowed.

    order(finiteness(0.123).solution)                           #=> 20
    let found = finiteness(0.3122); [found.status, found.heap]  #=> [\"infinite\", 7]
    [finiteness(nim).status, finiteness(4.7).status]            #=> [\"infinite\", \"infinite\"]
    [finiteness(1).status, finiteness(1, -1).status]            #=> [\"finite\", \"infinite\"]"""
@overload
def finiteness(*games: Any, effort: Any = ...) -> Any: ...

def heap_rule(Q: Any) -> Any:
    """heap_rule(Q)
  The rule by which an infinite quotient of all heaps gives its outcomes. Its `kind` is \"lead
  rule\", with a record for each of the `heaps` from 0; or \"automaton\", with a record for each of
  its `states`. It has a `period` from heap `start` on, over which each weight rises by the
  `gain`.

    heap_rule(quotient(4.7)).heaps[6]  #=> (parity: 0, weight: 3, threshold: 4, p_values: [3])"""

def outcome_rule(Q: Any) -> Any:
    """outcome_rule(Q)
  The outcomes of an infinite quotient of at most five games, as a few inequalities and
  congruences in their counts; or `none` if no short rule is found. `counts` names the count of
  each game, and the first of the `clauses` whose `condition` holds gives the `outcome`. The rule
  is proved for all counts.

    let rule = outcome_rule(quotient(1, -1))
    rule.counts      #=> (i: 1, j: -1)
    rule.clauses[0]  #=> (outcome: R, condition: \"i > j\")"""

def known_relations(Q: Any) -> Any:
    """known_relations(Q)
  Generators of an infinite partizan quotient, and relations that are proved to hold in it, as a
  `monoid`. Unless `complete` is true, they may not be all.

    known_relations(quotient(1, -1))  #=> (monoid: <a, b | ab = 1>, complete: true)"""

def wild_heaps(Q: Any) -> Any:
    """wild_heaps(Q)
  The heaps of an infinite quotient whose counts are read by its automaton, or compared by its
  inequalities. The outcomes are periodic in the count of any other.

    wild_heaps(quotient(0.3122, heap: 7))  #=> [0.3122(5), 0.3122(7)]"""

def witness(Q: Any) -> Any:
    """witness(Q)
  Why a quotient is infinite: games `C`, `A` and `B` for which C + n·A + m·B has the outcome
  `equal` whenever n = m, and another outcome, `greater`, whenever n > m. For a quotient of all
  heaps it is a progression: the heaps `first` + k·`step` all differ.

    let Q = quotient(0.3122, heap: 7); let w = witness(Q)
    outcome(Q, w.C + 10^9·w.A + 10^9·w.B) == w.equal  #=> true
    witness(quotient(0.26))                           #=> (first: 11, step: 4)"""

def outcome_grid(Q: Any, a: Any, b: Any, *, plus: Any = ..., size: Any = ...) -> Any:
    """outcome_grid(Q, a, b, plus:, size:)
  A table of the outcomes of `plus` + n·a + m·b, with n down and m across, from 0 to `size` (24).
  `save` draws it as a picture.

    outcome_grid(quotient(*2), *, *2, size: 2)
    #=> n \\ m  0  1  2
    #=> 0      N  N  P
    #=> 1      P  N  N
    #=> 2      N  N  P"""

@overload
def check(Q: Any) -> Any:
    """check(Q)
check(path)
  Puts a quotient, or a file that `save` wrote, before the checker, which shares no code with any
  solver. The result has `ok`, the statements that were `checked`, and what is still `trusted`. A
  false file has the `reason` why it is refused. If dal's own quotient is refused, that is a
  fault in dal, and stops the run.

    check(quotient(0.123)).ok          #=> true
    check(quotient(0.123)).checked[2]  #=> Φ has period 5 from heap 5 on."""
@overload
def check(path: Any) -> Any: ...

def load(path: Any) -> Any:
    """load(path)
  A quotient that `save` wrote as JSON. Its proof is checked again, and a file that fails is
  refused with the cause.

    save(quotient(0.123), \"q.json\")
    order(load(\"q.json\"))  #=> 20"""

@overload
def verify(rules: Any, M: Any, *, phi: Any = ..., p_set: Any = ..., period: Any = ...) -> Any:
    """verify(rules, M, phi:, p_set:, period:)
verify(games, M, phi:, p_set:)
  Proves a guessed monoid, Φ and P-set, or refutes them. `phi` has a word for each of heaps 1 to
  n, and says nothing of larger heaps unless `period` repeats its last words for ever; or a word
  for each game of a list that holds all their subpositions. The result has `ok`; a smallest
  `counterexample`, the `condition` that it fails, and the `reason` in words; or else the true
  `quotient`, and whether the guess `is_reduced`. Condition \"A\" is that every N-position with a
  move has one to P, and \"B\" that no P-position moves to P or has no move.

    let T = <a, b | a^2 = 1, b^3 = b>
    verify(0.33, T, phi: [\"a\", \"b\", \"1\"], p_set: [\"a\", \"b^2\"], period: 3).ok   #=> true
    verify(0.33, T, phi: [\"a\", \"b\", \"a\"], p_set: [\"a\", \"b^2\"]).counterexample  #=> 0.33(3)"""
@overload
def verify(games: Any, M: Any, *, phi: Any = ..., p_set: Any = ...) -> Any: ...

def reduce(M: Any, *, p_set: Any = ...) -> Any:
    """reduce(M, p_set:)
  A finite commutative monoid with a P-set, once the elements that no multiplier tells apart are
  merged.

    reduce(<a | a^6 = a^2>, p_set: [\"a\", \"a^3\", \"a^5\"])  #=> with_p_set(<a | a^2 = 1>, [\"a\"])"""

def tame_quotient(n: Any) -> Any:
    """tame_quotient(n)
  Tₙ, the misère quotient of the nim heaps below 2^n.

    [order(tame_quotient(n)) for n in 0..4]  #=> [1, 2, 6, 10, 18]"""

@overload
def normal_quotient(rules: Any, *, heap: Any = ...) -> Any:
    """normal_quotient(rules, heap:)
normal_quotient(games…)
  The quotient in normal play, which is the group of the nim values. It is used as a misère one
  is.

    group_of(normal_quotient(kayles))  #=> Z₂ × Z₂ × Z₂ × Z₂"""
@overload
def normal_quotient(*games: Any) -> Any: ...

def normal_kernel(Q: Any) -> Any:
    """normal_kernel(Q)
  Tests the Normal Kernel Hypothesis on a misère quotient. It `holds` if z·Φ(G), for the identity
  z of the kernel, corresponds one to one with the nim value of G. `is_faithful` says that Φ
  fixes the nim value, and `is_normal` that z is the only P-element of the kernel. `kernel` and
  `normal` are the orders of the two groups.

    normal_kernel(quotient(0.123))  #=> (holds: true, is_faithful: true, is_normal: true, kernel: 4, normal: 4)"""

@overload
def transition(x: Any, options: Any) -> Any:
    """transition(x, options)
transition(Q, position)
  The pair (x, E) of an element and a list of elements or words, or that of a position: its Φ,
  and the Φ of its options. Pairs multiply by (x, E)(y, F) = (xy, yE ∪ xF). The fields are
  `value` and `options`.

    let Q = quotient(*2)
    transition(Q, *2)                           #=> (b, {1, a})
    transition(Q.a, [\"1\"]) * transition(Q, *2)  #=> (ab, {1, a, b})"""
@overload
def transition(Q: Any, position: Any) -> Any: ...

@overload
def transition_algebra(Q: Any) -> Any:
    """transition_algebra(Q)
transition_algebra(pairs)
  The monoid of the pairs of all the positions of a quotient, or of all the products of some
  pairs. `order`, `elements`, `generators`, `isomorphic` and `in` work on it.

    [order(transition_algebra(quotient(g))) for g in [*2, {*2}]]  #=> [12, 15]"""
@overload
def transition_algebra(pairs: Any) -> Any: ...

@overload
def move_pairs(Q: Any, *, translates: Any = ...) -> Any:
    """move_pairs(Q, translates:)
move_pairs(pairs, translates:)
  The `[from, to]` elements of each move in one heap or game. With `translates: true`, also all
  their multiples, which are the moves in every sum.

    move_pairs(quotient(*2))                                #=> [[a, 1], [b, 1], [b, a]]
    len(move_pairs(quotient({0, {*2}}), translates: true))  #=> 64"""
@overload
def move_pairs(pairs: Any, *, translates: Any = ...) -> Any: ...

@overload
def mex_rule(Q: Any, g: Any) -> Any:
    """mex_rule(Q, g)
mex_rule(Q, options)
  The generalized mex rule, for a new game whose options the quotient covers; they may be listed
  as games, elements or words. The `value` is its Φ, or `none` if it enlarges the quotient.
  `objections` has a witness against each other `candidate` x: under `condition` 1, an option y
  and a z with both xz and yz in P; under 2, an n and a pair (z, E) such that x^(n+1)·z is N and
  has no move to P.

    let Q = quotient(0.123, heap: 7)
    mex_rule(Q, 0.123(6)).value          #=> b^2
    mex_rule(Q, 0.123(8)).value          #=> none
    mex_rule(Q, 0.123(8)).objections[2]  #=> (candidate: b, condition: 2, witness: (n: 0, pair: (a, {1})))"""
@overload
def mex_rule(Q: Any, options: Any) -> Any: ...

def order(M: Any, *, method: Any = ..., effort: Any = ...) -> Any:
    """order(M, method:, effort:)
  The number of elements, or `inf`. For a noncommutative presentation it may be unknown, which is
  a limit error; `effort` multiplies the work allowed, and `method` is \"knuth_bendix\" or
  \"todd_coxeter\", which otherwise take turns.

    order(<a, b | a^2 = 1, b^3 = b>)                       #=> 6
    order(noncommutative <a, b | a^2 = b^3 = (ab)^5 = 1>)  #=> 60
    order(group <a, b | a^2, b^3, (ab)^4>)                 #=> 24
    order(semigroup <a | a^3 = a>)                         #=> 2
    order(noncommutative <a, b | bab = ba>)                #=> inf"""

def elements(M: Any) -> Any:
    """elements(M)
  Every element of a finite monoid, as its normal form; or every pair of a transition algebra.

    elements(quotient(*2))  #=> [1, a, b, ab, b^2, ab^2]"""

def generators(M: Any) -> Any:
    """generators(M)
  The generators, as elements.

    generators(quotient(0.123))  #=> [a, b, c, d]"""

def presentation(M: Any) -> Any:
    """presentation(M)
  A quotient, a group or a closed list of elements as a bare monoid, with generators and
  relations.

    presentation(quotient(*2))  #=> <a, b | a^2 = 1, b^3 = b>"""

def rules(M: Any) -> Any:
    """rules(M)
  The reduced confluent rewriting system, as pairs of words.

    rules(<a | a^5 = a, a^3 = a>)  #=> [[\"a^3\", \"a\"]]"""

def complete(M: Any) -> Any:
    """complete(M)
  The presentation whose relations are `rules(M)`.

    complete(noncommutative <a, b | aa = bb = abab = 1>)  #=> noncommutative <a, b | a^2 = 1, ba = ab, b^2 = 1>"""

def is_confluent(M: Any) -> Any:
    """is_confluent(M)
  Whether the relations as written, read from left to right, rewrite every word to just one
  normal form.

    is_confluent(<a, b | a^2 = 1, b^3 = b>)  #=> true
    is_confluent(<a | a = a^2>)              #=> error: for ever
    is_confluent(<a, b | a^2 = 1, ab = 1>)   #=> false"""

def rewrite(M: Any, word: Any) -> Any:
    """rewrite(M, word)
  The steps from a word to its normal form: each has the `rule`, how many `times` it is used, and
  the `word` that results.

    table(rewrite(<a, b | a^2 = 1, b^3 = b>, \"a^3 b^5\"))
    #=> rule     times  word
    #=> a^2 → 1  1      ab^5
    #=> b^3 → b  2      ab"""

def words_equal(M: Any, u: Any, w: Any) -> Any:
    """words_equal(M, u, w)
  The word problem. Unlike `M(u) == M(w)`, it can often answer when there is no finite confluent
  system.

    words_equal(noncommutative <a, b | bab = ba>, \"ba^3b\", \"ba^3\")  #=> true
    words_equal(noncommutative <a, b | bab = ba>, \"ab\", \"ba\")       #=> false"""

def direct_product(M: Any, *others: Any) -> Any:
    """direct_product(M, others…)
  The direct product. A generator is renamed if an earlier factor has one of its name.

    direct_product(<a | a^2 = 1>, <a | a^3 = a>)  #=> <a, b | a^2 = 1, b^3 = b>"""

def identify(M: Any, pairs: Any) -> Any:
    """identify(M, pairs)
  The quotient of a monoid by the smallest congruence that holds these pairs of words or
  elements.

    order(identify(<a | a^12 = 1>, [[\"a^2\", \"a^10\"]]))  #=> 4"""

def commutative_image(M: Any) -> Any:
    """commutative_image(M)
  The same presentation, with its generators made to commute.

    order(commutative_image(noncommutative <a, b | aa = bb = 1, aba = bab>))  #=> 2"""

def with_p_set(M: Any, words: Any) -> Any:
    """with_p_set(M, words)
  The monoid with a P-set, which `isomorphic`, `outcome`, `reduce`, `machine` and `verify` then
  use.

    isomorphic(with_p_set(<x, y | x^2 = 1, y^3 = y>, [\"x\", \"y^2\"]), quotient(*2))  #=> true"""

def index_period(x: Any) -> Any:
    """index_period(x)
  The least `index` i and `period` p for which x^(i + p) = x^i. Both are `inf` if all the powers
  of x differ.

    index_period(<a | a^1000000000007 = a^3>.a)  #=> (index: 3, period: 1000000000004)"""

def multiplication_table(M: Any) -> Any:
    """multiplication_table(M)
  The table of row times column.

    multiplication_table(<a | a^3 = a>)
    #=> ·    1    a    a^2
    #=> 1    1    a    a^2
    #=> a    a    a^2  a
    #=> a^2  a^2  a    a^2"""

def idempotents(M: Any) -> Any:
    """idempotents(M)
  The elements of a finite monoid that are their own squares.

    idempotents(quotient(0.123))  #=> [1, b^2, d^2]"""

def divisibility_classes(M: Any) -> Any:
    """divisibility_classes(M)
  The classes of elements that divide each other.

    divisibility_classes(quotient(*2))  #=> [[1, a], [b, ab, b^2, ab^2]]"""

def maximal_subgroups(M: Any) -> Any:
    """maximal_subgroups(M)
  For each idempotent, the largest group that has it as its identity, as a list of elements that
  begins with it. `order`, `group_of` and `isomorphic` take such a list.

    map(maximal_subgroups(quotient(0.123)), group_of)  #=> [Z₂ × Z₂, Z₂ × Z₂, Z₂ × Z₂]"""

def kernel(M: Any) -> Any:
    """kernel(M)
  The least ideal of a finite monoid, as a list of elements. In a commutative monoid it is a
  group.

    kernel(quotient(*2))                #=> [b, ab, b^2, ab^2]
    group_of(kernel(quotient(kayles)))  #=> Z₂ × Z₂ × Z₂ × Z₂"""

def group_of(M: Any) -> Any:
    """group_of(M)
  The presentation read as a group. An abelian group is named by its `invariants` and its `rank`;
  one that is not known to be abelian is given as a presentation.

    group_of(<a, b, c | a^2 = 1, b^3 = b, b^2c = c, c^3 = ac^2>)  #=> Z₂ × Z₂
    group_of(<a, b | a^6 = 1>).invariants                         #=> [6]"""

def isomorphic(M: Any, other: Any) -> Any:
    """isomorphic(M, other)
  Whether two monoids are isomorphic. If both have a P-set, the isomorphism must respect it. Of
  two graphs, whether they are isomorphic, with their directions and labels.

    isomorphic(quotient(0.123, heap: 7), tame_quotient(2))  #=> true"""

def isomorphism(M: Any, other: Any) -> Any:
    """isomorphism(M, other)
  A dictionary from each generator of the first monoid to its image under an isomorphism, or
  `none`.

    isomorphism(<x, y | x^3 = x, y^2 = 1>, quotient(*2))  #=> [x: b, y: a]"""

def lfp(c: Any, *, steps: Any = ..., limit: Any = ...) -> Any:
    """lfp(c, steps:, limit:)
  The least fixed point of a monotone function from lists to lists, read as sets. With `steps:
  true`, the list of its iterates from the empty set. If the iterates show that c is not
  monotone, that is an error.

    lfp(xs => [1] + [2 * x % 7 for x in xs])               #=> [1, 2, 4]
    lfp(xs => [1] + [2 * x % 7 for x in xs], steps: true)  #=> [[], [1], [1, 2], [1, 2, 4]]"""

def gfp(c: Any, universe: Any, *, steps: Any = ...) -> Any:
    """gfp(c, universe, steps:)
  The greatest fixed point of a monotone function on the subsets of a list. Whatever c gives
  outside that is dropped.

    gfp(xs => [x for x in 0..9 if x != 4 and 2 * x % 10 in xs], 0..9)  #=> [0, 5]"""

def inductive(base: Any, rules: Any) -> Any:
    """inductive(base, rules)
  The smallest set that holds the `base` and is closed under the `rules`, for `member`. A rule is
  a function of its premises, and gives `none` where it does not apply.

    member(inductive([2], [x => 3 * x, (x, y) => 2 * x + y]), 10).member  #=> true"""

def coinductive(excluded: Any, rules: Any) -> Any:
    """coinductive(excluded, rules)
  The largest set that holds nothing `excluded` and is closed under the `rules`, each of one
  premise, for `member`.

    member(coinductive([100], [x => 2 * x]), 25).member  #=> false"""

def member(set: Any, x: Any, *, invariant: Any = ..., over: Any = ..., limit: Any = ...) -> Any:
    """member(set, x, invariant:, over:, limit:)
  Whether x is in an inductive or co-inductive set. `member` is true or false only when that is
  proved, and otherwise `none`; `reason` says why. With no invariant it seeks a `derivation`, in
  at most `limit` uses of the rules, and through no value that is vastly larger than those given.
  An `invariant`, a test or a list, must be closed under the rules, and shows that x is out of an
  inductive set or in a co-inductive one; a failure gives a `counterexample`. A test is proved
  for all whole numbers if the rules are polynomials and it looks only at remainders; or if both
  are made of sums, multiples, remainders and comparisons, and `over` is not given. Any other is
  merely tried on the values `over`.

    let A = inductive([2], [x => 3 * x, (x, y) => 2 * x + y])
    member(A, 5, invariant: x => x % 2 == 0).member                #=> false
    member(A, 4, invariant: x => x == 2 or x >= 5).member          #=> false
    member(A, 4, invariant: x => x * x != 16, over: 5..50).member  #=> none"""

@overload
def machine(*, next: Any = ..., value: Any = ..., buttons: Any = ..., states: Any = ...) -> Any:
    """machine(next:, value:, buttons:, states:)
machine(Q, p_set:)
  A state machine. From tables, `next[state][button]` is a state and `value[state]` its light,
  all counted from 0. From functions, `next(state, button)` and `value(state)` are called only as
  they are needed, and `buttons` is a list or a count; given some `states`, it lists all that
  they lead to. Of a quotient, the states are its elements, the buttons its generators and the
  lights their outcomes.

    let m = machine(next: [[1, 0], [1, 1]], value: [0, 1])
    press(m, 0, [1, 0])                                                                        #=> 1
    states(machine(next: (s, b) => s * b % 5, value: s => s == 1, buttons: [2], states: [1]))  #=> [1, 2, 4, 3]"""
@overload
def machine(Q: Any, *, p_set: Any = ...) -> Any: ...

def states(m: Any) -> Any:
    """states(m)
  The list of the states.

    states(machine(quotient(*)))  #=> [1, a]"""

def minimize(m: Any) -> Any:
    """minimize(m)
  The machine with one state for each class of bisimilar states, in order of their first members.

    minimize(machine(next: [[1], [2], [3], [0]], value: [0, 1, 0, 1]))  #=> machine(next: [[1], [0]], value: [0, 1])"""

@overload
def bisimilar(m: Any, s: Any, t: Any, *, limit: Any = ...) -> Any:
    """bisimilar(m, s, t, limit:)
bisimilar(m, s, other, t, limit:)
  Whether two states, of one machine or of two, show the same lights whatever is pressed. It
  works on the fly and up to equivalence, so it may finish on a machine too big to list. Past
  `limit` pairs of states the answer is unknown.

    let clock = machine(next: (s, b) => (s + 1) % 12, value: s => s % 3, buttons: 1)
    [bisimilar(clock, 0, 3), bisimilar(clock, 0, 4)]  #=> [true, false]"""
@overload
def bisimilar(m: Any, s: Any, other: Any, t: Any, *, limit: Any = ...) -> Any: ...

@overload
def bisimulation(m: Any, *, steps: Any = ...) -> Any:
    """bisimulation(m, steps:)
bisimulation(m, s, t, limit:)
bisimulation(m, s, other, t, limit:)
  The largest bisimulation, as its classes; with `steps: true`, the chain A₀ ⊇ A₁ ⊇ … that falls
  to it. Given two states, the evidence that they are bisimilar: pairs whose equivalence closure
  is a bisimulation, or `none`.

    let m = machine(next: [[1], [2], [3], [0]], value: [0, 1, 0, 1])
    bisimulation(m)               #=> [[0, 2], [1, 3]]
    bisimulation(m, steps: true)  #=> [[[0, 1, 2, 3]], [[0, 2], [1, 3]]]
    bisimulation(m, 0, 2)         #=> [[0, 2], [1, 3]]"""
@overload
def bisimulation(m: Any, s: Any, t: Any, *, limit: Any = ...) -> Any: ...
@overload
def bisimulation(m: Any, s: Any, other: Any, t: Any, *, limit: Any = ...) -> Any: ...

@overload
def check_bisimulation(m: Any, pairs: Any, *, closure: Any = ...) -> Any:
    """check_bisimulation(m, pairs, closure:)
check_bisimulation(m, test)
  Checks a relation that you propose, or with `closure: true` its equivalence closure. The result
  has `ok`, a pair as `counterexample`, and the `reason`. A test of two states may relate
  infinitely many: it is decided for all whole numbers, if it and the machine are made of sums,
  multiples, remainders and comparisons.

    let m = machine(next: [[1], [2], [3], [0]], value: [0, 1, 0, 1])
    check_bisimulation(m, [[0, 2], [1, 3]]).reason              #=> Button 0 leads from [1, 3] to [2, 0], which is not in the relation.
    check_bisimulation(m, [[0, 2], [1, 3]], closure: true).ok   #=> true
    let counter = machine(next: (s, b) => s + 1, value: s => s % 2, buttons: 1)
    check_bisimulation(counter, (s, t) => (s - t) % 2 == 0).ok  #=> true"""
@overload
def check_bisimulation(m: Any, test: Any) -> Any: ...

def press(m: Any, state: Any, buttons: Any) -> Any:
    """press(m, state, buttons)
  The state that a list of buttons leads to.

    press(machine(next: (s, b) => s + b, value: s => s > 9, buttons: [1, 5]), 0, [5, 5, 1])  #=> 11"""

def light(m: Any, state: Any) -> Any:
    """light(m, state)
  The value that a state shows.

    light(machine(quotient(*)), quotient(*).a)  #=> P"""

@overload
def word(prefix: Any) -> Any:
    """word(prefix)
word(prefix, cycle)
word(f)
word(m, state, button:)
  A finite word, or an infinite one whose cycle repeats for ever, from lists or strings. It is
  kept as its minimal machine, so `==` is bisimilarity. `w[n]` is a letter, `w[i..j]` a list of
  them, and `len(w)` may be `inf`. A function gives the word f(0), f(1), f(2)…, and a machine the
  lights that it shows while one button is pressed for ever. Unless dal can prove that such a
  word repeats, it can be read but not compared.

    word([1], [2, 1, 2, 1])                                                 #=> word([], [1, 2])
    word(\"a\", \"ba\") == word(\"\", \"ab\")                                       #=> true
    word([0], [1, 2])[10^18]                                                #=> 2
    word(n => n * n)[0..4]                                                  #=> [0, 1, 4, 9, 16]
    word(machine(next: (s, b) => s + 1, value: s => s % 2, buttons: 1), 0)  #=> word([], [0, 1])"""
@overload
def word(prefix: Any, cycle: Any) -> Any: ...
@overload
def word(f: Any) -> Any: ...
@overload
def word(m: Any, state: Any, *, button: Any = ...) -> Any: ...

@overload
def tail(w: Any) -> Any:
    """tail(w)
tail(w, n)
  A word or a list, without its first letter or its first n.

    tail(word([0], [1, 2]), 2)  #=> word([], [2, 1])"""
@overload
def tail(w: Any, n: Any) -> Any: ...

def prepend(letters: Any, w: Any) -> Any:
    """prepend(letters, w)
  A word with some more letters in front.

    prepend([2], word([], [1, 2]))  #=> word([], [2, 1])"""

def fold_tree(tree: Any, leaf: Any, node: Any) -> Any:
    """fold_tree(tree, leaf, node)
  Recursion over a labelled tree, which is a label or a list of trees. `leaf` is applied to each
  label, and `node` to the results of the subtrees, one argument for each.

    fold_tree([[1, 2], [3, [4, 5]]], x => 0, (a, b) => 1 + max(a, b))  #=> 3"""

@overload
def against(g: Any, opponent: Any, *, side: Any = ..., first: Any = ...) -> Any:
    """against(g, opponent, side:, first:)
against(s, opponent, seed:, patience:, cap:)
  A match, in which the machine answers each of your moves. It prints with its numbered moves,
  and the REPL then takes them as you type them. Any game can be played against \"computer\", which
  plays perfectly under the current convention. Your `side` is `L` unless you say `R`, and you
  move `first` unless that names the other player. The field `game` is the position. In
  Salmagundy the opponent is \"dido\", or any Mephisto.

    nim(2, 3).against(\"computer\").move(\"nim(2)\").game     #=> 0
    status(salmagundy(d: 1, b: 1, o: 2).against(\"dido\"))  #=> Mephisto to reply"""
@overload
def against(s: Any, opponent: Any, *, seed: Any = ..., patience: Any = ..., cap: Any = ...) -> Any: ...

def move(s: Any, choice: Any) -> Any:
    """move(s, choice)
  Makes the move with this number, or one that `hint` or `legal_moves` gave. On a board it may be
  named by its squares. For Mephisto, a number picks from `replies(s)`.

    status(domineering(2, 2).against(\"computer\").move(\"a1 a2\"))  #=> won
    let s = salmagundy(d: 1, b: 1, o: 2).against(\"stubborn\")
    s.move(hint(s)) == s.move(1)                                 #=> true"""

def undo(s: Any) -> Any:
    """undo(s)
  The game before the last move or reply. Against the machine, before your own last.

    let s = salmagundy(d: 1, b: 1, o: 2)
    s.tighten(0).undo() == s  #=> true"""

def hint(s: Any) -> Any:
    """hint(s)
  A best `move`, and the `reason` for it. In Salmagundy it is that of Dido's strategy. The move
  is `none` if there is none to make.

    hint(nim(2, 3).against(\"computer\")).move  #=> nim(2, 2)
    hint(salmagundy(d: 1, b: 1, o: 2)).move   #=> tighten(0)"""

def legal_moves(s: Any) -> Any:
    """legal_moves(s)
  Your moves or Dido's, numbered. When Mephisto is to reply, what is open to him in each quest:
  ranges `[least, most]` of multiples of 1/b, and the largest faces that he may use. Each choice
  is taken by itself; the rules also tie them together.

    legal_moves(salmagundy(d: 1, b: 1, o: 2))             #=> [(number: 1, move: \"tighten(0)\")]
    legal_moves(salmagundy(d: 2, b: 2, o: 1).descend(0))  #=> [(quest: 1, b: 2, order: [1, inf], degree: \"a multiple of 2\")]"""

def status(s: Any) -> Any:
    """status(s)
  Against the computer, \"your move\", \"won\" or \"lost\". In Salmagundy, \"Dido to move\", \"Mephisto to
  reply\", \"won\", or \"stuck\" if her strategy has no legal move, which happens only under the
  sheet's rules.

    status(salmagundy(d: 1, b: 1, o: 0, rules: \"sheet\"))  #=> stuck"""

def won(s: Any) -> Any:
    """won(s)
  Whether you have beaten the computer, or Dido has won the main quest.

    won(salmagundy(d: 1, b: 1, o: 2).autoplay(mephisto: \"random\", seed: 1))  #=> true"""

def history(s: Any) -> Any:
    """history(s)
  A record for each move: its `number`, the `player` and the `move`. In Salmagundy, for each move
  that has been answered: its `number`, the `quest`, and the `move` and `reply` as they are
  typed.

    history(salmagundy(d: 1, b: 1, o: 2).autoplay())[0]  #=> (number: 1, quest: 0, move: \"tighten(0)\", reply: \"reply(degree: 1)\")"""

@overload
def salmagundy(*, d: Any = ..., b: Any = ..., o: Any = ..., rules: Any = ...) -> Any:
    """salmagundy(d:, b:, o:, rules:)
salmagundy(ideal:, b:, rules:)
salmagundy(curve:, b:, rules:)
  A new game, from the dimension, degree and order of the main quest, or from a singularity for
  the honest Mephisto: a monomial ideal, or a curve y^p = x^q. The degree is 1 unless it is
  given. The rules are \"full\", or \"sheet\".

    quests(salmagundy(ideal: \"y^3, x^3 y\", b: 3))[0].o  #=> 1"""
@overload
def salmagundy(*, ideal: Any = ..., b: Any = ..., rules: Any = ...) -> Any: ...
@overload
def salmagundy(*, curve: Any = ..., b: Any = ..., rules: Any = ...) -> Any: ...

def descend(s: Any, quest: Any) -> Any:
    """descend(s, quest)
  Dido opens the descent of a quest. Mephisto must give its order.

    quests(salmagundy(d: 2, b: 2, o: 1).descend(0).reply(order: 3/2))[1].d  #=> 1"""

def tighten(s: Any, quest: Any) -> Any:
    """tighten(s, quest)
  Dido opens a tightification. Mephisto must give its degree and its complex.

    quests(salmagundy(d: 1, b: 1, o: 2).tighten(0).reply(degree: 2))[1].tight  #=> true"""

def intersect(s: Any, quest: Any, vertex: Any) -> Any:
    """intersect(s, quest, vertex)
  Dido opens the intersection at a vertex. It needs no reply.

    salmagundy(d: 1, b: 1, o: 2).intersect(0, 1)  #=> error: no vertex 1"""

@overload
def blowup(s: Any, quest: Any) -> Any:
    """blowup(s, quest)
blowup(s, quest, face)
  Dido blows up a quest of order `inf` (type II), or a face whose labels sum to at least 1 (type
  I).

    won(salmagundy(d: 1, b: 1, o: inf).blowup(0).reply(won: [0]))  #=> true"""
@overload
def blowup(s: Any, quest: Any, face: Any) -> Any: ...

@overload
def reply(s: Any, *, order: Any = ..., degree: Any = ..., facets: Any = ..., add: Any = ..., remove: Any = ..., label: Any = ..., quests: Any = ..., won: Any = ..., lost: Any = ...) -> Any:
    """reply(s, order:, degree:, facets:, add:, remove:, label:, quests:, won:, lost:)
reply(s, mephisto:, seed:, patience:, cap:)
  Mephisto replies. The first arguments describe the new quest, or after a blowup the main one;
  `quests` maps the numbers of others to records of the same. A complex is its `facets`, or those
  to `remove` and the faces to `add`. What is left out is unchanged, or is derived. `mephisto` is
  \"stubborn\", \"random\", \"honest\" or your own function.

    salmagundy(d: 2, b: 2, o: 1).descend(0).reply(order: 1/3)  #=> error: a multiple of 1/2"""
@overload
def reply(s: Any, *, mephisto: Any = ..., seed: Any = ..., patience: Any = ..., cap: Any = ...) -> Any: ...

def autoplay(s: Any, *, mephisto: Any = ..., seed: Any = ..., patience: Any = ..., cap: Any = ..., moves: Any = ...) -> Any:
    """autoplay(s, mephisto:, seed:, patience:, cap:, moves:)
  Plays Dido's strategy until she wins, is stuck, or has made `moves` more (10,000 unless given),
  and gives that state. Mephisto is honest in a game made from a singularity, and otherwise
  stubborn, unless he is named. He stops resisting after `patience` blowups (20; or `inf`), and
  `cap` (2) is the order that he gives where no rule bounds it.

    len(history(salmagundy(d: 1, b: 1, o: 2).autoplay()))  #=> 11"""

def narrate(s: Any) -> Any:
    """narrate(s)
  The game as a terminal shows it: with the last reply told in words, and with what each reply on
  offer would do.

    let s = salmagundy(d: 1, b: 1, o: 2).tighten(0).reply().descend(1).reply()
    split(narrate(s), \"\\n\")[0]  #=> Q2, the descent of Q1, has dimension 0, so its order is inf (R4)."""

def quests(s: Any) -> Any:
    """quests(s)
  A record for each open quest: its `number`, `kind`, `parent`, `d`, `b`, `o`, whether it is
  `tight`, its `facets` and its `labels`.

    quests(salmagundy(d: 1, b: 1, o: 2))[0].facets  #=> [[]]"""

def pending(s: Any) -> Any:
    """pending(s)
  The move that awaits a reply, with its `kind`, `quest` and `face`, or `none`.

    pending(salmagundy(d: 1, b: 1, o: 2).tighten(0)).kind  #=> tighten"""

def replies(s: Any) -> Any:
    """replies(s)
  A few legal replies, numbered for `move`: the stubborn one, the most yielding, and some random
  ones.

    replies(salmagundy(d: 1, b: 1, o: 2).tighten(0))[0]  #=> (number: 1, move: \"reply(degree: 1)\")"""

def measure(s: Any) -> Any:
    """measure(s)
  A list that falls with each move of Dido's strategy. It ranks the quests on her path: `[3]` for
  order `inf`, `[2, o]` for a positive order, `[1, sums…]` for order 0, `[0, old vertices]` for a
  tight quest, and `[4]` for the end.

    let s = salmagundy(d: 1, b: 1, o: 2)
    measure(s)                                  #=> [[2, 2], [4]]
    measure(s.autoplay(moves: 1)) < measure(s)  #=> true"""

def divisors(s: Any) -> Any:
    """divisors(s)
  Of an honest game, a record for each component of an exceptional divisor: its `vertex`; its
  `centre`, in a chart that met it, and the `dimension` of that; the `weights`, or orders of the
  variables along it; and the `multiplicity` of the ideal.

    [e.multiplicity for e in divisors(salmagundy(curve: \"y^2 = x^3\").autoplay(moves: 12))]  #=> [2, 3, 6]"""

def charts(s: Any) -> Any:
    """charts(s)
  Of an honest game, a record for each chart: the `map` to the original variables, the `divisors`
  that its coordinates are, and the `total_transform`. A chart with `crossings` stands for so
  many points where a curve's branches cross a divisor, and its map omits units.

    charts(salmagundy(curve: \"y^2 = x^3\", b: 2).autoplay())[0].total_transform  #=> x^2 y^2 - x^3"""

def print(*values: Any) -> Any:
    """print(values…)
  Writes the values on one line, with spaces between them.

    print(\"the sum is\", *2 + *3)  #=> the sum is *"""

def str(value: Any) -> Any:
    """str(value)
  The text that `print` would write.

    str(genus(*2)) + \"!\"  #=> 2^20!"""

def kind(value: Any) -> Any:
    """kind(value)
  What sort of value this is: one of the strings `none`, `boolean`, `number`, `outcome`,
  `convention`, `game`, `loopy game`, `function`, `string`, `list`, `range`, `dictionary`,
  `record`, `set`, `grid`, `graph`, `ruleset`, `genus`, `smith value`, `uptimal`, `thermograph`,
  `monoid`, `group`, `element`, `quotient`, `infinite`, `pair`, `transition`, `machine`, `word`,
  `table`, `picture`, `formula`, `order`, `match`, `tombstone` and `salmagundy`.

    map([1, *, \"a\", 0.07], kind)  #=> [\"number\", \"game\", \"string\", \"ruleset\"]"""

@overload
def help() -> Any:
    """help()
help(topic)
  Explains a built-in. Given a string it searches names, CGSuite's names, topics, descriptions
  and everyday words, or gives a rule of Salmagundy, as for \"R9\"; given nothing it lists every
  name.

    help(\"no such thing\")  #=> error: Nothing"""
@overload
def help(topic: Any) -> Any: ...

def attempt(f: Any, *, seconds: Any = ..., steps: Any = ...) -> Any:
    """attempt(f, seconds:, steps:)
  Calls `f()` and survives its failure. The result has `ok`, the `value`, the `error` as a
  string, and `limit`, which is true if the work was only too much. A limit in `steps`, of which
  a second holds some tens of millions, stops a script at the same place on every machine. With
  it, the result also has `reached`: of a quotient that was not finished, the last `heap` solved,
  the `order` there, how many elements there are `at_least`, and whether it is proved `infinite`.
  Heaps are proved in batches, so `reached` is `none` if the limit falls in the first. Ctrl-C,
  `--timeout`, `--max-memory`, a denied warning and a fault in dal itself are never caught.

    attempt(() => 6 / 3).value                                     #=> 2
    attempt(() => 1 / 0).error                                     #=> This divides by zero.
    attempt(() => born_by(9), seconds: 10).limit                   #=> true
    attempt(() => quotient(0.07), steps: 10^6).reached.heap >= 10  #=> true"""

def fail(message: Any) -> Any:
    """fail(message)
  Stops with an error.

    fail(\"no such heap\")  #=> error: no such heap"""

def parallel_map(xs: Any, f: Any) -> Any:
    """parallel_map(xs, f)
  Like `map`, on as many threads as `--threads` allows. Results, and whatever `f` prints, keep
  their order.

    parallel_map([0.123, 0.77], r => order(quotient(r)))  #=> [20, 40]"""

inf: Any
"""inf
  Infinity, which is greater than every number.

    10^100 < inf  #=> true"""

def int(x: Any) -> Any:
    """int(x)
  The whole number that a string spells, that a game equals in normal play, or that a fraction is
  once its fractional part is dropped. `true` is 1.

    [int(\"42\"), int(-7/2), int({2 |})]  #=> [42, -3, 3]"""

def number(x: Any) -> Any:
    """number(x)
  The number that a string spells, or that a game equals in normal play.

    number(\"3/4\") + number({0 | 1})  #=> 5/4"""

def abs(x: Any) -> Any:
    """abs(x)
  The absolute value.

    abs(-3/4)  #=> 3/4"""

def floor(x: Any) -> Any:
    """floor(x)
  The greatest whole number that is at most x. `floor(a / b)` is whole-number division.

    floor(-7/2)  #=> -4"""

def ceil(x: Any) -> Any:
    """ceil(x)
  The least whole number that is at least x.

    ceil(7/2)  #=> 4"""

def numerator(x: Any) -> Any:
    """numerator(x)
  The numerator, in lowest terms.

    numerator(6/8)  #=> 3"""

def denominator(x: Any) -> Any:
    """denominator(x)
  The denominator, in lowest terms.

    denominator(6/8)  #=> 4"""

def isqrt(n: Any) -> Any:
    """isqrt(n)
  The greatest whole number whose square is at most n.

    [floor((n + isqrt(5 * n^2)) / 2) for n in 1..5]  #=> [1, 3, 4, 6, 8]"""

@overload
def decimal(x: Any) -> Any:
    """decimal(x)
decimal(x, places)
  A number as a string in decimal, rounded to so many places, or to 6. A half rounds away from 0.

    decimal(2/3, 3)  #=> 0.667"""
@overload
def decimal(x: Any, places: Any) -> Any: ...

def gcd(*numbers: Any) -> Any:
    """gcd(numbers…)
  The greatest common divisor of whole numbers, or of a list of them.

    gcd(12, 18)  #=> 6"""

def lcm(*numbers: Any) -> Any:
    """lcm(numbers…)
  The least common multiple of whole numbers, or of a list of them.

    lcm(4, 6)  #=> 12"""

def xor(*numbers: Any) -> Any:
    """xor(numbers…)
  The nim sum of natural numbers, or of a list of them.

    xor(3, 4, 6)  #=> 1"""

def mex(*numbers: Any) -> Any:
    """mex(numbers…)
  The least natural number that is not among these, or in this list.

    mex([0, 1, 3])  #=> 2"""

def bit_and(*numbers: Any) -> Any:
    """bit_and(numbers…)
  The bits that all these whole numbers have, or all those of a list. `xor` is the third such
  operation.

    bit_and(12, 10)  #=> 8"""

def bit_or(*numbers: Any) -> Any:
    """bit_or(numbers…)
  The bits that any of these whole numbers has, or any of a list.

    bit_or(12, 10)  #=> 14"""

def bit_not(n: Any) -> Any:
    """bit_not(n)
  The number that has just the bits which n lacks. It is -1 - n.

    bit_and(15, bit_not(6))  #=> 9"""

def shift_left(n: Any, places: Any) -> Any:
    """shift_left(n, places)
  n times 2^places.

    shift_left(3, 4)  #=> 48"""

def shift_right(n: Any, places: Any) -> Any:
    """shift_right(n, places)
  n divided by 2^places, and rounded down.

    shift_right(50, 4)  #=> 3"""

def bit_count(n: Any) -> Any:
    """bit_count(n)
  How many bits a natural number has set.

    bit_count(13)  #=> 3"""

def bit_length(n: Any) -> Any:
    """bit_length(n)
  How many digits a natural number has in binary.

    bit_length(13)  #=> 4"""

def bits(n: Any) -> Any:
    """bits(n)
  The places of the bits that a natural number has set, from the lowest, which is 0.

    bits(13)  #=> [0, 2, 3]"""

def len(xs: Any) -> Any:
    """len(xs)
  The number of entries in a list, range, set, dictionary or table, or of characters in a string.

    len(3..7)  #=> 5"""

def list(xs: Any) -> Any:
    """list(xs)
  The entries of a range or a set, the characters of a string, the keys of a dictionary or the
  rows of a table, as a list.

    list(1..3)  #=> [1, 2, 3]"""

def map(xs: Any, f: Any) -> Any:
    """map(xs, f)
  The list of `f(x)` for each entry.

    map(1..3, k => k / 2)  #=> [1/2, 1, 3/2]"""

def filter(xs: Any, test: Any) -> Any:
    """filter(xs, test)
  The entries that pass the test.

    filter(0..12, n => outcome(0.07(n)) == P)  #=> [0, 1, 5, 9]"""

def find(xs: Any, test: Any) -> Any:
    """find(xs, test)
  The first entry that passes the test, or `none`.

    find(1..100, n => grundy(kayles(n)) == 8)  #=> 27"""

@overload
def all(xs: Any) -> Any:
    """all(xs)
all(xs, test)
  Whether every entry is true, or passes the test.

    all(1..9, n => outcome(kayles(n)) == N)  #=> true"""
@overload
def all(xs: Any, test: Any) -> Any: ...

@overload
def any(xs: Any) -> Any:
    """any(xs)
any(xs, test)
  Whether some entry is true, or passes the test.

    any([false, true])  #=> true"""
@overload
def any(xs: Any, test: Any) -> Any: ...

@overload
def count(xs: Any) -> Any:
    """count(xs)
count(xs, test)
  How many entries are true, or pass the test.

    count(born_by(2), g => g > 0)  #=> 6"""
@overload
def count(xs: Any, test: Any) -> Any: ...

@overload
def sum(xs: Any) -> Any:
    """sum(xs)
sum(xs, f)
  The sum of the entries, or of `f` of each; 0 if there are none. If any is a game, they are all
  added as games.

    sum(1..100)       #=> 5050
    sum([*, *2, *4])  #=> *7"""
@overload
def sum(xs: Any, f: Any) -> Any: ...

def fold(xs: Any, start: Any, f: Any) -> Any:
    """fold(xs, start, f)
  Begins with `start`, and replaces the running value r by `f(r, x)` for each entry.

    fold(1..5, 1, (r, x) => r * x)  #=> 120"""

def first(xs: Any) -> Any:
    """first(xs)
  The first entry.

    first([4, 5])  #=> 4"""

def last(xs: Any) -> Any:
    """last(xs)
  The last entry.

    last([4, 5])  #=> 5"""

def reverse(xs: Any) -> Any:
    """reverse(xs)
  A list or a string, backwards.

    reverse(1..3)  #=> [3, 2, 1]"""

def index_of(xs: Any, x: Any) -> Any:
    """index_of(xs, x)
  The place of the first entry that equals x, or `none`. In a string, the place at which the
  string x first occurs.

    index_of([0, *, *2], *3 + *)  #=> 2
    index_of(\"oxox\", \"xo\")        #=> 1"""

def enumerate(xs: Any) -> Any:
    """enumerate(xs)
  Each entry as `[place, entry]`, counting from 0.

    enumerate([L, R])  #=> [[0, L], [1, R]]"""

def zip(xs: Any, ys: Any) -> Any:
    """zip(xs, ys)
  Pairs the entries of two lists of one length.

    zip([1, 2], [N, P])  #=> [[1, N], [2, P]]"""

def flatten(lists: Any) -> Any:
    """flatten(lists)
  Joins a list of lists into one.

    flatten([[1], [2, 3]])  #=> [1, 2, 3]"""

def repeat(x: Any, n: Any) -> Any:
    """repeat(x, n)
  A string or a list, n times over.

    repeat(\"xo\", 3)  #=> xoxoxo
    repeat([0], 3)   #=> [0, 0, 0]"""

def subsets(xs: Any) -> Any:
    """subsets(xs)
  Every sublist.

    subsets([1, 2])  #=> [[], [1], [2], [1, 2]]"""

def put(container: Any, key: Any, value: Any) -> Any:
    """put(container, key, value)
  A list, dictionary, record, string or grid with one entry changed or added, or a graph with a
  new label on a vertex. `d[k] = x` is short for `d = put(d, k, x)`, and copies nothing.

    put([1, 2], 0, 9)  #=> [9, 2]
    put([:], \"a\", 1)   #=> [\"a\": 1]"""

@overload
def get(dictionary: Any, key: Any) -> Any:
    """get(dictionary, key)
get(dictionary, key, default)
  The value at a key or a field, or the default, or `none`. A cell that is off a grid gives the
  default, or `\"#\"`.

    get([\"a\": 1], \"b\", 0)  #=> 0"""
@overload
def get(dictionary: Any, key: Any, default: Any) -> Any: ...

def dict(pairs: Any) -> Any:
    """dict(pairs)
  The dictionary of some `[key, value]` pairs. Of two with one key, the later counts.

    dict([[n, n^2] for n in 1..2])  #=> [1: 1, 2: 4]"""

def keys(container: Any) -> Any:
    """keys(container)
  The keys of a dictionary, in the order that they came, or the names of a record's fields.

    keys((x: 1, y: 2))  #=> [\"x\", \"y\"]"""

def values(container: Any) -> Any:
    """values(container)
  The values of a dictionary or a record.

    values((x: 1, y: 2))  #=> [1, 2]"""

def group_by(xs: Any, f: Any) -> Any:
    """group_by(xs, f)
  A dictionary from each value of `f` to the entries that have it.

    group_by(0..3, n => outcome(nim(n)))  #=> [P: [0], N: [1, 2, 3]]"""

def sort(xs: Any, *, by: Any = ...) -> Any:
    """sort(xs, by:)
  The entries in increasing order, or in that of `by` of each. Equal ones keep their order;
  confused ones are refused.

    sort([1/2, 1/3, ↑])           #=> error: no game
    sort([1/2, 0, ↑])             #=> [0, ↑, 1/2]
    sort([3, 1, 2], by: n => -n)  #=> [3, 2, 1]"""

def min(*values: Any, by: Any = ...) -> Any:
    """min(values…, by:)
  The least of the arguments, or of a list. Confused values are refused.

    min([3, 1/2])  #=> 1/2"""

def max(*values: Any, by: Any = ...) -> Any:
    """max(values…, by:)
  The greatest of the arguments, or of a list. Confused values are refused.

    max(↑, ⇑, 0)  #=> ⇑
    max(0, *)     #=> error: confused"""

def unique(xs: Any, *, by: Any = ...) -> Any:
    """unique(xs, by:)
  The first of each set of entries that are `==`, or whose values under `by` are.

    unique([0, * + *, *])                 #=> [0, *]
    len(unique([0, * + *, *], by: form))  #=> 3"""

@overload
def set() -> Any:
    """set()
set(xs)
  The set of some entries. Games go by their trees, so take `canonical` first to go by value. `x
  in s` tests a member, and `s <= t` a subset.

    set([3, 1, 3])            #=> set([3, 1])
    set(1..2) == set([2, 1])  #=> true"""
@overload
def set(xs: Any) -> Any: ...

def union(xs: Any, *others: Any) -> Any:
    """union(xs, others…)
  The set of whatever is in any of these sets or lists. `s = union(s, [x])` copies nothing.

    union(set([1, 2]), [2, 5])  #=> set([1, 2, 5])"""

def intersection(xs: Any, *others: Any) -> Any:
    """intersection(xs, others…)
  The set of whatever is in all of these sets or lists.

    intersection(1..5, [4, 2, 9])  #=> set([2, 4])"""

def difference(xs: Any, *others: Any) -> Any:
    """difference(xs, others…)
  The set of whatever is in the first set or list, and in none of the others.

    difference(1..5, [4, 2, 9])  #=> set([1, 3, 5])"""

def combinations(xs: Any, k: Any, *, repeats: Any = ...) -> Any:
    """combinations(xs, k, repeats:)
  Every sublist of k entries. With `repeats: true` an entry may be taken again, as the heaps of a
  position may.

    combinations(1..3, 2)                 #=> [[1, 2], [1, 3], [2, 3]]
    combinations(1..2, 2, repeats: true)  #=> [[1, 1], [1, 2], [2, 2]]"""

@overload
def permutations(xs: Any) -> Any:
    """permutations(xs)
permutations(xs, k)
  Every ordering of the entries, or of k of them. Equal entries count as different.

    permutations(1..3, 2)  #=> [[1, 2], [1, 3], [2, 1], [2, 3], [3, 1], [3, 2]]"""
@overload
def permutations(xs: Any, k: Any) -> Any: ...

@overload
def partitions(n: Any) -> Any:
    """partitions(n)
partitions(n, k)
partitions(g)
  Every way to write n as a sum of positive parts, or of k of them, with the larger parts first.
  Of an impartial game, every way to write it in misère play as a sum of even primes, and perhaps
  `*`.

    partitions(4)        #=> [[4], [3, 1], [2, 2], [2, 1, 1], [1, 1, 1, 1]]
    partitions(*2 + *3)  #=> [[*2, *2, *]]"""
@overload
def partitions(n: Any, k: Any) -> Any: ...
@overload
def partitions(g: Any) -> Any: ...

def cartesian(*lists: Any, repeat: Any = ...) -> Any:
    """cartesian(lists…, repeat:)
  Every list that takes one entry from each argument. With `repeat: n`, the arguments are gone
  through n times over.

    cartesian(1..2, [L, R])                #=> [[1, L], [1, R], [2, L], [2, R]]
    map(cartesian(\"xo\", repeat: 2), join)  #=> [\"xx\", \"xo\", \"ox\", \"oo\"]"""

def stepped(first: Any, last: Any, step: Any) -> Any:
    """stepped(first, last, step)
  The list of the numbers from `first` that are `step` apart, as far as `last`. The step may be
  negative, or a fraction.

    stepped(10, 1, -3)  #=> [10, 7, 4, 1]"""

def binomial(n: Any, k: Any) -> Any:
    """binomial(n, k)
  The number of ways to choose k things from n. It is 0 unless k is from 0 to n.

    binomial(10, 3)  #=> 120"""

def factorial(n: Any) -> Any:
    """factorial(n)
  The product of the numbers from 1 to n.

    factorial(20)  #=> 2432902008176640000"""

def random_choice(xs: Any, seed: Any, *, count: Any = ...) -> Any:
    """random_choice(xs, seed, count:)
  An entry of a list, a range or a string, or a list of `count` of them that are drawn
  independently. A seed is a whole number, a string, or a list of those, such as `[trial, row]`.

    random_choice(1..6, seed: 1) == random_choice(1..6, seed: 1)  #=> true
    len(set(random_choice(1..6, seed: 1, count: 100)))            #=> 6"""

def shuffle(xs: Any, seed: Any) -> Any:
    """shuffle(xs, seed)
  The entries in a random order.

    sort(shuffle(1..5, seed: 7))  #=> [1, 2, 3, 4, 5]"""

def random_game(day: Any, seed: Any) -> Any:
    """random_game(day, seed)
  A game tree of the current universe that is born by that day. The trees are not all equally
  likely.

    birthday(random_game(4, seed: 1)) <= 4                #=> true
    is_dicot(random_game(4, seed: 1) under misere.dicot)  #=> true"""

def random_graph(n: Any, chance: Any, seed: Any) -> Any:
    """random_graph(n, chance, seed)
  A graph on the vertices from 0 to n - 1, in which each edge is there with that chance.

    random_graph(5, 1, seed: 3) == complete_graph(5)  #=> true"""

def random_grid(rows: Any, columns: Any, symbols: Any, seed: Any) -> Any:
    """random_grid(rows, columns, symbols, seed)
  A grid in which each cell is drawn from the characters of a string. A symbol that is there
  twice is twice as likely.

    len(cells(random_grid(3, 4, \"xo..\", seed: 1)))  #=> 12"""

@overload
def join(xs: Any) -> Any:
    """join(xs)
join(xs, separator)
  The entries as one string, with the separator between them. Games with no separator are joined
  in sequence, by `▷`.

    join([1, *2], \", \")            #=> 1, *2
    join([*, *, *]) === * ▷ * ▷ *  #=> true"""
@overload
def join(xs: Any, separator: Any) -> Any: ...

@overload
def split(text: Any) -> Any:
    """split(text)
split(text, separator)
  The parts of a string between separators, or between runs of spaces.

    split(\"2/8\", \"/\")  #=> [\"2\", \"8\"]"""
@overload
def split(text: Any, separator: Any) -> Any: ...

def replace(text: Any, old: Any, new: Any) -> Any:
    """replace(text, old, new)
  The string with every `old` replaced by `new`.

    replace(\"xoxo\", \"o\", \".\")  #=> x.x."""

def trim(text: Any) -> Any:
    """trim(text)
  The string without spaces at either end.

    trim(\" 0.07 \") == \"0.07\"  #=> true"""

def lower(text: Any) -> Any:
    """lower(text)
  The string in small letters.

    lower(\"XO\")  #=> xo"""

def upper(text: Any) -> Any:
    """upper(text)
  The string in capitals.

    upper(\"xo\")  #=> XO"""

@overload
def table(rows: Any, *, header: Any = ...) -> Any:
    """table(rows, header:)
table(xs, ys, f, header:)
  A table, from records or from lists; or the table of `f(x, y)`, with a row for each x. It
  prints in columns, and a loop over it gives its rows as records. `header` names the columns; if
  each of its names is a field of the records, it picks those fields.

    table([(heap: n, genus: genus(kayles(n))) for n in 4..5])
    #=> heap  genus
    #=> 4     1^031
    #=> 5     4^146
    table(0..1, 0..2, (i, j) => outcome(i·1 + j·(-1)) under misere)
    #=> \\  0  1  2
    #=> 0  N  L  L
    #=> 1  R  N  L"""
@overload
def table(xs: Any, ys: Any, f: Any, *, header: Any = ...) -> Any: ...

def save(value: Any, path: Any, *, plain: Any = ...) -> Any:
    """save(value, path, plain:)
  Writes a value to a file, in the format that the extension names: `.csv`, `.tsv` or `.md` for a
  table or a list of records; `.svg`, `.tikz` or `.pdf` for its `picture`; `.dot` for a game,
  graph, order, monoid or machine; `.tex` for its `latex`; `.json`, which for a quotient holds
  its proof; `.dal` for a game of Salmagundy; or `.txt`. The file is replaced in one step. With
  `plain: true`, a `.csv` or `.tsv` file is for programs: it has no byte-order mark, and `1/2`
  has no apostrophe.

    save([(heap: 1, value: *)], \"heaps.csv\")
    read_csv(\"heaps.csv\")  #=> [(heap: \"1\", value: \"*\")]"""

def write_text(text: Any, path: Any) -> Any:
    """write_text(text, path)
  Writes a string to a file, exactly as it is. Of a list of strings, each is a line. The file is
  replaced in one step.

    write_text([\"\\(n) \\(grundy(kayles(n)))\" for n in 0..2], \"b.txt\")
    read_lines(\"b.txt\")  #=> [\"0 0\", \"1 1\", \"2 2\"]"""

def read_text(path: Any) -> Any:
    """read_text(path)
  The text of a file. Every line ending becomes `\\n`.

    write_text(\"xo\", \"row.txt\")
    canonical(clobber(read_text(\"row.txt\")))  #=> *"""

def read_lines(path: Any) -> Any:
    """read_lines(path)
  The lines of a file, without their endings.

    write_text(\"1 1\\n2 3\\n\", \"b.txt\")
    [int(split(line)[1]) for line in read_lines(\"b.txt\")]  #=> [1, 3]"""

def read_csv(path: Any, *, default: Any = ..., separator: Any = ..., header: Any = ..., empty_rows: Any = ...) -> Any:
    """read_csv(path, default:, separator:, header:, empty_rows:)
  The rows of a file with a header, as records of strings. Commas, semicolons or tabs may part
  the cells. If there is no such file, the `default` is given. Where a file could be read in two
  ways, say outright: its `separator`; its `header`, as the number of its line or, if it has
  none, as a list of names; and whether to keep `empty_rows`.

    read_csv(\"not yet.csv\", default: [])  #=> []"""

def append_csv(path: Any, rows: Any, *, separator: Any = ..., plain: Any = ...) -> Any:
    """append_csv(path, rows, separator:, plain:)
  Adds a record, or a list of them, to a file, with a header if the file is new. Several threads
  or processes may share the file. The rows are added whole or not at all, even if the disk fills
  or dal is killed. `separator` is as in `read_csv`, and `plain` as in `save`.

    append_csv(\"orders.csv\", (code: 0.123, order: 20))
    int(read_csv(\"orders.csv\")[0].order)  #=> 20"""

def latex(value: Any) -> Any:
    """latex(value)
  The value as LaTeX, just as `save` writes it in a `.tex` file. A formula may stand in text or
  in a display. A string stays text. It needs the package amssymb, and for a picture tikz.

    latex(1/2)                  #=> \\ensuremath{\\frac{1}{2}}
    latex(p_set(quotient(*2)))  #=> \\ensuremath{\\{a, b^{2}\\}}"""

def math(text: Any) -> Any:
    """math(text)
  Your own mathematics, in LaTeX with no dollar signs, for a header or a cell of a table. It is
  typeset, where a string would be escaped.

    latex(math(\"\\\\Phi(n)\"))  #=> \\ensuremath{{\\Phi(n)}}"""

def picture(value: Any) -> Any:
    """picture(value)
  A picture, for `dal doc` or `save`: of a board, a graph or a sum of them, or else of a game's
  tree; of a thermograph; of a list of whole numbers, such as nim values; of any other list, side
  by side; of a table, as a heat map; of an order from `hasse`; of a monoid's structure; of a
  machine; of a match; or of the complexes of Salmagundy.

    kind(picture(thermograph(±1)))  #=> picture"""

def hasse(games: Any) -> Any:
    """hasse(games)
  The partial order of some games under the current convention, or of elements of a partizan
  quotient. Its `values` are the first of any that are equal, and its `covers` are the pairs
  `[lower, upper]` with nothing between. Its picture is the Hasse diagram.

    hasse([0, *, 1, * + *]).covers  #=> [[0, 1], [*, 1]]
    len(hasse(born_by(2)).covers)   #=> 36"""
