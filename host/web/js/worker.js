// A worker's entry point. It holds an instance of the player, whose worker/js.rs is the other side.

import { Instance } from "./instance.js";
import { initSync, Worker as PlayerWorker } from "./player.js";

/** @import { GameFiles } from "./games.js" */
/**
 * @typedef {{player?: WebAssembly.Module, files?: GameFiles, message?: Uint8Array, spare?: ArrayBuffer}} ToWorker
 * @typedef {object} FromWorker With nothing in it, it only asks for a frame.
 * @property {Uint8Array} [answer]
 * @property {ArrayBuffer} [records]
 * @property {number} [seconds] It is at work, and may be silent for this long.
 * @property {string} [failure]
 */

/** While it is at work on one message, it says so this often. */
const HEARTBEAT_MILLISECONDS = 500;
const DOWNLOAD_SECONDS = 120;

/** @type {PlayerWorker | undefined} */
let worker;
/** @type {{instance: Instance, offset: number, bytes: number} | undefined} */
let drawn;
/** @type {ArrayBuffer | undefined} */
let spareRecords;
let lastHeard = 0;
let secondsAllowed = 0;
let isWorkingAhead = false;
/** @type {WebAssembly.Module | undefined} */
let shaper;

/**
 * @param {FromWorker} message
 * @param {Transferable[]} transfer
 */
function post(message, transfer = []) {
  lastHeard = performance.now();
  postMessage(message, { transfer });
}

/**
 * Says that what comes next may take this long, and returns what held before.
 * @param {number} seconds
 */
function allow(seconds) {
  const before = secondsAllowed || seconds;
  if (seconds !== secondsAllowed || performance.now() - lastHeard > HEARTBEAT_MILLISECONDS) {
    secondsAllowed = seconds;
    post({ seconds });
  }
  return before;
}

function copyRecords() {
  const bytes = drawn?.bytes ?? 0;
  // A little over, so that a frame with a few more records needs no other.
  const buffer =
    spareRecords && spareRecords.byteLength >= bytes ? spareRecords : new ArrayBuffer(bytes + (bytes >> 2));
  spareRecords = undefined;
  drawn?.instance.read(drawn.offset, new Uint8Array(buffer, 0, bytes));
  return buffer;
}

/** The game is waiting in the middle of a call, so this cannot wait for a promise. */
function downloadShaper() {
  const before = allow(DOWNLOAD_SECONDS);
  try {
    const request = new XMLHttpRequest();
    request.open("GET", new URL("shaper.wasm", import.meta.url), false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) {
      throw new DOMException(`status ${request.status}`, "NetworkError");
    }
    return new WebAssembly.Module(request.response);
  } finally {
    allow(before);
  }
}

const scope = {
  shaper() {
    shaper ??= downloadShaper();
    return shaper;
  },

  /**
   * @param {WebAssembly.Module} module
   * @param {number} seconds
   */
  instance: (module, seconds) => new Instance(module, seconds, allow),

  /**
   * @param {Instance} instance
   * @param {number} offset
   * @param {number} bytes
   */
  drew(instance, offset, bytes) {
    drawn = { instance, offset, bytes };
  },

  /**
   * @param {Uint8Array} bytes
   * @param {boolean} withRecords
   */
  answer(bytes, withRecords) {
    const answer = bytes.slice();
    const records = withRecords ? copyRecords() : undefined;
    post({ answer, records }, records ? [records] : []);
  },

  wake: () => post({}),
};

/** @param {() => void} work */
function attempt(work) {
  try {
    work();
  } catch (error) {
    post({ failure: `Jamjack ran out of memory, or went wrong (${error}).` });
  }
}

/** Does what can wait a little at a time, so that each message comes first. */
function workAhead() {
  isWorkingAhead = worker?.work_ahead() ?? false;
  if (isWorkingAhead) {
    setTimeout(() => attempt(workAhead));
  }
}

/** @param {ToWorker} received */
function receive({ player, files, message, spare }) {
  if (player) {
    initSync({ module: player });
  } else if (files && worker) {
    worker.reload(files);
  } else if (files) {
    worker = new PlayerWorker(scope, files);
  } else if (message) {
    spareRecords = spare ?? spareRecords;
    // The page counts from its message, so there is no need to say anything yet.
    lastHeard = performance.now();
    worker?.handle(message);
    if (!isWorkingAhead) {
      workAhead();
    }
  }
}

addEventListener("message", (event) => attempt(() => receive(event.data)));
