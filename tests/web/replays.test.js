// Every demo and whole-game replay ends in the desktop's state, and shows the desktop's picture.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import test from "node:test";
import { newTab } from "./support/browser.js";
import { GAMES, jamjack, PREPARED, ROOT } from "./support/paths.js";
import { shareThatDiffers, TOLERATED_SHARE } from "./support/pictures.js";

/** A swarm fills the screen with half-size sprites, whose every pixel lies between two texels. */
const SWARM_SHARE = 0.1;

/** @param {string} folder */
function replaysIn(folder) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return files.filter((file) => file.endsWith(".replay.ron")).map((file) => `${folder}/${file}`);
}

const offered = replaysIn(`${PREPARED}/replays`);

for (const id of GAMES) {
  const kept = [`assets/${id}`, `games/${id}`].flatMap((folder) => replaysIn(`${ROOT}/${folder}`));
  const replays = [...kept, ...offered.filter((path) => path.includes(`/replays/${id}/`))];
  assert(replays.length >= 2, `${id} lacks a demo or a whole game`);
  for (const replay of replays) {
    test(relative(ROOT, replay), async (t) => {
      const tab = await (await newTab(t)).open("/site/");
      const running = tab.page.evaluate(
        (text) => window.jamjack.replay(text, { picture: true }),
        readFileSync(replay, "utf8"),
      );
      await tab.frames(1);
      const native = JSON.parse(jamjack("run", id, "--replay", replay, "--screenshot", "native.png"));
      const web = await running;
      assert.equal(native.diverged_at, null);
      for (const field of ["game", "ticks", "seed", "state_hash", "score", "problems", "diverged_at"]) {
        assert.deepEqual(web[field], native[field], field);
      }

      const share = shareThatDiffers(String(web.picture), `${PREPARED}/native.png`);
      t.diagnostic(`${native.ticks} ticks; ${(100 * share).toFixed(3)}% of the picture differs`);
      assert(share <= (replay.includes("swarm") ? SWARM_SHARE : TOLERATED_SHARE));
    });
  }
}
