// The audio thread. It holds an instance of the player, and uses only the exports of its worklet.rs.

/**
 * @typedef {object} Mixer
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} mixer_buffer
 * @property {() => void} mixer_receive
 * @property {() => number} mixer_missing
 * @property {(frames: number) => number} mixer_render
 */

/** About a tenth of a second. */
const RENDERS_PER_REPORT = 40;

class MixerProcessor extends AudioWorkletProcessor {
  #mixer;
  #renders = 0;

  /** @param {{processorOptions: Uint8Array<ArrayBuffer>}} options */
  constructor(options) {
    super();
    const module = new WebAssembly.Module(options.processorOptions);
    /** @type {WebAssembly.Imports} */
    const imports = {};
    for (const { module: table, name } of WebAssembly.Module.imports(module)) {
      const unavailable = () => {
        throw new Error(`the mixer called ${name}`);
      };
      imports[table] = { ...imports[table], [name]: unavailable };
    }
    const mixer = /** @type {Mixer} */ (new WebAssembly.Instance(module, imports).exports);
    this.#mixer = mixer;
    this.port.onmessage = (/** @type {MessageEvent<Uint8Array>} */ { data }) => {
      const offset = mixer.mixer_buffer(data.length) >>> 0;
      new Uint8Array(mixer.memory.buffer, offset, data.length).set(data);
      mixer.mixer_receive();
      this.#reportMissing();
    };
  }

  /** Tells the page which chunks of long recordings have come to be needed. */
  #reportMissing() {
    const offset = this.#mixer.mixer_missing() >>> 0;
    const [count] = new Uint32Array(this.#mixer.memory.buffer, offset, 1);
    if (count) {
      this.port.postMessage([...new Uint32Array(this.#mixer.memory.buffer, offset + 4, count)]);
    }
  }

  /**
   * @param {unknown} _inputs
   * @param {[[Float32Array, Float32Array]]} outputs
   */
  process(_inputs, [[left, right]]) {
    const offset = this.#mixer.mixer_render(left.length) >>> 0;
    const stereo = new Float32Array(this.#mixer.memory.buffer, offset, 2 * left.length);
    for (let frame = 0; frame < left.length; frame++) {
      left[frame] = stereo[2 * frame] ?? 0;
      right[frame] = stereo[2 * frame + 1] ?? 0;
    }
    this.#renders += 1;
    if (this.#renders % RENDERS_PER_REPORT === 0) {
      this.#reportMissing();
    }
    return true;
  }
}

registerProcessor("mixer", MixerProcessor);

export {};
