// The kernels' memory, with its records as objects.

const PAGE_BYTES = 1 << 16;

export class Memory {
  /**
   * @param {EngineData} data
   * @param {number} size
   */
  constructor({ layouts, constants }, size) {
    const pages = Math.ceil(size / PAGE_BYTES);
    this.shared = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.buffer = this.shared.buffer;
    this.view = new DataView(this.buffer);
    this.layouts = layouts;
    this.alignment = constants.LANES;
  }

  /** @param {number} size */
  aligned(size) {
    return Math.ceil(size / this.alignment) * this.alignment;
  }

  /** @type {(address: number, size: number) => Uint8Array} */
  bytes = (address, size) => new Uint8Array(this.buffer, address, size);

  /** @param {number} address */
  text(address) {
    const rest = new Uint8Array(this.buffer, address);
    return String.fromCharCode(...rest.subarray(0, rest.indexOf(0)));
  }

  /**
   * Return the record at an address. An address in it is only the low half of its word.
   * @param {string} kind
   * @param {number} address
   * @returns {Fields}
   */
  record(kind, address) {
    const { offsets, addresses } = this.layouts[kind];
    const { view } = this;
    const record = { address };
    for (const [name, offset] of Object.entries(offsets)) {
      const at = address + offset;
      Object.defineProperty(record, name, {
        get: addresses.includes(name)
          ? () => view.getUint32(at, true)
          : () => Number(view.getBigInt64(at, true)),
        set: (value) => view.setBigInt64(at, BigInt(value), true),
      });
    }
    return Object.preventExtensions(record);
  }

  /**
   * Return one field of each record of an array, with all of its 64 bits.
   * @type {(kind: string, name: string, address: number, count: number) => bigint[]}
   */
  column = (kind, name, address, count) => {
    const { size, offsets } = this.layouts[kind];
    const read = (/** @type {unknown} */ _, /** @type {number} */ at) =>
      this.view.getBigInt64(address + at * size + offsets[name], true);
    return Array.from({ length: count }, read);
  };
}
