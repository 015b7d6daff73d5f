use super::*;

/// The value of the next heap, from a list of all its moves.
fn plain_value(code: &TakeAndBreak, values: &[usize]) -> usize {
    let mut is_option = vec![false; 2 * values.len() + 2];
    code.for_each_move(values.len(), |parts| {
        is_option[parts.iter().fold(0, |sum, &part| sum ^ values[part])] = true;
        Ok(())
    })
    .unwrap();
    is_option.iter().position(|&is_option| !is_option).unwrap()
}

/// An octal code with a few digits, some of them as far out as the method allows.
fn random_code(dice: &mut fastrand::Rng) -> String {
    let mut digits = vec![0; [3, 4, 7, MAX_REACH][dice.usize(..4)]];
    for _ in 0..4 {
        let place = dice.usize(..digits.len());
        digits[place] = dice.u32(..8);
    }
    *digits.last_mut().unwrap() |= 4;
    let whole = ["0", "4", "4!"][dice.usize(..3)];
    format!("{whole}.{}", String::from_iter(digits.iter().map(u32::to_string)))
}

/// A bad parity makes half the heaps rare, so it reaches cases that a good one seldom does.
#[test]
fn any_parity_gives_the_values_of_the_mex_rule_by_either_method() {
    let mut dice = fastrand::Rng::with_seed(15);
    let mut heaps_by_blocks = 0;
    let mut heaps_in_later_bands = 0;
    for trial in 0..150 {
        // Grundy's game has heaps of value 0 up to 1222, which two equal heaps would spoil.
        let text = if trial % 5 == 0 { "4!.0".to_owned() } else { random_code(&mut dice) };
        let code: TakeAndBreak = text.parse().unwrap();
        let mut space = SparseSpace::default();
        let mut values = Vec::new();
        let mut ceiling = 1;
        for heap in 0..1200 {
            if heap >= FIRST_PARITY_HEAP && dice.usize(..100) == 0 {
                let value_bits = dice.u16(..512) << dice.u32(..6);
                let parity =
                    Parity { value_bits, counts_size: dice.bool(), odd_is_common: dice.bool() };
                space.use_parity(parity, ceiling);
            }
            let value = space.next(&code, ceiling).value;
            assert_eq!(
                value,
                plain_value(&code, &values),
                "{text} {heap} {:?}",
                space.heaps.parity
            );
            if space.blocks.is_some() {
                heaps_by_blocks += 1;
                heaps_in_later_bands += usize::from(value >= 2 * ranks::BAND);
            }
            values.push(value);
            ceiling = ceiling.max((value + 1).next_power_of_two());
        }
    }
    assert!(heaps_by_blocks > 40_000 && heaps_in_later_bands > 2000);
}
