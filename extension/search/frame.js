// A frame of the extension's own on the page, and the private line to it. The page can read neither.

/**
 * Through the style object, which no content security policy forbids. Numbers are pixels.
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} styles
 */
export function style(element, styles) {
  for (const [name, value] of Object.entries(styles))
    element.style.setProperty(name, typeof value === "number" ? `${value}px` : value, "important");
}

/**
 * An element that the page's style sheets do not reach.
 * @param {Record<string, string | number>} styles
 */
export function bareElement(styles) {
  const element = document.createElement("div");
  style(element, { all: "initial", display: "block", ...styles });
  return element;
}

/**
 * @template {{type: string}} Sent
 * @template Received
 */
export class Frame {
  host = bareElement({ position: "absolute", visibility: "hidden", width: 280, height: 1, overflow: "hidden" });
  #iframe = document.createElement("iframe");
  /** @type {MessagePort | null} */
  #port = null;
  /** The latest message of each kind that describes a state, for a frame that loads late or again. @type {Map<string, Sent>} */
  #state = new Map();

  /**
   * @param {{page: string, title: string}} content
   * @param {Promise<{frameKey: string}>} key Tells the frame that the line comes from here, not from the page.
   * @param {(message: Received) => void} listener
   */
  constructor({ page, title }, key, listener) {
    style(this.#iframe, { display: "block", width: "100%", height: "100%", border: 0 });
    Object.assign(this.#iframe, { src: chrome.runtime.getURL(page), title });
    this.#iframe.addEventListener("load", async (event) => {
      if (!event.isTrusted) return;
      const { frameKey } = await key;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => listener(data);
      this.#iframe.contentWindow?.postMessage(frameKey, chrome.runtime.getURL("").slice(0, -1), [port2]);
      this.#port = port1;
      for (const message of this.#state.values()) port1.postMessage(message);
    });
    this.host.attachShadow({ mode: "open" }).append(this.#iframe);
  }

  /** @param {Sent} message */
  send(message) {
    this.#port?.postMessage(message);
  }

  /**
   * Sends a message that holds until the next of its type.
   * @param {Sent} message
   */
  setState(message) {
    this.#state.set(message.type, message);
    this.send(message);
  }

  /**
   * A frame is see-through only while its element has the colour scheme of its page.
   * @param {boolean} dark
   */
  setDark(dark) {
    style(this.#iframe, { "color-scheme": dark ? "dark" : "light" });
  }

  focus() {
    this.#iframe.focus({ preventScroll: true });
  }

  /**
   * A browser will not drop into a frame from the page around it. While this is on, the host takes the drop instead.
   * @param {boolean} on
   */
  catchDrops(on) {
    style(this.#iframe, { "pointer-events": on ? "none" : "auto" });
  }
}
