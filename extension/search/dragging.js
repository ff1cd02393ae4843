// Dragging a result's own link from the page onto a row of the sidebar.

/** @import { Frame } from "./frame.js" */
/** @import { FromSidebar, ToSidebar } from "./messages.js" */

/**
 * @param {Frame<ToSidebar, FromSidebar>} frame
 * @param {(target: Node) => number} resultAt The index of the result that holds a node, or -1.
 * @param {AbortSignal} signal
 */
export function relayDrags(frame, resultAt, signal) {
  let result = -1;
  /**
   * A page can forge events, but not trusted ones.
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: DragEvent) => void} listener
   */
  const on = (target, type, listener) =>
    target.addEventListener(type, (event) => event.isTrusted && listener(/** @type {DragEvent} */ (event)), {
      signal,
      capture: true,
    });

  on(window, "dragstart", ({ target }) => {
    result = resultAt(/** @type {Node} */ (target));
    frame.catchDrops(result >= 0);
  });
  for (const type of ["dragenter", "dragover", "drop"]) {
    on(frame.host, type, (event) => {
      if (result < 0) return;
      event.preventDefault();
      const { left, top } = frame.host.getBoundingClientRect();
      frame.send({ type: "drag", result, x: event.clientX - left, y: event.clientY - top, dropped: type === "drop" });
    });
  }
  on(frame.host, "dragleave", () => frame.send({ type: "dragEnd" }));
  on(window, "dragend", () => {
    result = -1;
    frame.catchDrops(false);
    frame.send({ type: "dragEnd" });
  });
}
