// The entry module of a Galactica report.

import { startReport } from "../../assets/replay.js";
import { makeBoard } from "./board.js";

startReport(makeBoard);
