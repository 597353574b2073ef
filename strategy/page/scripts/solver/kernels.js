// Calling the compiled library, as `solver/backend/loader.py` does.

const PAGE_BYTES = 1 << 16;
const LINE_BYTES = 64; // Every array starts on a cache line.
const STACK_TOP = 17 * PAGE_BYTES; // The constants have the first page, and the stack the others.

/** @param {ArrayBufferView} array */
const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/** @type {(memory: ArrayBuffer, address: number) => string} */
const textAt = (memory, address) =>
  new TextDecoder().decode(new Uint8Array(memory, address, PAGE_BYTES)).split("\0")[0];

export class Kernels {
  memory = new WebAssembly.Memory({ initial: STACK_TOP / PAGE_BYTES });
  /** The first free address. To free memory, set it back. */
  top = STACK_TOP;
  result = this.reserve(8);
  /** @type {Record<string, any>} */
  entries = {};

  /**
   * @param {BufferSource} module
   * @param {() => boolean} mustStop is asked again and again during a search
   */
  static async load(module, mustStop = () => false) {
    const kernels = new Kernels();
    const env = {
      __linear_memory: kernels.memory,
      __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, STACK_TOP),
      is_signalled: mustStop,
    };
    try {
      kernels.entries = new WebAssembly.Instance(new WebAssembly.Module(module), { env }).exports;
    } catch {
      // That is sooner, but Chrome before 115 allows it only in a worker.
      kernels.entries = (await WebAssembly.instantiate(module, { env })).instance.exports;
    }
    return kernels;
  }

  /**
   * Return the address of so many bytes. They are zeros, unless they were used before.
   * @param {number} size
   */
  reserve(size) {
    const address = this.top;
    this.top += Math.ceil(size / LINE_BYTES) * LINE_BYTES;
    const lacking = this.top - this.memory.buffer.byteLength;
    if (lacking > 0) this.memory.grow(Math.ceil(lacking / PAGE_BYTES));
    return address;
  }

  /**
   * Return the address of a copy of an array.
   * @param {ArrayBufferView} array
   */
  store(array) {
    const address = this.reserve(array.byteLength);
    new Uint8Array(this.memory.buffer).set(bytesOf(array), address);
    return address;
  }

  /**
   * Return an entry's result, or throw its error. It takes a number as a BigInt, and an array by
   * its address. An array that is given whole is copied in for the call, and back out after it.
   * @param {string} name
   * @param {(bigint | number | ArrayBufferView)[]} given
   */
  call(name, ...given) {
    const { top } = this;
    const words = given.map((each) => (ArrayBuffer.isView(each) ? this.store(each) : each));
    const error = this.entries[name](this.result, ...words);
    const { buffer } = this.memory;
    this.top = top;
    if (error) throw new Error(textAt(buffer, error));
    for (const [at, each] of given.entries()) {
      if (!ArrayBuffer.isView(each)) continue;
      bytesOf(each).set(new Uint8Array(buffer, Number(words[at]), each.byteLength));
    }
    return new DataView(buffer).getInt32(this.result, true);
  }

  /** Return all 64 bits of the last result, which a sum of weights may need. */
  wideResult() {
    return Number(new DataView(this.memory.buffer).getBigInt64(this.result, true));
  }
}
