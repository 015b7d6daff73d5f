//! Arithmetic periodicity: whatever is proved must hold as far as plain computation goes.

use fastrand::Rng;

use crate::oracle::heaps::Heaps;
use crate::support::Dal;

#[test]
fn known_periods_and_saltuses_are_proved() {
    let mut dal = Dal::new();
    for (code, period, saltus) in [
        ("0.3F", 6, 3),
        ("0.137F", 2, 1),
        ("0.17FF", 3, 2),
        ("0.13FF", 7, 4),
        ("0.9C", 36, 16),
        ("0.[3]", 1, 1),
    ] {
        dal.gives(
            &format!("let p = period(octal({code:?})); [p.period, p.saltus]"),
            format!("[{period}, {saltus}]"),
        );
    }
    dal.gives(r#"grundy(octal("0.3F")(6 * 10^20 + 4))"#, "300000000000000000001");
}

#[test]
fn hexadecimal_games_have_the_values_that_their_periods_promise() {
    let mut dal = Dal::new();
    let mut proved = 0;
    for digits in (0..256).filter(|digits| digits & 0x88 != 0).step_by(3) {
        let code = format!("0.{digits:02X}");
        dal.ask(&format!("let rules = octal({code:?})"));
        let Ok(found) = dal.0.eval("period(rules, heap: 64)") else { continue };
        proved += usize::from(found[0].contains("saltus"));
        dal.gives("nim_values(rules, 170)", format!("{:?}", Heaps::new(&code).nim_values(170)));
    }
    assert!(proved > 10, "{proved}");
}

#[test]
fn all_but_subtraction_games_have_the_values_that_their_periods_promise() {
    let mut rng = Rng::with_seed(1);
    let mut dal = Dal::new();
    for _ in 0..40 {
        let barred = Vec::from_iter((0..rng.usize(1..5)).map(|_| rng.usize(1..12)));
        let digits: String =
            (1..=400).map(|take| if barred.contains(&take) { '0' } else { '3' }).collect();
        let values = Heaps::new(&format!("0.{digits}")).nim_values(400);
        dal.ask(&format!(
            "let rules = subtraction({barred:?}, all_but: true); let p = period(rules)"
        ));
        dal.ask(&format!("let values = {values:?}"));
        dal.holds("nim_values(rules, 400) == values");
        dal.holds(
            "all(p.preperiod..400 - p.period, n => values[n + p.period] == values[n] + p.saltus)",
        );
        dal.holds("p.preperiod == 0 or values[p.preperiod - 1 + p.period] != values[p.preperiod - 1] + p.saltus");
    }
}
