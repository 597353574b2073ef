// The shapes that the modules share. `data.py` and `solver/web.py` write `PageData`.

/** A score is its number, as in a table. */
type Round = { guess: string; score: number };
type Rounds = readonly Round[];
/** The numbers of legal guesses, ascending. */
type Codes = Int32Array;

/** The first guess of a whole tree, and the secrets that it finds in each round from here. */
type Play<Guess = string> = { guess: Guess; byRound: number[]; optimal: boolean };

/** What makes one play better than another. A play keeps to `rounds` if any can. */
type Stakes = {
  tolls: number[];
  within: number | null;
  rounds: number | null;
  consistent: boolean;
};

/** What the worker is asked: the best play, or else the best of the guesses `besides` one. */
type Question = { codes: Codes; stakes: Stakes; seconds: number; besides?: number };
type Answer<Guess = string> = { plays: Play<Guess>[]; complete: boolean };
type Reply = { answer: Answer<number>; final: boolean } | { error: string };

/** What the kernels are asked. A ranking makes it a greedy method, and a width a beam. */
type Goal = {
  tolls: number[];
  rounds: number;
  consistent: boolean;
  width?: number;
  ranking?: number;
};
/** A record in the kernels' memory, by the names of `kernels/layout.py`, with its `address`. */
type Fields = Record<string, number>;

type Column = { width: number; bytes: string };
type Peg = { name: string; label: string; fill: string; ink: string };

type EngineData = {
  game: Record<string, number | string> & { digits: string; scores: number };
  layouts: Record<string, { size: number; offsets: Fields; addresses: string[] }>;
  constants: Record<string, number>;
  beams: { width: number; exactSize: number }[];
  bytes: { stackTop: number; arena: number; memo: number; bucket: number };
};

type PageData = {
  rules: {
    length: number;
    symbols: string[];
    noun: string;
    pegs: Peg[];
    named: boolean;
    words: boolean;
    repeats: boolean;
    leadingZero: boolean;
    guessRepeats: boolean;
    guessLeadingZero: boolean;
    secrets: Column | null;
    feedback: "bulls-and-cows" | "each-place-alone" | "bulls" | "matches" | "marks";
    win: number;
    scores: Record<number, string>;
  };
  tree: (Record<ColumnName, Column> & { optimal: boolean }) | null;
  opening: Play | null;
  stakes: {
    limit: number | null;
    consistent: boolean;
    byPlayed: { within: number | null; tolls: number[] | null; proofsHold: boolean }[];
  };
  seconds: number;
  /** Names the shape of the rules, as in the file name of a table. */
  key: string;
  engine: EngineData;
  module: string;
  worker: string;
};

type ColumnName = "guesses" | "rounds" | "scores" | "wins" | "proven";

/** All that a player has entered. The screen, the address and the saved game are made from it. */
type Game = Settings &
  Turn &
  Forms & {
    /** Tells this game, at any of its steps, from others in the same tab. */
    id: string;
    history: Rounds;
    /** Whether the page shows the hosted game, rather than advice. */
    hosting: boolean;
    hosted: HostedGame;
  };

/** What holds for a whole game. Back, Undo and Restart leave it alone. */
type Settings = {
  /** The last round that the player's game allows. */
  lastRound: number | null;
  seconds: number;
  /** Whether to search where the tree is unproven. */
  doubting: boolean;
};

/** The round that has no score yet. */
type Turn = {
  /** The player's own guess, in place of the advice. */
  own: string;
  /** The advice that was shown. The player may have played it, so no later search replaces it. */
  advised: string;
  /** The score that the tiles show, in a game with marks. */
  marks: number;
};

/** Each is null while its form is closed. */
type Forms = {
  /** The index of the round that is being corrected, and what its tiles show. */
  correction: { at: number; marks: number } | null;
  /** The text in the form for a guess. */
  typed: string | null;
};

type HostedGame = {
  secret: string;
  guesses: string[];
  /** The indexes of the rounds that had a hint. */
  hinted: number[];
  gaveUp: boolean;
  typed: string;
  /** Counts the changes, on through each new secret. */
  revision: number;
};
