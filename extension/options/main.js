// The options page, which is also the page that opens after installation.

import "../shared/double-clicks.js";
import { initConnection } from "./connection.js";
import { initControls } from "./controls.js";
import { drawLessons, initLessons } from "./lessons.js";
import { initSites } from "./sites.js";
import { initTransfer } from "./transfer.js";

initLessons();
initConnection(drawLessons);
initSites();
initControls();
initTransfer();
