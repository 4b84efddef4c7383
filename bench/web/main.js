// Takes the place of the page's entry point, and follows the protocol of the side-by-side benchmark.

import { open } from "./open.js";

const query = new URLSearchParams(location.search);
const workload = query.get("workload") ?? "";
const frames = Number(query.get("frames"));
const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
const [game] = site.games;
const hasText = ["text", "startup"].includes(workload);

/**
 * Bytes with their length in front, as postcard has them.
 * @param {Blob} blob
 */
function counted(blob) {
  const length = [];
  let rest = blob.size;
  for (; rest >= 128; rest >>= 7) {
    length.push((rest & 127) | 128);
  }
  return new Blob([Uint8Array.of(...length, rest), blob]);
}

/** The game's files, which differ with the query. */
async function assets() {
  const files = ["workload.ron", `(${JSON.stringify(workload)}, ${Number(query.get("n"))})`].map(
    (text) => new Blob([text]),
  );
  if (hasText) {
    files.push(new Blob(["font.ttf"]), await (await fetch("/bench/font.ttf")).blob());
  }
  const bundle = new Blob([Uint8Array.of(files.length / 2), ...files.map(counted)]);
  return { url: URL.createObjectURL(bundle), bytes: bundle.size };
}

/** The game saves its checksum when it gets Enter. */
function finish() {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (value, key) {
    if (String(key).startsWith("saves/")) {
      bench.done(Number(new TextDecoder().decode(value.bytes).match(/<([-\d.]+)>/)?.[1]));
    }
    return put.call(this, value, key);
  };
  dispatchEvent(new KeyboardEvent("keydown", { code: "Enter" }));
}

let asked = 0;
let drawn = 0;
const hooks = {
  // One tick in each frame, and then the one that takes Enter.
  ticks() {
    const isDue = window.jamjack.events.length > 0 && asked === drawn && asked <= frames;
    asked += Number(isDue);
    return Number(isDue);
  },
  drawn() {
    // Startup has nothing to simulate, so the game's first picture is its frame.
    if (workload === "startup" && window.jamjack.events.length > 0) {
      asked = Math.max(asked, 1);
    }
    if (drawn < asked && drawn < frames) {
      drawn += 1;
      bench.frame();
      if (drawn === frames) {
        finish();
      }
    }
  },
};

site.library = false;

game.assets = await assets();
open(site, hooks);
