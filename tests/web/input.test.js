// Keys, the mouse, pads and touches reach the game, also in another site's frame.

import assert from "node:assert/strict";
import test from "node:test";
import { newTab, ORIGIN, OTHER_ORIGIN, PHONE, playProbe } from "./support/browser.js";
import { until } from "./support/tab.js";

test("keys bind by position, and the browser keeps its own", async (t) => {
  const tab = await playProbe(t);
  await tab.page.evaluate(() => {
    window.taken = {};
    addEventListener("keydown", (event) => {
      window.taken[event.code] = event.defaultPrevented;
      event.preventDefault();
    });
  });
  // On Dvorak, the key that is D on a US keyboard types an E, and the one that types a D is H there.
  const devtools = await tab.page.context().newCDPSession(tab.page);
  for (const type of /** @type {const} */ (["keyDown", "keyUp"])) {
    await devtools.send("Input.dispatchKeyEvent", {
      type,
      code: "KeyD",
      key: "e",
      windowsVirtualKeyCode: 69,
    });
  }
  await tab.probe(({ rights }) => rights === 1);

  await tab.keys("Space ArrowDown Tab F5 F11 F12 Control+KeyR");
  const { Space, ArrowDown, Tab, F5, F11, F12, KeyR } = await tab.page.evaluate(() => window.taken);
  assert.deepEqual([Space, ArrowDown, Tab], [true, true, true]);
  assert.deepEqual([F5, F11, F12, KeyR], [false, false, false, false]);
});

test("a click lands where it points, at any size and density", async (t) => {
  const tab = await playProbe(t, { deviceScaleFactor: 2 });
  await tab.page.mouse.click(161, 271);
  await tab.probe(({ clicks, x, y }) => clicks === 1 && x === 80 && y === 135);

  await tab.page.setViewportSize({ width: 420, height: 180 });
  await tab.page.waitForFunction(() => document.querySelector("canvas")?.width === 840);
  await tab.frames(3);
  await tab.page.mouse.click(60.5, 100.5);
  await tab.probe(({ clicks, x, y }) => clicks === 2 && x === 10 && y === 100);
});

test("a gamepad plays, and unplugging it pauses", async (t) => {
  const tab = await newTab(t);
  // No browser can emulate one.
  await tab.page.addInitScript(() => {
    Object.assign(navigator, { getGamepads: () => (window.pad ? [{ index: 0, ...window.pad }] : [null]) });
  });
  await tab.play("/probe/");
  await tab.page.evaluate(() => {
    window.pad = { buttons: [0, 0, 0, 1].map((value) => ({ pressed: value > 0, value })), axes: [1, 0] };
    dispatchEvent(new Event("gamepadconnected"));
  });
  await tab.probe(({ saved, rights }) => saved === 1 && rights === 1);
  await tab.page.evaluate(() => {
    window.pad = undefined;
  });
  await tab.covered();
});

test("a phone gets the manifest's controls, and a tap is the mouse", async (t) => {
  const tab = await playProbe(t, PHONE);
  const labels = await tab.page.locator("#touch .main button").allInnerTexts();
  assert.deepEqual(labels, ["Save", "Panic", "Hang"]);
  await tab.page.touchscreen.tap(371, 91);
  await tab.probe(({ clicks, x, y }) => clicks === 1 && x === 160 && y === 45);

  const stick = await tab.page.locator(".stick").boundingBox();
  const save = await tab.page.getByText("Save", { exact: true }).boundingBox();
  assert(stick && save);
  const thumbs = [
    { id: 0, x: stick.x + 0.9 * stick.width, y: stick.y + stick.height / 2 },
    { id: 1, x: save.x + save.width / 2, y: save.y + save.height / 2 },
  ];
  const devtools = await tab.page.context().newCDPSession(tab.page);
  await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: thumbs });
  await tab.probe(({ rights, saved, clicks }) => rights === 1 && saved === 1 && clicks === 1);
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  await tab.page.getByText("Pause").tap();
  await tab.covered();
  assert(await tab.page.locator("#touch").isHidden());
});

test("in another site's frame it takes and regains the keyboard, and scrolls nothing", async (t) => {
  const tab = await newTab(t, { viewport: { width: 700, height: 500 } });

  await tab.open(`${OTHER_ORIGIN}/blank/`);
  await tab.page.setContent(`<body style="height: 3000px"><input><br>
    <iframe src="${ORIGIN}/probe/" width="640" height="360" allow="fullscreen; gamepad"></iframe>`);
  tab.frame = await until(async () => tab.page.frames()[1]);
  await tab.event("started");
  await tab.page.mouse.click(300, 200);
  await tab.keys("Space ArrowDown PageDown End ArrowRight");
  await tab.page.mouse.wheel(0, 500);
  await tab.probe(({ rights }) => rights === 1);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);

  await tab.page.locator("input").click();
  await tab.covered();
  await tab.page.mouse.click(30, 200);
  await tab.keys("Backspace ArrowRight");
  await tab.probe(({ rights }) => rights === 2);

  // The pause menu's Settings, and its first switch.
  await tab.keys("Escape ArrowDown ArrowDown ArrowDown ArrowDown Enter ArrowDown ArrowDown ArrowDown Enter");
  await tab.frame.waitForFunction(() => document.fullscreenElement);
  await tab.frame.waitForFunction(() => document.querySelector("canvas")?.width === 700);
});
