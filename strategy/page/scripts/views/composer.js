// A form for a guess: a box to type in, and a key to tap for each symbol.

import { counted } from "../basics.js";
import { spelt } from "../game/codes.js";
import { PEGS, rules } from "../game/data.js";
import { readCode, typedForm } from "../game/typing.js";
import { largeView, symbolView } from "./codes.js";
import { button, element, noteMove } from "./markup.js";

const MOST_KEYS = 40;
// Words are quicker on the phone's own keyboard.
const HAS_KEYS = rules.noun === "letter" ? !rules.words : rules.symbols.length <= MOST_KEYS;

export class Composer {
  /**
   * @param {string} verb on the button that gives the guess
   * @param {(code: string) => string} take returns why the guess is refused, if it is
   * @param {HTMLElement} other one more button
   */
  constructor(verb, take, other) {
    this.box = Object.assign(element("input", ""), {
      placeholder: `${HAS_KEYS ? "Tap or type" : "Type"} ${counted(rules.length, rules.noun)}`,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      inputMode: HAS_KEYS ? "none" : "text",
    });
    this.box.setAttribute("aria-label", "Your guess");
    this.box.setAttribute("autocorrect", "off");
    this.box.addEventListener("input", () => this.showTyped());
    this.preview = element("div", "");
    this.fault = element("p", "fault");
    this.fault.setAttribute("role", "alert");
    const give = element("button", "primary", verb);
    give.addEventListener("click", (event) => event.detail && noteMove(event)); // not for Enter
    const erase = button("", "Erase the last", () => this.set(this.symbols().slice(0, -1)), "⌫");
    const keys = (HAS_KEYS ? rules.symbols : []).map((symbol) =>
      button("", spelt(symbol), () => this.add(symbol), symbolView(symbol, true)),
    );
    this.form = element(
      "form",
      "composer",
      PEGS ? this.preview : "",
      element("div", "entry", this.box, HAS_KEYS ? erase : ""),
      this.fault,
      element("div", `symbols ${keys.length === 10 ? "fives" : ""}`, ...keys),
      element("div", "actions", other, give),
    );
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { code, fault } = readCode(this.box.value);
      const refusal = fault || take(code);
      if (refusal) this.fault.textContent = refusal;
      else this.set([]);
    });
    // A key that was clicked must not keep Enter and the typed symbols from the box.
    for (const key of [erase, ...keys])
      key.addEventListener("mousedown", (event) => event.preventDefault());
    this.showTyped();
  }

  symbols() {
    return Array.from(readCode(this.box.value).code).slice(0, rules.length);
  }

  /** @param {string} symbol */
  add(symbol) {
    const isSelected =
      this.box.selectionStart === 0 && this.box.selectionEnd === this.box.value.length;
    this.set([...(isSelected ? [] : this.symbols()), symbol].slice(0, rules.length));
  }

  /** @param {Iterable<string>} symbols */
  set(symbols) {
    this.box.value = typedForm([...symbols].join(""));
    this.box.setSelectionRange(this.box.value.length, this.box.value.length);
    this.showTyped();
  }

  showTyped() {
    this.fault.textContent = "";
    this.preview.replaceChildren(largeView(this.symbols().join("")));
  }

  focus() {
    this.box.focus({ preventScroll: true });
  }
}
