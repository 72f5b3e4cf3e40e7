//! From the tallies of state files of version 1 to today's.

use serde::Deserialize;
use serde_json::{Value, from_str, json};
use trouble_lab::metric::Outcomes;
use trouble_lab::stats::{BlockSums, Grouped, Ratio};

/// The JSON of a tally of this `kind`, for games of so many `players`, unless it is of another.
pub(super) fn upgraded(kind: &str, json: &str, players: u64) -> Option<String> {
    let tally = match kind {
        "scores" => json!(from_str::<Grouped<Scores>>(json).ok()?.map(|it| it.upgraded(players))),
        "seatings" => from_str::<Seatings>(json).ok()?.upgraded(),
        _ => match from_str::<OfTest>(json) {
            Ok(test) => test.upgraded()?,
            Err(_) => return Some(json.to_owned()),
        },
    };
    Some(tally.to_string())
}

/// A sequential test counted only the new bot's wins.
#[derive(Deserialize)]
struct OfTest {
    wins: BlockSums,
    unfinished: u64,
    blocks: Vec<u64>,
}

impl OfTest {
    fn upgraded(&self) -> Option<Value> {
        let (none, mut pops) = (BlockSums::default(), BlockSums::default());
        pops.add_rest(0, self.wins.count().checked_sub(self.unfinished)?);
        let seats = vec![vec![json!({"wins": none, "pops": none}); 4]; 4];
        let wins = [self.wins, none, none, none];
        Some(json!({"wins": wins, "pops": pops, "seats": seats, "blocks_by_points": self.blocks}))
    }
}

#[derive(Deserialize)]
struct Scores {
    endings: Outcomes,
    lengths: Value,
    real_choices: u64,
    no_moves: u64,
    longest_waits: u64,
    captures: u64,
    lead_changes: u64,
    comebacks: Ratio,
}

impl Scores {
    fn upgraded(&self, players: u64) -> Value {
        let (pops, sittings) = (self.endings.pops, self.endings.finished * players);
        let counts = json!({
            "real_choices": [self.real_choices, pops],
            "no_moves": [self.no_moves, pops],
            "longest_wait": [self.longest_waits * players, sittings],
            "captures_suffered": [self.captures, sittings],
            "lead_changes": [self.lead_changes * players, sittings],
            "comebacks": self.comebacks,
        });
        json!({"outcomes": self.endings, "lengths": self.lengths, "counts": counts})
    }
}

#[derive(Deserialize)]
struct Seatings {
    groups: Grouped<Group>,
    notable: Vec<Value>,
}

#[derive(Deserialize)]
struct Group {
    games: Vec<u64>,
    wins: Vec<[u64; 4]>,
    pops: Ratio,
    lengths: Value,
    conduct: [Value; 4],
    captures: Value,
}

impl Seatings {
    fn upgraded(&self) -> Value {
        let notable = |it: &Value| it.is_object().then(|| json!([it["score"], it["number"]]));
        let notable: Vec<_> = self.notable.iter().map(notable).collect();
        json!({"groups": self.groups.map(Group::upgraded), "notable": notable})
    }
}

impl Group {
    fn upgraded(&self) -> Value {
        let (pops, finished) = (self.pops.amount, self.pops.count);
        let orders = self.games.iter().zip(&self.wins).enumerate().map(|(rank, (games, wins))| {
            let mut order = Outcomes::default();
            (order.games, order.finished, order.seat_wins) = (*games, wins.iter().sum(), *wins);
            // Only the sum of all orders was kept, and only that is used.
            order.pops = if rank == 0 { pops } else { 0 };
            order
        });
        let entrants = self.conduct.each_ref().map(|old| {
            json!({
                "captures_made": [old["captures_made"], finished],
                "captures_suffered": [old["captures_suffered"], finished],
                "shield_share": [old["shielded_pops"], pops],
                "pops_stuck_at_home": [old["stuck_at_home"], finished],
            })
        });
        let (orders, Self { lengths, captures, .. }) = (Vec::from_iter(orders), self);
        json!({"orders": orders, "lengths": lengths, "entrants": entrants, "captures": captures})
    }
}
