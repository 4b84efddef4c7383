// What the player calls. Its page/js.rs is the other side, and says what each part is for.

import { askForFile, saveFile, savePicture } from "./files.js";
import { picture, polled } from "./games.js";
import { status } from "./status.js";

/** @import { Loop } from "./loop.js" */
/**
 * @typedef {object} Parts
 * @property {HTMLCanvasElement} canvas
 * @property {import("./games.js").Games} games
 * @property {import("./workers.js").Workers} workers
 * @property {import("./store.js").Store} store
 * @property {import("./audio.js").Sound} sound
 * @property {import("./touch.js").TouchControls} touch
 * @property {import("./dev.js").DevServer | undefined} dev
 * @property {object[]} events
 * @property {boolean} isLibrary
 */

export class Shell {
  saveFile = saveFile;
  savePicture = savePicture;
  #parts;
  /** @type {Loop | undefined} */
  #loop;
  #wake = () => this.#loop?.wake();
  /** A page may not go fullscreen as it loads, so only a change of the setting counts. */
  #fullscreen = /** @type {boolean | undefined} */ (undefined);

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.store = parts.store;
  }

  /** @param {Loop} loop */
  attach(loop) {
    const { games, workers, store, sound, touch } = this.#parts;
    this.#loop = loop;
    workers.onNews = this.#wake;
    store.onNews = this.#wake;
    sound.onNews = this.#wake;
    touch.attach(loop);
    if (loop.pads) {
      loop.pads.onPress = () => sound.wake();
    }
    /** @type {import("./games.js").Download | undefined} */
    let icon;
    let hasIcon = !this.#parts.isLibrary;
    const setIcon = () => {
      hasIcon = true;
      loop.tell((page) => icon && page.set_icon(icon));
    };
    loop.onDrawn = () => {
      if (games.shown === 0 && hasIcon) {
        status.hide();
      }
      icon ??= picture(new URL("icon.png", import.meta.url).href, setIcon);
    };
  }

  /**
   * @param {number | undefined} game
   * @param {boolean} live
   */
  connect(game, live) {
    if (game !== undefined && live) {
      this.#parts.games.showDownload(game);
    }
    return this.#parts.workers.connect(game, live);
  }

  get isStarting() {
    return [...this.#parts.workers.live].some((channel) => !channel.hasAnswered);
  }

  /** @param {string} url */
  picture(url) {
    return picture(url, this.#wake);
  }

  /** @param {number} game */
  assets(game) {
    const { games } = this.#parts;
    return polled(
      games.fetch(games.at(game).assets).then((bytes) => ({ bytes })),
      this.#wake,
    );
  }

  /** @param {Uint8Array} message */
  mix(message) {
    this.#parts.sound.send(message);
  }

  takeMissingChunks() {
    return Uint32Array.from(this.#parts.sound.missingChunks.splice(0));
  }

  get languages() {
    return navigator.languages.join();
  }

  get isSounding() {
    return this.#parts.sound.isSounding;
  }

  takeBuild() {
    return this.#parts.dev?.statuses.shift();
  }

  /**
   * @param {string} title
   * @param {boolean} fullscreen
   * @param {boolean} showsPointer
   * @param {boolean} isMoving
   */
  show(title, fullscreen, showsPointer, isMoving) {
    document.title = title;
    this.#parts.canvas.style.cursor = showsPointer ? "" : "none";
    this.#parts.touch.setMoving(isMoving);
    const isChange = fullscreen === !this.#fullscreen && this.#fullscreen !== undefined;
    this.#fullscreen = fullscreen;
    if (fullscreen !== Boolean(document.fullscreenElement)) {
      const change = async () => {
        if (isChange) {
          await (fullscreen ? document.documentElement.requestFullscreen() : document.exitFullscreen());
        }
      };
      // The setting then says what the browser allowed.
      change()
        .catch(console.warn)
        .then(() => this.#loop?.tell((page) => page.set_fullscreen(Boolean(document.fullscreenElement))));
    }
  }

  /** @param {string | undefined} buttons */
  setTouchButtons(buttons) {
    this.#parts.touch.setButtons(buttons === undefined ? undefined : JSON.parse(buttons));
  }

  /** @param {string} text */
  print(text) {
    console.log("%s", text.trimEnd());
  }

  /** @param {string} event */
  log(event) {
    this.#parts.events.push(JSON.parse(event));
  }

  /**
   * @param {number} pad
   * @param {number} strength
   * @param {number} seconds
   */
  rumble(pad, strength, seconds) {
    this.#loop?.pads?.rumble(pad, strength, seconds);
  }

  /** @param {string} extension */
  askForFile(extension) {
    if (this.#loop) {
      askForFile(extension, this.#loop);
    }
  }
}
