//! How many times faster than the scalar backend each vector backend is.
//!
//! A default build has only general kernels for all but the best, and the heading says so.

use std::time::Instant;

use comfy_table::{Table, presets};
use trouble_benches::{EVERY_KERNEL, Work};
use trouble_engine::Backend;
use trouble_sim::lab::experiment::MatchResult;

const FIELDS: [(&str, u64); 4] = [
    ("random,random", 100_000),
    ("greedy,shield-hoarder,random", 50_000),
    ("greedy,shield-hoarder,random,random", 50_000),
    ("expectimax,greedy", 1_000),
];

/// The result, and the seconds of the quickest of three runs.
fn time(work: Work, backend: Backend, games: u64) -> (MatchResult, f64) {
    let play = work.player(backend);
    let run = |_| {
        let started = Instant::now();
        (play(games), started.elapsed().as_secs_f64())
    };
    (0..3).map(run).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

fn main() {
    let vector_backends = &Backend::available()[1..];
    let mut table = Table::new();
    let names = vector_backends.iter().map(|backend| match backend.is_specialised() {
        true => format!("{backend}, specialised"),
        false => format!("{backend}, general"),
    });
    table.load_preset(presets::ASCII_MARKDOWN);
    table.set_header(
        ["rules", "bots", "scalar, M pops/s"].map(String::from).into_iter().chain(names),
    );
    for rules in EVERY_KERNEL {
        for (bots, games) in FIELDS {
            let work = Work { rules, bots };
            let (expected, scalar) = time(work, Backend::SCALAR, games);
            let speed = expected.pops.amount() as f64 / scalar / 1e6;
            let mut row = vec![rules.to_owned(), bots.to_owned(), format!("{speed:.1}")];
            for &backend in vector_backends {
                let (result, seconds) = time(work, backend, games);
                assert_eq!(result, expected, "{backend} differs from scalar in {work:?}");
                row.push(format!("{:.1}x", scalar / seconds));
            }
            table.add_row(row);
        }
    }
    println!("{table}");
}
