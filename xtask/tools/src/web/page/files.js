// A page's files: URLs to read, and downloads to write.

/**
 * @param {string | URL} url
 * @returns {Promise<Response>} It fails with the cause, as a string.
 */
export async function request(url) {
  const response = await fetch(url, { mode: "same-origin" }).catch((error) => {
    throw `the request failed (${error.message})`;
  });
  if (!response.ok) throw `the server answered ${response.status}`;
  return response;
}

/**
 * Reads a file that a flag names. A link from anybody can set those, so it must be the page's own.
 * @param {string} name
 * @returns {Promise<Uint8Array>} It fails with the cause, as a string.
 */
export async function fetchFile(name) {
  try {
    const url = new URL(name, location.href);
    if (url.origin !== new URL(location.href).origin) throw "it is not on this page's origin";
    return new Uint8Array(await (await request(url)).arrayBuffer());
  } catch (error) {
    throw String(error);
  }
}

/** A file that the game writes. A button downloads it as it stands, at any time. */
export class Download {
  #bytes = new Uint8Array(0);
  length = 0;

  /** @param {string} path */
  constructor(path) {
    const name = path.split(/[\\/]/).pop() ?? path;
    const button = document.createElement("button");
    button.textContent = `Download ${name}`;
    // The game keeps the keyboard.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => this.#save(name));
    // A file that is written anew takes the place of the old.
    const buttons = [...document.querySelectorAll("#downloads button")];
    buttons.find((old) => old.textContent === button.textContent)?.remove();
    document.getElementById("downloads")?.append(button);
  }

  /** @param {Uint8Array} bytes */
  append(bytes) {
    const length = this.length + bytes.length;
    if (length > this.#bytes.length) {
      const larger = new Uint8Array(2 * length);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    this.#bytes.set(bytes, this.length);
    this.length = length;
  }

  /** @param {number} length */
  truncate(length) {
    this.length = length;
  }

  /** @param {string} name */
  #save(name) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([this.#bytes.subarray(0, this.length)]));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}
