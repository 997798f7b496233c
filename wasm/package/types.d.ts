import type { Engine } from "./generated/methods.js";

export type * from "./generated/methods.js";
export type * from "./generated/schema.js";

/** Starts an engine on a thread of its own. It answers one call at a time. */
export function load(): Promise<Engine>;

/** A call was refused, as the server would refuse it. */
export class ProblemError extends Error {
  private constructor();
  /** What went wrong, for programs. Codes are stable, and more may be added. */
  readonly code: string;
  /** The HTTP status that the server would give. */
  readonly status: number;
  /** What went wrong and what to do, for people. */
  readonly detail: string;
  /** The field of the request that is at fault, if one is. */
  readonly field: string | undefined;
}
