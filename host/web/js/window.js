// The window around the canvas: its size, focus, visibility and WebGL context.

import { status } from "./status.js";

/** @import { Loop } from "./loop.js" */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {WebGL2RenderingContext} context
 * @param {Loop} loop
 */
export function followWindow(canvas, context, loop) {
  followSize(canvas, loop);
  followFocus(canvas, loop);
  const followVisibility = () => {
    loop.tell((page) => page.hide(document.hidden));
    // It may be closing, so its run is stored now.
    loop.flush();
  };
  document.addEventListener("visibilitychange", followVisibility);
  if (document.hidden) {
    followVisibility();
  }
  document.addEventListener("fullscreenchange", () => loop.tell((page) => page.set_fullscreen(Boolean(document.fullscreenElement))));
  canvas.addEventListener("webglcontextlost", (event) => {
    // Without this, the browser never gives it back.
    event.preventDefault();
    status.loading(undefined, "The browser has taken the graphics away. Play goes on when it gives them back.");
    loop.tell((page) => {
      page.set_context(undefined);
      page.focus(false);
    });
  });
  canvas.addEventListener("webglcontextrestored", () =>
    loop.tell((page) => {
      page.set_context(context);
      page.focus(document.hasFocus());
    }),
  );
}

/**
 * Keeps one of the canvas's pixels to each of the display's.
 * @param {HTMLCanvasElement} canvas
 * @param {Loop} loop
 */
function followSize(canvas, loop) {
  const resize = (/** @type {ResizeObserverSize | undefined} */ exact) => {
    const side = (/** @type {number} */ length, /** @type {number | undefined} */ pixels) => {
      const rounded = Math.round(length * devicePixelRatio);
      // The exact figure knows which way the browser rounded, but is not scaled on an emulated device.
      return Math.max(pixels !== undefined && Math.abs(pixels - rounded) <= 2 ? pixels : rounded, 1);
    };
    const width = side(canvas.clientWidth, exact?.inlineSize);
    const height = side(canvas.clientHeight, exact?.blockSize);
    if (width !== canvas.width || height !== canvas.height) {
      canvas.width = width;
      canvas.height = height;
    }
    loop.tell((page) => page.resize(width, height));
  };
  const observer = new ResizeObserver(([entry]) => resize(entry?.devicePixelContentBoxSize?.[0]));
  observer.observe(canvas, "devicePixelContentBoxSize" in ResizeObserverEntry.prototype ? { box: "device-pixel-content-box" } : {});
  const followDensity = () => {
    resize(undefined);
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followDensity, { once: true });
  };
  followDensity();
}

/**
 * A frame in another site's page gets no keys until it has the focus, and may not be allowed to take it.
 * @param {HTMLCanvasElement} canvas
 * @param {Loop} loop
 */
function followFocus(canvas, loop) {
  const hint = /** @type {HTMLElement} */ (document.getElementById("hint"));
  for (const type of ["focus", "blur"]) {
    addEventListener(type, () => {
      hint.hidden = true;
      loop.tell((page) => page.focus(type === "focus"));
    });
  }
  addEventListener("pointerdown", () => {
    hint.hidden = true;
  });
  canvas.focus({ preventScroll: true });
  hint.hidden = document.hasFocus() || matchMedia("(pointer: coarse)").matches;
}
