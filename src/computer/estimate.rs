//! A mean of random samples, with its interval.

/// A mean, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) mean: f64,
    pub(crate) margin: f64,
}

impl Estimate {
    /// From at least two independent samples.
    pub(super) fn of(samples: impl ExactSizeIterator<Item = f64> + Clone) -> Estimate {
        let count = samples.len() as f64;
        let mean = samples.clone().sum::<f64>() / count;
        let variance = samples.map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Estimate { mean, margin: 1.96 * (variance / count).sqrt() }
    }

    /// The lower end of the interval.
    pub(super) fn least(self) -> f64 {
        self.mean - self.margin
    }
}
