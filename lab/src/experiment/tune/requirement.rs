//! A limit on a metric, as in `beginner_wins>=18%`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use trouble_engine::UnknownName;

use super::goal::{Leniency, in_points};
use crate::experiment::fields::HasForm;
use crate::metric::Metric;
use crate::stats::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Requirement {
    pub metric: Metric,
    /// Whether the figure must be at least the bound, and not at most.
    pub is_floor: bool,
    pub bound: f64,
}

impl Requirement {
    /// The points by which a figure is on the wrong side of the bound.
    pub(super) fn miss(&self, figure: Estimate, leniency: Leniency) -> f64 {
        let beyond = (figure.value - self.bound) * if self.is_floor { -1.0 } else { 1.0 };
        let (tolerance, points) = match self.metric.is_share() {
            true => (0.03, 100.0),
            false => (0.1 * self.bound, in_points(1.0, self.bound.max(0.01))),
        };
        points * (beyond - leniency.slack(figure, tolerance)).max(0.0)
    }
}

impl HasForm for Requirement {}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.metric.name(), if self.is_floor { ">=" } else { "<=" }, self.bound)
    }
}

impl FromStr for Requirement {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form =
            || "write a metric, >= or <= and a number, as in 'beginner_wins>=18%'".to_owned();
        let (name, typed) = text.split_once(">=").or(text.split_once("<=")).ok_or_else(form)?;
        let known = Metric::of_rules().map(|metric| (metric.name(), metric));
        let metric =
            UnknownName::look_up("metric", name.trim(), known).map_err(|e| e.to_string())?;
        let (name, percent) = (metric.name(), typed.trim().strip_suffix('%'));
        // A product would turn 17.3% into 0.17300000000000001.
        let number = percent.map_or(typed.trim().to_owned(), |it| format!("{}e-2", it.trim()));
        let bound = number.parse::<f64>().ok().filter(|it| it.is_finite()).ok_or_else(form)?;
        match metric.is_share() {
            _ if bound < 0.0 => Err(format!("give {name} a limit of 0 or more")),
            true if bound > 1.0 => Err(format!("{name} is a share; write it as in 18% or 0.18")),
            false if percent.is_some() => Err(format!("{name} is no share; leave out the %")),
            _ => Ok(Self { metric, is_floor: text.contains(">="), bound }),
        }
    }
}
