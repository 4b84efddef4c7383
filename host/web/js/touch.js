// A stick and buttons for a touch screen, over the game while it is being played.

/** @import { Loop } from "./loop.js" */
/** @typedef {{action: number, label: string, is_main: boolean}} TouchButton As in the player's touch.rs. */

/** The share of the stick's radius at which it is at full tilt. */
const FULL_TILT = 0.6;
/** How far the knob moves then, in percent of its own size. */
const KNOB_TRAVEL = 60;

export class TouchControls {
  /** Whether the screen was touched more recently than a key or a mouse. */
  isWanted = matchMedia("(pointer: coarse)").matches;
  #layer = /** @type {HTMLElement} */ (document.getElementById("touch"));
  /** @type {Loop | undefined} */
  #loop;
  #isMoving = false;
  /** @type {(() => void)[]} Each lets go of a control. */
  #releases = [];

  /** @param {Loop} loop */
  attach(loop) {
    this.#loop = loop;
  }

  /** @param {boolean} isWanted */
  setWanted(isWanted) {
    if (isWanted !== this.isWanted) {
      this.isWanted = isWanted;
      this.#loop?.tell((page) => page.set_touch(isWanted));
      this.#show();
    }
  }

  /** @param {boolean} isMoving Whether a game is being played, with no menu over it. */
  setMoving(isMoving) {
    this.#isMoving = isMoving;
    this.#show();
  }

  #show() {
    this.#layer.hidden = !(this.isWanted && this.#isMoving);
    if (this.#layer.hidden) {
      // The player may be the caller, and cannot be called back.
      queueMicrotask(() => this.#releases.forEach((release) => void release()));
    }
  }

  /** @param {TouchButton[] | undefined} buttons */
  setButtons(buttons = []) {
    this.#releases = [];
    const forAction = (/** @type {TouchButton} */ { action, label }) =>
      this.#button(label, (down) => this.#loop?.tell((page) => page.touch_button(action, down)));
    const pause = this.#button("Pause", (down) => down || this.#loop?.tell((page) => page.key("Escape", true, false)));
    this.#layer.replaceChildren(
      this.#stick(),
      group("main", buttons.filter((button) => button.is_main).map(forAction)),
      group("minor", [pause, ...buttons.filter((button) => !button.is_main).map(forAction)]),
    );
  }

  /**
   * Follows the finger that is on a control.
   * @param {HTMLElement} control
   * @param {(finger: PointerEvent | undefined) => void} follow Undefined is the finger lifting.
   */
  #track(control, follow) {
    /** @type {number | undefined} */
    let finger;
    const release = () => {
      if (finger !== undefined) {
        finger = undefined;
        follow(undefined);
      }
    };
    control.addEventListener("pointerdown", (event) => {
      // The canvas keeps the keyboard.
      event.preventDefault();
      finger = event.pointerId;
      control.setPointerCapture(finger);
      follow(event);
    });
    control.addEventListener("pointermove", (event) => event.pointerId === finger && follow(event));
    control.addEventListener("lostpointercapture", (event) => event.pointerId === finger && release());
    this.#releases.push(release);
  }

  /**
   * @param {string} label
   * @param {(down: boolean) => void} press
   */
  #button(label, press) {
    const button = document.createElement("button");
    button.textContent = label;
    button.tabIndex = -1;
    this.#track(button, (finger) => {
      const down = finger !== undefined;
      if (down !== button.classList.contains("down")) {
        button.classList.toggle("down", down);
        press(down);
      }
    });
    return button;
  }

  #stick() {
    const knob = group("knob", []);
    const stick = group("stick", [knob]);
    this.#track(stick, (finger) => {
      const { left, top, width } = stick.getBoundingClientRect();
      const reach = (FULL_TILT * width) / 2;
      const across = finger ? (finger.clientX - left - width / 2) / reach : 0;
      const down = finger ? (finger.clientY - top - width / 2) / reach : 0;
      const excess = Math.max(1, Math.hypot(across, down));
      const [x, y] = [across / excess, down / excess];
      knob.style.translate = `${x * KNOB_TRAVEL}% ${y * KNOB_TRAVEL}%`;
      this.#loop?.tell((page) => page.touch_stick(x, y));
    });
    return stick;
  }
}

/**
 * @param {string} className
 * @param {HTMLElement[]} children
 */
function group(className, children) {
  const element = document.createElement("div");
  element.className = className;
  element.append(...children);
  return element;
}
