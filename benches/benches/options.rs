//! Finding options: every way to play some pops from the opening, against the known count.

use criterion::{BenchmarkId, Criterion, Throughput};
use trouble_engine::{Frontier, Game, Position, Preset};

/// Rules, players, depth and count, from `engine/tests/reference/perft.tsv`.
const KNOWN: [(Preset, usize, usize, u64); 4] = [
    (Preset::Classic, 2, 7, 366_374),
    (Preset::Classic, 4, 7, 304_891),
    (Preset::Edition2024, 2, 4, 2_014_693),
    (Preset::Maedn, 4, 7, 279_991),
];

fn one_by_one(game: &Game, position: &Position, depth: usize) -> u64 {
    if depth == 0 {
        return 1;
    }
    let after = |pop| -> u64 {
        let options = game.options(position, pop);
        options.iter().map(|option| one_by_one(game, &option.result(), depth - 1)).sum()
    };
    game.pops().iter().map(|&(pop, _)| after(pop)).sum()
}

fn on_vectors(parents: &Frontier, levels: &mut [Frontier]) -> u64 {
    let Some((children, deeper)) = levels.split_first_mut() else { return parents.len() as u64 };
    let from = |first| {
        children.expand(parents, first);
        on_vectors(children, deeper)
    };
    (0..parents.len()).step_by(Frontier::PARENTS).map(from).sum()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("options");
    for (preset, players, depth, count) in KNOWN {
        let game = Game::new(&preset.rules(), players).unwrap();
        let id = |way| BenchmarkId::new(way, format!("{preset}, {players} players"));
        group.sample_size(20).throughput(Throughput::Elements(count));
        group.bench_function(id("one by one"), |bencher| {
            bencher.iter(|| assert_eq!(one_by_one(&game, &game.opening(), depth), count));
        });

        let mut opening = Frontier::new(&game);
        opening.fill([game.opening()]);
        let mut levels: Vec<_> = (0..depth).map(|_| Frontier::new(&game)).collect();
        group.bench_function(id("on vectors"), |bencher| {
            bencher.iter(|| assert_eq!(on_vectors(&opening, &mut levels), count));
        });
    }
    group.finish();
    criterion.final_summary();
}
