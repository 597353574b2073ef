// The records that are handed to the kernels, as in `solver/workspace.py`.

import { decoded, sum } from "../basics.js";
import { Memory } from "./memory.js";

const RECORD_BYTES = 1 << 12; // for all the records outside the arena, and the arrays' padding

export class Workspace {
  /** @param {EngineData} data */
  constructor(data) {
    const { bytes, constants } = data;
    const arrays = Object.entries(data.game).flatMap(([name, value]) =>
      typeof value === "string" ? [{ name, content: decoded(value) }] : [],
    );
    const fixed = RECORD_BYTES + sum(arrays.map(({ content }) => content.length));
    const size = bytes.stackTop + fixed + bytes.memo + bytes.arena;
    this.memory = new Memory(data, size);
    this.never = constants.NEVER;
    /** @type {Map<string, number>} */
    this.tollKeys = new Map();
    // Until the kernels have their arena, all that lies past the stack serves as one.
    /** @type {Fields} */
    this.arena = { memory: 0, size, top: bytes.stackTop };
    const stored = arrays.map(({ name, content }) => [name, this.store(content)]);
    const game = this.create("Game", { ...data.game, ...Object.fromEntries(stored) });
    const buckets = Math.floor(bytes.memo / bytes.bucket);
    const memo = this.create("Memo", { buckets, entries: this.take(bytes.memo) });
    const arena = this.create("Arena", { memory: this.take(bytes.arena), size: bytes.arena });
    this.result = this.take(8);
    this.tactics = this.create("Tactics", {
      free: this.toll([0]),
      shortcuts: constants.ALL_SHORTCUTS,
    });
    this.search = this.create("Search", {
      game: game.address,
      tactics: this.tactics.address,
      memo: memo.address,
      arena: arena.address,
    });
    this.arena = arena;
  }

  /** @param {number} size */
  take(size) {
    const { memory, top } = this.arena;
    if (top + size > this.arena.size) throw new RangeError("the arena is full");
    this.arena.top = top + this.memory.aligned(size);
    return memory + top;
  }

  /**
   * Return the address of a copy of an array.
   * @param {Uint8Array | Int32Array} array
   */
  store({ buffer, byteOffset, byteLength }) {
    const address = this.take(byteLength);
    this.memory.bytes(address, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
    return address;
  }

  /**
   * @param {string} kind
   * @param {Fields} fields
   */
  create(kind, fields) {
    const address = this.store(new Uint8Array(this.memory.layouts[kind].size));
    return Object.assign(this.memory.record(kind, address), fields);
  }

  /**
   * Return the address of the first of a chain of tolls. Equal tails get equal keys.
   * @param {number[]} tolls
   * @returns {number}
   */
  toll(tolls) {
    const [amount, ...rest] = tolls;
    const isLast = rest.every((later) => later === amount);
    const toll = this.create("Toll", { amount, is_total: Number(isLast && amount === 1) });
    toll.is_free = Number(isLast && amount === 0);
    toll.later = isLast ? toll.address : this.toll(rest);
    const later = this.memory.record("Toll", toll.later);
    const freeAfter = isLast ? this.never : Math.min(this.never, later.free_after + 1);
    toll.free_after = later.amount ? 0 : freeAfter;
    const tail = `${amount} ${later.key}`;
    // The low half of a key would be mixed up with the rounds and the width.
    toll.key = this.tollKeys.get(tail) ?? (this.tollKeys.size + 1) * 2 ** 32;
    this.tollKeys.set(tail, toll.key);
    return toll.address;
  }
}
