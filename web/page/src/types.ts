// The shapes that the Rust side sends, which the type checker knows in every script.
// Seats count from 0, and chances run from 0 to 1.
// A slot is a home (`h0`), a space of the ring (`t27`) or a seat's finish slot (`f1.4`).

/** A game from its start. An answer to a pop has only the new moments, the prompt and the review. */
interface View extends Table {
  moments: Moment[];
  /** Set while a person has to choose. */
  prompt?: Prompt;
  /** Set once the game is over, if it was judged. */
  review?: Review;
}
/** `saved` has all that it takes to bring the game back. */
type LiveView = View & { id: string; saved: { order: Order; choices: string } };
/** A position that is being set up, as the only moment. */
type HintView = View & { extra: Count; tries: Count; basis: string };
type Count = { now: number; most: number };

/** All that stays the same from pop to pop. */
interface Table {
  /** The name of the rules, and where the game comes from. */
  title: string;
  instructions: { title: string; rules: string[] }[];
  /** Sentences on how the game can get stuck, if it can. */
  deadEnds: string[];
  players: Player[];
  /** Those who compete, who are single players unless the rules have teams. */
  teams: { seats: number[]; name: string; verb: string }[];
  layout: Layout;
}
type Player = {
  name: string;
  bot?: string;
  start: number;
  isProtected: boolean;
  goal: string | null;
};
/** `numbers` and `faces` are those that the dice can show. */
type Layout = { spaces: Space[]; pegs: number; numbers: number[]; faces: string[]; signs: Signs };
/** `carries` is how many spaces clockwise a warp or a slide takes a peg, and `offset` how far
 * the space is past the start of its side. */
type Space = { kinds: string[]; carries: number | null; offset: number };
/** The faces of the Power Die and the kinds of space, by name. */
type Signs = Record<string, { words: string; meaning: string; picture: string }>;

/** The board after a pop, or at the opening. */
interface Moment {
  position: string;
  /** The slots of each seat. */
  pegs: string[][];
  turn: number;
  shield: number | null;
  /** The winner and the chances go by team. */
  winner: number | null;
  chances: number[];
  /** What led here. */
  play?: { seat: number; pop: Pop; text: string; hops: Hop[] };
}
type Pop = { number: number; face: string; words: string };
type Hop = { cause: Cause; seat: number; path: string[] };
type Cause = "moved" | "warped" | "slid" | "captured" | "swapping" | "swapped";

/** `blocked` has the two ends of each move that a peg of the mover's own is in the way of. */
type Prompt = { pop: Pop; hops: Hop[]; options: Move[]; best: number; blocked?: string[][] };
/** One option of a pop. */
interface Move {
  label: string;
  tags: string[];
  /** Empty if no peg moves. */
  path: string[];
  /** The slot of the path from which a warp or a slide carries the peg. */
  via: string | null;
  /** The face of the Power Die that it uses. */
  mark: string | null;
  result: string;
  wins: boolean;
  chance: number;
}

type Review = { verdict: string; accounts: Account[]; mistakes: Mistake[]; method: string };
type Account = Record<"start" | "dice" | "own_choices" | "others_choices" | "end", number>;
type Mistake = { number: number; seat: number; pop: Pop; played: Move; better: Move; cost: number };

interface Menu {
  ruleSets: { name: string; summary: string; settings: Values }[];
  settings: Setting[];
  bots: string[];
  opponents: string[];
  /** The bots that are models of people, the weakest first. */
  people: string[];
  opensAt: "game" | "position" | "lab";
}
interface Setting {
  key: string;
  /** Names the players that it is for, unless it is for all. */
  scope?: string;
  meaning: string;
  /** Those with no choices are set on the board. */
  control: "one" | "some" | "sides" | "spaces" | "slides" | "pegs";
  choices: string[];
  /** The kind of space that it places. */
  sign?: string;
}
/** The values of settings, by key. */
type Values = Record<string, string>;

/** A request for a game or a hint. It may give a `start`, and what has been popped there. */
interface Order {
  rules: string;
  changes: Values;
  players: (string | null)[];
  start?: string | Sketch;
  pop?: string;
}
type Sketch = Pick<Moment, "pegs" | "turn" | "shield"> & { extra: number; tries: number };
type Action = "pop" | { choose: number } | { move: { from: string; to: string } };

/** `asks` has one key, which is the kind of question. */
type Question = { seed: number; table: Order; asks: object };
type Progress = { stage?: string; percent?: number };
interface Findings {
  /** The text of each file of the results, and of each that the command reads, by name. */
  files: Values;
  inputs: Values;
  command: string;
  warnings: string[];
  trials: { title: string; order: Order }[];
}

type Point = { x: number; y: number };
type Geometry = import("./geometry.js").Geometry;
type Scene = import("./scene.js").Scene;
