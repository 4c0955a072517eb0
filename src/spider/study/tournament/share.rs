//! The share of the ants that is eaten, as some games estimate it.

/// The mean of some percentages.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub(crate) mean: f64,
    /// Half the width of its 95% interval. One game has none.
    pub(crate) margin: Option<f64>,
}

impl Share {
    /// There is one percentage for each game, and at least one game.
    pub(super) fn of(percentages: &[f64]) -> Share {
        let games = percentages.len() as f64;
        let mean = percentages.iter().sum::<f64>() / games;
        let squares: f64 = percentages.iter().map(|percent| (percent - mean).powi(2)).sum();
        let standard_error = (squares / (games - 1.0) / games).sqrt();
        let margin = (games > 1.0).then(|| students_t(percentages.len() - 1) * standard_error);
        Share { mean, margin }
    }

    pub(crate) fn interval(self) -> Option<(f64, f64)> {
        self.margin.map(|margin| ((self.mean - margin).max(0.0), (self.mean + margin).min(100.0)))
    }
}

/// How many standard errors a 95% interval spans to each side. For a few games 1.96 is too little.
fn students_t(degrees_of_freedom: usize) -> f64 {
    match degrees_of_freedom {
        // These three come from the table of Student's t distribution.
        1 => 12.706,
        2 => 4.303,
        3 => 3.182,
        // From here on the Cornish-Fisher series is right to two decimals. The terms are the
        // coefficients of its powers of 1 / degrees_of_freedom.
        _ => {
            let terms = [1.960, 2.372, 2.823, 2.556, 1.590];
            terms.iter().rev().fold(0.0, |sum, term| sum / degrees_of_freedom as f64 + term)
        }
    }
}
