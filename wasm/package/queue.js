// Hands messages to the engine's thread, one at a time.

/** @import { Message, Reply } from "./replies.js" */

/**
 * @typedef {object} Thread
 * @property {(message: Message) => void} send
 * @property {() => void} rest It has nothing to do, and need not keep the program alive.
 * @property {() => void} stop
 *
 * @typedef {(onReply: (reply: Reply) => void, onFailure: (error: Error) => void) => Thread} StartThread
 * @typedef {{message: Message, resolve: (reply: Reply) => void, reject: (error: unknown) => void}} Job
 */

/**
 * A search hears nothing until it ends, unless memory is shared, which needs special headers. So it
 * is stopped with its thread. Work that ends within this time is cheaper than a new thread.
 */
const GRACE_MS = 25;

export class Queue {
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | undefined} */
  #running;
  /** @type {Thread | undefined} */
  #thread;

  /** @param {StartThread} startThread The first thread starts while the module is compiled. */
  constructor(startThread) {
    this.startThread = startThread;
    this.#thread = this.#newThread();
    this.#thread.rest();
  }

  /**
   * @param {Message} message
   * @param {AbortSignal} [signal]
   * @returns {Promise<Reply>}
   */
  ask(message, signal) {
    let abort = () => {};
    /** @type {Promise<Reply>} */
    const reply = new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { message, resolve, reject };
      abort = () => this.#callOff(job, signal?.reason);
      signal?.addEventListener("abort", abort);
      this.#waiting.push(job);
      if (!this.#running) this.#runNext();
    });
    return reply.finally(() => signal?.removeEventListener("abort", abort));
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #callOff(job, reason) {
    job.reject(reason);
    this.#waiting = this.#waiting.filter((other) => other !== job);
    setTimeout(() => this.#running === job && this.#replaceThread(), GRACE_MS);
  }

  #runNext() {
    this.#running = this.#waiting.shift();
    if (!this.#running) return this.#thread?.rest();
    try {
      this.#thread ??= this.#newThread();
      this.#thread.send(this.#running.message);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** What a thread still says after it was stopped is not heard. */
  #newThread() {
    const thread = this.startThread(
      (reply) => thread === this.#thread && this.#succeed(reply),
      (error) => thread === this.#thread && this.#fail(error),
    );
    return thread;
  }

  /** @param {Reply} reply */
  #succeed(reply) {
    this.#running?.resolve(reply);
    this.#runNext();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#running?.reject(error);
    this.#replaceThread();
  }

  #replaceThread() {
    this.#thread?.stop();
    this.#thread = undefined;
    this.#runNext();
  }
}
