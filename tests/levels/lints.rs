//! Levels within every limit on which looking ahead would take long, and the lints that count keys.

use crate::support::{Home, long_form};

/// Each of so many guards takes all the steps that a script may, four times a turn.
fn thinkers(guards: usize) -> Home {
    let rest = "[scripts]; think = 'for i in 0..2000 { hp } pass(\"thinks\")'
        [legend.g]; sight = 0; speed = 400; routines = ['think']";
    Home::with("l", long_form(&[&format!("@...>\n{}", "g".repeat(guards))], rest))
}

#[test]
fn check_names_the_trial_that_ran_out_of_work() {
    assert!(!thinkers(1).run("check l").out.contains("stopped"));
    let told = thinkers(12).run("check l").out;
    assert!(told.contains("the trial of the scripts while the player waits stopped at its limit"), "{told}");
}

#[test]
fn check_counts_keys_against_the_locks_that_a_win_needs() {
    let check = |map: &str, rest: &str| {
        let legend = "[legend.L]; tile = 'locked_door'; [legend.K]; item = 'key'; ";
        Home::with("l", long_form(&[map], &format!("{legend}{rest}"))).run("check l").err
    };
    assert!(check("@LK>", "").contains("so is every key"));
    for map in ["@KLL>", "*LK@L>", "@KL.L.K>", "*L.LK@KL>"] {
        assert!(check(map, "").contains("one more than the keys"), "{map}");
    }
    let winnable = [
        ("@KLKL>", ""),
        ("*LK@LK>\n", "[player]; items = ['key']"),
        ("*L@KLKK>", ""),
        (".L@KL>", ""),
        ("@KL.L>", "[player]; knacks = ['lockpick']"),
        ("g.@KLL>", "[legend.g]; sight = 0; carries = 'key'"),
        ("@KL.L>\n.####.\n..L...", ""),
    ];
    for (map, rest) in winnable {
        assert_eq!(check(map, rest), "", "{map}");
    }
}
