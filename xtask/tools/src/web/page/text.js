// An input method, a phone's keyboard and pasting need a real text field. An unseen one lies over
// the game's, and has the focus while the game asks for text input.

import { canvas, isGamesAlone } from "./canvas.js";

const field = /** @type {HTMLInputElement} */ (document.getElementById("field"));

let typed = "";
/** @type {string | undefined} */
let composition;

/** @param {Float32Array | undefined} place Left, top, width and height in physical pixels. */
export function setTextField(place) {
  const hasFocus = document.activeElement === (place ? canvas : field);
  if (place) {
    const [left, top, width, height] = Array.from(place, (px) => `${px / devicePixelRatio}px`);
    Object.assign(field.style, { left, top, width, height });
    field.hidden = false;
  }
  if (hasFocus) (place ? field : canvas).focus({ preventScroll: true });
  field.hidden = !place;
}

/** @returns {string | undefined} */
export function takeText() {
  const text = typed || undefined;
  typed = "";
  return text;
}

/** @returns {string | undefined} */
export function takeComposition() {
  const text = composition;
  composition = undefined;
  return text;
}

/**
 * A plain key goes to the canvas, which also types it.
 * @param {KeyboardEvent} event
 */
function forwardKey(event) {
  const isInputMethods = event.isComposing || event.keyCode === 229;
  if (isInputMethods && event.type === "keydown") return;
  canvas.dispatchEvent(new KeyboardEvent(event.type, event));
  // AltGr and Option type too.
  const types = [...event.key].length === 1 && !event.metaKey && (event.altKey || !event.ctrlKey);
  if (types || (event.key !== "Dead" && isGamesAlone(event))) event.preventDefault();
}

field.addEventListener("keydown", forwardKey);
field.addEventListener("keyup", forwardKey);
field.addEventListener("compositionupdate", (event) => (composition = event.data));
field.addEventListener("compositionend", (event) => {
  typed += event.data;
  composition = field.value = "";
});
field.addEventListener("beforeinput", (event) => {
  if (event.isComposing || event.inputType.includes("Composition")) return;
  typed += event.inputType === "deleteContentBackward" ? "\b" : (event.data ?? "");
  event.preventDefault();
});

// To the game, the canvas and the field are one window.
addEventListener("blur", (event) => {
  if (event.target === canvas && event.relatedTarget === field) event.stopPropagation();
}, true);
field.addEventListener("blur", (event) => {
  if (event.relatedTarget !== canvas) canvas.dispatchEvent(new FocusEvent("blur"));
});
field.addEventListener("focus", () => canvas.dispatchEvent(new FocusEvent("focus")));
// A phone shows its keyboard only from within a tap.
canvas.addEventListener("click", () => field.hidden || field.focus({ preventScroll: true }));
canvas.addEventListener("keydown", (event) => {
  if (event.isTrusted && !field.hidden) queueMicrotask(() => field.focus({ preventScroll: true }));
});
