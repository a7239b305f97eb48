// Chooses a graphics API, fetches its build and the asset pack, and starts the game.

import * as view from "./canvas.js";
import { Download, fetchFile, request } from "./files.js";
import { sleep } from "./timer.js";
import { end, hideProgress, showProgress } from "./status.js";
import { setTextField, takeComposition, takeText } from "./text.js";

/** @typedef {{ url: string, size: number }} Address */
/** @typedef {"webgpu" | "webgl"} Api */

/** @type {{ pack: Address, builds: Record<Api, { script: Address, wasm: Address }> }} */
const files = JSON.parse(document.getElementById("files")?.textContent ?? "");

/**
 * A browser can have WebGPU and no adapter, or an adapter and no device.
 * @returns {Promise<boolean>}
 */
async function hasWebGpu() {
  try {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    device.destroy();
    return document.createElement("canvas").getContext("webgpu") !== null;
  } catch {
    return false;
  }
}

/** @returns {Promise<Api>} */
async function chooseApi() {
  if (location.hash !== "#webgl" && (await hasWebGpu())) return "webgpu";
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) throw "this game needs WebGPU or WebGL2, and the browser has neither turned on";
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return "webgl";
}

/**
 * @param {Address} file
 * @param {(bytes: number) => void} count Told of each part that arrives.
 * @param {TransformStream} [decoder]
 * @returns {Promise<ArrayBuffer>}
 */
async function download({ url }, count, decoder = new TransformStream()) {
  const counter = new TransformStream({
    transform(part, output) {
      count(part.length);
      output.enqueue(part);
    },
  });
  try {
    const { body } = await request(url);
    return await new Response(body?.pipeThrough(counter).pipeThrough(decoder)).arrayBuffer();
  } catch (error) {
    const cause = typeof error === "string" ? error : "it is damaged, or the connection was lost";
    throw `cannot load ${url.split("?")[0]}: ${cause}`;
  }
}

/**
 * @param {number} status
 * @param {string} message
 */
function finish(status, message) {
  view.releaseInput();
  setTextField(undefined);
  end(status, message);
}

/** @param {unknown} cause */
function fail(cause) {
  if (document.documentElement.dataset.status) return;
  console.error(`error: ${cause}`);
  finish(1, `error: ${cause}`);
}

async function start() {
  const api = await chooseApi();
  document.documentElement.dataset.graphics = api;
  const { script, wasm } = files.builds[api];
  let arrived = 0;
  /** @param {number} bytes */
  const count = (bytes) => showProgress((arrived += bytes) / (wasm.size + files.pack.size));
  let [glue, module, pack] = await Promise.all([
    import(`../${script.url}`),
    download(wasm, count).then((bytes) => WebAssembly.compile(bytes)),
    download(files.pack, count, new DecompressionStream("gzip")),
  ]);

  let isLaunched = false;
  // What the engine calls: app/src/host/browser/page.rs says what each is for.
  const bluetick = {
    Download,
    fetchFile,
    setTextField,
    sleep,
    takeComposition,
    takeText,
    measure: view.measure,
    saveCanvas: view.saveCanvas,
    setFullscreen: view.setFullscreen,
    setPointerLock: view.setPointerLock,
    end: finish,
    canvas: () => view.canvas,
    usesWebGpu: () => api === "webgpu",
    query: () => [...new URLSearchParams(location.search)].flat(),
    launch: () => (isLaunched = true),
    /** @param {string} title */
    setTitle: (title) => (document.title = title),
    begin() {
      hideProgress();
      view.takeInput();
    },
    takePack() {
      const bytes = new Uint8Array(pack);
      pack = new ArrayBuffer(0);
      return bytes;
    },
    // Unlike a timer, a message is not held back.
    nextTask: () => new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    }),
  };
  Object.assign(globalThis, { bluetick });
  const exports = await glue.default({ module_or_path: module });
  // wasm-bindgen calls `main` only in a module with no start function, and the engine has one.
  exports.main(0, 0);
  if (!isLaunched) throw "the game's main ended without calling App::run";
}

/**
 * Running out of memory or of stack is no panic, so the game cannot report it.
 * @param {unknown} error
 */
function failIfTrap(error) {
  if (error instanceof Error && /wasm/i.test(error.stack ?? "")) fail(`the game crashed (${error})`);
}

addEventListener("error", (event) => failIfTrap(event.error));
addEventListener("unhandledrejection", (event) => failIfTrap(event.reason));
start().catch(fail);
