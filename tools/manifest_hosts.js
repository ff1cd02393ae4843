// Writes the engine list's hosts into the manifest. Run it after changing them: node tools/manifest_hosts.js

import { readFileSync, writeFileSync } from "node:fs";
import { ENGINES } from "../extension/search/reading/engine-list.js";

const file = new URL("../extension/manifest.json", import.meta.url);
const lines = [...new Set(ENGINES.flatMap(({ hosts }) => hosts))].map((host) => `        "https://${host}/*"`);
// Only this list is replaced, so that the rest keeps the formatter's layout.
const MATCHES = /("content_scripts":.*?"matches": \[)[^\]]*/s;
writeFileSync(file, readFileSync(file, "utf8").replace(MATCHES, `$1\n${lines.join(",\n")}\n      `));
