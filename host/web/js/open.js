// Loads the player and the site's first game, and sets the page going.

import { Sound } from "./audio.js";
import { DevServer } from "./dev.js";
import { listenForDrops } from "./files.js";
import { Games } from "./games.js";
import { listenForInput } from "./input.js";
import { Loop } from "./loop.js";
import { Pads } from "./pads.js";
import init, { game_ids, Page } from "./player.js";
import { replay } from "./replay.js";
import { Shell } from "./shell.js";
import { status } from "./status.js";
import { openDatabase, Store } from "./store.js";
import { TouchControls } from "./touch.js";
import { followWindow } from "./window.js";
import { Workers } from "./workers.js";

/** @import { Site } from "./games.js" */
/** @import { Hooks } from "./loop.js" */

/** The smallest module that uses SIMD: one function, which gives a vector. */
const USES_SIMD = Uint8Array.of(
  ...[0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0],
  ...[10, 8, 1, 6, 0, 65, 0, 253, 15, 11],
);

/**
 * @param {Site} site
 * @param {Hooks} hooks
 */
export function open(site, hooks = {}) {
  /** @type {object[]} */
  const events = [];
  const opened = start(site, hooks, events);
  opened.catch(status.fail);
  const jamjack = {
    events,
    /**
     * @param {string} text
     * @param {{picture?: boolean}} options
     */
    replay: async (text, options = {}) => replay(await opened, String(text), options.picture ?? false),
  };
  Object.assign(window, { jamjack });
}

/**
 * @param {Site} site
 * @param {Hooks} hooks
 * @param {object[]} events
 */
async function start(site, hooks, events) {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(USES_SIMD)) {
    throw new Error("This browser lacks WebAssembly with SIMD. Update it, or try another.");
  }
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
  const dev = site.dev ? new DevServer() : undefined;
  const games = new Games(site.games);
  const player = games.downloadPlayer();
  const workers = new Workers(player, games);
  const database = openDatabase();
  // The store explains a failure.
  database.catch(() => {});
  if (!site.library && !dev) {
    games.showDownload(0);
  }
  const options = { alpha: false, antialias: false, depth: false, powerPreference: "high-performance" };
  const context = canvas.getContext("webgl2", options);
  if (!(context instanceof WebGL2RenderingContext)) {
    throw new Error(
      "This game needs WebGL 2, which this browser lacks or has turned off. " +
        "Turn on hardware acceleration in its settings, or try another browser.",
    );
  }
  const { module, bytes } = await player;
  await init({ module_or_path: module });
  if (dev) {
    site.games.push(await dev.firstBuild());
  }
  const siteText = JSON.stringify(site);
  const store = await Store.open(game_ids(siteText), database);
  // The cover and the bar stay up until it is there.
  await (site.library || games.download(0));

  const touch = new TouchControls();
  const shell = new Shell({
    canvas,
    games,
    workers,
    store,
    sound: new Sound(bytes),
    touch,
    dev,
    events,
    isLibrary: site.library,
  });
  const page = new Page(shell, siteText, touch.isWanted);
  page.set_context(context);
  const loop = new Loop(page, hooks);
  loop.pads = new Pads(loop);
  shell.attach(loop);
  followWindow(canvas, context, loop);
  listenForInput(canvas, loop, touch);
  listenForDrops(loop);
  dev?.follow(games, workers, loop);
  return loop;
}
