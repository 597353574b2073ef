// The deadline of a search. The kernels ask after every guess, more often than is worth a look.

const MOST_SKIPPED = 31;

export class Clock {
  /** @param {number} seconds */
  constructor(seconds) {
    this.lastLook = Date.now();
    this.deadline = this.lastLook + 1000 * seconds;
    this.isUp = seconds <= 0;
    this.skipped = 0;
    this.toSkip = 0;
  }

  /** Return whether the time is up, looking about once in a millisecond. */
  check() {
    if (this.isUp || this.skipped++ < this.toSkip) return this.isUp;
    const now = Date.now();
    this.toSkip = now === this.lastLook ? Math.min(MOST_SKIPPED, 2 * this.toSkip + 1) : 0;
    this.lastLook = now;
    this.skipped = 0;
    this.isUp = now >= this.deadline;
    return this.isUp;
  }
}
