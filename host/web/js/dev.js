// Follows `jamjack dev --web`, and hands each new build to the workers that are running the last.

import { describe, status } from "./status.js";

/** @import { Games, SiteGame } from "./games.js" */
/** @import { Loop } from "./loop.js" */
/** @import { Workers } from "./workers.js" */
/** @typedef {{serial: number, building: boolean, errors: string | null, game: SiteGame | null}} DevStatus */

const RETRY_MILLISECONDS = 1000;

export class DevServer {
  /** @type {string[]} As JSON, for the player to take. */
  statuses = [];
  #serial = 0;

  /** @returns {Promise<DevStatus>} */
  async #next() {
    for (;;) {
      try {
        const next = await (await fetch(`dev.json?after=${this.#serial}`)).json();
        if (next.serial !== this.#serial) {
          this.#serial = next.serial;
          return next;
        }
      } catch {
        // The server has ended. The next one counts from the start.
        this.#serial = 0;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  }

  async firstBuild() {
    status.loading(undefined, "Building…");
    for (;;) {
      const { game, building, errors } = await this.#next();
      if (game) {
        return game;
      }
      status.loading(undefined, building ? "Building…" : (errors ?? ""));
    }
  }

  /**
   * @param {Games} games
   * @param {Workers} workers
   * @param {Loop} loop
   */
  async follow(games, workers, loop) {
    let running = games.at(0);
    for (;;) {
      const next = await this.#next();
      const { game } = next;
      if (game && (game.code.url !== running.code.url || game.assets.url !== running.assets.url)) {
        try {
          games.replace(0, game);
          const files = await games.download(0);
          running = game;
          for (const channel of workers.live) {
            channel.reload(files);
          }
        } catch (error) {
          next.errors = describe(error);
        }
      }
      this.statuses.push(JSON.stringify(next));
      loop.wake();
    }
  }
}
