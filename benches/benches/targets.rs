//! The project's speed targets, as ratios of the whole `sim` process to the plain loop.

use comfy_table::{Table, presets};
use trouble_benches::{EVERY_KERNEL, PlainLoop, Sim, Timing, Work};
use trouble_engine::Backend;

/// Each figure is the quickest of so many passes over all the work, the plain loop included. A
/// machine that is busy for a while then slows a pass, and not a figure.
const PASSES: usize = 7;
/// About how long a run lasts, so that starting the process weighs little.
const SECONDS: f64 = 1.0;

/// Rules and bots, and how many times the plain loop's pops a second they should reach.
const EDITIONS: [(&str, &str, f64); 4] = [
    ("classic", "random,random", 20.0),
    ("classic", "random,random,random,random", 12.0),
    ("classic", "greedy,shield-hoarder", 8.0),
    ("2024", "random,random", 8.0),
];
/// Rules for two random players, the place of an edition, and the share of its speed to reach.
const BESIDE_EDITIONS: [(&str, usize, f64); 2] =
    [("warp", 3, 0.8), ("classic opening=h,h,0,f4/h,h,h,h", 0, 0.95)];
const OTHER_FIELDS: [&str; 3] =
    ["random,random", "greedy,shield-hoarder", "greedy,shield-hoarder,random,random"];
/// All that costs time at once: a long track, a Power Die and many house rules.
const HEAVIEST_RULES: &str =
    "2024 track=56 shield=optional finish=bounce tries=3 must_capture=true safe_spaces=[0]";
/// Its first column has rules of every kind, and its second their number of players.
const KNOWN_ANSWERS: &str = include_str!("../../engine/tests/reference/random-play.tsv");
const OTHER_RULES_TARGET: f64 = 3.0;
const AVX2_SHARE_OF_AVX512: f64 = 0.4;
const TWO_THREADS_TARGET: f64 = 1.8;
const HEADLINE: Work = Work { rules: "classic,2024", bots: "greedy,expectimax" };
/// The headline command should take no longer than the plain loop needs for so many games.
const HEADLINE_PLAIN_GAMES: f64 = 5e6;
const ONE_THREAD: &str = "--threads 1";

/// A run of `sim`, and how many times as fast as another it should be.
struct Target {
    work: Work<'static>,
    flags: &'static str,
    /// The other's place among the targets, or else the plain loop.
    against: Option<usize>,
    at_least: f64,
}

/// The editions come first, since later targets refer to them.
fn targets() -> Vec<Target> {
    let target = |rules, bots, at_least| Target {
        work: Work { rules, bots },
        flags: ONE_THREAD,
        against: None,
        at_least,
    };
    let variant = |edition: usize, flags, at_least| {
        let (rules, bots, _) = EDITIONS[edition];
        Target { flags, against: Some(edition), ..target(rules, bots, at_least) }
    };
    let mut targets = Vec::from(EDITIONS.map(|(rules, bots, least)| target(rules, bots, least)));
    targets.extend(BESIDE_EDITIONS.map(|(rules, edition, least)| Target {
        against: Some(edition),
        ..target(rules, "random,random", least)
    }));
    for rules in EVERY_KERNEL.into_iter().chain([HEAVIEST_RULES]) {
        let is_new = |&bots: &&str| EDITIONS.iter().all(|&(r, b, _)| (r, b) != (rules, bots));
        let fields = OTHER_FIELDS.into_iter().filter(is_new);
        targets.extend(fields.map(|bots| target(rules, bots, OTHER_RULES_TARGET)));
    }
    for row in KNOWN_ANSWERS.lines().filter(|row| !row.starts_with('#')).skip(1) {
        let mut cells = row.split('\t');
        let (rules, players) = (cells.next().unwrap(), cells.next().unwrap().parse().unwrap());
        targets.push(target(rules, vec!["random"; players].join(",").leak(), OTHER_RULES_TARGET));
    }
    // Only in a portable build is AVX2 here what it would be on a machine of its own.
    if cfg!(feature = "portable") && Backend::best().name() == "avx512" {
        let avx2 = |edition| variant(edition, "--threads 1 --backend avx2", AVX2_SHARE_OF_AVX512);
        targets.extend((0..EDITIONS.len()).map(avx2));
    }
    targets.push(variant(0, "--threads 2", TWO_THREADS_TARGET));
    targets
}

/// The games that take about [`SECONDS`].
fn games_for(sim: &Sim, target: &Target) -> u64 {
    let trial = sim.time(target.work, 300_000, target.flags);
    (trial.games * SECONDS / trial.seconds) as u64
}

fn quickest(timings: impl Iterator<Item = Timing>) -> Timing {
    timings.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there is a pass")
}

struct Pass {
    plain: Timing,
    targets: Vec<Timing>,
    headline: Timing,
}

fn main() {
    let (sim, plain_loop, targets) = (Sim::build(), PlainLoop::build(), targets());
    let games: Vec<u64> = targets.iter().map(|target| games_for(&sim, target)).collect();
    let time = |(target, &games): (&Target, _)| sim.time(target.work, games, target.flags);
    let pass = |number| {
        eprintln!("Pass {number} of {PASSES}");
        Pass {
            plain: plain_loop.time(),
            targets: targets.iter().zip(&games).map(time).collect(),
            headline: sim.time(HEADLINE, 1_000_000, ""),
        }
    };
    let passes: Vec<Pass> = (1..=PASSES).map(pass).collect();
    let plain = quickest(passes.iter().map(|pass| pass.plain));
    let speed = |at: usize| quickest(passes.iter().map(|pass| pass.targets[at])).pops_per_second();

    let mut table = Table::new();
    table.load_preset(presets::ASCII_MARKDOWN);
    table.set_header(["rules", "bots", "flags", "measured", "ratio", "at least", ""]);
    let mut add = |work: Work, flags: &str, measured: String, ratio: f64, of: &str, least: f64| {
        let verdict = if ratio >= least { "met" } else { "MISSED" };
        let (ratio, least) = (format!("{ratio:.2} times {of}"), least.to_string());
        table.add_row([work.rules, work.bots, flags, &measured, &ratio, &least, verdict]);
    };
    for (at, &Target { work, flags, against, at_least }) in targets.iter().enumerate() {
        let (base, of) = match against {
            Some(other) if EDITIONS[other].0 != work.rules => (speed(other), EDITIONS[other].0),
            Some(other) => (speed(other), "the best backend on one thread"),
            None => (plain.pops_per_second(), "the plain loop"),
        };
        add(work, flags, format!("{:.0}M pops/s", speed(at) / 1e6), speed(at) / base, of, at_least);
    }
    let seconds = quickest(passes.iter().map(|pass| pass.headline)).seconds;
    let ratio = plain.seconds * HEADLINE_PLAIN_GAMES / plain.games / seconds;
    let of = "as quick as 5M plain games";
    add(HEADLINE, "--games 1000000", format!("{seconds:.1} s"), ratio, of, 1.0);

    println!(
        "The plain loop plays {:.0} games and {:.1}M pops a second. The backend is {}.\n\n{table}",
        plain.games / plain.seconds,
        plain.pops_per_second() / 1e6,
        Backend::best(),
    );
}
