// A form for a guess: a box to type in, and a key to tap for each symbol.

import { BLANK, CODE_SIZE, PEGS, rules, spelt } from "../game/rules.js";
import { readGuess, typedForm } from "../game/typing.js";
import { say } from "../texts.js";
import { largeView, symbolView } from "./codes.js";
import { button, element, noteMove } from "./markup.js";

const MOST_KEYS = 40;
// Words are quicker on the phone's own keyboard.
const HAS_KEYS = rules.noun === "letter" ? !rules.words : rules.symbols.length <= MOST_KEYS;

export class Composer {
  /**
   * @param {object} parts
   * @param {string} parts.verb on the button that gives the guess
   * @param {(code: string) => string} parts.take returns why the guess is refused, if it is
   * @param {(text: string) => void} parts.onType keeps the text, and hands it back to `show`
   * @param {HTMLElement} parts.other one more button
   * @param {boolean} [parts.takesBlanks]
   */
  constructor({ verb, take, onType, other, takesBlanks }) {
    this.onType = onType;
    /** @type {string | null} */
    this.shown = null;
    this.box = Object.assign(element("input", ""), {
      placeholder: say(HAS_KEYS ? "form.tapOrType" : "form.type", { symbols: CODE_SIZE }),
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      inputMode: HAS_KEYS ? "none" : "text",
    });
    this.box.setAttribute("aria-label", say("form.guess"));
    this.box.setAttribute("autocorrect", "off");
    this.box.addEventListener("input", () => onType(this.box.value));
    this.preview = element("div", "");
    this.fault = element("p", "fault");
    this.fault.setAttribute("role", "alert");
    const give = element("button", "primary", verb);
    give.addEventListener("click", (event) => event.detail && noteMove(event)); // not for Enter
    const erase = button("", say("form.erase"), () => this.set(this.symbols().slice(0, -1)), "⌫");
    const blank = button("", say("form.blank"), () => this.add(BLANK), BLANK);
    blank.hidden = !(takesBlanks && BLANK);
    const keys = (HAS_KEYS ? rules.symbols : []).map((symbol) =>
      button("", spelt(symbol), () => this.add(symbol), symbolView(symbol, true)),
    );
    this.form = element(
      "form",
      "composer",
      PEGS ? this.preview : "",
      element("div", "entry", this.box, ...(HAS_KEYS ? [blank, erase] : [])),
      this.fault,
      element("div", `symbols ${keys.length === 10 ? "fives" : ""}`, ...keys),
      element("div", "actions", other, give),
    );
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { code, fault } = readGuess(this.box.value);
      this.fault.textContent = fault || take(code);
    });
    // A key that was clicked must not keep Enter and the typed symbols from the box.
    for (const key of [blank, erase, ...keys])
      key.addEventListener("mousedown", (event) => event.preventDefault());
  }

  symbols() {
    return Array.from(readGuess(this.box.value).code).slice(0, rules.length);
  }

  /** @param {string} symbol */
  add(symbol) {
    const isSelected =
      this.box.selectionStart === 0 && this.box.selectionEnd === this.box.value.length;
    this.set([...(isSelected ? [] : this.symbols()), symbol].slice(0, rules.length));
  }

  /** @param {Iterable<string>} symbols */
  set(symbols) {
    this.onType(typedForm([...symbols].join("")));
    this.box.setSelectionRange(this.box.value.length, this.box.value.length);
  }

  /** @param {string} text */
  show(text) {
    if (text === this.shown) return;
    this.shown = text;
    if (text !== this.box.value) this.box.value = text;
    this.fault.textContent = "";
    this.preview.replaceChildren(largeView(this.symbols().join("")));
  }

  focus() {
    this.box.focus({ preventScroll: true });
  }
}
