//! Whole experiments, through the library. They share one binary, which links once.

mod conformance;
mod coverage;
mod described;
mod experiments;
mod luck;
mod plain_bots;
mod reference;
mod signature;
mod strength;
mod support;
