//! Finds a steady law in the populations of a run. It is only a hint of what is worth proving.

/// Most wrong lags fail within the last this many rounds of a run, so those are tried first.
const QUICK_CHECK_ROUNDS: usize = 64;

/// Whether the population rises steadily: with the time, as a gun's does, or with its square.
pub(super) fn rises_steadily(populations: &[u32]) -> bool {
    let with_degree = |degree: usize| Some((degree, steady_period(populations, degree)?));
    let law = [1, 2].into_iter().find_map(with_degree);
    law.is_some_and(|(degree, lag)| difference(populations, populations.len() - 1, lag, degree) > 0)
}

/// The least lag at which, all through the later half of a run, the populations that lie so far
/// apart follow a polynomial of this degree. With degree 0 that is the population's period.
pub(super) fn steady_period(populations: &[u32], degree: usize) -> Option<usize> {
    let half = later_half(populations);
    let mut last_break = 0;
    // The law must be seen to hold for two periods more than it takes to work it out.
    (1..=half.len() / (degree + 3)).find(|&lag| {
        let breaks = |round: usize| difference(half, round, lag, degree + 1) != 0;
        let first = (degree + 1) * lag;
        let end = half.len();
        if (first..end).rev().take(QUICK_CHECK_ROUNDS).any(breaks) {
            return false;
        }
        // One odd round breaks many lags, so the search starts where the last one broke.
        let from = last_break.max(first);
        let broken = (from..end).chain(first..from).find(|&round| breaks(round));
        last_break = broken.unwrap_or(last_break);
        broken.is_none()
    })
}

/// The earlier half of a run may still show how it began.
fn later_half(populations: &[u32]) -> &[u32] {
    &populations[populations.len() / 2..]
}

/// Order 0 is the population of a round, order 1 its rise over `lag` rounds, order 2 the rise of that.
fn difference(populations: &[u32], round: usize, lag: usize, order: usize) -> i64 {
    match order {
        0 => populations[round].into(),
        _ => {
            difference(populations, round, lag, order - 1)
                - difference(populations, round - lag, lag, order - 1)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_odd_round_anywhere_in_the_later_half_breaks_a_law() {
        for degree in 0..=2 {
            let law = |round: u32| round.pow(degree as u32) + round % 6;
            let steady: Vec<u32> = (0..600).map(law).collect();
            assert_eq!(steady_period(&steady, degree), Some(6));
            for odd in 0..600 {
                let mut populations = steady.clone();
                populations[odd] += 1;
                let expected = (odd < 300).then_some(6);
                assert_eq!(steady_period(&populations, degree), expected, "{degree} {odd}");
            }
        }
    }
}
