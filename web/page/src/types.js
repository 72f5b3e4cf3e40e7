// The shapes that the Rust side sends. Seats count from 0, and chances run from 0 to 1.
// A slot is a home (`h0`), a space of the ring (`t27`) or a seat's finish slot (`f1.4`).

/**
 * @typedef {object} View A game, or its latest part.
 * @property {string} rules
 * @property {string | null} origin
 * @property {{title: string, rules: string[]}[]} instructions
 * @property {Layout} layout
 * @property {Player[]} players
 * @property {number} first The number of pops before the first of `moments`.
 * @property {Moment[]} moments
 * @property {Prompt | null} prompt Set while a person has to choose.
 * @property {Review | null} review Set once the game is over, if it was judged.
 */

/** @typedef {View & {id: string, order: Order}} LiveView */

/** @typedef {Pick<View, "instructions" | "layout">} Instructions */

/**
 * @typedef {View & {extra: Count, tries: Count, faces: string[], basis: string}} HintView
 * A position that is being set up, as the only moment.
 */

/** @typedef {{now: number, most: number}} Count */

/**
 * @typedef {object} Layout
 * @property {number} track
 * @property {number} pegs
 * @property {number[]} doubleTrouble
 * @property {number[]} warps Each is joined to the space half a lap on.
 * @property {number[]} safe
 * @property {boolean} hasPowerDie
 * @property {boolean} hasShield
 */

/** @typedef {{name: string, bot: string | null, start: number}} Player */

/**
 * @typedef {object} Moment The board after a pop, or at the opening.
 * @property {string} position In notation.
 * @property {string[][]} pegs The slots of each seat.
 * @property {number} turn
 * @property {number | null} shield
 * @property {number | null} winner
 * @property {number[]} chances
 * @property {{seat: number, pop: Pop, text: string, hops: Hop[]} | null} play What led here.
 */

/** @typedef {{number: number, face: string, words: string}} Pop */

/** @typedef {{cause: "freed" | "moved" | "warped" | "captured" | "house", seat: number, path: string[]}} Hop */

/**
 * @typedef {object} Prompt
 * @property {Pop} pop
 * @property {Hop[]} hops
 * @property {Option[]} options
 * @property {number} best
 * @property {[string, string][]} [blocked] Moves that a peg of the mover's own is in the way of.
 */

/**
 * @typedef {object} Option
 * @property {string} label
 * @property {string[]} tags
 * @property {string[]} path Empty if no peg moves.
 * @property {string | null} warp The slot of the path from which it crosses the board.
 * @property {string | null} mark The face of the Power Die that it uses.
 * @property {string} result The position after it, in notation.
 * @property {number} chance
 */

/** @typedef {{verdict: string, accounts: Account[], mistakes: Mistake[], method: string}} Review */

/** @typedef {{start: number, dice: number, own: number, others: number, end: number}} Account */

/** @typedef {{number: number, seat: number, pop: Pop, played: Option, better: Option, cost: number}} Mistake */

/**
 * @typedef {object} Menu
 * @property {{name: string, summary: string, settings: Values}[]} ruleSets
 * @property {Setting[]} settings
 * @property {string[]} bots
 * @property {string[]} opponents
 * @property {boolean} beginsWithPosition
 */

/** @typedef {Record<string, string>} Values Of settings, by key. */

/** @typedef {{key: string, meaning: string, values: string, choices: string[]}} Setting */

/**
 * @typedef {object} Order
 * @property {string} rules
 * @property {Values} changes
 * @property {(string | null)[]} players
 * @property {string | Sketch} [start] Where it is not the opening.
 * @property {string} [pop] What has been popped there already.
 */

/** @typedef {{pegs: string[][], turn: number, shield: number | null, extra: number, tries: number}} Sketch */

/** @typedef {"pop" | {choose: number} | {move: {from: string, to: string}}} Action */

export {};
