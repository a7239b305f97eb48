// The canvas as the game's window: its size, the focus, and what the browser does with input.

import { Download } from "./files.js";

export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

/** They scroll the page round a frame, with Control too. */
const SCROLLING = /^(Space|Arrow.*|Home|End)$/;
/** Reloading, the browser's own fullscreen, and its tools. */
const BROWSERS_OWN = /^F(5|11|12)$/;

/** @type {ResizeObserverSize | undefined} Safari does not tell it. */
let exactSize;
let isPlaying = false;
let isFullscreenPending = false;
let wantsPointerLock = false;

/** Takes the input that the browser would otherwise act on. */
export function takeInput() {
  isPlaying = true;
  canvas.focus({ preventScroll: true });
}

/** Gives it back, so that a message can be read and copied. */
export function releaseInput() {
  isPlaying = false;
  setPointerLock(false);
  canvas.style.cursor = "";
}

/**
 * Whether the browser should do nothing with a key that the game has seen.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export function isGamesAlone(event) {
  if (event.metaKey || (event.altKey && event.key !== "Alt")) return false;
  if (SCROLLING.test(event.code)) return true;
  // Shift+Tab is the way out for whoever has only a keyboard.
  const isLeaving = event.code === "Tab" && event.shiftKey;
  return !event.ctrlKey && !isLeaving && !BROWSERS_OWN.test(event.code);
}

/** @returns {number[]} The width and height in physical pixels, and the scale factor. */
export function measure() {
  const { width, height } = canvas.getBoundingClientRect();
  const [across, down] = [width * devicePixelRatio, height * devicePixelRatio];
  // The exact size is a frame late, and takes no account of a ratio that is only emulated.
  const { inlineSize = NaN, blockSize = NaN } = exactSize ?? {};
  return Math.abs(inlineSize - across) < 2 && Math.abs(blockSize - down) < 2
    ? [inlineSize, blockSize, devicePixelRatio]
    : [Math.round(across), Math.round(down), devicePixelRatio];
}

/** @param {boolean} fullscreen */
export function setFullscreen(fullscreen) {
  isFullscreenPending = fullscreen;
  if (fullscreen) askForFullscreen();
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {boolean} locked */
export function setPointerLock(locked) {
  wantsPointerLock = locked;
  if (locked) askForPointerLock();
  else if (document.pointerLockElement) document.exitPointerLock();
}

/** @param {string} name */
export function saveCanvas(name) {
  canvas.toBlob(async (png) => {
    // The button must not show before there is something to download.
    const bytes = await png?.arrayBuffer();
    if (bytes) new Download(name).append(new Uint8Array(bytes));
  });
}

/** A browser grants these only just after a click or a key, so a refusal waits for the next. */
function askForFullscreen() {
  if (!isFullscreenPending || !document.fullscreenEnabled) return;
  if (navigator.userActivation?.isActive === false) return;
  document.documentElement.requestFullscreen().then(() => (isFullscreenPending = false), () => {});
}

function askForPointerLock() {
  if (wantsPointerLock && !document.pointerLockElement) canvas.requestPointerLock?.()?.catch(() => {});
}

/**
 * @param {string} type
 * @param {(event: any) => boolean} isPrevented
 */
function prevent(type, isPrevented) {
  /** @param {Event} event */
  const listener = (event) => isPlaying && isPrevented(event) && event.preventDefault();
  canvas.addEventListener(type, listener, { passive: false });
}

prevent("keydown", isGamesAlone);
prevent("contextmenu", () => true);
// With Control, the wheel zooms.
prevent("wheel", (event) => !event.ctrlKey);
// The middle button scrolls, and the two after the right one go back and forward.
prevent("mousedown", (event) => event.button !== 0);
prevent("mouseup", (event) => event.button > 2);
// Only then does the browser give the context back.
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());

canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
canvas.addEventListener("pointerup", () => {
  // In this order, since going fullscreen uses up the click.
  askForPointerLock();
  askForFullscreen();
});
canvas.addEventListener("keydown", askForFullscreen);
// A click on the frame's own page, or a return to its tab, lands on nothing.
addEventListener("focus", () => {
  if (isPlaying && document.activeElement === document.body) canvas.focus({ preventScroll: true });
});

if ("devicePixelContentBoxSize" in ResizeObserverEntry.prototype) {
  const observer = new ResizeObserver(([entry]) => ([exactSize] = entry.devicePixelContentBoxSize));
  observer.observe(canvas, { box: "device-pixel-content-box" });
}
