// The entry module of a Full Thrust report.

import { startReport } from "../../assets/page.js";
import { makeBoard } from "./board.js";

startReport(makeBoard);
