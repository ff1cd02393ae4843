// The sidebar's host element, and the private line to the frame in it. The page can read neither.

import { HIGHEST } from "./placement.js";

/** @import { FromFrame, ToFrame } from "../shared/messages.js" */
/** @import { Place } from "./placement.js" */

const MARGIN = 12;

/**
 * Through the style object, which no content security policy forbids.
 * @param {HTMLElement} element
 * @param {Record<string, string>} styles
 */
function style(element, styles) {
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value, "important");
}

export class Frame {
  host = document.createElement("div");
  #iframe = document.createElement("iframe");
  /** @type {MessagePort | null} */
  #port = null;
  /** The latest message of each kind that describes a state, for a frame that loads late or again. @type {Map<string, ToFrame>} */
  #state = new Map();
  #size = { width: 0, height: 0 };
  /** @type {Place | "left" | "right" | null} */
  #place = null;

  /**
   * @param {Promise<{frameKey: string}>} key Tells the frame that the line comes from here, not from the page.
   * @param {(message: FromFrame) => void} listener
   */
  constructor(key, listener) {
    const address = chrome.runtime.getURL("sidebar/sidebar.html");
    style(this.host, { all: "initial", position: "fixed", "z-index": "120", visibility: "hidden", top: "0" });
    style(this.host, { width: "280px", height: "1px", overflow: "hidden" });
    style(this.#iframe, { display: "block", width: "100%", height: "100%", border: "0" });
    Object.assign(this.#iframe, { src: address, title: "Sidecat: topics of these results" });
    this.#iframe.addEventListener("load", async (event) => {
      if (!event.isTrusted) return;
      const { frameKey } = await key;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (/** @type {MessageEvent<FromFrame>} */ { data }) => {
        if (data.type !== "size") return listener(data);
        this.#size = data;
        this.#layOut();
      };
      this.#iframe.contentWindow?.postMessage(frameKey, chrome.runtime.getURL("").slice(0, -1), [port2]);
      this.#port = port1;
      for (const message of this.#state.values()) port1.postMessage(message);
    });
    this.host.attachShadow({ mode: "open" }).append(this.#iframe);
    this.attach();
  }

  /** Beside the body, where no engine's framework looks. */
  attach() {
    if (!this.host.isConnected) document.documentElement?.append(this.host);
  }

  /** @param {ToFrame} message */
  send(message) {
    if (message.type === "show" || message.type === "look" || message.type === "more")
      this.#state.set(message.type, message);
    this.#port?.postMessage(message);
  }

  /**
   * @param {Place | "left" | "right"} place Or the edge of the window to which it is folded.
   * @param {boolean} floats It lies over the page's content, because the user asked for it.
   */
  show(place, floats) {
    this.#place = place;
    this.host.id = "sidecat";
    style(this.host, {
      "box-shadow": `0 0 0 1px #8884${floats ? ", 0 4px 18px #0004" : ""}`,
      "z-index": floats ? "2147483000" : "120",
    });
    this.#layOut();
  }

  hide() {
    this.#place = null;
    this.host.removeAttribute("id");
    style(this.host, { visibility: "hidden" });
  }

  #layOut() {
    const [place, { width, height }] = [this.#place, this.#size];
    if (!place || !height) return;
    if (typeof place === "string") {
      const corners = place === "right" ? "10px 0 0 10px" : "0 10px 10px 0";
      style(this.host, {
        left: "auto",
        right: "auto",
        [place]: "0",
        top: `${HIGHEST * 2}px`,
        "border-radius": corners,
      });
    } else {
      style(this.host, { left: `${place.left}px`, right: "auto", top: `${place.top}px`, "border-radius": "12px" });
    }
    const [top, across] = typeof place === "string" ? [0, width] : [place.top, place.width];
    style(this.host, {
      width: `${across}px`,
      height: `min(${height}px, 100vh - ${top + MARGIN}px)`,
      visibility: "visible",
    });
  }

  focus() {
    this.#iframe.focus();
    this.send({ type: "focus" });
  }

  /**
   * A browser will not drop into a frame from the page around it. While this is on, the host takes the drop instead.
   * @param {boolean} on
   */
  catchDrops(on) {
    style(this.#iframe, { "pointer-events": on ? "none" : "auto" });
  }
}
