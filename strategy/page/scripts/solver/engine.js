// The kernels' face, as in `solver/engine.py`. They take an address as a number, and any other
// number as a BigInt.

import { range } from "../basics.js";
import { Clock } from "./clock.js";
import { Workspace } from "./workspace.js";

/** The time that was allowed has run out. */
export class Stopped extends Error {}

export class Engine {
  /**
   * @param {EngineData} data
   * @param {WebAssembly.Module} module
   */
  constructor(data, module) {
    this.data = data;
    this.space = new Workspace(data);
    this.memory = this.space.memory;
    this.clock = new Clock(Number.POSITIVE_INFINITY);
    const env = {
      __linear_memory: this.memory.shared,
      __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, data.bytes.stackTop),
      is_signalled: () => Number(this.clock.check()),
    };
    this.kernels = /** @type {Record<string, (...words: (number | bigint)[]) => number>} */ (
      new WebAssembly.Instance(module, { env }).exports
    );
    this.panel = this.call("set_up");
    this.arenaBase = this.space.arena.top;
    this.written = this.memory.record("Plan", this.space.search.plan);
    this.ranking = -1;
  }

  /** @param {number} seconds */
  allow(seconds) {
    this.clock = new Clock(seconds);
  }

  checkTime() {
    if (this.clock.check()) throw new Stopped();
  }

  /**
   * Return the position of some candidates under a goal. It ends all earlier ones.
   * @param {Goal} goal
   * @param {Codes} codes
   */
  position({ tolls, rounds, consistent, width = 0, ranking }, codes) {
    const { space, data } = this;
    const exactSize = data.beams.find((beam) => beam.width === width)?.exactSize;
    Object.assign(space.tactics, { consistent: Number(consistent), width, exact_size: exactSize });
    space.tactics.ranking = ranking ?? data.constants.BY_LIKELY_TOTAL;
    if (this.ranking !== space.tactics.ranking) this.call("apply_ranking");
    this.ranking = space.tactics.ranking;
    space.arena.top = this.arenaBase;
    const position = space.create("Position", {
      size: codes.length,
      codes: space.store(codes),
      rounds,
      toll: space.toll(tolls),
      panel: this.panel,
      reach: data.game.scores,
      branches: data.game.scores - 1,
    });
    this.call("reset", position.address);
    return position;
  }

  /**
   * Return whether the position's cost is under a budget.
   * @param {Fields} position
   * @param {number} budget
   */
  solve(position, budget) {
    const capped = Math.min(budget, this.data.constants.INFINITE);
    this.finish("solve", position.address, BigInt(capped));
    return position.lower < capped;
  }

  /** @param {Fields} position */
  shorten(position) {
    this.finish("shorten", position.address);
  }

  /** @param {Fields} position of which the cost is known */
  play(position) {
    this.written.size = 0;
    this.finish("grow", position.address, 1n);
    return this.writtenPlay();
  }

  /**
   * Return the greedy play, from a given guess or the best rated. It is whole even if stopped.
   * @param {Fields} position
   * @param {number} [guess]
   */
  greedyPlay(position, guess) {
    this.written.size = 0;
    if (guess === undefined) {
      this.call("grow_greedily", position.address, 1n);
      return this.writtenPlay();
    }
    const node = this.memory.record("Node", this.call("new_node", position.address));
    this.call("split", node.address, BigInt(guess));
    return this.playFrom(node, (part) => this.call("grow_greedily", part, 2n));
  }

  /**
   * Return a node on which to try the guesses that may cost less than a budget.
   * @param {Fields} position
   * @param {number} budget
   */
  open(position, budget) {
    return this.memory.record("Node", this.finish("open_node", position.address, BigInt(budget)));
  }

  /**
   * Return the node's distinct guesses in the search's order, each with its lower bound.
   * @param {Fields} node
   */
  options(node) {
    this.finish("list_distinct", node.address);
    const [ranks, bounds] = ["rank", "bound"].map((name) =>
      this.memory.column("Option", name, node.queue, node.waiting),
    );
    const mask = BigInt(this.data.constants.CODE_MASK);
    return range(ranks.length)
      .sort((one, other) => (ranks[one] < ranks[other] ? -1 : 1))
      .map((at) => ({ guess: Number(ranks[at] & mask), bound: Number(bounds[at]) }));
  }

  /**
   * Return the best play that starts with a guess, if that costs less than a budget.
   * @param {Fields} node
   * @param {number} guess
   * @param {number} budget
   */
  tryGuess(node, guess, budget) {
    node.budget = budget;
    this.finish("try_guess", node.address, BigInt(guess));
    if (node.cost >= budget) return undefined;
    return this.playFrom(node, (part) => this.finish("grow", part, 2n));
  }

  /**
   * Return the class of a guess's score against each candidate, until the next call.
   * @param {Fields} position
   * @param {number} guess
   */
  classes(position, guess) {
    this.call("classify", position.address, BigInt(guess));
    const { classes } = this.memory.record("Splitter", this.space.search.splitter);
    return new Uint16Array(this.memory.buffer, classes, position.size);
  }

  /**
   * @param {Fields} node
   * @param {(part: number) => void} grow
   */
  playFrom(node, grow) {
    this.written.size = 0;
    this.call("write_node", node.position, BigInt(node.guess), BigInt(node.wins), 1n);
    const { size } = this.data.layouts.Position;
    for (const at of range(node.part_count)) grow(node.parts + at * size);
    return this.writtenPlay();
  }

  /**
   * Sum up the plan: a guess, a round, a class and a win for each node.
   * @returns {Play<number>}
   */
  writtenPlay() {
    const step = this.data.constants.PLAN_WORDS;
    const words = new Int32Array(this.memory.buffer, this.written.words, this.written.size * step);
    /** @type {number[]} */
    const byRound = [];
    for (let at = 0; at < words.length; at += step) {
      byRound[words[at + 1] - 1] = (byRound[words[at + 1] - 1] ?? 0) + words[at + 3];
    }
    return { guess: words[0], byRound, optimal: false };
  }

  /**
   * Return the address that a kernel returns, if any, or throw its error.
   * @param {string} name
   * @param {(number | bigint)[]} words
   */
  call(name, ...words) {
    const { result, search } = this.space;
    const error = this.kernels[name](result, search.address, ...words);
    if (error) throw new Error(this.memory.text(error));
    return this.memory.view.getUint32(result, true);
  }

  /**
   * Call a kernel whose result means nothing unless it ran to its end.
   * @param {string} name
   * @param {(number | bigint)[]} words
   */
  finish(name, ...words) {
    const result = this.call(name, ...words);
    if (this.clock.isUp) throw new Stopped();
    return result;
  }
}
