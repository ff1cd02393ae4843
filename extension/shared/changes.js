// Telling every open page that the user has taught something. Only storage reaches content scripts and pages alike.

export function announceTeaching() {
  return chrome.storage.local.set({ taught: crypto.randomUUID() });
}

/** @param {() => unknown} listener In a tab that is out of sight it waits, so that the one in front is served first. */
export function onTeaching(listener) {
  let isStale = false;
  function catchUp() {
    if (!isStale || document.hidden) return;
    isStale = false;
    listener();
  }
  chrome.storage.local.onChanged.addListener(({ taught }) => {
    isStale ||= Boolean(taught?.newValue);
    catchUp();
  });
  document.addEventListener("visibilitychange", catchUp);
}
