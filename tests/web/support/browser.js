// One Chromium and one static server for a file of tests, and a fresh profile for each test.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { after } from "node:test";
import { chromium } from "playwright-core";
import serve from "serve-handler";
import { PREPARED } from "./paths.js";
import { Tab } from "./tab.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions } from "playwright-core" */

export const PHONE = {
  viewport: { width: 740, height: 360 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

const options = { public: `${PREPARED}/www`, symlinks: true, trailingSlash: true };
const server = createServer((request, response) => serve(request, response, options));
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

export const ORIGIN = `http://127.0.0.1:${port}`;
/** The same server, as another site. */
export const OTHER_ORIGIN = `http://localhost:${port}`;

const executablePath =
  process.env.CHROMIUM ??
  execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], {
    encoding: "utf8",
  }).trim();
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });

after(async () => {
  await browser.close();
  server.closeAllConnections();
  server.close();
});

/**
 * An empty tab. An error that a page does not catch fails the test.
 * @param {TestContext} test
 * @param {BrowserContextOptions} options
 */
export async function newTab(test, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 640, height: 360 },
    baseURL: ORIGIN,
    ...options,
  });
  /** @type {Error[]} */
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error()));
  test.after(async () => {
    await context.close();
    if (errors[0]) {
      throw errors[0];
    }
  });
  return new Tab(await context.newPage());
}

/**
 * A tab in which the probe is running.
 * @param {TestContext} test
 * @param {BrowserContextOptions} options
 */
export async function playProbe(test, options = {}) {
  return (await newTab(test, options)).play("/probe/");
}
