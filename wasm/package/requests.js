// Turns the fields of a call into the request that a client would send to the server.

/**
 * @typedef {object} Operation
 * @property {string} name Its `operationId`.
 * @property {boolean} hasId
 * @property {string} takes The fields go into its `query`, or its body is `json` or a `file`.
 * @property {boolean} givesJson
 *
 * @typedef {{operation: string, id: string, query: string, body: Uint8Array}} Request
 */

/**
 * @param {Operation} operation
 * @param {Record<string, any>} fields
 * @returns {Promise<Request>}
 */
export async function requestOf({ name, hasId, takes }, fields) {
  const { id, ...withoutId } = fields;
  const rest = hasId ? withoutId : fields;
  const request = { operation: name, id: String(id ?? ""), query: "", body: new Uint8Array() };
  if (takes === "json") return { ...request, body: new TextEncoder().encode(jsonOf(rest)) };
  if (takes === "query") return { ...request, query: queryOf(rest) };
  const { record, ...others } = rest;
  const body = new Uint8Array(await new Blob([record ?? ""]).arrayBuffer());
  return { ...request, query: queryOf(others), body };
}

/**
 * JSON would refuse a BigInt, and would turn NaN into null, which counts as absent.
 *
 * @param {unknown} value
 */
function jsonOf(value) {
  const isOddNumber = (/** @type {unknown} */ part) =>
    typeof part === "bigint" || (typeof part === "number" && !isFinite(part));
  return JSON.stringify(value, (_, part) => (isOddNumber(part) ? String(part) : part));
}

/** @param {Record<string, unknown>} fields */
function queryOf(fields) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    if (value instanceof Date) query.append(name, value.toJSON() ?? String(value));
    else query.append(name, value && typeof value === "object" ? jsonOf(value) : String(value ?? ""));
  }
  return query.toString();
}
