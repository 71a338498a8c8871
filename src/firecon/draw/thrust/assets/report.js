// The entry module of a Full Thrust report.

import { startReport } from "../../assets/replay.js";
import { makeBoard } from "./board.js";

startReport(makeBoard);
