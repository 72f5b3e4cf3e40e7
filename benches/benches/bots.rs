//! Each bot against `random` on one thread, in games a second.

use std::ops::Range;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use trouble_benches::Work;
use trouble_engine::Backend;

/// A bot, the games to play, and the share of them that it must win.
const BOTS: [(&str, u64, Range<f64>); 5] = [
    ("random", 100_000, 0.49..0.51),
    ("greedy", 100_000, 0.53..0.9),
    ("shield-hoarder", 100_000, 0.53..0.9),
    ("expectimax:depth=0", 10_000, 0.6..0.95),
    ("expectimax", 2_000, 0.65..0.95),
];

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("bots");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (bot, games, share) in BOTS {
        for rules in ["classic", "2024"] {
            let play = Work { rules, bots: &format!("{bot},random") }.player(Backend::best());
            group.throughput(Throughput::Elements(games));
            group.bench_function(BenchmarkId::new(bot, rules), |bencher| {
                bencher.iter(|| {
                    let won = play(games).entrants[0].wins.amount() as f64 / games as f64;
                    assert!(share.contains(&won), "{bot} won {won} under {rules}");
                });
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
