// Starts workers, carries their messages, and ends one that is stuck in a game's endless loop.

import { describe } from "./status.js";

/** @import { Compiled, GameFiles, Games } from "./games.js" */
/** @import { FromWorker, ToWorker } from "./worker.js" */

/** The seconds that a worker may be silent for while it starts. After that it says how long it needs. */
const STARTING_SECONDS = 30;
/** @type {GameFiles} */
const NO_GAME = { codeUrl: "", codeBytes: 0, assets: new Uint8Array(), decoders: new Map() };

export class Workers {
  /** @type {Set<Channel>} Those that follow each new build. */
  live = new Set();
  /** Called whenever a channel has something new. */
  onNews = () => {};
  #player;
  #games;
  /** @type {Worker | undefined} One that is starting already, so that no game waits for that. */
  #spare;

  /**
   * @param {Promise<Compiled>} player
   * @param {Games} games
   */
  constructor(player, games) {
    this.#player = player;
    this.#games = games;
    this.#spare = this.#start();
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => {
      if (this.#spare === worker) {
        this.#spare = undefined;
      }
    };
    // A player that does not come is explained elsewhere.
    this.#player.then(({ module }) => post(worker, { player: module }), console.warn);
    return worker;
  }

  /**
   * @param {number | undefined} game
   * @param {boolean} live
   */
  connect(game, live) {
    const worker = this.#spare ?? this.#start();
    this.#spare = undefined;
    const files = game === undefined ? Promise.resolve(NO_GAME) : this.#games.download(game);
    const channel = new Channel(worker, files, this);
    if (live) {
      this.live.add(channel);
    }
    return channel;
  }
}

/**
 * @param {Worker} worker
 * @param {ToWorker} message
 * @param {Transferable[]} transfer
 */
function post(worker, message, transfer = []) {
  worker.postMessage(message, transfer);
}

/** The line to one worker. The player's page/js.rs says what each part is for. */
export class Channel {
  /** @type {string | undefined} */
  failure;
  hasAnswered = false;
  hasHung = false;
  isOutdated = false;
  #worker;
  #owner;
  /** @type {ToWorker[] | undefined} What is to be sent once the game's files have been. */
  #held = [];
  /** @type {Uint8Array[]} */
  #answers = [];
  /** @type {ArrayBuffer | undefined} The records of the last frame. It goes back to be filled again. */
  #records;
  #hasUnreadRecords = false;
  #unanswered = 0;
  #secondsAllowed = STARTING_SECONDS;
  #secondsSilent = 0;
  /** It counts seconds and reads no clock, so a machine that was asleep is no cause for alarm. */
  #watchdog = setInterval(() => this.#watch(), 1000);

  /**
   * @param {Worker} worker
   * @param {Promise<GameFiles>} files
   * @param {Workers} owner
   */
  constructor(worker, files, owner) {
    this.#worker = worker;
    this.#owner = owner;
    worker.onmessage = (event) => this.#receive(event.data);
    worker.onerror = (event) =>
      this.#end(`The game's worker stopped (${event.message ?? "it could not be downloaded"}).`);
    files.then(
      (files) => {
        const held = this.#held ?? [];
        this.#held = undefined;
        for (const message of [{ files }, ...held]) {
          post(worker, message);
        }
      },
      (error) => this.#end(describe(error)),
    );
  }

  /**
   * @param {Uint8Array} bytes A view of the player's memory.
   * @param {boolean} awaited
   */
  send(bytes, awaited) {
    this.#unanswered += Number(awaited);
    const spare = this.#hasUnreadRecords ? undefined : this.#records;
    if (spare) {
      this.#records = undefined;
    }
    this.#post({ message: bytes.slice(), spare }, spare ? [spare] : []);
  }

  /** @param {GameFiles} files A new build. */
  reload(files) {
    this.isOutdated = this.failure !== undefined;
    this.#post({ files }, []);
  }

  /**
   * @param {ToWorker} message
   * @param {Transferable[]} transfer
   */
  #post(message, transfer) {
    if (this.#held) {
      this.#held.push(message);
    } else {
      post(this.#worker, message, transfer);
    }
  }

  take() {
    return this.#answers.shift();
  }

  get waiting() {
    return this.#answers.length;
  }

  /** @param {Uint8Array} into */
  readRecords(into) {
    if (this.#records) {
      into.set(new Uint8Array(this.#records, 0, into.length));
    }
    this.#hasUnreadRecords = false;
  }

  close() {
    clearInterval(this.#watchdog);
    this.#worker.terminate();
    this.#owner.live.delete(this);
  }

  /** @param {FromWorker} message */
  #receive({ answer, records, seconds, failure }) {
    this.#secondsSilent = 0;
    if (seconds) {
      this.#secondsAllowed = seconds;
      return;
    }
    if (failure) {
      return this.#end(failure);
    }
    if (answer) {
      this.hasAnswered = true;
      this.#answers.push(answer);
      this.#unanswered = Math.max(this.#unanswered - 1, 0);
    }
    if (records) {
      this.#records = records;
      this.#hasUnreadRecords = true;
    }
    this.#owner.onNews();
  }

  #watch() {
    const isAwaited = this.#unanswered > 0 && !this.#held;
    this.#secondsSilent = isAwaited ? this.#secondsSilent + 1 : 0;
    if (this.#secondsSilent > this.#secondsAllowed) {
      this.hasHung = true;
      this.#end("The game hung. Look for a loop that never ends.");
    }
  }

  /** @param {string} failure */
  #end(failure) {
    this.failure ??= failure;
    clearInterval(this.#watchdog);
    this.#worker.terminate();
    this.#owner.onNews();
  }
}
