//! The engine's tests, through its public interface. They share one binary, which links once.

mod classic;
mod dead_ends;
mod dice;
mod edition_2024;
mod effects;
mod generate;
mod house_rules;
mod model;
mod properties;
mod reference;
mod refusals;
mod settings;
mod spelling;
mod text;
mod typed;
mod vectors;
