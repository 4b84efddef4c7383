// A tab as a player meets it: keys in, and pictures out.

import { setTimeout } from "node:timers/promises";
import { PNG } from "pngjs";

/** @import { Frame, Page } from "playwright-core" */
/** @typedef {Record<(typeof STRIPES)[number], number>} Probe */

const PATIENCE_MILLISECONDS = 1000 * Number(process.env.JAMJACK_TEST_SECONDS ?? 120);
/** As the probe draws them. */
const STRIPES = /** @type {const} */ ([
  "mark",
  "ticks",
  "saved",
  "rights",
  "clicks",
  "x",
  "y",
  "tuning",
  "build",
]);
const MARK = 0x30c060;

/**
 * Waits until `look` gives something.
 * @template T
 * @param {() => Promise<T | false | undefined>} look
 * @param {() => string} explain
 */
export async function until(look, explain = () => `never saw ${look}`) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  while (Date.now() < deadline) {
    const found = await look();
    if (found) {
      return found;
    }
    await setTimeout(30);
  }
  throw new Error(explain());
}

export class Tab {
  /** @type {string[]} What the page has written to the console. */
  printed = [];
  #eventsTaken = 0;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** @type {Frame} The one with the game in it. */
    this.frame = page.mainFrame();
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("console", (message) => this.printed.push(message.text()));
  }

  /** Another tab of the same profile. */
  async another() {
    return new Tab(await this.page.context().newPage());
  }

  /** @param {string} url */
  async open(url) {
    this.#eventsTaken = 0;
    await this.page.goto(url);
    return this;
  }

  /**
   * Opens a page of the probe, and waits until that shows.
   * @param {string} url
   */
  async play(url) {
    await this.open(url);
    await this.event("started");
    await this.probe();
    return this;
  }

  /**
   * Waits for the next event of a kind.
   * @param {string} kind
   */
  async event(kind) {
    const find = async () => {
      const events = await this.frame.evaluate(() => window.jamjack?.events ?? []);
      const index = events.findIndex(({ event }, index) => index >= this.#eventsTaken && event === kind);
      this.#eventsTaken = Math.max(this.#eventsTaken, index + 1);
      return events[index];
    };
    return until(find, () => `never saw the event ${kind}\n${this.printed.join("\n")}`);
  }

  /** @param {string} text */
  async prints(text) {
    const find = async () => this.printed.find((line) => line.includes(text));
    return until(find, () => `never saw “${text}” in\n${this.printed.join("\n")}`);
  }

  /**
   * Presses each key for a few frames, so that no two fall into one tick.
   * @param {string} keys
   */
  async keys(keys) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      await this.frames(3);
    }
  }

  /** @param {number} count */
  frames(count) {
    return this.frame.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) {
        await new Promise(requestAnimationFrame);
      }
    }, count);
  }

  async picture() {
    const clip = (await this.frame.locator("#canvas").boundingBox()) ?? undefined;
    return PNG.sync.read(await this.page.screenshot({ clip }));
  }

  /**
   * Waits until nothing covers the probe and its numbers are as wanted, and returns them.
   * @param {(probe: Probe) => boolean} isWanted
   */
  probe(isWanted = () => true) {
    /** @type {Probe | undefined} */
    let last;
    const look = async () => {
      last = readProbe(await this.picture());
      return last.mark === MARK && isWanted(last) && last;
    };
    return until(look, () => `never saw ${isWanted} in ${JSON.stringify(last)}\n${this.printed.join("\n")}`);
  }

  /** Waits until a menu or a dialog covers the probe. */
  async covered() {
    await until(async () => readProbe(await this.picture()).mark !== MARK);
  }

  /** The text that the page shows in place of the game. */
  explanation() {
    return until(() => this.frame.locator("#explanation").innerText());
  }
}

/**
 * Reads a row that no notice or touch control lies over.
 * @param {PNG} picture
 */
export function readProbe({ width, height, data }) {
  const scale = Math.min(width / 320, height / 180);
  const y = Math.round(height / 2 - 15 * scale);
  const stripes = STRIPES.map((name, place) => {
    const x = Math.round(width / 2 + 320 * scale * ((place + 0.5) / STRIPES.length - 0.5));
    return [name, data.readUIntBE(4 * (y * width + x), 3)];
  });
  return /** @type {Probe} */ (Object.fromEntries(stripes));
}
