//! What a training gives.

use base64::prelude::*;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::stats::Estimate;

/// Learned weights, and how they got better.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trained {
    /// The name of the rule set.
    pub rules: String,
    /// The contents of a file of weights.
    #[serde(serialize_with = "to_base64", deserialize_with = "from_base64")]
    pub weights: Vec<u8>,
    /// The measurements along the way, in order.
    pub curve: Vec<Measurement>,
}

/// The weights after so many games and pops of self-play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    pub games: u64,
    pub pops: u64,
    /// The root mean square of the change in the mover's chance from looking one pop ahead.
    pub surprise: f64,
    /// How often they win with no search, against the experiment's rival in all other seats.
    pub win_rate: Option<Estimate>,
    /// The games of this measurement that reached the cap on pops.
    pub unfinished: u64,
}

fn to_base64<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&BASE64_STANDARD.encode(bytes))
}

fn from_base64<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(from)?).map_err(Error::custom)
}
