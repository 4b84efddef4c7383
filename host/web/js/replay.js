// `window.jamjack.replay`.

import { canvasOf } from "./files.js";

/** @import { Loop } from "./loop.js" */

/**
 * Resolves to what `jamjack run` prints.
 * @param {Loop} loop
 * @param {string} text
 * @param {boolean} withPicture Adds `picture`, the last frame as the URL of a PNG.
 */
export async function replay(loop, text, withPicture) {
  const job = loop.page.start_replay(text);
  let listener = () => {};
  try {
    const outcome = await new Promise((resolve, reject) => {
      listener = () => {
        try {
          const summary = job.outcome();
          if (summary !== undefined) {
            resolve(JSON.parse(summary));
          }
        } catch (error) {
          reject(error);
        }
      };
      loop.listeners.add(listener);
    });
    return withPicture ? { ...outcome, picture: canvasOf(job.width(), loop.page.draw_replay(job)).toDataURL() } : outcome;
  } finally {
    loop.listeners.delete(listener);
    job.free();
  }
}
