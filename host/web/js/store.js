// The player's files: in memory, written behind to IndexedDB, and kept in step with other tabs.

import { describe } from "./status.js";

/** @typedef {{bytes: Uint8Array, written: number}} Value */

/** All of an origin's games share one database, so that settings hold for each. */
const NAME = "jamjack";
const VERSION = 1;
const FILES = "files";
const RETRY_MILLISECONDS = 2000;

export async function openDatabase() {
  // The first call to the locks is the slow one, and this one is off the path to the first frame.
  navigator.locks?.query().catch(() => {});
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  return settled(request);
}

export class Store {
  /** Called when a lock is granted, or a write has failed. */
  onNews = () => {};
  /** @type {IDBDatabase | undefined} */
  #database;
  #isWanted;
  /** @type {Map<string, Value>} */
  #values = new Map();
  /** @type {Map<string, Value | undefined>} What is not in the database yet. Undefined removes. */
  #unwritten = new Map();
  /** @type {Promise<void> | undefined} */
  #writing;
  /** @type {string | undefined} */
  #failure;
  /** @type {Map<string, {isHeld: boolean, isWanted: boolean, release: () => void}>} */
  #locks = new Map();
  #tabs = new BroadcastChannel(NAME);

  /** @param {string[]} ids Of the games whose files it holds. */
  constructor(ids) {
    // A game's files are in a folder, and their path goes on with its key.
    this.#isWanted = (/** @type {string} */ key) =>
      !key.includes("/") || ids.includes(key.split(/[/@.]/)[1] ?? "");
    this.#tabs.onmessage = (event) => this.#load(event.data).catch(console.warn);
  }

  /**
   * @param {string[]} ids
   * @param {Promise<IDBDatabase>} database
   */
  static async open(ids, database) {
    const store = new Store(ids);
    try {
      store.#database = await database;
      await store.#load();
    } catch (error) {
      store.#database = undefined;
      store.#failure =
        `this browser blocks storage for the page (${describe(error)}). Allow its cookies and site data, ` +
        "or export your progress from Backups before you leave";
    }
    return store;
  }

  /**
   * Reads values from the database again.
   * @param {string[]} [keys] All, if there are none.
   */
  async #load(keys) {
    const files = this.#database?.transaction(FILES).objectStore(FILES);
    if (!files) {
      return;
    }
    const all = keys ?? [...this.#values.keys(), ...(await settled(files.getAllKeys())).map(String)];
    const read = async (/** @type {string} */ key) => {
      const value = await settled(files.get(key));
      if (!this.#unwritten.has(key)) {
        this.#set(key, value);
      }
    };
    await Promise.all([...new Set(all)].filter(this.#isWanted).map(read));
  }

  /**
   * @param {string} key
   * @param {Value | undefined} value
   */
  #set(key, value) {
    if (value) {
      this.#values.set(key, value);
    } else {
      this.#values.delete(key);
    }
  }

  /** @param {string} key */
  read(key) {
    return this.#values.get(key)?.bytes;
  }

  /** @param {string} key */
  has(key) {
    return this.#values.has(key);
  }

  /** @param {string} folder */
  list(folder) {
    const inside = [...this.#values].filter(([key]) => key.slice(0, key.lastIndexOf("/")) === folder);
    return JSON.stringify(
      inside.map(([key, { bytes, written }]) => [key.slice(folder.length + 1), bytes.length, written]),
    );
  }

  /**
   * @param {string} key
   * @param {Uint8Array | undefined} bytes A view of the player's memory.
   */
  write(key, bytes) {
    if (bytes || this.has(key)) {
      const value = bytes && { bytes: bytes.slice(), written: Date.now() };
      this.#set(key, value);
      this.#unwritten.set(key, value);
      this.#writing ??= this.#writeAll();
    }
  }

  /** Why what has been written is not reaching the database. */
  get failure() {
    return this.#failure;
  }

  /** Writes until nothing is left. What one turn of the page wrote arrives whole or not at all. */
  async #writeAll() {
    await undefined;
    while (this.#database && this.#unwritten.size > 0) {
      const batch = new Map(this.#unwritten);
      const failure = await commit(this.#database, batch).then(
        () => undefined,
        (error) =>
          `this browser's storage refused it (${describe(error)}). Make room, or export your progress from Backups`,
      );
      if (failure !== this.#failure) {
        this.#failure = failure;
        this.onNews();
      }
      if (failure) {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
        continue;
      }
      for (const [key, value] of batch) {
        if (this.#unwritten.get(key) === value) {
          this.#unwritten.delete(key);
        }
      }
      this.#tabs.postMessage([...batch.keys()]);
    }
    this.#writing = undefined;
  }

  /**
   * Asks for a lock, and says whether this tab has it yet. By then it holds what the last holder wrote.
   * @param {string} key
   */
  tryLock(key) {
    // Outside a secure context there are no locks, and what another tab stores is backed up instead.
    if (!navigator.locks || !this.#database) {
      return true;
    }
    const known = this.#locks.get(key);
    if (known) {
      known.isWanted = true;
      return known.isHeld;
    }
    const lock = { isHeld: false, isWanted: true, release: () => {} };
    const released = new Promise((resolve) => {
      lock.release = () => resolve(undefined);
    });
    const hold = () => {
      lock.isHeld = true;
      this.onNews();
      return released;
    };
    this.#locks.set(key, lock);
    navigator.locks
      .request(`${NAME}/${key}`, { ifAvailable: true }, (granted) =>
        granted ? this.#load().then(hold) : this.#locks.delete(key),
      )
      .catch(hold);
    return false;
  }

  /** @param {string} key */
  async unlock(key) {
    const lock = this.#locks.get(key);
    if (lock) {
      lock.isWanted = false;
      await this.#writing;
      // The game may have been opened again meanwhile.
      if (!lock.isWanted && this.#locks.get(key) === lock) {
        lock.release();
        this.#locks.delete(key);
      }
    }
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBDatabase} database
 * @param {Map<string, Value | undefined>} changes
 */
function commit(database, changes) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(FILES, "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    for (const [key, value] of changes) {
      if (value) {
        transaction.objectStore(FILES).put(value, key);
      } else {
        transaction.objectStore(FILES).delete(key);
      }
    }
    // A tab that is closing would not get to the end of its turn.
    transaction.commit();
  });
}
