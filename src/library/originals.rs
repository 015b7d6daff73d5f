//! The names of the built-ins of the first release.
//!
//! In a function, one of these keeps its meaning although a `let` further down takes its name. Any other
//! built-in gives way, so a new one changes no script. This list never grows.

pub(super) const NAMES: &str = "
    outcome winning_moves winning_move game left right options form birthday born_by
    forms_born_by is_impartial is_dicot is_dead_ending normal misere convention L R N P
    canonical distinguish adjoint includes_options join_outcomes is_join_identity is_n_bar up
    down v vv tiny miny is_number is_integer is_nimber is_infinitesimal is_numberish is_hot
    is_all_small is_switch atomic_weight norton_product ordinal_sum conway_product nim_product
    uptimal up_nth left_stop right_stop mean temperature thermograph incentives cool heat
    overheat reduced_canonical grundy nim_values period genus is_tame octal nim kayles
    dawsons_kayles dawsons_chess grundys_game subtraction coins ruleset clobber
    impartial_clobber leftmost_clobber leftmost_impartial_clobber domineering cram
    toads_and_frogs amazons konane toppling_dominoes wythoff hackenbush childish_hackenbush col
    snort cutthroat impartial_cutthroat cutthroat_star impartial_cutthroat_star quotient phi
    p_set is_complete finiteness wild_heaps witness outcome_grid verify reduce tame_quotient
    normal_quotient normal_kernel transition transition_algebra move_pairs mex_rule order
    elements generators presentation rules complete is_confluent rewrite words_equal
    direct_product identify commutative_image with_p_set index_period multiplication_table
    idempotents divisibility_classes maximal_subgroups kernel group_of isomorphic isomorphism
    lfp gfp inductive coinductive member machine states minimize bisimilar bisimulation
    check_bisimulation press light word tail prepend fold_tree salmagundy descend tighten
    intersect blowup reply autoplay against move undo won status quests history pending
    legal_moves replies hint measure divisors charts print str kind help attempt fail
    parallel_map inf int number abs floor ceil numerator denominator gcd lcm xor mex len list
    map filter find all any count sum fold first last reverse index_of enumerate zip flatten
    repeat subsets put get dict keys values group_by sort min max unique join split replace trim
    lower upper table save picture load read_csv append_csv";
