// Makes the pages that the tests open, as an author would.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { jamjack, PICTURED, PREPARED, ROOT } from "./support/paths.js";

const HOSTILE = "</script><img src=x onerror='window.injected=1'>";

/**
 * Packs the project for the web, and unpacks that as a site would.
 * @param {string} page
 */
function upload(page) {
  jamjack("pack", "probe", "--web", "-o", "upload.zip");
  mkdirSync(`www/${page}`, { recursive: true });
  execFileSync("unzip", ["-q", "upload.zip", "-d", `www/${page}`]);
}

/** @param {(manifest: string) => string} change */
function setManifest(change) {
  writeFileSync("probe/game.ron", change(readFileSync(`${ROOT}/tests/web/probe/game.ron`, "utf8")));
}

/** Half a minute of 8-bit mono WAV, which is silent for five seconds and then holds a level. */
function lateLevel() {
  const rate = 48_000;
  const samples = Buffer.alloc(30 * rate, 192).fill(128, 0, 5 * rate);
  const numbers = (/** @type {number[]} */ ...all) => Buffer.from(Uint32Array.from(all).buffer);
  const format = numbers(16, 0x1_0001, rate, rate, 0x8_0001);
  const parts = ["RIFF", numbers(36 + samples.length), "WAVEfmt ", format, "data", numbers(samples.length)];
  return Buffer.concat([...parts.map((part) => Buffer.from(part)), samples]);
}

mkdirSync(PREPARED, { recursive: true });
process.chdir(PREPARED);
for (const folder of ["www", "home", "probe"]) {
  rmSync(folder, { recursive: true, force: true });
}
jamjack("new", "probe");
upload("new");

rmSync("probe/assets", { recursive: true });
for (const folder of ["src", "assets"]) {
  cpSync(`${ROOT}/tests/web/probe/${folder}`, `probe/${folder}`, { recursive: true });
}
setManifest((text) => text.replace('"Jamjack"', '"Another"').replace('"Probe"', JSON.stringify(HOSTILE)));
upload("another author");
setManifest((text) => text);
writeFileSync("probe/assets/tuning.ron", "2");
upload("second upload/é");
writeFileSync("probe/assets/tuning.ron", "1");
upload("probe");
rmSync("probe/assets/hum.sfx.ron");
writeFileSync("probe/assets/hum.wav", lateLevel());
upload("streamed");
jamjack("site", "www/examples", ...PICTURED.map((id) => `${ROOT}/examples/${id}`));
mkdirSync("www/blank");
writeFileSync("www/blank/index.html", "<!doctype html>");
symlinkSync(`${ROOT}/dist/site`, "www/site");
