// Files that the player is handed, and those that they bring.

/** @import { Loop } from "./loop.js" */

/** As the player's own limit, so that a file which is no export is not read into memory. */
const LARGEST_IMPORT = 512 << 20;
const DOWNLOAD_MILLISECONDS = 60_000;

/**
 * @param {string} name
 * @param {Blob} blob
 */
function save(name, blob) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function saveFile(name, bytes) {
  save(name, new Blob([bytes.slice()], { type: "application/octet-stream" }));
}

/**
 * @param {number} width
 * @param {Uint8Array} rgba
 */
export function canvasOf(width, rgba) {
  const image = new ImageData(new Uint8ClampedArray(rgba), width);
  const canvas = document.createElement("canvas");
  canvas.width = image.width;
  canvas.height = image.height;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * @param {string} name
 * @param {number} width
 * @param {Uint8Array} rgba
 */
export function savePicture(name, width, rgba) {
  canvasOf(width, rgba).toBlob((png) => png && save(name, png));
}

/**
 * @param {File | undefined} file
 * @param {Loop} loop
 */
async function bringIn(file, loop) {
  if (file) {
    const bytes = new Uint8Array(file.size > LARGEST_IMPORT ? new ArrayBuffer(0) : await file.arrayBuffer());
    loop.tell((page) => page.import(bytes));
  }
}

/**
 * @param {string} extension
 * @param {Loop} loop
 */
export function askForFile(extension, loop) {
  const input = document.createElement("input");
  input.type = "file";
  // Phones grey out every file whose extension they do not know.
  input.accept = matchMedia("(pointer: coarse)").matches ? "" : `.${extension}`;
  input.addEventListener("change", () => bringIn(input.files?.[0], loop));
  input.click();
}

/** @param {Loop} loop */
export function listenForDrops(loop) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    bringIn(event.dataTransfer?.files[0], loop);
  });
}
