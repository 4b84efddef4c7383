// What lies over the canvas while there is nothing to play: a cover and a progress bar, or an explanation.

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const panel = element("status");
const cover = /** @type {HTMLImageElement} */ (element("cover"));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));
const explanation = element("explanation");
const retry = element("retry");
retry.addEventListener("click", () => location.reload());

let hasFailed = false;

export const status = {
  /**
   * @param {string | undefined} coverUrl
   * @param {string} text
   */
  loading(coverUrl, text = "") {
    if (!hasFailed) {
      panel.hidden = false;
      cover.hidden = !coverUrl;
      if (coverUrl) {
        cover.src = coverUrl;
      }
      explanation.textContent = text;
    }
  },

  /** @param {number} share From 0 to 1. */
  progress(share) {
    progress.value = share;
  },

  hide() {
    if (!hasFailed && !panel.hidden) {
      panel.hidden = true;
      // It names the page, which in a library is not the game that loads next.
      element("heading").hidden = true;
    }
  },

  /**
   * Ends the page, with the reason.
   * @param {unknown} error
   */
  fail(error) {
    if (!hasFailed) {
      hasFailed = true;
      panel.hidden = false;
      progress.hidden = true;
      retry.hidden = false;
      explanation.textContent = describe(error);
    }
  },
};

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}
