// Saves and the kept run outlast the page.

import assert from "node:assert/strict";
import test from "node:test";
import { newTab, playProbe } from "./support/browser.js";
import { until } from "./support/tab.js";

/** @import { Tab } from "./support/tab.js" */

const TO_BACKUPS = "Escape ArrowDown ArrowDown ArrowRight Enter";

/**
 * Takes one step, which only the run knows of, and stores one save.
 * @param {Tab} tab
 */
async function earn(tab) {
  const before = await tab.probe();
  await tab.keys("Space ArrowRight KeyK");
  await tab.probe(({ saved, rights }) => saved === before.saved + 1 && rights === before.rights + 1);
}

/**
 * When each file in the page's storage was written.
 * @param {Tab} tab
 */
function written(tab) {
  return tab.page.evaluate(async () => {
    /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await result(indexedDB.open("jamjack"));
    const files = database.transaction("files").objectStore("files");
    const [keys, values] = await Promise.all([result(files.getAllKeys()), result(files.getAll())]);
    database.close();
    return keys.map((key, index) => ({ key: String(key), at: Number(values[index].written) }));
  });
}

/**
 * Waits until something has been written into a folder since a time.
 * @param {Tab} tab
 * @param {string} folder
 */
function stores(tab, folder, since = 0) {
  return until(async () => (await written(tab)).some(({ key, at }) => key.startsWith(folder) && at > since));
}

test("a reload, a closed tab and the next upload all go on from the same place", async (t) => {
  const tab = await playProbe(t);
  await earn(tab);
  await tab.play("/probe/");
  await tab.probe(({ saved, rights }) => saved === 1 && rights === 1);

  await earn(tab);
  const next = await tab.another();
  await tab.page.close();
  await next.play("/second upload/é/");
  await next.keys("Space");
  await next.probe(({ saved, rights, tuning }) => saved === 2 && rights === 2 && tuning === 2);
  await stores(next, "backups/");
});

test("a tab that is killed has kept its run without being asked", async (t) => {
  const tab = await playProbe(t);
  await tab.keys("ArrowRight");
  await tab.probe(({ rights }) => rights === 1);
  await stores(tab, "suspended/", Date.now() + 1000);
  const next = await tab.another();
  const crashed = tab.page.waitForEvent("crash");
  (await tab.page.context().newCDPSession(tab.page)).send("Page.crash").catch(() => {});
  await crashed;
  await next.play("/probe/");
  assert.equal((await next.probe()).rights, 1);
});

test("two authors' games with one id do not collide, and a title stays text", async (t) => {
  const tab = await playProbe(t);
  await earn(tab);
  await tab.play("/another author/");
  assert.equal((await tab.probe()).saved, 0);
  assert.match(await tab.page.title(), /^<\/script><img/);
  assert.equal(await tab.page.evaluate(() => window.injected), undefined);
  await earn(tab);
  await earn(tab);
  await tab.play("/probe/");
  assert.equal((await tab.probe()).saved, 1);
});

test("a second tab waits, and goes on from the first", async (t) => {
  const first = await playProbe(t);
  const second = await (await first.another()).open("/probe/");
  await second.prints("is open in another window");
  await earn(first);
  await first.page.close();
  await second.event("started");
  await second.probe(({ saved, rights }) => saved === 1 && rights === 1);
});

test("progress is exported from one browser and imported into another", async (t) => {
  const home = await playProbe(t);
  await earn(home);
  const download = home.page.waitForEvent("download");
  await home.keys(`${TO_BACKUPS} ArrowRight Enter`);
  const file = await download;
  assert.match(file.suggestedFilename(), /^probe.*\.jamsave$/);

  const away = await playProbe(t);
  const chooser = away.page.waitForEvent("filechooser");
  await away.keys(`${TO_BACKUPS} End ArrowRight ArrowRight Enter`);
  await (await chooser).setFiles(await file.path());
  await away.frames(30);
  await away.keys("ArrowRight Enter");
  await away.probe(({ saved, rights }) => saved === 1 && rights === 1);
});

test("blocked storage is explained, and the game still plays", async (t) => {
  const tab = await newTab(t);
  await tab.page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("The user denied permission to access the database.", "UnknownError");
    };
  });
  await tab.play("/probe/");
  await earn(tab);
  await tab.prints("this browser blocks storage");
});
