// What goes wrong in a game, a browser or a download is survived or explained.

import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { newTab, playProbe } from "./support/browser.js";
import { PREPARED } from "./support/paths.js";

test("a panic shows its message and place, and play goes back to before it", async (t) => {
  const tab = await playProbe(t);
  await tab.keys("ArrowRight KeyK KeyP");
  const { cause, place } = await tab.event("crashed");
  assert.match(cause ?? "", /out of cheese/);
  assert.match(place ?? "", /src\/lib\.rs:\d+/);
  await tab.covered();
  // The page of a fault ignores the presses that were meant for the game.
  await tab.frames(90);
  await tab.keys("Enter Space ArrowRight");
  await tab.probe(({ saved, rights }) => saved === 1 && rights === 2);
});

test("an endless loop leaves the tab alive, and play goes on from the last save", async (t) => {
  const tab = await playProbe(t);
  await tab.keys("ArrowRight KeyK");
  await tab.probe(({ saved }) => saved === 1);
  await tab.keys("KeyH");
  assert.match((await tab.event("crashed")).cause ?? "", /hung/);
  await tab.frames(90);
  await tab.keys("Enter");
  await tab.probe(({ saved, rights }) => saved === 1 && rights === 1);
});

test("a lost WebGL context comes back, with the game's images", async (t) => {
  const tab = await playProbe(t);
  await tab.keys("ArrowRight");
  const loser = await tab.page.evaluateHandle(() =>
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
  );
  await loser.evaluate((loser) => loser?.loseContext());
  assert.match(await tab.explanation(), /taken the graphics away/);
  await loser.evaluate((loser) => loser?.restoreContext());
  await tab.page.locator("#status").waitFor({ state: "hidden" });
  await tab.keys("Enter");
  await tab.probe(({ rights }) => rights === 1);
});

test("a browser with no WebGL 2 is told so", async (t) => {
  const tab = await newTab(t);
  await tab.page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await tab.open("/probe/");
  assert.match(await tab.explanation(), /needs WebGL 2/);
});

for (const file of ["games/*.wasm", "player_bg.wasm", "store.js"]) {
  test(`a failed download of ${file} is explained`, async (t) => {
    const tab = await newTab(t);
    await tab.page.route(`**/${file}`, (route) => route.abort());
    await tab.open("/probe/");
    assert.match(await tab.explanation(), /could not be downloaded/);
  });
}

test("a page that is opened from a file says why it cannot play", async (t) => {
  const tab = await newTab(t);
  await tab.open(pathToFileURL(`${PREPARED}/www/probe/index.html`).href);
  assert.match(await tab.explanation(), /run from a file/);
});
