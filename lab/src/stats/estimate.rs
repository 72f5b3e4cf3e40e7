//! A figure with its interval.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The share of runs whose interval should hold the true value.
pub const CONFIDENCE: f64 = 0.95;

/// With fewer blocks, their spread is too uncertain to narrow the interval of a rate.
pub const ENOUGH_BLOCKS: u64 = 30;

/// With more samples, Student's distribution is the normal one to four digits, and slow to invert.
const AS_GOOD_AS_NORMAL: u64 = 20_000;

/// A measured figure, and the interval that the true one is likely to lie in.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Estimate {
    pub value: f64,
    /// The lower and upper bounds, unless there was too little to tell.
    pub interval: Option<(f64, f64)>,
}

/// How much a rate varies, as its blocks show it.
pub(super) struct Spread {
    pub(super) variance: f64,
    pub(super) blocks: u64,
    /// The blocks or groups that the variance was found from.
    pub(super) samples: u64,
}

impl Estimate {
    pub fn new(value: f64, interval: Option<(f64, f64)>) -> Self {
        Self { value, interval }
    }

    /// Wilson's interval, for the number of independent games that would have this `spread`. Where
    /// that is not known, it is for so many `trials`.
    pub(super) fn of_rate(
        value: f64,
        spread: Option<Spread>,
        trials: f64,
        confidence: f64,
    ) -> Self {
        let one_game = value * (1.0 - value);
        let (trials, critical) = match spread {
            // One imagined block of games that all end alike stands for rare blocks not seen.
            Some(Spread { variance, blocks, samples }) => (
                one_game / (variance + one_game / (blocks as f64).powi(2)),
                student_critical(confidence, samples),
            ),
            None => (trials, normal_critical(confidence)),
        };
        let pull = critical * critical / trials;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let reach = (pull * (one_game + pull / 4.0)).sqrt() / (1.0 + pull);
        let (low, high) = ((centre - reach).clamp(0.0, value), (centre + reach).clamp(value, 1.0));
        Self::new(value, Some((low, high)))
    }

    /// This less `other`, as if they had shared no dice (Zou and Donner's MOVER).
    pub fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        let interval = self.interval.zip(other.interval).map(|(mine, theirs)| {
            let below = (self.value - mine.0).hypot(theirs.1 - other.value);
            let above = (mine.1 - self.value).hypot(other.value - theirs.0);
            (value - below, value + above)
        });
        Self { value, interval }
    }

    /// The mean of some estimates, if there are any and all are known. Its interval holds however
    /// they depend on each other.
    pub fn mean(parts: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        let parts: Vec<Self> = parts.into_iter().collect::<Option<_>>()?;
        let mean = |end: usize| {
            parts.iter().map(|part| part.extent()[end]).sum::<f64>() / parts.len() as f64
        };
        let is_bounded = parts.iter().all(|part| part.interval.is_some());
        (!parts.is_empty()).then(|| Self::new(mean(1), is_bounded.then(|| (mean(0), mean(2)))))
    }

    /// Whether the interval holds `value`. An unknown interval rules nothing out.
    pub fn allows(&self, value: f64) -> bool {
        self.interval.is_none_or(|(low, high)| (low..=high).contains(&value))
    }

    /// Puts it on another scale. `rescale` must keep figures in their order.
    pub fn map(self, rescale: impl Fn(f64) -> f64) -> Self {
        let interval = self.interval.map(|(low, high)| (rescale(low), rescale(high)));
        Self { value: rescale(self.value), interval }
    }

    /// A share in percentage points.
    pub fn in_points(self) -> Self {
        self.map(|share| 100.0 * share)
    }

    /// How far the interval reaches above the value, which is 0 if there is none.
    pub(crate) fn margin(self) -> f64 {
        self.extent()[2] - self.value
    }

    /// The lower bound, the value and the upper bound. With no interval, all three are the value.
    pub fn extent(self) -> [f64; 3] {
        let (low, high) = self.interval.unwrap_or((self.value, self.value));
        [low, self.value, high]
    }
}

/// A figure whose error is about normal, which gives an interval at any confidence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measured {
    pub(super) value: f64,
    /// The standard error and the samples that it was found from, if they can show one.
    pub(super) error: Option<(f64, u64)>,
}

impl Measured {
    /// The figure with Student's interval.
    pub(crate) fn estimate(self, confidence: f64) -> Estimate {
        let Self { value, error } = self;
        let margin = error.map(|(error, samples)| student_critical(confidence, samples) * error);
        Estimate::new(value, margin.map(|margin| (value - margin, value + margin)))
    }

    /// The chance of a figure this far from zero if the true one is zero, or 1 with no known error.
    pub(crate) fn p_value(self) -> f64 {
        let Some((error, samples)) = self.error else { return 1.0 };
        let errors = (self.value / error).abs();
        2.0 * student(samples).map_or_else(|| Normal::standard().sf(errors), |it| it.sf(errors))
    }
}

/// The standard errors to either side of a normal mean that hold it with this `confidence`.
pub fn normal_critical(confidence: f64) -> f64 {
    Normal::standard().inverse_cdf(0.5 + confidence / 2.0)
}

/// Student's critical value for a mean of at least two `samples`.
pub(super) fn student_critical(confidence: f64, samples: u64) -> f64 {
    let of_student = student(samples).map(|it| it.inverse_cdf(0.5 + confidence / 2.0));
    of_student.unwrap_or_else(|| normal_critical(confidence))
}

fn student(samples: u64) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, samples as f64 - 1.0).ok().filter(|_| samples < AS_GOOD_AS_NORMAL)
}
