// A timer for online games. In a hidden tab the page's own fire once a second, and a worker's on time.

const source = "onmessage = ({ data, ports }) => setTimeout(() => ports[0].postMessage(null), data)";

/** @type {Worker | undefined} */
let worker;

/**
 * @param {number} milliseconds
 * @returns {Promise<unknown>}
 */
export function sleep(milliseconds) {
  worker ??= new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(milliseconds, [port2]);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}
