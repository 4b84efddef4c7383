// What is downloaded, and when.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { newTab, ORIGIN } from "./support/browser.js";
import { GAMES, PREPARED } from "./support/paths.js";

test("a new project's whole download is at most 1 MB gzipped", async (t) => {
  const tab = await newTab(t);
  const paths = new Set(["/new/index.html"]);
  tab.page.context().on("request", (request) => paths.add(new URL(request.url()).pathname));
  await tab.open("/new/");
  await tab.event("started");
  await tab.keys("Space");
  await tab.frames(60);
  const files = [...paths]
    .filter((path) => !path.endsWith("/"))
    .map((path) => readFileSync(`${PREPARED}/www${path}`));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length, 0);
  t.diagnostic(`${bytes} bytes in ${files.length} files`);
  assert(![...paths].some((path) => /(shaper|images|maps|recordings|sequences)\.wasm$/.test(path)));
  assert(bytes > 100_000 && bytes <= 1_000_000, `${bytes} bytes`);
});

test("the library fetches each game when it is wanted, and swaps them without a page load", async (t) => {
  const tab = await newTab(t);
  /** @type {string[]} */
  const urls = [];
  tab.page.context().on("request", (request) => urls.push(request.url()));
  const modules = () => urls.filter((url) => /games\/.*\.wasm$/.test(url));
  await tab.open("/site/");
  await tab.page.locator("#status").waitFor({ state: "hidden" });

  for (const [played, id] of GAMES.entries()) {
    // The chosen game's demo may have begun.
    assert(modules().length <= played + 1, modules().join("\n"));
    await tab.keys("Enter");
    assert.equal((await tab.event("started")).game, id);
    await tab.frames(10);
    await tab.keys("Escape Escape");
    await tab.event("stopped");
    await tab.frames(3);
    await tab.keys("ArrowRight");
  }
  assert.equal(modules().length, GAMES.length);
  assert.deepEqual(
    urls.filter((url) => !url.startsWith(`${ORIGIN}/site/`)),
    [],
  );
  assert.deepEqual(
    tab.printed.filter((line) => /^(error|warning):/.test(line)),
    [],
  );
});

test("a cover and a progress bar show until the game has come", async (t) => {
  const tab = await newTab(t);
  let release = () => {};
  const released = new Promise((resolve) => {
    release = () => resolve(undefined);
  });
  await tab.page.route("**/games/*.wasm", (route) => released.then(() => route.continue()));
  await tab.open("/site/");
  await tab.page.locator("#status").waitFor({ state: "hidden" });
  await tab.keys("Enter");
  await tab.page.waitForFunction(() => document.querySelector("img")?.naturalWidth);
  await tab.page.locator("#cover").waitFor();
  await tab.page.locator("#progress").waitFor();
  release();
  await tab.event("started");
  await tab.page.locator("#status").waitFor({ state: "hidden" });
});

test("a game that imports anything but the player's table reaches nothing", async (t) => {
  const tab = await newTab(t);
  const text = (/** @type {string} */ name) => [name.length, ...Buffer.from(name)];
  const section = (/** @type {number} */ id, /** @type {number[]} */ bytes) => [id, bytes.length, ...bytes];
  // It imports `globalThis.fetch` as its start function.
  const body = Buffer.from([
    ...[0, 97, 115, 109, 1, 0, 0, 0],
    ...section(1, [1, 0x60, 0, 0]),
    ...section(2, [1, ...text("globalThis"), ...text("fetch"), 0, 0]),
    ...section(8, [0]),
  ]);
  await tab.page.route("**/games/*.wasm", (route) => route.fulfill({ body }));
  await tab.open("/probe/");
  await tab.prints("globalThis.fetch");
});
