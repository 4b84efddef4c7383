// The keyboard, the mouse and taps.

/** @import { Loop } from "./loop.js" */
/** @import { TouchControls } from "./touch.js" */

/** The pixels, or the lines, of one notch of a wheel. */
const NOTCH_PIXELS = 100;
const NOTCH_LINES = 3;
/** For each of `MouseEvent.button`'s numbers, its bit in `MouseEvent.buttons`. */
const BUTTON_BITS = [1, 4, 2];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Loop} loop
 * @param {TouchControls} touch
 */
export function listenForInput(canvas, loop, touch) {
  listenForKeys(loop, touch);
  listenForPointer(canvas, loop, touch);
  let turned = 0;
  const onWheel = (/** @type {WheelEvent} */ event) => {
    // With Control it zooms the page.
    if (!event.ctrlKey) {
      event.preventDefault();
      turned -= event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? NOTCH_PIXELS : NOTCH_LINES);
      const notches = Math.trunc(turned);
      turned -= notches;
      if (notches !== 0) {
        loop.tell((page) => page.wheel(notches));
      }
    }
  };
  addEventListener("wheel", onWheel, { passive: false });
  addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * @param {Loop} loop
 * @param {TouchControls} touch
 */
function listenForKeys(loop, touch) {
  addEventListener("keydown", (event) => {
    // A Mac sends no release for a key that went down with Command.
    if (event.metaKey || event.target instanceof HTMLButtonElement) {
      return;
    }
    const isShortcut = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
    const character = [...event.key].length === 1 && !isShortcut ? event.key : undefined;
    touch.setWanted(false);
    loop.tell((page) => {
      if (character && !event.shiftKey && !event.altKey && !event.ctrlKey) {
        page.label_key(event.code, character.toLowerCase());
      }
      const isTaken = page.key(event.code, true, event.repeat);
      if (character) {
        page.text(character);
      }
      // A game may hold Control down while it uses the keys that scroll.
      const scrolls = !event.altKey && (event.code === "Space" || event.code.startsWith("Arrow"));
      if (isTaken && (!isShortcut || scrolls)) {
        event.preventDefault();
      }
    });
  });
  addEventListener("keyup", (event) => loop.tell((page) => page.key(event.code, false, false)));
  // Only some browsers say, and none in another site's frame. Elsewhere each key is learnt when it is pressed.
  navigator.keyboard?.getLayoutMap().then(
    (layout) => loop.tell((page) => layout.forEach((character, code) => void page.label_key(code, character))),
    () => {},
  );
}

/**
 * The first finger on the canvas is the mouse, with its left button down.
 * @param {HTMLCanvasElement} canvas
 * @param {Loop} loop
 * @param {TouchControls} touch
 */
function listenForPointer(canvas, loop, touch) {
  /** @type {number | undefined} */
  let finger;
  let buttons = 0;
  const follow = (/** @type {PointerEvent} */ event) => {
    if (event.pointerType === "touch") {
      finger ??= event.type === "pointerdown" ? event.pointerId : undefined;
      if (event.pointerId !== finger) {
        return;
      }
      finger = event.buttons === 0 ? undefined : finger;
    }
    const changed = buttons ^ event.buttons;
    buttons = event.buttons;
    loop.tell((page) => {
      if (event.type !== "pointercancel") {
        page.point((event.clientX * canvas.width) / canvas.clientWidth, (event.clientY * canvas.height) / canvas.clientHeight);
      }
      // A second button raises no event of its own, but only a move.
      BUTTON_BITS.forEach((bit, button) => {
        if (changed & bit) {
          page.mouse_button(button, (buttons & bit) !== 0);
        }
      });
    });
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    touch.setWanted(event.pointerType === "touch");
    follow(event);
  });
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, follow);
  }
  // The middle button would scroll the page that this one is in.
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
}
