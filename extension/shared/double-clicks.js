// Importing this makes a double click one click. The second would hit whatever the first has put under the pointer:
// a confirmation, an Undo, or the next entry of a list.

addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);
