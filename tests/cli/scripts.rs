//! The Python script in examples/.

use crate::*;

#[test]
fn the_bot_catches_every_catchable_ant_in_par() {
    assert_eq!(
        shell("python3 examples/bot.py examples/worked-chase.scenario --ants 1").text(),
        "Caught 1 of 1 catchable ants, 1 in par\n"
    );
    let text = shell("python3 examples/bot.py --seed 3 --ant-speed 2").text();
    let numbers: Vec<&str> = text.split(' ').filter(|word| word.parse::<u32>().is_ok()).collect();
    assert!(
        numbers.len() == 3
            && numbers[0] != "0"
            && numbers.iter().all(|number| *number == numbers[0]),
        "{text}"
    );
}
