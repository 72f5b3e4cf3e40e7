//! Whole games between random players on one thread, in pops a second, beside the plain loop.

use std::cell::LazyCell;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use trouble_benches::{EVERY_KERNEL, PlainLoop, Work};
use trouble_engine::Backend;

const GAMES: u64 = 100_000;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("games");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for rules in EVERY_KERNEL {
        for (players, bots) in [(2, "random,random"), (4, "random,random,random,random")] {
            let work = Work { rules, bots };
            let expected = work.player(Backend::SCALAR)(GAMES);
            let play = work.player(Backend::best());
            group.throughput(Throughput::Elements(expected.pops.amount()));
            group.bench_function(BenchmarkId::new(rules, players), |bencher| {
                bencher.iter(|| assert_eq!(play(GAMES), expected));
            });
        }
    }

    let plain = LazyCell::new(PlainLoop::build);
    group.throughput(Throughput::Elements(PlainLoop::POPS));
    group.measurement_time(Duration::from_secs(25));
    group.bench_function("the plain loop", |bencher| {
        let plain = &*plain;
        bencher.iter(|| plain.time());
    });
    group.finish();
    criterion.final_summary();
}
