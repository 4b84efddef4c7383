// Time, sound and the pause menu's tools.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { PNG } from "pngjs";
import { newTab, playProbe } from "./support/browser.js";
import { readProbe } from "./support/tab.js";

const SAMPLE_RATE = 48_000;

/**
 * Has the page keep the left side of what it plays in `window.heard`.
 * @param {import("./support/tab.js").Tab} tab
 */
async function listen(tab) {
  await tab.page.addInitScript(() => {
    window.heard = [];
    const recorder = `registerProcessor("recorder", class extends AudioWorkletProcessor {
      process([[left]]) { if (left) this.port.postMessage(left); return true; } })`;
    window.AudioWorkletNode = new Proxy(AudioWorkletNode, {
      construct(Original, /** @type {ConstructorParameters<typeof AudioWorkletNode>} */ parameters) {
        const mixer = new Original(...parameters);
        const url = URL.createObjectURL(new Blob([recorder], { type: "text/javascript" }));
        mixer.context.audioWorklet.addModule(url).then(() => {
          const node = new Original(mixer.context, "recorder", { numberOfOutputs: 0 });
          node.port.onmessage = (event) => window.heard.push(...event.data);
          mixer.connect(node);
        });
        return mixer;
      },
    });
  });
}

for (const hertz of [30, 144]) {
  test(`a display of ${hertz} Hz does not set the game's pace`, async (t) => {
    const tab = await newTab(t, { viewport: { width: 320, height: 180 } });
    // The page's clock moves by a refresh on each frame, however long the machine takes over that.
    await tab.page.addInitScript((hertz) => {
      const request = requestAnimationFrame;
      let last = 0;
      window.frameCount = 0;
      performance.now = () => 1000 + (window.frameCount * 1000) / hertz;
      window.requestAnimationFrame = (callback) =>
        request((time) => {
          window.frameCount += Number(time !== last);
          last = time;
          callback(performance.now());
        });
    }, hertz);
    await tab.play("/probe/");
    await tab.frames(hertz);
    const measure = async () => {
      const frames = await tab.page.evaluate(() => window.frameCount);
      return { ticks: (await tab.probe()).ticks, seconds: frames / hertz };
    };
    const first = await measure();
    await tab.frames(8 * hertz);
    const last = await measure();
    const rate = (last.ticks - first.ticks) / (last.seconds - first.seconds);
    assert(Math.abs(rate - 60) < 9, `${rate} ticks a second`);
  });
}

test("a hidden page pauses", async (t) => {
  const tab = await playProbe(t);
  // An automated Chromium keeps every tab visible.
  for (const hidden of [true, false]) {
    await tab.page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }
  await tab.covered();
  await tab.keys("Enter ArrowRight");
  await tab.probe(({ rights }) => rights === 1);
});

test("sound starts on the first press, and has no gap while a frame is slow", async (t) => {
  const tab = await newTab(t);
  await listen(tab);
  await tab.play("/probe/");
  assert.equal(await tab.page.evaluate(() => window.heard.length), 0);
  await tab.keys("Space");
  await tab.page.waitForFunction(() => (window.heard.at(-20_000) ?? 0) > 0.02);
  await tab.page.evaluate(() => {
    window.heard = [];
    for (const end = Date.now() + 700; Date.now() < end; );
  });
  await tab.page.waitForFunction((length) => window.heard.length > length, SAMPLE_RATE);

  const heard = await tab.page.evaluate((length) => window.heard.slice(0, length), SAMPLE_RATE);
  const steps = heard.slice(1).map((sample, index) => ({ from: heard[index] ?? 0, to: sample }));
  const cycles = steps.filter(({ from, to }) => from < 0 && to >= 0).length;
  assert(Math.abs(cycles - 440) <= 1, `${cycles} cycles of a 440 Hz tone`);
  const steepest = (Math.max(...heard) * 2 * Math.PI * 440) / SAMPLE_RATE;
  assert(steps.every(({ from, to }) => Math.abs(to - from) < 1.2 * steepest));
});

test("a long recording is streamed past its start", async (t) => {
  const tab = await newTab(t);
  await listen(tab);
  await tab.play("/streamed/");
  await tab.keys("Space");
  // Its first five seconds are silent, and only a third of one comes with the sound itself.
  await tab.page.waitForFunction(() => (window.heard.at(-1) ?? 0) > 0.2);
  assert((await tab.page.evaluate(() => window.heard.length)) > 4 * SAMPLE_RATE);
});

test("the pause menu rewinds, rebinds and takes screenshots", async (t) => {
  const tab = await playProbe(t);
  await tab.probe(({ ticks }) => ticks > 30);
  await tab.keys("ArrowRight");
  await tab.probe(({ rights }) => rights === 1);

  const download = tab.page.waitForEvent("download");
  await tab.keys("Escape ArrowUp ArrowUp Enter");
  const screenshot = readProbe(PNG.sync.read(readFileSync(await (await download).path())));
  assert.equal(screenshot.rights, 1);

  await tab.keys(
    `Home ArrowDown Enter ${Array(Math.ceil(screenshot.ticks / 15))
      .fill("ArrowLeft")
      .join(" ")} Enter`,
  );
  await tab.probe(({ rights }) => rights === 0);

  await tab.keys("Escape ArrowDown ArrowDown ArrowDown Enter");
  await tab.keys("ArrowDown ArrowDown ArrowDown ArrowDown Enter KeyJ Escape Home Enter KeyJ");
  await tab.probe(({ saved }) => saved === 1);
  await tab.play("/probe/");
  await tab.keys("Space KeyK KeyJ ArrowRight");
  assert.equal((await tab.probe(({ rights }) => rights === 1)).saved, 2);
});
