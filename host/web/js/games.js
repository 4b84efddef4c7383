// Downloads: the player, each game's files when they are first wanted, and pictures.

import { describe, status } from "./status.js";

/**
 * These three are as in the player's site.rs.
 * @typedef {{url: string, bytes: number}} Link
 * @typedef {{manifest: string, code: Link, assets: Link, cover: Link | null, decoders: string[]}} SiteGame
 * @typedef {{library: boolean, dev: boolean, games: SiteGame[]}} Site
 *
 * @typedef {object} GameFiles What a worker is given.
 * @property {WebAssembly.Module} [code]
 * @property {string} codeUrl
 * @property {number} codeBytes
 * @property {Uint8Array} assets
 * @property {Map<string, WebAssembly.Module>} decoders
 *
 * @typedef {{isDone: boolean, bytes?: Uint8Array, width: number}} Download What the player polls.
 * @typedef {{module: WebAssembly.Module, bytes: Uint8Array<ArrayBuffer>}} Compiled
 */

/** About the size of the player, and of a decoder. A server that compresses them does not say. */
const MODULE_BYTES = 1_500_000;
/** A cover is scaled down to within this on the way in, so that a huge one takes no memory. */
const LARGEST_PICTURE = 2048;

export class Games {
  /** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
  #bytes = new Map();
  /** @type {Map<string, Promise<WebAssembly.Module>>} */
  #modules = new Map();
  /** @type {Map<string, {come: number, expected: number}>} */
  #underWay = new Map();
  /** How many downloads the player is waiting for. */
  shown = 0;

  /** @param {SiteGame[]} games */
  constructor(games) {
    this.list = games;
  }

  /** @returns {Promise<Compiled>} */
  async downloadPlayer() {
    const link = playerLink("player_bg.wasm");
    return { module: await this.#compile(link), bytes: await this.fetch(link) };
  }

  /**
   * @param {number} place In the site.
   * @returns {Promise<GameFiles>}
   */
  async download(place) {
    const game = this.at(place);
    const [code, assets, ...modules] = await Promise.all([
      this.#compile(game.code),
      this.fetch(game.assets),
      ...game.decoders.map((name) => this.#compile(playerLink(name))),
    ]);
    const decoders = new Map(modules.map((module, at) => [String(game.decoders[at]), module]));
    return { code, codeUrl: game.code.url, codeBytes: game.code.bytes, assets, decoders };
  }

  /**
   * Shows a game's cover and a progress bar for as long as it takes to download.
   * @param {number} place
   */
  async showDownload(place) {
    const download = this.download(place);
    if (this.#underWay.size > 0) {
      status.loading(this.at(place).cover?.url);
    }
    this.shown += 1;
    // Whoever needs the files says why they did not come.
    await download.catch(() => {});
    this.shown -= 1;
  }

  /** @param {number} place */
  at(place) {
    return /** @type {SiteGame} */ (this.list[place]);
  }

  /**
   * Puts a new build in a game's place, and lets go of the old one's files.
   * @param {number} place
   * @param {SiteGame} game
   */
  replace(place, game) {
    const old = this.at(place);
    for (const { url } of [old.code, old.assets]) {
      if (url !== game.code.url && url !== game.assets.url) {
        this.#bytes.delete(url);
        this.#modules.delete(url);
      }
    }
    this.list[place] = game;
  }

  /** @param {Link} link */
  fetch(link) {
    return remember(this.#bytes, link.url, async () => {
      const progress = { come: 0, expected: link.bytes };
      this.#underWay.set(link.url, progress);
      try {
        return await read(link.url, (bytes) => {
          progress.come = Math.min(progress.come + bytes, progress.expected);
          this.#showProgress();
        });
      } catch (error) {
        throw new Error(
          `The game could not be downloaded (${describe(error)}). Check your connection, and try again.`,
        );
      } finally {
        progress.come = progress.expected;
        if ([...this.#underWay.values()].every(({ come, expected }) => come === expected)) {
          this.#underWay.clear();
        }
      }
    });
  }

  /** @param {Link} link */
  #compile(link) {
    return remember(this.#modules, link.url, async () => {
      const bytes = await this.fetch(link);
      return WebAssembly.compile(bytes).catch((error) => {
        this.#bytes.delete(link.url);
        throw new Error(`The game's code is damaged, or too new for this browser (${describe(error)}).`);
      });
    });
  }

  #showProgress() {
    const all = [...this.#underWay.values()];
    const sum = (/** @type {"come" | "expected"} */ part) => all.reduce((sum, file) => sum + file[part], 0);
    status.progress(sum("come") / Math.max(sum("expected"), 1));
  }
}

/** @param {string} name */
function playerLink(name) {
  return { url: new URL(name, import.meta.url).href, bytes: MODULE_BYTES };
}

/**
 * What `make` gave for this key before, unless that failed.
 * @template T
 * @param {Map<string, Promise<T>>} cache
 * @param {string} key
 * @param {() => Promise<T>} make
 */
function remember(cache, key, make) {
  const made = cache.get(key) ?? make();
  cache.set(key, made);
  made.catch(() => cache.delete(key));
  return made;
}

/**
 * @param {string} url
 * @param {(bytes: number) => void} onChunk
 */
async function read(url, onChunk) {
  const response = await fetch(url);
  if (!response.ok || !response.body) {
    throw new Error(`status ${response.status} for ${url.split("/").pop()}`);
  }
  const counted = new TransformStream({
    transform(chunk, controller) {
      onChunk(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counted)).arrayBuffer());
}

/**
 * @param {Promise<{bytes: Uint8Array, width?: number}>} content
 * @param {() => void} onDone
 */
export function polled(content, onDone) {
  /** @type {Download} */
  const download = { isDone: false, width: 0 };
  content
    .then((come) => Object.assign(download, come), console.warn)
    .then(() => {
      download.isDone = true;
      onDone();
    });
  return download;
}

/**
 * An image's pixels, as the browser decodes them.
 * @param {string} url
 * @param {() => void} onDone
 */
export function picture(url, onDone) {
  const decode = async () => {
    const image = await createImageBitmap(await (await fetch(url)).blob());
    const scale = Math.min(1, LARGEST_PICTURE / Math.max(image.width, image.height));
    const canvas = document.createElement("canvas");
    canvas.width = Math.ceil(image.width * scale);
    canvas.height = Math.ceil(image.height * scale);
    const context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { willReadFrequently: true })
    );
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    return { bytes: new Uint8Array(data.buffer), width: canvas.width };
  };
  return polled(decode(), onDone);
}
