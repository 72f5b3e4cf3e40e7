//! The project's speed targets, as ratios of the whole `sim` process to the plain loop.

use comfy_table::{Table, presets};
use trouble_benches::{EVERY_KERNEL, PlainLoop, Sim, Timing, Work};
use trouble_engine::Backend;

/// Each figure is from the quickest of so many runs.
const RUNS: usize = 3;
/// About how long a run lasts, so that starting the process weighs little.
const SECONDS: f64 = 1.5;

/// Rules and bots, and how many times the plain loop's pops a second they should reach.
const EDITIONS: [(&str, &str, f64); 4] = [
    ("classic", "random,random", 20.0),
    ("classic", "random,random,random,random", 12.0),
    ("classic", "greedy,shield-hoarder", 8.0),
    ("2024", "random,random", 8.0),
];
const OTHER_FIELDS: [&str; 3] =
    ["random,random", "greedy,shield-hoarder", "greedy,shield-hoarder,random,random"];
const OTHER_RULES_TARGET: f64 = 3.0;
const AVX2_SHARE_OF_AVX512: f64 = 0.4;
const TWO_THREADS_TARGET: f64 = 1.8;
const HEADLINE: Work = Work { rules: "classic,2024", bots: "greedy,expectimax" };
/// The headline command should take no longer than the plain loop needs for so many games.
const HEADLINE_PLAIN_GAMES: f64 = 5e6;

fn quickest(run: impl Fn() -> Timing) -> Timing {
    (0..RUNS).map(|_| run()).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

fn speed(sim: &Sim, work: Work, flags: &str) -> f64 {
    let trial = sim.time(work, 500_000, flags);
    let games = (trial.games * SECONDS / trial.seconds) as u64;
    quickest(|| sim.time(work, games, flags)).pops_per_second()
}

struct Report(Table);

impl Report {
    fn add(&mut self, work: &str, measured: String, ratio: f64, of: &str, target: f64) {
        let verdict = if ratio >= target { "met" } else { "MISSED" };
        let (ratio, target) = (format!("{ratio:.2} times {of}"), format!("{target:.1}"));
        eprintln!("{work}: {ratio}");
        self.0.add_row([work, &measured, &ratio, &target, verdict]);
    }

    fn add_speed(&mut self, work: &str, speed: f64, (of, base): (&str, f64), target: f64) {
        self.add(work, format!("{:.0}M pops/s", speed / 1e6), speed / base, of, target);
    }
}

fn main() {
    let (sim, plain_loop) = (Sim::build(), PlainLoop::build());
    let plain = quickest(|| plain_loop.time());
    let baseline = ("the plain loop", plain.pops_per_second());
    let mut report = Report(Table::new());
    report.0.load_preset(presets::ASCII_MARKDOWN);
    report.0.set_header(["work", "measured", "ratio", "at least", ""]);

    let editions = EDITIONS.map(|(rules, bots, target)| {
        let work = Work { rules, bots };
        let speed = speed(&sim, work, "--threads 1");
        report.add_speed(&format!("{rules}: {bots}"), speed, baseline, target);
        (work, speed)
    });
    for rules in &EVERY_KERNEL[2..] {
        for bots in OTHER_FIELDS {
            let speed = speed(&sim, Work { rules, bots }, "--threads 1");
            report.add_speed(&format!("{rules}: {bots}"), speed, baseline, OTHER_RULES_TARGET);
        }
    }
    if Backend::best().name() == "avx512" {
        for (work, avx512) in editions {
            let speed = speed(&sim, work, "--threads 1 --backend avx2");
            let name = format!("AVX2, {}: {}", work.rules, work.bots);
            report.add_speed(&name, speed, ("AVX-512", avx512), AVX2_SHARE_OF_AVX512);
        }
    }

    let (work, one_thread) = editions[0];
    let speed = speed(&sim, work, "--threads 2");
    let name = format!("two threads, {}: {}", work.rules, work.bots);
    report.add_speed(&name, speed, ("one thread", one_thread), TWO_THREADS_TARGET);

    let seconds = quickest(|| sim.time(HEADLINE, 1_000_000, "")).seconds;
    let allowed = plain.seconds * HEADLINE_PLAIN_GAMES / plain.games;
    let name = "every core, 1M games of each edition: greedy,expectimax";
    report.add(
        name,
        format!("{seconds:.1} s"),
        allowed / seconds,
        "as quick as 5M plain games",
        1.0,
    );

    println!(
        "The plain loop plays {:.0} games and {:.1}M pops a second. The backend is {}.\n\n{}",
        plain.games / plain.seconds,
        plain.pops_per_second() / 1e6,
        Backend::best(),
        report.0
    );
}
