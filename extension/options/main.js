// The options page, which is also the page that opens after installation.

import "../shared/double-clicks.js";
import { attempt } from "../shared/attempt.js";
import { initConnection } from "./connection.js";
import { initControls } from "./controls.js";
import { drawLessons } from "./lessons.js";
import { initTransfer } from "./transfer.js";

initConnection(() => drawLessons().catch((error) => attempt(() => Promise.reject(error))));
initControls();
initTransfer();
