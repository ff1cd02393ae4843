// A daemon that hangs looks just like one on a busy machine, so a page says that it waits, and goes on waiting.

/** @import { Trouble } from "./messages.js" */

const SLOW_MS = 3000;
const SLOW = {
  problem: "Sidecat’s daemon is slow to answer.",
  fix: "Still waiting. If it stays so, run `sidecat stop` in a terminal to have it started afresh.",
};

/**
 * @template Answer
 * @param {Promise<Answer>} answer
 * @param {(trouble: Trouble) => unknown} onSlow
 */
export function whenSlow(answer, onSlow) {
  const timer = setTimeout(() => onSlow(SLOW), SLOW_MS);
  return answer.finally(() => clearTimeout(timer));
}
