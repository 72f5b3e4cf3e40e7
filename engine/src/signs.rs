//! The faces of the Power Die and the kinds of special space, each with its words and its picture.
//!
//! A row has the variant and its name, the words for it in a sentence, a symbol for plain text,
//! what it does, and its picture. Whatever shows a face or a space reads it from here.

use crate::spelling::named_enum;

macro_rules! signs {
    (
        $(#[$doc:meta])* $name:ident, $kind:literal {
            $($variant:ident = $word:literal, $words:literal, $symbol:literal,
                $meaning:literal, $picture:literal;)+
        }
    ) => {
        named_enum! { $(#[$doc])* pub $name, $kind { $(#[doc = $meaning] $variant = $word,)+ } }

        impl $name {
            /// What a sentence calls it, such as "the house" or "a warp".
            pub fn words(self) -> &'static str {
                [$($words),+][self as usize]
            }

            /// Up to two ASCII characters that stand for it in plain text.
            pub fn symbol(self) -> &'static str {
                [$($symbol),+][self as usize]
            }

            /// What it does, in a sentence.
            pub fn meaning(self) -> &'static str {
                [$($meaning),+][self as usize]
            }

            /// An SVG path to fill, about 20 wide around 0,0. A blank face has an empty one.
            pub fn picture(self) -> &'static str {
                [$($picture),+][self as usize]
            }
        }
    };
}

// The die is sorted in this order before it is popped, so reordering would change every seed's
// games. A new face goes just before `Blank`, which a search expects to come last.
signs! {
    /// A face of the Power Die. Every pop is blank where there is no Power Die.
    Face, "Power Die face" {
        PlusOne = "plus_one", "plus one", "+1",
            "The player may add one to the number.",
            "M-7.2-4.5h2.9v3h3v2.9h-3v3h-2.9v-3h-3v-2.9h3ZM4.8-8h3.4V8H4.6V-3.6L1-2.2v-3Z";
        House = "house", "the house", "^",
            "After the move, a peg comes out if the start is empty.",
            "M0-9.5L10.5 0H7.5v8.5H2.5v-6h-5v6h-5V0h-3Z";
        Shield = "shield", "the shield", "[]",
            "The player takes the shield.",
            "M0-10Q4-7 8.5-7V0Q8.5 7 0 10.5Q-8.5 7-8.5 0V-7Q-4-7 0-10Z";
        Arrows = "arrows", "the arrows", "<>",
            "The player may move backward.",
            "M-8-6.5H3V-10l7 5-7 5v-3.5H-8ZM8 3.5H-3V0l-7 5 7 5V6.5H8Z";
        Double = "double", "double", "x2",
            "The player may double the number.",
            "M-8.5-4l2.5 2.5 2.5-2.5 2 2-2.5 2.5 2.5 2.5-2 2-2.5-2.5-2.5 2.5-2-2 2.5-2.5-2.5-2.5Z\
             M0-3a5 5 0 1 1 8.9 3.1L4.6 5H10v3H0V5.6L6.5-1.7A2 2 0 1 0 3-3Z";
        Swap = "swap", "the swap", "><",
            "A peg may trade spaces with the nearest opponent's peg ahead of it.",
            "M-10 5.5a4 4 0 1 0 8 0a4 4 0 1 0-8 0M2-5.5a4 4 0 1 0 8 0a4 4 0 1 0-8 0\
             M-7.5 0v-7H-4v-3l5 4.5L-4-1v-3h-.5v4ZM7.5 0v7H4v3l-5-4.5L4 1v3h.5V0Z";
        PopAgain = "pop_again", "pop again", "!",
            "The player earns an extra pop.",
            "M8.5 1A8.5 8.5 0 1 1 0-7.5V-11l7 5-7 5v-3.5A5.5 5.5 0 1 0 5.5 1Z";
        Blank = "blank", "a blank", "",
            "Nothing happens.",
            "";
    }
}

impl Face {
    /// For a face that offers a second number beside the popped one: what it multiplies the popped
    /// number by, and what it then adds.
    #[inline(always)]
    pub(crate) const fn second_number(self) -> Option<(u8, u8)> {
        match self {
            Self::PlusOne => Some((1, 1)),
            Self::Double => Some((2, 0)),
            _ => None,
        }
    }
}

signs! {
    /// A kind of special space. [`Rules::kinds_at`](crate::Rules::kinds_at) says where they are.
    SpaceKind, "kind of space" {
        DoubleTrouble = "double_trouble", "Double Trouble", "*",
            "Landing here earns an extra pop.",
            "M0-10L2.9-3.7L9.8-2.9L4.7 1.8L6.1 8.6L0 5.2L-6.1 8.6L-4.7 1.8L-9.8-2.9L-2.9-3.7Z";
        Safe = "safe", "a safe space", "#",
            "Nobody may land on a peg that stands here.",
            "M-7-2h2v-2.5a5 5 0 0 1 10 0V-2h2V9H-7ZM-2.4-2h4.8v-2.5a2.4 2.4 0 0 0-4.8 0Z";
        Warp = "warp", "a warp", "@",
            "A peg that lands here goes on across the board, half a lap away.",
            "M-.5-1A1 1 0 0 1 1.5-1A3.5 3.5 0 0 1-5.5-1A6 6 0 0 1 6.5-1A8.5 8.5 0 0 1-2 7.5V10\
             A11 11 0 0 0 9-1A8.5 8.5 0 0 0-8-1A6 6 0 0 0 4-1A3.5 3.5 0 0 0-3-1Z";
        Slide = "slide", "a slide", "~",
            "A peg that comes here slides on or back, and lands at the slide's end.",
            "M-10-9h5C1-9 0 5 6 5h4v4H6C-3 9-3-5-6-5V9h-4Z";
    }
}
