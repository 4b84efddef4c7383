// `jamjack dev --web` swaps code and assets into the open page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { newTab } from "./support/browser.js";
import { ENVIRONMENT, JAMJACK, PREPARED } from "./support/paths.js";

test("code and assets are swapped with the state kept, past a failed build and a panic", async (t) => {
  const cwd = `${PREPARED}/probe`;
  const source = readFileSync(`${cwd}/src/lib.rs`, "utf8");
  const build = (/** @type {string} */ number) => source.replace("BUILD: u32 = 1", `BUILD: u32 = ${number}`);
  const dev = spawn(JAMJACK, ["dev", "--web", "--release", "--port", "0"], {
    cwd,
    env: ENVIRONMENT,
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => {
    dev.kill();
    writeFileSync(`${cwd}/src/lib.rs`, source);
    writeFileSync(`${cwd}/assets/tuning.ron`, "1");
  });
  const address = String(await once(dev.stdout, "data")).match(/http:\S+/)?.[0];
  assert(address);
  const tab = await (await newTab(t)).play(address);
  await tab.keys("ArrowRight");

  writeFileSync(`${cwd}/assets/tuning.ron`, "7");
  await tab.event("asset_reloaded");
  await tab.probe(({ tuning, rights }) => tuning === 7 && rights === 1);

  writeFileSync(`${cwd}/src/lib.rs`, build("2").replace("ticks: u32,", "ticks: u32, pub added: u8,"));
  await tab.event("reloaded");
  await tab.probe(({ build, rights }) => build === 2 && rights === 1);

  writeFileSync(`${cwd}/src/lib.rs`, build("cheese"));
  assert.match((await tab.event("build_failed")).cause ?? "", /cheese/);
  await tab.keys("KeyP");
  await tab.event("crashed");
  writeFileSync(`${cwd}/src/lib.rs`, build("3"));
  await tab.probe(({ build, rights }) => build === 3 && rights === 1);
});
