// All that a player has entered, as one value. `types.d.ts` explains its fields.

import { newHostedGame } from "./hosted.js";
import { data } from "./rules.js";

/** @type {Settings} */
const DEFAULT_SETTINGS = { lastRound: null, seconds: data.seconds, doubting: false };

/** @type {Turn} */
export const NEW_TURN = { own: "", advised: "", marks: 0 };

/** @type {Forms} */
export const NO_FORMS = { correction: null, typed: null };

/** @returns {Game} */
export const newGame = () => ({
  id: Math.random().toString(36).slice(2),
  history: [],
  ...DEFAULT_SETTINGS,
  ...NEW_TURN,
  ...NO_FORMS,
  hosting: false,
  hosted: newHostedGame(),
});

/** @param {Game} game */
export const settingsOf = (game) =>
  Object.fromEntries(Object.entries(game).filter(([field]) => field in DEFAULT_SETTINGS));

/** @param {Game} game */
export const hasForm = ({ correction, typed }) => correction !== null || typed !== null;

/** @param {Game} game */
export const hasBegun = ({ history, own }) => history.length > 0 || own !== "";
