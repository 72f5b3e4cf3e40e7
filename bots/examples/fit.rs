//! Fits weights to a solved game, as the two-player weights that ship were.
//!
//! `cargo run --release --example fit -- TABLE MILLIONS_OF_PAIRS RATE OUT`

use std::error::Error;

use trouble_bots::{Network, Perfect, SolvedGame};

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [table, millions, rate, out] = &words[..] else {
        return Err("give a table, millions of pairs, a learning rate and a file to write".into());
    };
    let (table, pairs) = (SolvedGame::open(table.as_ref())?, millions.parse::<u64>()? * 1_000_000);
    let network = Network::fitted(table.game(), &mut Perfect::new(&table), pairs, rate.parse()?)?;
    Ok(std::fs::write(out, network.to_bytes())?)
}
