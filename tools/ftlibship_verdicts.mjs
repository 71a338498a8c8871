// Prints, as CSV, what ftLibShip's own validator makes of each ship in a fleet file.
// node tools/ftlibship_verdicts.mjs PATH/TO/ftLibShip/dist/index.js FLEET.json

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [library, fleet] = process.argv.slice(2);
const { evaluate, validate } = await import(pathToFileURL(library));
console.log("name,mass,points,cpv,errors");
for (const ship of JSON.parse(readFileSync(fleet, "utf8")).ships) {
  const { code, evalErrors } = validate(JSON.stringify(ship));
  const { mass, points, cpv } = evaluate(ship);
  console.log([ship.name, mass, points, cpv, evalErrors?.join(" ") ?? code ?? ""].join(","));
}
