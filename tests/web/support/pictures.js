// Compares what a page drew with what the desktop did.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";

/** Two software renderers round differently, and break ties at the edges of shapes differently. */
const TOLERATED_LEVEL = 8;
export const TOLERATED_SHARE = 0.005;

/**
 * @param {string} url A PNG, as a data URL.
 * @param {string} file
 */
export function shareThatDiffers(url, file) {
  const wanted = PNG.sync.read(readFileSync(file));
  const shown = PNG.sync.read(Buffer.from(url.replace(/.*,/, ""), "base64"));
  assert.deepEqual([shown.width, shown.height], [wanted.width, wanted.height]);
  const different = shown.data.filter(
    (level, index) => Math.abs(level - wanted.data.readUInt8(index)) > TOLERATED_LEVEL,
  );
  return different.length / shown.data.length;
}
