//! The examples in the help of each experiment.

pub(super) const TEST: &str = "\
Examples:
  sim test expectimax greedy
  sim test expectimax:depth=2 expectimax --rules 2024 --players 3
      One new bot against two old ones.
  sim test shield-hoarder greedy --margin 0.2% --alpha 0.01 --format json
      Look for a smaller gain, with fewer false alarms.
  sim test expectimax expectimax:depth=0 --margin 0.1% --luck-adjusted
      Find a tiny gain in a hundredth of the games.";

pub(super) const TOURNAMENT: &str = "\
Examples:
  sim tournament --bots random,greedy,shield-hoarder,expectimax --out league
      Play every pair under both editions, and write league/report.html.
  sim tournament --bots random,greedy,expectimax --players 2,3,4 --rules classic --games 20k
      Rate the bots for each number of players. In fours, one of them sits twice.
  sim tournament --gauntlet expectimax:depth=2 --bots greedy,expectimax --games 10k
      Play one bot against the field.";

pub(super) const COMPARE: &str = "\
Examples:
  sim compare classic 2024 --players 4
      See what the 2024 edition changed.
  sim compare classic ours.toml --players 2,3,4 --out ours
      Try a rule file, and write ours/report.html and ours/compare.csv.
  sim compare classic --vary pegs=2,3,4 --vary 'entry_rolls=[6]|[1,6]' --bot greedy
      Sweep a grid of six rule sets.
  sim compare classic --each --players 3
      Rank every single change by what it does.
  sim compare classic house-rules/quick.toml --table small-child,child,adult
      See how a change shares the wins among three unequal players.";

pub(super) const TUNE: &str = "\
Examples:
  sim tune --players 3 --minutes 15
      Find three fair rule cards for a quarter of an hour.
  sim tune --table small-child,child,adult --max-minutes 20
      Find rules and handicaps with which a small child, an older one and an adult win equally often.
  sim tune --players 3 --require 'beginner_wins>=18%'
      Keep about the same length, and leave a beginner a chance among good players.
  sim tune --players 4 --minutes 20 --rules 2024 --fix pegs --wish less-waiting --out ours
      Start from the 2024 edition, keep all four pegs, and write to the folder ours.
  sim tune --players 2 --minutes 10 --seconds-per-pop 10 --set finish=any
      Tune for young players who pop slowly and need no exact count.";

pub(super) const EXPLAIN: &str = "\
Examples:
  sim explain greedy
  sim explain thumb --against greedy --players 4 --rules 2024 --out thumb.html
      Write a page, with a board for each kind of mistake.
  sim explain expectimax --set pegs=2 --table two-pegs.table
      Judge by a table from `sim solve`.";

pub(super) const TRAIN: &str = "\
Examples:
  sim train --rules maedn --players 4 --out maedn-4.weights
  sim test expectimax:eval=maedn-4.weights expectimax --rules maedn --players 4
      Learn an evaluation, and see whether it beats the default one.
  sim train --against greedy --players 3 --pops 10M --out reply.weights
      Learn to beat two greedy players. The curve says how often it does.
  sim train --pops 5M --seed 7 --out quick.weights --format csv > curve.csv
      A run of a few seconds, with its learning curve for a spreadsheet.";

pub(super) const REGRET: &str = "\
Examples:
  sim solve --set pegs=2 --out two-pegs.table
  sim regret --table two-pegs.table --bots random,greedy,expectimax";
