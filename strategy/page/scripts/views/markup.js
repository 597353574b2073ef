// Making and updating elements. Text goes in as text nodes only, so no symbol can act as markup.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {string} label what it does in full. It is the name of a button that shows only a sign;
 *   any other keeps the name that it shows, so that a player can say that to voice control.
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function button(className, label, action, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  if (label) made.setAttribute(made.textContent?.length === 1 ? "aria-label" : "title", label);
  made.addEventListener("click", () => action());
  return made;
}

/** @param {Record<string, unknown>} shown whether each element is, by its id */
export function show(shown) {
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
}

/** @param {Record<string, string>} texts by id; one that is unchanged is not announced again */
export function write(texts) {
  for (const [id, text] of Object.entries(texts)) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
}

/** @type {Map<string, string>} */
const filledFrom = new Map();

/**
 * Give an element new children, unless they would be made from the same source as the last. A
 * search that ends must not take a button from under a finger, nor the focus from it.
 * @type {(id: string, source: unknown, children: () => (Node | string)[]) => void}
 */
export function fill(id, source, children) {
  const key = JSON.stringify([source]);
  if (filledFrom.get(id) !== key) byId(id).replaceChildren(...children());
  filledFrom.set(id, key);
}

/** @type {MouseEvent | undefined} */
let lastMove;

/**
 * Note a tap that changes the screen, so that a double tap counts once.
 * @param {MouseEvent} event
 */
export function noteMove(event) {
  lastMove = event;
}

/** @type {typeof button} one that changes the screen */
export function moveButton(...parts) {
  const made = button(...parts);
  made.addEventListener("click", noteMove);
  return made;
}

/** @param {Record<string, () => void>} moves what a tap on each element does, by its id */
export function onMoves(moves) {
  for (const [id, move] of Object.entries(moves)) {
    byId(id).addEventListener("click", noteMove);
    byId(id).addEventListener("click", () => move());
  }
}

/** @param {MouseEvent} event */
function swallowSecondTap(event) {
  if (!lastMove || event.timeStamp - lastMove.timeStamp > DOUBLE_TAP_MS) return;
  const distance = Math.hypot(event.clientX - lastMove.clientX, event.clientY - lastMove.clientY);
  const isByPointer = event.detail > 0;
  if (isByPointer ? distance < DOUBLE_TAP_PX : event.target === lastMove.target) {
    event.preventDefault();
    event.stopPropagation();
  }
}

document.addEventListener("click", swallowSecondTap, true);

/** @type {(action: () => void) => void} A frame is on the screen only when the next is done. */
export const onceDrawn = (action) =>
  requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(action)));

/**
 * Scroll no more than it takes to show an element, or its top if it is too tall.
 * @param {HTMLElement} target
 */
export function reveal(target) {
  const { top, bottom } = target.getBoundingClientRect();
  const margin = 8;
  window.scrollBy(0, Math.min(top - margin, Math.max(0, bottom + margin - window.innerHeight)));
}
