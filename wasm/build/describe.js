// Writes the package's table of operations and its types, from the OpenAPI document.

import { readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const GENERATED = new URL("../package/generated/", import.meta.url);
const JSON_TYPE = "application/json";
const ANSWER_TYPES = [JSON_TYPE, "text/plain", "image/svg+xml"];

/** @typedef {Record<string, any>} Part Any part of the document. */

/** @type {Part} */
const document = JSON.parse(readFileSync(new URL("../../openapi/openapi.json", import.meta.url), "utf8"));

/** @param {Part} item Each path has one method. */
const operationOf = (item) => item.get ?? item.post;

/** @param {Part} operation */
function successOf({ responses }) {
  const status = "201" in responses ? 201 : 200;
  return { status, type: Object.keys(responses[status].content)[0] };
}

/** @param {Part} operation */
const isOffered = (operation) => !operation.tags.includes("rooms") && ANSWER_TYPES.includes(successOf(operation).type);

/** @param {Part} operation */
const methodOf = ({ operationId }) =>
  operationId.replace(/_(.)/g, (/** @type {string} */ part) => part[1].toUpperCase());

/**
 * @param {Part} operation
 * @param {"path" | "query"} place
 * @returns {Part[]}
 */
const parametersIn = ({ parameters = [] }, place) => parameters.filter((/** @type {Part} */ one) => one.in === place);

/** @param {Part} operation */
function inputOf({ requestBody }) {
  if (!requestBody) return "query";
  return JSON_TYPE in requestBody.content ? "json" : "file";
}

/** @param {Part} operation */
function rowOf(operation) {
  return {
    name: operation.operationId,
    hasId: parametersIn(operation, "path").length > 0,
    takes: inputOf(operation),
    givesJson: successOf(operation).type === JSON_TYPE,
  };
}

/** @param {Part} operation */
function signatureOf(operation) {
  const own = `operations["${operation.operationId}"]`;
  const { hasId, takes } = rowOf(operation);
  const query = parametersIn(operation, "query");
  const parts = [
    hasId && `${own}["parameters"]["path"]`,
    query.length > 0 && `NonNullable<${own}["parameters"]["query"]>`,
    takes === "json" && `NonNullable<${own}["requestBody"]>["content"]["${JSON_TYPE}"]`,
    takes === "file" && "{ /** The file, best as it was saved. */ record: string | Blob | ArrayBuffer | Uint8Array }",
  ];
  const fields = parts.filter(Boolean).join(" & ") || "Record<string, never>";
  const isOptional = !hasId && takes !== "file" && !query.some(({ required }) => required);
  const { status, type } = successOf(operation);
  const about = `${operation.summary}. ${operation.description ?? ""}`.replaceAll("\n", " ").trim();
  const answer = `${own}["responses"][${status}]["content"]["${type}"]`;
  return `  /** ${about} */
  ${methodOf(operation)}(fields${isOptional ? "?" : ""}: ${fields}, options?: CallOptions): Promise<${answer}>;`;
}

/**
 * The schemas that `part` names, and those that they name.
 *
 * @param {Part} part
 * @param {Part} [found]
 */
function schemasFor(part, found = {}) {
  for (const [, name] of JSON.stringify(part).matchAll(/"#\/components\/schemas\/(\w+)"/g)) {
    if (name in found) continue;
    found[name] = document.components.schemas[name];
    schemasFor(found[name], found);
  }
  return found;
}

const paths = Object.fromEntries(Object.entries(document.paths).filter(([, item]) => isOffered(operationOf(item))));
const operations = Object.values(paths).map(operationOf);
const stateless = { openapi: document.openapi, info: document.info, paths, components: { schemas: schemasFor(paths) } };
const table = Object.fromEntries(operations.map((operation) => [methodOf(operation), rowOf(operation)]));

const files = {
  "operations.js": `export const OPERATIONS = ${JSON.stringify(table, null, 2)};\n`,
  "schema.d.ts": astToString(await openapiTS(stateless, { rootTypes: true, rootTypesNoSchemaPrefix: true })),
  "methods.d.ts": `import type { operations } from "./schema.js";

export interface CallOptions {
  /** Stops the work. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Engine {
${operations.map(signatureOf).join("\n")}
}
`,
};
for (const [name, text] of Object.entries(files)) writeFileSync(new URL(name, GENERATED), text);
