// Terminals that are driven by raw bytes, and known by their pids.

import { otherwise } from "./error.js"
import { presentOf } from "./recording.js"

/** @import { Abortable, Client } from "./client.js" */

/**
 * @typedef {object} Listeners
 * @property {(data: Uint8Array) => unknown} [onData] gets the output. If it returns a promise, reading waits for that
 * @property {(bytes: number) => unknown} [onMissed] is told where bytes were dropped because they were read more than 16 MiB late
 *
 * @typedef {object} PtyResult
 * @property {number} exitCode 128 plus the signal's number, if the program was killed
 * @property {number} missed
 */

/** It keeps its output and exit code until it is closed. */
export class PtyHandle {
  #client
  #offset
  #options
  #leaving = new AbortController()
  /** @type {Promise<PtyResult> | undefined} */
  #result

  /**
   * @param {Client} client
   * @param {{ pid: number, paneID: string, offset: number }} from
   * @param {Listeners & Abortable} options
   */
  constructor(client, { pid, paneID, offset }, options) {
    this.pid = pid
    this.pane = client.pane(paneID)
    this.#client = client
    this.#offset = offset
    this.#options = options
    if (options.onData) this.wait().catch(() => {}) // the caller's own wait reports it
  }

  /**
   * Resolves once the program has ended and `onData` has had all its output.
   * @returns {Promise<PtyResult>}
   */
  wait() {
    return (this.#result ??= this.#follow())
  }

  async #follow() {
    const { onData, onMissed, signal } = this.#options
    const either = AbortSignal.any([this.#leaving.signal, signal ?? this.#leaving.signal])
    const result = { exitCode: -1, missed: 0 }
    for await (const output of await this.pane.stream({ offset: this.#offset, signal: either })) {
      result.missed += output.missed ?? 0
      result.exitCode = output.exitCode ?? result.exitCode
      if (output.missed) await onMissed?.(output.missed)
      if (output.data) await onData?.(output.data)
    }
    return result
  }

  /** Stops listening, and rejects a wait. The program runs on. */
  disconnect() {
    this.#leaving.abort()
  }

  kill() {
    return this.#client.pty.kill(this.pid)
  }

  close() {
    return this.pane.close()
  }
}

export class Pty {
  #client
  /** @type {Set<string>} */
  #created = new Set()

  /** @param {Client} client */
  constructor(client) {
    this.#client = client
  }

  /**
   * Starts the user's shell, which is killed after `timeoutMs`: 60,000 by default, and unlimited if 0.
   * @param {{ cols: number, rows: number, user?: string, cwd?: string, envs?: Record<string, string>, timeoutMs?: number } & Listeners & Abortable} options
   */
  async create(options) {
    const { cols, rows, user, cwd, envs, timeoutMs = 60_000, signal } = options
    const made = await this.#client.call("newTab", { cols, rows, user, cwd, env: envs, killAfterMs: timeoutMs, keep: true, signal })
    this.#created.add(made.paneID)
    return new PtyHandle(this.#client, { ...made, offset: 0 }, options)
  }

  /**
   * Returns a handle that gets the output from now on.
   * @param {number} pid
   * @param {Listeners & Abortable} [options]
   */
  async connect(pid, options = {}) {
    return new PtyHandle(this.#client, { ...(await presentOf(this.#client, `pid:${pid}`, options.signal)), pid }, options)
  }

  /**
   * @param {number} pid
   * @param {Uint8Array} data
   */
  sendInput(pid, data) {
    return this.#client.pane(`pid:${pid}`).send(data)
  }

  /**
   * @param {number} pid
   * @param {{ cols: number, rows: number }} size
   */
  resize(pid, size) {
    return this.#client.pane(`pid:${pid}`).resize(size)
  }

  /**
   * Sends SIGKILL, and reports whether there was a running PTY to send it to.
   * @param {number} pid
   * @returns {Promise<boolean>}
   */
  kill(pid) {
    return this.#client.call("kill", { paneID: `pid:${pid}` }).then(() => true, otherwise(false, "pane-not-found", "pane-exited", "server-not-running"))
  }

  /** Closes those that this client created and whose programs have ended. */
  async closeEnded() {
    for (const pane of this.#created.size ? await this.#client.list() : []) {
      if (pane.exitCode !== undefined && this.#created.delete(pane.paneID)) await this.#client.pane(pane.paneID).close()
    }
  }
}

export class Commands {
  #client

  /** @param {Client} client */
  constructor(client) {
    this.#client = client
  }

  /** Returns the program of each pane that still has one. */
  async list() {
    const running = (await this.#client.list()).filter((pane) => pane.activity !== "exited")
    return running.map(({ pid, command, cwd, paneID }) => ({ pid, cmd: command, cwd, paneID }))
  }
}
