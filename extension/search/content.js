// A content script cannot be a module, so this one imports the real one. It also asks for the modules deep in that
// one's imports, which would otherwise be fetched a level at a time.
for (const module of "main search layout stand column more reading/domains reading/blocks reading/redirects".split(
  " ",
)) {
  import(chrome.runtime.getURL(`search/${module}.js`));
}
