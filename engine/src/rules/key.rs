//! The settings by name: one table gives each its key, its meaning and its values.

use super::value::Value;
use super::{RulesError, Settings};
use crate::spelling::named_enum;

macro_rules! keys {
    ($($key:ident = $name:literal, $field:ident, $meaning:literal, $values:literal;)+) => {
        named_enum! {
            /// The name of a setting.
            pub Key, "setting" { $(#[doc = $meaning] $key = $name,)+ }
        }

        impl Key {
            /// What the setting does, in a sentence.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$key => $meaning,)+ }
            }

            /// The values that the setting takes, in words.
            pub fn values(self) -> &'static str {
                match self { $(Self::$key => $values,)+ }
            }
        }

        impl Settings {
            /// A setting's value, as TOML.
            pub fn get(&self, key: Key) -> String {
                match key { $(Key::$key => self.$field.write(),)+ }
            }

            /// Changes a setting to a TOML value, in which words need no quotes.
            pub fn set(&mut self, key: Key, value: &str) -> Result<(), RulesError> {
                match key { $(Key::$key => self.$field = Value::read(key, value)?,)+ }
                Ok(())
            }
        }
    };
}

keys! {
    Track = "track", track,
        "Spaces in the ring.",
        "8 to 56, a multiple of 4";
    Pegs = "pegs", pegs,
        "Pegs for each player.",
        "1 to 4";
    TwoPlayerSeats = "two_player_seats", two_player_seats,
        "Where two players sit.",
        "\"opposite\" or \"adjacent\"";
    HeadStart = "head_start", head_start,
        "One peg of each player begins on their start.",
        "true or false";
    EntryRolls = "entry_rolls", entry_rolls,
        "The numbers that bring a peg out.",
        "a list of one or more numbers from 1 to 6";
    Tries = "tries", tries,
        "Pops in a row for a player with no peg on the track.",
        "1 to 9";
    MustClearStart = "must_clear_start", must_clear_start,
        "While a peg is at home, a peg on the start must move if it can.",
        "true or false";
    MustEnter = "must_enter", must_enter,
        "A peg must come out if it can.",
        "true or false";
    MustCapture = "must_capture", must_capture,
        "A capture must be made if it can.",
        "true or false";
    SafeSpaces = "safe_spaces", safe_spaces,
        "Spaces on every side where a peg cannot be captured.",
        "a list of offsets within a side, from 0 (the start)";
    DoubleTrouble = "double_trouble", double_trouble,
        "Spaces on every side that earn an extra pop.",
        "a list of offsets within a side, from 1";
    Finish = "finish", finish,
        "How a peg enters the finish.",
        "\"exact\", \"bounce\" or \"any\"";
    SixPopsAgain = "six_pops_again", six_pops_again,
        "When a six earns an extra pop.",
        "\"always\", \"if_used\" or \"never\"";
    MaxExtraPops = "max_extra_pops", max_extra_pops,
        "The most extra pops in a turn.",
        "0 to 9, or \"unlimited\"";
    OneFreesOpponents = "one_frees_opponents", one_frees_opponents,
        "A 1 brings out a peg for every opponent, and moves yours only with the arrows.",
        "true or false";
    PowerDie = "power_die", power_die,
        "The equally likely faces of the Power Die; an empty list means no Power Die.",
        "a list of up to 12 of \"plus_one\", \"house\", \"shield\", \"arrows\" and \"blank\"";
    Shield = "shield", shield,
        "Whether the shield face makes you take the shield, or lets you move instead.",
        "\"forced\" or \"optional\"";
    BackwardPastStart = "backward_past_start", backward_past_start,
        "Where a peg goes that moves backward past its start.",
        "\"finish\", \"wrap\" or \"forbidden\"";
}
