//! The mean of some measurements, and its 95% interval by Student's t.

/// Independent measurements of something that is never negative.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    count: u64,
    sum: f64,
    sum_of_squares: f64,
}

impl Sample {
    pub(crate) fn add(&mut self, measurement: f64) {
        self.count += 1;
        self.sum += measurement;
        self.sum_of_squares += measurement * measurement;
    }

    pub(crate) fn count(self) -> u64 {
        self.count
    }

    pub(crate) fn mean(self) -> f64 {
        self.sum / self.count as f64
    }

    /// Half the width of the 95% interval of the mean. A single measurement has none.
    pub(crate) fn margin(self) -> Option<f64> {
        if self.count < 2 {
            return None;
        }
        let count = self.count as f64;
        // Rounding can take this just below 0 if all the measurements are equal.
        let squared_deviations = (self.sum_of_squares - self.sum * self.mean()).max(0.0);
        let standard_error = (squared_deviations / (count - 1.0) / count).sqrt();
        Some(students_t(self.count - 1) * standard_error)
    }

    /// The lower and the upper end of that interval.
    pub(crate) fn interval(self) -> Option<(f64, f64)> {
        self.margin().map(|margin| ((self.mean() - margin).max(0.0), self.mean() + margin))
    }

    /// Whether the intervals of both have a point in common, if both have one.
    pub(crate) fn overlaps(self, other: Sample) -> Option<bool> {
        Some((self.mean() - other.mean()).abs() <= self.margin()? + other.margin()?)
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(measurements: I) -> Sample {
        let mut sample = Sample::default();
        for measurement in measurements {
            sample.add(measurement);
        }
        sample
    }
}

/// How many standard errors a 95% interval spans to each side. For a few games 1.96 is too little.
fn students_t(degrees_of_freedom: u64) -> f64 {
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
