//! The rule-following bots, written again from the words of `docs/bots.md`, one option at a time.
//! These copies use nothing of the bots' code, nor the engine's idea of reach.

use trouble_bots::Registry;
use trouble_engine::Action::{Backward, Enter, Forward, Swap, TakeShield};
use trouble_engine::Place::{Finish, Home, Track};
use trouble_engine::{
    BackwardPastStart, Decision, Dice, Effect, Face, Game, Move, Place, Position, Seat, Settings,
    SpaceKind,
};

use crate::support::rule_set;

const RULES: [(&str, usize); 12] = [
    ("classic", 2),
    ("classic", 4),
    ("2024", 2),
    ("2024", 3),
    ("warp", 4),
    ("maedn", 3),
    ("2024 teams=true", 4),
    ("2024 pegs_to_win=2 knock_back=5 safe_spaces=[0] seat1.protected=true", 3),
    ("2024 power_die=[double,swap,pop_again,arrows] slides=[1+2,5-1] double_trouble=[]", 3),
    ("warp power_die=[arrows,swap,shield,plus_one] backward_past_start=wrap finish=bounce", 2),
    ("2024 die=[0,1,3,6,8] pops_again_on=[capture,finish] six_pops_again=always", 2),
    ("classic seat1.pegs_to_win=2 seat2.knock_back=3", 4),
];

/// A position as one player sees it, with the spaces of the ring that are within reach.
struct View<'a> {
    game: &'a Game,
    seat: Seat,
    own: Settings,
    reach: Vec<usize>,
    /// The starts of opponents who have a peg at home.
    starts: Vec<usize>,
}

impl<'a> View<'a> {
    fn new(game: &'a Game, position: &Position, seat: Seat, freed: &[Effect]) -> Self {
        let (rules, mut reach, mut starts) = (game.rules(), vec![], vec![]);
        for other in game.seats().filter(|&it| !game.team_of(seat).contains(it)) {
            let mut pegs = Vec::from_iter(position.pegs(other));
            if freed.contains(&Effect::Freed(other)) {
                pegs[0] = Track(0);
            }
            starts.extend(pegs.contains(&Home).then(|| game.space(other, 0)));
            for from in pegs.into_iter().filter_map(step) {
                let counts = rules.settings().die.iter().filter(|&&it| it > 0).map(|it| from + it);
                for to in counts.filter(|&to| to < rules.settings().track) {
                    let to = rules.slide_from(to).unwrap_or(to);
                    reach.extend(
                        [Some(to), rules.warp_from(to)]
                            .iter()
                            .flatten()
                            .map(|&it| game.space(other, it)),
                    );
                }
            }
        }
        let own = rules.settings_for(position, seat);
        reach.extend(&starts);
        reach.retain(|_| !own.protected);
        Self { game, seat, own, reach, starts }
    }

    fn without_safe_spaces(mut self) -> Self {
        let rules = self.game.rules();
        self.reach.retain(|&it| rules.kinds_at(it as u8).all(|kind| kind != SpaceKind::Safe));
        self
    }

    fn is_among(&self, spaces: &[usize], place: Place) -> bool {
        step(place).is_some_and(|step| spaces.contains(&self.game.space(self.seat, step)))
    }

    fn leaves(&self, spaces: &[usize], option: &Move) -> bool {
        option.action().ends().is_some_and(|(from, _)| self.is_among(spaces, from))
    }

    fn lands(&self, spaces: &[usize], option: &Move) -> bool {
        let end = option.action().ends().filter(|_| option.swapped_with().is_none());
        end.map(|it| it.1).into_iter().chain(option.warp()).any(|it| self.is_among(spaces, it))
    }

    /// What `seat` calls a space of the track that this player calls `place`.
    fn step_of(&self, seat: Seat, place: Place) -> u8 {
        let space = self.game.space(self.seat, step(place).unwrap());
        (0..).find(|&it| self.game.space(seat, it) == space).unwrap()
    }
}

fn step(place: Place) -> Option<u8> {
    if let Track(step) = place { Some(step) } else { None }
}

fn at_stake(step: u8, owner: &Settings) -> i64 {
    owner.knock_back.unwrap_or(u8::MAX).min(step + 1).into()
}

fn has_spare_pegs(game: &Game) -> bool {
    let settings = game.seats().map(|seat| game.rules().settings_for(&game.opening(), seat));
    settings.into_iter().any(|it| it.pegs_to_win.is_some_and(|needed| needed < it.pegs))
}

/// How well an option fits one step of a bot's list. Those that fit best are kept.
fn fit(name: &str, decision: &Decision, option: &Move) -> i64 {
    let (game, position, pop) = (decision.game(), decision.position(), decision.pop());
    let (rules, mover, result) = (game.rules(), position.turn(), option.result());
    let freed = if pop.second_number().is_some() { vec![] } else { option.effects() };
    let view = View::new(game, position, mover, &freed).without_safe_spaces();
    let (action, reach) = (option.action(), &view.reach);
    let (from, to) = action.ends().unzip();
    let finishes = matches!((from, to), (Some(Track(_)), Some(Finish(_))));
    let is_backward = matches!(action, Backward { .. });
    let carried = option.warp().or(option.slide());
    let loses_ground = carried.is_some_and(|it| to < Some(it))
        || option.swapped_with().is_some_and(|other| {
            view.step_of(other, from.unwrap()) > view.step_of(other, to.unwrap())
        });
    let advanced = from.filter(|_| matches!(action, Forward { .. } | Swap { .. })).and_then(step);
    i64::from(match name {
        "win" => result.winner().is_some(),
        "capture" => option.victim().is_some(),
        "costliest" => {
            let stake = |effect: &Effect| match *effect {
                Effect::Captured { victim, at, .. } => {
                    at_stake(view.step_of(victim, at), &rules.settings_for(position, victim))
                }
                _ => 0,
            };
            return option.effects().iter().map(stake).sum();
        }
        "enter" => action == Enter,
        "finish" => finishes,
        "finish backward" => finishes && is_backward,
        "shield" => action == TakeShield,
        "warp" => option.warp().is_some(),
        "extra pop" if game.has_finished(&result, mover) => {
            let number = pop.second_number().filter(|_| option.uses_second_number());
            let is_six = view.own.again_rolls.contains(&number.unwrap_or(pop.number()));
            let has_room = view.own.max_extra_pops.is_none_or(|most| position.extra() < most);
            let for_finishing = format!("{:?}", view.own.pops_again_on).contains("Finish");
            has_room && (is_six || for_finishing || pop.face() == Face::PopAgain)
        }
        "extra pop" => option.pops_again() && result.tries() == 0,
        "flee" => view.leaves(reach, option) && !view.lands(reach, option),
        "not into reach" => !view.lands(reach, option),
        "not from outside" => view.leaves(reach, option) || !view.lands(reach, option),
        "block" => view.lands(&view.starts, option),
        "keep blocking" => !view.leaves(&view.starts, option),
        "keep ground" => !loses_ground,
        "onward" => !loses_ground && !is_backward,
        "swap or slide" => {
            option.swapped_with().is_some() || option.slide().is_some_and(|it| to > Some(it))
        }
        "foremost" => return from.and_then(step).map_or(-1, i64::from),
        "second number" => option.uses_second_number(),
        "random" => *option == decision.options()[decision.luck().pick(decision.options())],
        "front" => return advanced.map_or(-1, i64::from),
        "rear" if action == Enter => true,
        "rear" => return advanced.map_or(i64::MIN, |step| -i64::from(step)),
        "safe" => {
            let after = View::new(game, &result, mover, &[]);
            let pegs = result.pegs(mover).filter(|&peg| after.is_among(&after.reach, peg));
            return -pegs.filter_map(step).map(|step| at_stake(step, &view.own)).sum::<i64>();
        }
        "heuristic" if result.winner().is_some() => return i64::MAX,
        "heuristic" => {
            let (own, others): (Vec<_>, Vec<_>) =
                game.seats().partition(|&it| game.team_of(mover).contains(it));
            let total =
                |seats: &[Seat]| seats.iter().map(|&it| score(game, &result, it)).sum::<i64>();
            return total(&own) * (game.teams().count() as i64 - 1) - total(&others);
        }
        _ => panic!("no step is called {name}"),
    })
}

fn score(game: &Game, position: &Position, seat: Seat) -> i64 {
    let view = View::new(game, position, seat, &[]).without_safe_spaces();
    let (rules, own, has_shield) = (game.rules(), &view.own, position.shield() == Some(seat));
    let track = i64::from(own.track);
    let is_any = |it| rules.settings_for(position, it).finish == trouble_engine::Finish::Any;
    let worth = |peg| match peg {
        Home => 0,
        Finish(slot) => 18 + track + if game.seats().all(is_any) { 0 } else { i64::from(slot) - 1 },
        Track(step) => {
            let is_allowed = own.backward_past_start != BackwardPastStart::Forbidden;
            let pops = game.pops().iter().filter(|it| is_allowed && it.0.face() == Face::Arrows);
            let ways: i64 = pops.filter(|it| it.0.number() > step).map(|it| i64::from(it.1)).sum();
            let step = i64::from(step);
            12 + step + (track - step) * 3 * ways / (3 * ways + i64::from(game.ways()))
        }
    };
    let spare = own.pegs - own.pegs_to_win.unwrap_or(own.pegs);
    let of_peg = |(rank, peg)| match own.knock_back.filter(|&it| step(peg) >= Some(it)) {
        _ if rank < spare => worth(peg),
        _ if has_shield || !view.is_among(&view.reach, peg) => 4 * worth(peg),
        knock_back => 4 * worth(peg) - knock_back.map_or(worth(peg), i64::from),
    };
    8 * i64::from(has_shield) + (0..).zip(position.pegs(seat)).map(of_peg).sum::<i64>()
}

/// The steps of a bot's list.
fn list(bot: &str, decision: &Decision) -> String {
    let run = "onward,swap or slide,foremost,second number";
    let holds_shield = decision.position().shield() == Some(decision.position().turn());
    let has_shield = decision.game().rules().has_face(Face::Shield);
    let eager = "finish backward,keep ground,warp,capture,extra pop,enter";
    let steps = match bot {
        "greedy" => format!("costliest,enter,finish,{run}"),
        "shield-hoarder" if holds_shield => {
            format!("shield,enter,block,keep blocking,finish,{run}")
        }
        "shield-hoarder" if has_shield => {
            format!("shield,extra pop,flee,finish,enter,not into reach,{run}")
        }
        "shield-hoarder" => format!("flee,finish,enter,not into reach,{run}"),
        "small-child" => "enter,random".to_owned(),
        "child" => "capture,enter,finish,random".to_owned(),
        "adult" if holds_shield => format!("{eager},finish,{run}"),
        "adult" => format!("{eager},flee,finish,not from outside,{run}"),
        "thumb" => "capture,finish,enter,safe,front".to_owned(),
        "thumb:follow=rear" => "rear".to_owned(),
        _ => return "heuristic".to_owned(),
    };
    if has_spare_pegs(decision.game()) { format!("win,{steps}") } else { steps }
}

/// Asks each bot and its copy about every choice of so many random games under each rule set.
fn compare(games: u64) {
    let simple = ["greedy", "shield-hoarder", "small-child", "child", "adult", "thumb"];
    let others = ["thumb:follow=rear", "expectimax:depth=0:eval=heuristic"];
    let (registry, mut asked, mut misses) = (Registry::standard(), 0, vec![]);
    for (rules, players) in RULES {
        let game = Game::new(rule_set(rules).rules(), players).unwrap();
        for name in simple.into_iter().chain(others) {
            let mut bot =
                registry.parse(name).unwrap().prepare(&game).unwrap().make(&game).unwrap();
            let mut ask = |decision: &Decision| {
                let options = decision.options();
                if options.len() > 1 {
                    let mut left = Vec::from_iter(0..options.len());
                    for step in list(name, decision).split(',') {
                        let best = left.iter().map(|&at| fit(step, decision, &options[at])).max();
                        left.retain(|&at| Some(fit(step, decision, &options[at])) == best);
                    }
                    // Only `thumb` picks at random among those left.
                    left.truncate(if name.starts_with("thumb") { left.len() } else { 1 });
                    let (taken, at) = (bot.choose(decision).unwrap(), decision.position());
                    asked += 1;
                    if !left.contains(&taken) {
                        misses.push(format!(
                            "{name}, {rules}: {at} {}: {}",
                            decision.pop(),
                            options[taken]
                        ));
                    }
                }
                Ok::<_, ()>(decision.luck().pick(options))
            };
            (0..games).for_each(|number| _ = game.play(Dice::new(1, number), 600, &mut ask));
        }
    }
    println!("{asked} choices");
    misses.dedup_by(|one, other| one.split(": ").next() == other.split(": ").next());
    assert!(asked > 1000 * games && misses.is_empty(), "{misses:#?}");
}

#[test]
fn copies_made_from_the_manual_choose_as_the_bots_do() {
    compare(2);
}

#[test]
#[ignore = "a wider survey, which takes a quarter of a minute"]
fn copies_made_from_the_manual_agree_in_many_games() {
    compare(40);
}
