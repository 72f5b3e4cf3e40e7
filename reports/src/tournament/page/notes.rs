//! How to read each section of the report.

pub(super) const WIN_RATES: &str = "\
    The share of its games that each bot won, with its 95% interval. The dashed line is its fair \
    share: what it would win if all the bots were equal.";

pub(super) const GAUNTLET: &str = " The bot that ran the gauntlet was in every game of the others.";

pub(super) const CROSS: &str = "\
    Of the games that two bots both sat in and one of them won, the share that went to the bot of \
    the row. Blue is more than its fair share, and orange is less.";

pub(super) const RATINGS: &str = "\
    On the Elo scale, where the bots average zero. A bot that leads another by 70 points wins three \
    games for every two of the other's. Ratings compare only within one panel.";

pub(super) const SEATS: &str = "\
    The share of games won from each seat, first by whoever sat there and then by each bot. Seat 1 \
    pops first. The dashed line is an even share.";

pub(super) const LENGTH: &str = "\
    The pops of all players, in the finished games that each bot sat in. Dashed lines mark the \
    median, and the length that one game in ten exceeds.";

pub(super) const CONDUCT: &str = "\
    For one player in one finished game. A pop is stuck at home if it begins and ends with none of \
    the player's pegs on the track.";

pub(super) const CAPTURES: &str = "\
    Where captures happen: the number on each space in 100 finished games. Pegs go clockwise. A \
    ringed space is a start, a dashed one is Double Trouble, and a square one is safe.";

pub(super) const GAMES: &str = "Each command shows its game, pop by pop.";
