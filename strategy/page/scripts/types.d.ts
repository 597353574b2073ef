// The shapes that the modules share.

/** A score is its number, as in a table. Of the rounds that have `wrong`, so many may be wrong. */
type Round = { guess: string; score: number; wrong?: number };
type Rounds = readonly Round[];
/** The numbers of legal guesses: the heaviest first, and then ascending. */
type Codes = Int32Array;

/** `listed` has the scores that get a key each. `text` is for the address, `words` for speech. */
type Feedback = {
  win: number;
  listed: number[];
  text: (score: number) => string;
  /** What the screen shows, if not `text`. */
  label?: (score: number) => string;
  words: (score: number) => string;
};

/** The first guess of a whole tree, and the secrets and the weight that it finds in each round. */
type Play<Guess = string> = Figures & { guess: Guess; optimal: boolean };
type Figures = { byRound: number[]; weights: number[] };
/** Either the toll of each round, of which the last goes on; or the most wins `within` rounds. */
type Objective = { tolls?: number[]; within?: number };
/** What is wanted of one position. A play keeps to `rounds` if any can. */
type Stakes = { objective: Objective; rounds: number | null; consistent: boolean };

/** What the adviser is asked. With `doubting`, no unproven table is followed without a search. */
type Asked = {
  history: Rounds;
  seconds: number;
  roundsLeft?: number;
  doubting?: boolean;
  top?: number;
};
type Answer<Guess = string> = {
  plays: Play<Guess>[];
  /** Whether it is proven that no guess is missing from `plays`, or out of place. */
  isRanked: boolean;
  /** Whether the page gave it no time to search. */
  isStored?: boolean;
  /** These three are of a guess that was graded. */
  played?: Play<number>;
  lost?: number | null;
  isAsGood?: boolean;
};
/** `lost` is in rounds, over all the weight; null if there was no time to compare. */
type Grade = { played: Play; best: Play; lost: number | null };

/** What is known so far of a search's result. */
type Outcome<Value> = { value?: Value; final: boolean; error?: string };
type Advice = Outcome<Play> & { isStored?: boolean };
/** Where the player's game stands. `wonIn` is the round of its win, or 0. */
type Situation = { asked: Asked; candidates: Codes; wonIn: number; advice: Advice };

/** What a search is asked. `known` has the tables' plays, and `guess` is one to grade. */
type Terms<Guess = string> = {
  history: Rounds;
  candidates: Codes;
  stakes: Stakes;
  seconds: number;
  top: number;
  known: Play<Guess>[];
  guess?: string;
};

/** The worker's messages. `graded` has the digits of the guess, and `demands` those of the rounds. */
type Setup = {
  module: BufferSource;
  record: BigInt64Array;
  digits: Uint8Array;
  weights: Int32Array;
  secrets: number;
};
type Question = Terms<number> & { graded?: Uint8Array; demands: [Uint8Array, bigint][] };
type Reply = { answer: Answer<number>; final: boolean } | { error: string };

/** Rules as `data.py` writes them, or as a player states them. */
type PlainRules = {
  name: string;
  length: number;
  symbols: string[];
  /** The names that were given to the symbols, if any. */
  colours: string[];
  feedback: string;
  repeats: boolean;
  leadingZero: boolean;
  guessRepeats: boolean;
  guessLeadingZero: boolean;
  hardMode: boolean;
  words: string[] | null;
  guessWords: string[];
  /** Of the secrets in order, unless all are equal; and what 1 stands for, or 0 without any. */
  weights: number[] | null;
  weightUnit: number;
};

type GameData = {
  rules: PlainRules;
  tables: TableData[];
  /** An equilibrium: the code-breaker's trees with their shares, and the code-maker's weights. */
  mix: { tables: TableData[]; shares: number[]; weights: number[] } | null;
  opening: Play | null;
  consistent: boolean;
  /** The rounds that a player gets, if the game says. */
  roundLimit: number | null;
  /** Names the shape of the rules, as in the file name of a table. */
  key: string;
};

/** The words that the player has dropped, and those of them that were secrets. */
type Dropped = { dropped: string[]; lostSecrets: string[] };

/** A standard game. Its data are the page's own, or in a site's `file`, or else in an element. */
type GameEntry = { key: string; shape: string; isNamed: boolean; isOwn: boolean; file?: string };
/** The most places with each feedback, symbols, and codes. */
type Limits = { places: Record<string, number>; symbols: number; codes: number };

/** The page's own game, and what holds for all. */
type PageData = GameData & {
  shape: string;
  games: GameEntry[];
  /** Whether a new visit opens the game that was picked last. */
  recalls: boolean;
  limits: Limits;
  seconds: number;
  /** The kernels, deflated and in base 64. */
  module: string;
  worker: string;
  site?: { worker: string; version: string };
};

/** The files of one version of the site, but for the page itself. */
type Release = {
  version: string;
  fixed: string[];
  packs: { file: string; integrity: string; isSmall: boolean }[];
};

/** A tree, with an entry for each node. `standIns` marks those that replace a dropped word. */
type Columns = { guesses: string[] } & Record<
  "rounds" | "scores" | "wins" | "weights" | "proven" | "standIns",
  number[] | Uint8Array | Uint16Array
>;

/** A tree's columns, all but `guesses` and `weights` in base 64. The arrays go by the rounds played. */
type TableData = Record<"guesses" | "rounds" | "scores" | "proven", string> & {
  /** Without it, the columns may lack the leaves, and the page grows the tree. */
  wins: string | null;
  weights: number[] | null;
  /** These two are named as by the options of `build-tables`. */
  method: string;
  objective: string;
  /** What is proven of all such trees: that none has a shorter worst case, and a lower bound. */
  isShortest: boolean;
  lowerBound: { kind: string; bound: number | string } | null;
  isFollowed: boolean;
  leads: boolean;
  objectives: Objective[];
  limit: number | null;
  consistent: boolean;
  pairsToMatch: (number | null)[];
};

/** All that a player has entered. The screen, the address and the saved game are made from it. */
type Game = Settings &
  Turn &
  Forms & {
    /** Tells this game, at any of its steps, from others in the same tab. */
    id: string;
    history: Rounds;
    /** The seed of shuffled play, or "". */
    shuffle: string;
    /** The dropped words, with commas between. */
    without: string;
    /** Whether the rounds are shown with their grades. */
    reviewing: boolean;
    /** The secret that was drawn for the player to set. It is never in the address. */
    secretToSet: string;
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
  /** The words that had been dropped when it began. */
  without: string;
  guesses: string[];
  /** The indexes of the rounds that had a hint. */
  hinted: number[];
  gaveUp: boolean;
  /** An adversary changes `secret` as it likes. `pending` waits for its score. */
  adversary: boolean;
  pending: string;
  typed: string;
  /** Counts the changes, on through each new secret. */
  revision: number;
};
