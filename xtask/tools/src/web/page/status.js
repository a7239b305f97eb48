// What the page says: the progress bar, and how the run ended.

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

/** @param {number} fraction From 0 to 1. */
export function showProgress(fraction) {
  bar.value = fraction;
}

export function hideProgress() {
  bar.hidden = true;
}

/**
 * Ends the run. Only the first cause is shown, since a game that has panicked fails again at
 * every event. A test reads the status from `data-status` on the root element.
 * @param {number} status As a process's.
 * @param {string} text
 */
export function end(status, text) {
  const root = document.documentElement;
  if (root.dataset.status) return;
  root.dataset.status = String(status);
  message.textContent = text;
  message.classList.toggle("failure", status !== 0);
  message.hidden = false;
  hideProgress();
}
