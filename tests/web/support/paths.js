// Where the tests find what `make test-web` has built, and how they run it.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = resolve(fileURLToPath(import.meta.url), "../../../..");
export const GAMES = readdirSync(`${ROOT}/games`)
  .filter((id) => existsSync(`${ROOT}/games/${id}/game.ron`))
  .sort();
/** The examples that have a replay beside their golden image. */
export const PICTURED = readdirSync(`${ROOT}/tests/golden`)
  .filter((file) => file.endsWith(".replay.ron"))
  .map((file) => file.replace(".replay.ron", ""));
/** What prepare.js writes. */
export const PREPARED = resolve(ROOT, "target/web-tests");
export const JAMJACK = resolve(ROOT, process.env.JAMJACK ?? "target/debug/jamjack");
export const ENVIRONMENT = {
  ...process.env,
  JAMJACK_HOME: resolve(PREPARED, "home"),
  JAMJACK_WEB_PLAYER: resolve(ROOT, "target/web-player"),
};

/**
 * Returns what it printed.
 * @param {string[]} words
 */
export function jamjack(...words) {
  return execFileSync(JAMJACK, words, { cwd: PREPARED, env: ENVIRONMENT, encoding: "utf8" });
}
