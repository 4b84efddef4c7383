// The page's entry point.

import { open } from "./open.js";

open(JSON.parse(document.getElementById("site")?.textContent ?? ""));
