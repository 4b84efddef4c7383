// Gives the player its frames, and lets it rest while nothing moves.

import { status } from "./status.js";

/** @import { Page } from "./player.js" */
/** @import { Pads } from "./pads.js" */
/**
 * @typedef {object} Hooks For a benchmark.
 * @property {() => number | undefined} [ticks] The ticks of each frame, in place of the clock's.
 * @property {() => void} [drawn]
 */

/** A hidden page gets no animation frames, and still has its run to store. */
const HIDDEN_MILLISECONDS = 50;
const LONGEST_REST_MILLISECONDS = 3_600_000;
/** How far each frame's length moves the estimate of the display's. */
const SMOOTHING = 0.05;

export class Loop {
  /** @type {Pads | undefined} */
  pads;
  /** @type {Set<() => void>} Each is called whenever a worker or a download has something new. */
  listeners = new Set();
  onDrawn = () => {};
  #hooks;
  #hasFailed = false;
  #isFrameRequested = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #lastFrame = 0;
  #frameMilliseconds = 1000 / 60;

  /**
   * @param {Page} page
   * @param {Hooks} hooks
   */
  constructor(page, hooks) {
    this.page = page;
    this.#hooks = hooks;
  }

  /**
   * Calls the player, and sees that it gets the frame that may call for.
   * @template T
   * @param {(page: Page) => T} call
   */
  tell(call) {
    if (this.#hasFailed) {
      return undefined;
    }
    try {
      const result = call(this.page);
      this.#schedule();
      return result;
    } catch (error) {
      this.#hasFailed = true;
      console.error(error);
      status.fail(`Jamjack has stopped: ${error}. Your progress is kept as of a few seconds ago.`);
      return undefined;
    }
  }

  /** Says that a worker, a download or the storage has something new. */
  wake() {
    this.tell((page) => this.#note(page.receive()));
    for (const listener of this.listeners) {
      listener();
    }
  }

  /** A frame at once, with no tick in it. */
  flush() {
    this.tell((page) => this.#note(page.frame(0)));
  }

  /** @param {boolean} drew */
  #note(drew) {
    if (drew) {
      this.onDrawn();
      this.#hooks.drawn?.();
    }
  }

  #schedule() {
    const idle = this.page.idle_time();
    if (this.#timer !== undefined) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
    if (document.hidden || idle > 0) {
      const wait = Math.min(
        Math.max(idle, document.hidden ? HIDDEN_MILLISECONDS : 0),
        LONGEST_REST_MILLISECONDS,
      );
      this.#timer = setTimeout(() => this.flush(), wait);
    }
    // A pad has no events, so it is looked at on every frame.
    if ((idle === 0 || this.pads?.hasAny) && !this.#isFrameRequested) {
      this.#isFrameRequested = true;
      requestAnimationFrame((time) => this.#frame(time));
    }
  }

  /** @param {number} time */
  #frame(time) {
    this.#isFrameRequested = false;
    const length = time - this.#lastFrame;
    this.#lastFrame = time;
    // A frame that was missed says nothing of the display.
    this.#frameMilliseconds +=
      SMOOTHING * (Math.min(length, 1.1 * this.#frameMilliseconds) - this.#frameMilliseconds);
    if (this.pads?.hasAny) {
      this.pads.poll();
    }
    this.tell((page) => {
      if (page.idle_time() === 0) {
        const hertz = Math.round(1000 / this.#frameMilliseconds);
        const ticks = this.#hooks.ticks
          ? this.#hooks.ticks()
          : page.ticks_due(performance.now() - time, hertz);
        this.#note(ticks !== undefined && page.frame(ticks));
      }
    });
  }
}
