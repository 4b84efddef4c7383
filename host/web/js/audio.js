// Starts the sound at the first press, which is the soonest that a browser allows, and feeds the worklet.

/** The mixer's own. The browser resamples it for the device. */
const SAMPLE_RATE = 48_000;

export class Sound {
  /** Called when sound has begun. */
  onNews = () => {};
  /** @type {number[]} What the worklet has reported, and the player has yet to take. */
  missingChunks = [];
  #player;
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {AudioWorkletNode | undefined} */
  #node;
  /** @type {Uint8Array<ArrayBuffer>[]} What the mixer is to be told once there is one. */
  #held = [];

  /** @param {Uint8Array} player The bytes of the player's module, which has the mixer in it. */
  constructor(player) {
    this.#player = player;
    for (const press of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(press, () => this.wake(), { capture: true });
    }
  }

  get isSounding() {
    return this.#node !== undefined && this.#context?.state === "running";
  }

  /** Starts the sound, or goes on with it after the system has taken it away. */
  wake() {
    if (!this.#context) {
      this.#context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "interactive" });
      this.#context.onstatechange = () => this.onNews();
      this.#connect(this.#context).catch((error) =>
        console.warn(`There is no sound, so play is silent: ${error}`),
      );
    } else if (this.#context.state !== "running") {
      this.#context.resume().catch(console.warn);
    }
  }

  /** @param {AudioContext} context */
  async #connect(context) {
    await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: this.#player };
    this.#node = new AudioWorkletNode(context, "mixer", options);
    this.#node.port.onmessage = (event) => this.missingChunks.push(...event.data);
    this.#node.connect(context.destination);
    for (const message of this.#held.splice(0)) {
      this.#node.port.postMessage(message, [message.buffer]);
    }
    this.onNews();
  }

  /** @param {Uint8Array} bytes A view of the player's memory. */
  send(bytes) {
    const message = bytes.slice();
    if (this.#node) {
      this.#node.port.postMessage(message, [message.buffer]);
    } else {
      this.#held.push(message);
    }
  }
}
