// An instance of a game or of a decoder. It can reach nothing but its own memory and `answer`.

/** The module that the player's own imports are in. The others go by their whole names. */
const HOST_TABLE = "host.1";

export class Instance {
  #module;
  #seconds;
  #allow;
  /** @type {WebAssembly.Exports} */
  #exports = {};

  /**
   * @param {WebAssembly.Module} module
   * @param {number} seconds How long one call may take.
   * @param {(seconds: number) => number} allow Tells the page that, and returns what held before.
   */
  constructor(module, seconds, allow) {
    this.#module = module;
    this.#seconds = seconds;
    this.#allow = allow;
  }

  /** @param {(name: string, numbers: Uint32Array) => number} answer A negative number traps. */
  link(answer) {
    /** @type {WebAssembly.Imports} */
    const imports = Object.create(null);
    for (const { module, name } of WebAssembly.Module.imports(this.#module)) {
      const whole = module === HOST_TABLE ? name : `${module}.${name}`;
      imports[module] ??= Object.create(null);
      /** @type {WebAssembly.ModuleImports} */ (imports[module])[name] = (
        /** @type {number[]} */ ...numbers
      ) => {
        const result = answer(whole, Uint32Array.from(numbers));
        if (result < 0) {
          throw new WebAssembly.RuntimeError(`${whole} refused`);
        }
        return result;
      };
    }
    const { exports } = this.#timed(() => new WebAssembly.Instance(this.#module, imports));
    if (!(exports.memory instanceof WebAssembly.Memory)) {
      throw new Error("it exports no memory");
    }
    this.#exports = exports;
  }

  /**
   * @param {string} name
   * @param {Float64Array} numbers
   */
  call(name, numbers) {
    const exported = this.#exports[name];
    if (typeof exported !== "function") {
      throw new Error(`it does not export ${name}`);
    }
    const result = this.#timed(() => exported(...numbers));
    return typeof result === "number" ? result >>> 0 : 0;
  }

  /**
   * @template T
   * @param {() => T} work
   */
  #timed(work) {
    const before = this.#allow(this.#seconds);
    try {
      return work();
    } finally {
      this.#allow(before);
    }
  }

  get #buffer() {
    return /** @type {WebAssembly.Memory | undefined} */ (this.#exports.memory)?.buffer ?? new ArrayBuffer(0);
  }

  get size() {
    return this.#buffer.byteLength;
  }

  /**
   * @param {number} offset
   * @param {Uint8Array} into
   */
  read(offset, into) {
    into.set(new Uint8Array(this.#buffer, offset, into.length));
  }

  /**
   * @param {number} offset
   * @param {Uint8Array} bytes
   */
  write(offset, bytes) {
    new Uint8Array(this.#buffer, offset, bytes.length).set(bytes);
  }
}
