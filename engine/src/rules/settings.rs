//! Every setting, declared once. The defaults are `classic`.
//!
//! A row has the key, the field with its type and default, the meaning and what it [`Takes`]. Any
//! other field of a [`Declaration`] may follow. Stored files count on the order, so add at the end.

use super::declaration::{Declaration, settings};
use super::takes::Takes;
use super::{BackwardPastStart, Finish, Key, PopsAgainOn, Scope, Shield, SixPopsAgain};
use super::{Slide, TwoPlayerSeats};
use crate::{Face, MAX_NUMBER, MAX_TRACK};

settings! {
    Track, track: u8 = 28,
        "Spaces in the ring, which has four equal sides.",
        Takes::Number { from: 8, to: MAX_TRACK as u8, step: 4 },
        in_box: Some(&[]),
        beyond_box: &["16", "20", "24", "28", "32", "40", "48", "56"];
    Pegs, pegs: u8 = 4,
        "Pegs for each player.",
        Takes::Number { from: 1, to: 4, step: 1 };
    TwoPlayerSeats, two_player_seats: TwoPlayerSeats = TwoPlayerSeats::Opposite,
        "Where the players of a two-player game sit.",
        Takes::Word(TwoPlayerSeats::NAMES);
    HeadStart, head_start: bool = false,
        "One peg of each player begins on their start, unless there is an opening.",
        Takes::Switch;
    EntryRolls, entry_rolls: Vec<u8> = vec![6],
        "The numbers that bring a peg out.",
        Takes::Rolls { may_be_empty: false },
        scopes: Scope::ALL,
        in_box: Some(&["[6]", "[1,6]", "[5,6]", "[4,5,6]", "[1,2,3,4,5,6]"]);
    Tries, tries: u8 = 1,
        "Tries in a row to come out, for a player with no peg on the track.",
        Takes::Number { from: 1, to: 9, step: 1 },
        scopes: Scope::SEATS,
        in_box: Some(&["1", "2", "3"]);
    MustClearStart, must_clear_start: bool = false,
        "While a peg is at home, a peg on the start must move if it can.",
        Takes::Switch;
    MustEnter, must_enter: bool = false,
        "A peg must come out if it can.",
        Takes::Switch;
    MustCapture, must_capture: bool = false,
        "A capture must be made if it can, unless a peg must clear the start or come out.",
        Takes::Switch;
    SafeSpaces, safe_spaces: Vec<u8> = vec![],
        "Spaces on every side where nobody may land on a peg, not even by coming out.",
        Takes::Offsets { from: 0 },
        in_box: Some(&["[]", "[0]"]),
        beyond_box: &["[0,3]"];
    DoubleTrouble, double_trouble: Vec<u8> = vec![],
        "Spaces on every side where landing earns an extra pop.",
        Takes::Offsets { from: 1 },
        in_box: Some(&["[]"]),
        beyond_box: &["[3]"];
    Finish, finish: Finish = Finish::Exact,
        "How a peg enters the finish: by exact count, bouncing back from its end, or by any count.",
        Takes::Word(Finish::NAMES),
        scopes: Scope::SEATS;
    SixPopsAgain, six_pops_again: SixPopsAgain = SixPopsAgain::Always,
        "When a six earns an extra pop; a move, coming out or taking the shield uses it.",
        Takes::Word(SixPopsAgain::NAMES);
    MaxExtraPops, max_extra_pops: Option<u8> = None,
        "The most extra pops in a turn, whatever earns them; tries do not count.",
        Takes::NumberOr { from: 0, to: 9, word: "unlimited" },
        in_box: Some(&["1", "unlimited"]);
    OneFreesOpponents, one_frees_opponents: bool = false,
        "A 1 brings out a peg of each opponent whose start is empty, and moves yours only on arrows.",
        Takes::Switch;
    PowerDie, power_die: Vec<Face> = vec![],
        "The equally likely faces of the Power Die; an empty list means no Power Die.",
        Takes::Faces,
        in_box: Some(&["[]"]),
        beyond_box: &[
            "[plus_one,house,shield,arrows,blank,blank]",
            "[plus_one,house,blank,blank,blank,blank]",
            "[double,swap,pop_again,blank,blank,blank]",
        ];
    Shield, shield: Shield = Shield::Forced,
        "Whether the shield face makes you take the shield, or lets you move instead.",
        Takes::Word(Shield::NAMES),
        needs_face: Some(Face::Shield);
    BackwardPastStart, backward_past_start: BackwardPastStart = BackwardPastStart::Finish,
        "Whether a peg that backs past its start turns into the finish, goes on round, or may not.",
        Takes::Word(BackwardPastStart::NAMES),
        needs_face: Some(Face::Arrows);
    WarpSpaces, warp_spaces: Vec<u8> = vec![],
        "Spaces on every side that carry a peg straight across the board, capturing at either end.",
        Takes::Offsets { from: 1 },
        in_box: Some(&["[]"]),
        beyond_box: &["[6]"];
    PopsAgainOn, pops_again_on: Vec<PopsAgainOn> = vec![],
        "What else earns an extra pop: a capture, or a peg that enters the finish.",
        Takes::Words(PopsAgainOn::NAMES),
        in_box: Some(&["[]", "[capture]", "[finish]", "[capture,finish]"]);
    LastSixLost, last_six_lost: bool = false,
        "A six is lost once the turn has had all its extra pops: with 2 a third six, if unlimited none.",
        Takes::Switch;
    JumpInFinish, jump_in_finish: bool = true,
        "A peg may pass its owner's pegs in the finish; it always may where any count finishes.",
        Takes::Switch;
    ShieldWearsOff, shield_wears_off: bool = false,
        "The shield is lost when its holder's next turn begins.",
        Takes::Switch,
        needs_face: Some(Face::Shield);
    Opening, opening: String = String::new(),
        "A handicap: where every peg begins, which fixes the number of players; empty for none.",
        Takes::Pegs;
    Die, die: Vec<u8> = vec![1, 2, 3, 4, 5, 6],
        "The equally likely numbers of the die; a 0 moves no peg.",
        Takes::Die,
        in_box: Some(&[]),
        beyond_box: &["[1,2,3,4,5,6]", "[1,2,3,4,5,6,6,6]", "[1,2,3,4,5,6,7,8]"];
    AgainRolls, again_rolls: Vec<u8> = vec![6],
        "The numbers that count as a six for popping again.",
        Takes::Rolls { may_be_empty: true },
        scopes: Scope::ALL,
        in_box: Some(&[]),
        beyond_box: &["[6]", "[1,6]", "[5,6]"];
    Slides, slides: Vec<Slide> = vec![],
        "Spaces on every side that carry a peg some steps on or back.",
        Takes::Slides,
        in_box: Some(&[]),
        beyond_box: &["[]", "[2+3]", "[2+2,5-2]"];
    KnockBack, knock_back: Option<u8> = None,
        "The steps that a captured peg loses; it still goes home if it cannot stand there.",
        Takes::NumberOr { from: 1, to: MAX_NUMBER, word: "home" },
        scopes: Scope::SEATS,
        in_box: Some(&[]),
        beyond_box: &["home", "3", "6"];
    Protected, protected: bool = false,
        "Nobody may capture the player's pegs, or swap with them.",
        Takes::Switch,
        scopes: Scope::SEATS,
        in_box: Some(&[]),
        beyond_box: &["false", "true"];
    PegsToWin, pegs_to_win: Option<u8> = None,
        "The pegs that a player needs in the finish to win.",
        Takes::NumberOr { from: 1, to: 4, word: "all" },
        scopes: Scope::SEATS,
        in_box: Some(&[]),
        beyond_box: &["all", "1", "2", "3"];
    Teams, teams: bool = false,
        "Players 1 and 3 are partners against 2 and 4, and a team wins when both have finished.",
        Takes::Switch,
        in_box: Some(&[]),
        beyond_box: &["false", "true"];
}
