// Each example that has a golden image shows the same one as on the desktop.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { newTab } from "./support/browser.js";
import { PICTURED, ROOT } from "./support/paths.js";
import { shareThatDiffers, TOLERATED_SHARE } from "./support/pictures.js";

for (const id of PICTURED) {
  test(id, async (t) => {
    const tab = await (await newTab(t)).open("/examples/");
    const running = tab.page.evaluate(
      (text) => window.jamjack.replay(text, { picture: true }),
      readFileSync(`${ROOT}/tests/golden/${id}.replay.ron`, "utf8"),
    );
    await tab.frames(1);
    const web = await running;
    assert.deepEqual(web.problems, []);
    const share = shareThatDiffers(String(web.picture), `${ROOT}/tests/golden/${id}.png`);
    t.diagnostic(`${(100 * share).toFixed(3)}% of the picture differs`);
    assert(share <= TOLERATED_SHARE);
  });
}
