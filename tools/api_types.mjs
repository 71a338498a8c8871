// Writes the HTTP API's types to build/api.d.ts, which the pages' comments import as "#api".
//
// openapi-typescript prints them with TypeScript 5, whose library TypeScript 7 does not have.
// That is why package.json holds both. TypeScript 7 does the checking.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const python = process.env.DEV_PYTHON ?? ".venv/bin/python";
const spec = JSON.parse(execFileSync(python, ["tools/openapi.py"], { encoding: "utf8" }));
const types = await openapiTS(spec, { rootTypes: true, rootTypesNoSchemaPrefix: true });
mkdirSync("build", { recursive: true });
// Python's `dict[str, Any]` is left unchecked here too.
writeFileSync("build/api.d.ts", astToString(types).replaceAll("string]: unknown", "string]: any"));
