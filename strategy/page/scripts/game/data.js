// What was worked out when the page was written.

/** @type {PageData} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
export const rules = data.rules;
export const PEGS = rules.pegs.length > 0;
