//! The work that users wait for, beside the same work by another commit.
//!
//! `cargo bench -p trouble-benches --bench against -- COMMIT [WORD]` times all the jobs, or those
//! whose command has the word.

use std::env;

use trouble_benches::Sim;

/// The two builds take turns, and each keeps the quickest of so many runs.
const PASSES: usize = 5;

/// The words of jobs in which something is learned.
const LEARNING: [&str; 5] = ["expectimax", "casual", "compare", "tune", "train"];

const JOBS: [&str; 21] = [
    "--games 1000000 --bots greedy,expectimax",
    "--games 40000 --bots expectimax,expectimax,expectimax,expectimax",
    "compare classic --each",
    "tune --players 3 --minutes 15",
    "tune --table small-child,child,adult",
    "tournament --bots random,greedy,expectimax",
    "--bots casual,greedy --games 200k --threads 1",
    "tournament --bots greedy,shield-hoarder --games 1M --threads 1",
    "compare classic 2024 --bot greedy --no-skill --games 250k --threads 1",
    "train --pops 10M --threads 1 --out learned.weights",
    "--bots greedy,shield-hoarder --rules classic --games 2M --threads 1",
    "--bots greedy,shield-hoarder --rules 2024 --games 2M --threads 1",
    "--bots random,random --rules 2024 --games 3M --threads 1",
    "--bots random,random --rules classic --games 5M --threads 1",
    "--bots random,random,random,random --rules maedn --games 400k --threads 1",
    "--bots greedy,random,greedy --rules 2024 --set track=36 --set finish=bounce --set tries=3 \
     --set must_capture=true --set safe_spaces=[2] --games 400k --threads 1",
    "--bots greedy,expectimax --games 30k --threads 1",
    "--bots greedy,expectimax:depth=0 --games 200k --threads 1",
    "--bots greedy,shield-hoarder --games 100k --threads 1 --backend scalar",
    "--bots thumb,greedy --games 200k --threads 1",
    "solve --set pegs=2 --threads 1 --out two.table",
];

fn main() {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let Some((commit, filter)) = words.split_first() else {
        return println!("To compare with a commit, name it after `--bench against --`.");
    };
    let sims = [Sim::of_commit(commit), Sim::build()];
    println!("| sim | {commit} | now | times as fast |\n|---|---|---|---|");
    for job in JOBS.into_iter().filter(|job| filter.iter().all(|word| job.contains(word))) {
        let (mut quickest, mut outputs) = ([f64::INFINITY; 2], [String::new(), String::new()]);
        for _ in 0..PASSES {
            for ((sim, quickest), output) in sims.iter().zip(&mut quickest).zip(&mut outputs) {
                let seconds;
                (*output, seconds) = sim.run(job);
                *quickest = quickest.min(seconds);
            }
        }
        // A later build may add rows or learn better, but its other games must be the same.
        let [old, new] = outputs;
        let learns = LEARNING.iter().any(|word| job.contains(word));
        assert!(learns || old.lines().all(|row| new.contains(row)), "{job}");
        let [before, now] = quickest;
        println!("| `{job}` | {before:.2} s | {now:.2} s | {:.2} |", before / now);
    }
}
