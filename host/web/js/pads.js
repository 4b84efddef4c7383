// Gamepads, which a page has to look at, since they raise no events as they move.

/** @import { Loop } from "./loop.js" */
/** @typedef {{index: number, buttons: boolean[], axes: number[]}} Slot */

const SLOTS = 4;
/** The buttons of the standard mapping that the player takes as axes. */
const TRIGGERS = [6, 7];
const STICK_AXES = [0, 1, 2, 3];

export class Pads {
  onPress = () => {};
  #loop;
  /** @type {(Slot | undefined)[]} */
  #slots = Array(SLOTS).fill(undefined);

  /** @param {Loop} loop */
  constructor(loop) {
    this.#loop = loop;
    addEventListener("gamepadconnected", () => this.poll());
    this.poll();
  }

  get hasAny() {
    return this.#slots.some(Boolean);
  }

  poll() {
    const pads = connected();
    this.#slots.forEach((slot, number) => {
      if (slot && !pads.some((pad) => pad.index === slot.index)) {
        this.#slots[number] = undefined;
        this.#loop.tell((page) => page.pad(number, false));
      }
    });
    for (const pad of pads) {
      const known = this.#slots.findIndex((slot) => slot?.index === pad.index);
      const number = known < 0 ? this.#add(pad) : known;
      const slot = this.#slots[number];
      if (slot) {
        this.#follow(pad, number, slot);
      }
    }
  }

  /** @param {Gamepad} pad */
  #add(pad) {
    const number = this.#slots.indexOf(undefined);
    if (number >= 0) {
      this.#slots[number] = { index: pad.index, buttons: [], axes: [] };
      this.#loop.tell((page) => page.pad(number, true));
    }
    return number;
  }

  /**
   * @param {Gamepad} pad
   * @param {number} number
   * @param {Slot} slot
   */
  #follow(pad, number, slot) {
    pad.buttons.forEach(({ pressed }, button) => {
      if (pressed !== (slot.buttons[button] ?? false)) {
        slot.buttons[button] = pressed;
        this.onPress();
        this.#loop.tell((page) => page.pad_button(number, button, pressed));
      }
    });
    const tilts = [...STICK_AXES.map((axis) => pad.axes[axis]), ...TRIGGERS.map((button) => pad.buttons[button]?.value)];
    tilts.forEach((tilt = 0, axis) => {
      if (tilt !== (slot.axes[axis] ?? 0)) {
        slot.axes[axis] = tilt;
        this.#loop.tell((page) => page.pad_axis(number, axis, tilt));
      }
    });
  }

  /**
   * @param {number} number
   * @param {number} strength
   * @param {number} seconds
   */
  rumble(number, strength, seconds) {
    const pad = connected().find((pad) => pad.index === this.#slots[number]?.index);
    const magnitude = Math.min(Math.max(strength, 0), 1) || 0;
    const duration = Math.min(Math.max(seconds, 0), 5) * 1000 || 0;
    const effect = { duration, strongMagnitude: magnitude, weakMagnitude: magnitude };
    pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  }
}

function connected() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame that is not allowed them, or a page that is not secure.
    return [];
  }
}
