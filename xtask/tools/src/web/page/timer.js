// A timer for online games. In a hidden tab the page's own fire once a second, and a worker's on time.

const source = "onmessage = ({ data: [id, wait] }) => setTimeout(() => postMessage(id), wait)";

/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, (value: unknown) => void>} */
const waiting = new Map();
let lastId = 0;

/** @returns {Worker} */
function start() {
  const started = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  started.onmessage = ({ data: id }) => {
    waiting.get(id)?.(null);
    waiting.delete(id);
  };
  return started;
}

/**
 * @param {number} milliseconds
 * @returns {Promise<unknown>}
 */
export function sleep(milliseconds) {
  (worker ??= start()).postMessage([++lastId, milliseconds]);
  return new Promise((resolve) => waiting.set(lastId, resolve));
}
