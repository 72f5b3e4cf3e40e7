//! `mcts`: Monte Carlo tree search, which needs no evaluation.
//!
//! Each playout walks down a tree of pops and options, and from its edge plays at random to the
//! end of the game. Playouts go in waves, which the engine plays in lockstep. The n-th playout of
//! every option has the same dice, so that luck counts less in comparing them.

use std::ops::Range;

use rand::Rng;
use trouble_engine::{
    Batch, Decision, Dice, Game, MAX_PLAYERS, Move, Pop, Position, Seat, SeatSet,
};

use crate::features::has_spare_pegs;
use crate::{Bot, BotError, Forecast, Parameter, Strategy};

const MAX_PLAYOUTS: u64 = 1_000_000;
const WAVE: usize = 64;
/// The visits after which a position is worth a branch of its own.
const VISITS_TO_BRANCH: u32 = 32;
/// How strongly options with few visits are favoured.
const EXPLORATION: f32 = 1.5;
/// A playout that is this long has probably jammed, and nobody wins it.
const MAX_POPS: u32 = 4000;

pub(super) fn strategy() -> Strategy {
    let summary = "Monte Carlo tree search: plays many games out at random, and takes the option \
                   that won most. It needs no evaluation, so it suits any house rules.";
    let meaning = "Games to play out for each decision.";
    Strategy::new("mcts", summary, |game, arguments| {
        let (batch, playouts) = (Batch::new(game, MAX_POPS), arguments.number("playouts") as usize);
        Ok(Mcts {
            game: game.clone(),
            teams: game.teams().count() as u32,
            has_spare_pegs: has_spare_pegs(game),
            playouts,
            batch,
            tree: Vec::new(),
        })
    })
    .with(Parameter::number("playouts", meaning, 1..=MAX_PLAYOUTS, 1000))
}

struct Mcts {
    game: Game,
    /// How many compete: the players, unless they are partners.
    teams: u32,
    has_spare_pegs: bool,
    playouts: usize,
    batch: Batch,
    /// The roots, which are the positions to choose among, come first.
    tree: Vec<Node>,
}

struct Node {
    position: Position,
    /// Playouts that went through here, and those of them that have ended.
    visits: u32,
    ended: u32,
    wins: [u32; MAX_PLAYERS],
    /// The nodes of the options of each pop that has come up.
    branches: Vec<(Pop, Range<usize>)>,
}

impl Node {
    fn new(position: Position) -> Self {
        Self { position, visits: 0, ended: 0, wins: [0; MAX_PLAYERS], branches: Vec::new() }
    }
}

impl Mcts {
    /// Spends the playouts on `roots`, among which `chooser` chooses.
    fn search(&mut self, roots: impl Iterator<Item = Position>, chooser: Seat, seed: u64) {
        self.tree = roots.map(Node::new).collect();
        let roots = 0..self.tree.len();
        let mut paths = vec![Vec::new(); WAVE];
        for first in (0..self.playouts).step_by(WAVE) {
            for (lane, path) in paths.iter_mut().enumerate().take(self.playouts - first) {
                let root = self.most_urgent(roots.clone(), chooser);
                let mut dice = Dice::new(seed, self.tree[root].visits.into());
                let edge = self.descend(root, &mut dice, path);
                match edge.winners() {
                    SeatSet::NOBODY => self.batch.start_from(&edge, lane, &dice, [0; MAX_PLAYERS]),
                    winners => self.record(path, winners),
                }
            }
            while !self.batch.is_empty() {
                for lane in self.batch.play_at_random() {
                    let winners = self.batch.retire(lane).winners;
                    self.record(&paths[lane], winners);
                }
            }
        }
    }

    /// Walks from `node` to the edge of the tree, and gives the position there.
    fn descend(&mut self, mut node: usize, dice: &mut Dice, path: &mut Vec<usize>) -> Position {
        path.clear();
        loop {
            path.push(node);
            self.tree[node].visits += 1;
            let Node { position, visits, .. } = self.tree[node];
            if visits <= VISITS_TO_BRANCH || position.winner().is_some() {
                return position;
            }
            let options = self.branch(node, dice.pop(&self.game).0);
            node = self.most_urgent(options, position.turn());
        }
    }

    fn branch(&mut self, node: usize, pop: Pop) -> Range<usize> {
        if let Some((_, options)) = self.tree[node].branches.iter().find(|known| known.0 == pop) {
            return options.clone();
        }
        let (first, options) = (self.tree.len(), self.game.options(&self.tree[node].position, pop));
        self.tree.extend(options.iter().map(Move::result).map(Node::new));
        let options = first..self.tree.len();
        self.tree[node].branches.push((pop, options.clone()));
        options
    }

    /// The share of a node's playouts that `seat` won, pulled towards even while there are few.
    fn promise(&self, node: &Node, seat: Seat) -> f32 {
        (node.wins[seat] as f32 + 1.0 / self.teams as f32) / (node.ended + 1) as f32
    }

    fn most_urgent(&self, options: Range<usize>, chooser: Seat) -> usize {
        let visits: u32 = self.tree[options.clone()].iter().map(|node| node.visits).sum();
        let exploration = EXPLORATION * (visits as f32).sqrt();
        self.best(options, |node| {
            self.promise(node, chooser) + exploration / (node.visits + 1) as f32
        })
    }

    /// The first of `options` with the highest score.
    fn best(&self, options: Range<usize>, score: impl Fn(&Node) -> f32) -> usize {
        let scored = options.rev().map(|node| (node, score(&self.tree[node])));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(node, _)| node)
    }

    fn record(&mut self, path: &[usize], winners: SeatSet) {
        for &node in path {
            self.tree[node].ended += 1;
            for seat in Seat::all(MAX_PLAYERS) {
                self.tree[node].wins[seat] += u32::from(winners.contains(seat));
            }
        }
    }
}

impl Bot for Mcts {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        let (options, mover) = (decision.options(), decision.position().turn());
        // With pegs to spare, another option often wins every playout too, and only puts the win off.
        let win = options.iter().position(|option| option.result().winner().is_some());
        if let Some(win) = win.filter(|_| self.has_spare_pegs) {
            return Ok(win);
        }
        self.search(options.iter().map(Move::result), mover, decision.luck().rng().next_u64());
        Ok(self.best(0..options.len(), |node| self.promise(node, mover)))
    }

    fn forecast(&mut self, position: &Position) -> Result<Option<Forecast>, BotError> {
        self.search(std::iter::once(*position), position.turn(), 0);
        let Node { wins, ended, .. } = self.tree[0];
        // As in every forecast, a game that never ends is shared equally.
        let won: u32 = self.game.teams().flat_map(SeatSet::first).map(|seat| wins[seat]).sum();
        let share = f64::from(ended - won) / f64::from(self.teams);
        Ok(Some(Forecast::estimated(wins.map(|wins| (f64::from(wins) + share) / f64::from(ended)))))
    }
}
