import { exchange, release } from "./connection.js"
import { otherwise } from "./error.js"
import { Pane } from "./pane.js"
import { Place, startPrivateServer } from "./place.js"
import { Commands, Pty } from "./pty.js"
import { Sessions } from "./sessions.js"
import { openStream } from "./stream.js"
import { Workers } from "./workers.js"

/** @import { Event, PaneInfo, Requests } from "#wire" */
/** @import { Options } from "./pane.js" */

/**
 * @typedef {object} Abortable
 * @property {AbortSignal} [signal] ends the call, and never a program
 */

/** Talks to one server, which it starts when a request needs one. With `host`, that is on another machine, through ssh. */
export class Client {
  /** @type {Pty} */
  pty = new Pty(this)
  /** @type {Commands} */
  commands = new Commands(this)
  /** @type {Sessions} */
  sessions = new Sessions(this)
  /** @type {Workers} */
  workers = new Workers(this)
  expectTimeoutMs = 10_000
  snapshotDir = "."
  updatesSnapshots = Boolean(process.env.PTYTEST_UPDATE)

  #place
  /** @type {(() => Promise<void>) | undefined} */
  #stopServer
  /**
   * Requests wait for this, so that `events()` misses nothing that they cause.
   * @type {Promise<unknown>}
   */
  #listening = Promise.resolve()

  /** @param {{ socket?: string, host?: string, sshArgs?: string[] }} [options] */
  constructor(options = {}) {
    this.#place = new Place(options)
    this.socket = this.#place.socket
  }

  /** Returns a client with a private server. That and all its programs end at `close`, or when this process does. */
  static async isolated() {
    const { socket, stop } = await startPrivateServer()
    const client = new Client({ socket })
    client.#place.isPrivate = true
    client.#stopServer = stop
    return client
  }

  /**
   * Sends any of the socket's requests.
   * @template {Exclude<keyof Requests, "stream">} Type
   * @param {Type} type
   * @param {Requests[Type]["request"] & (Type extends "signal" ? unknown : Abortable)} request
   * @returns {Promise<Requests[Type]["reply"]>}
   */
  async call(type, request) {
    // The request of that name has a field of that name.
    const { signal, ...fields } = /** @type {Abortable} */ (type === "signal" ? {} : request)
    await this.#listening
    const { reply, lines } = await exchange(this.#place, type, type === "signal" ? request : fields, signal)
    release(this.#place, lines)
    return reply
  }

  /** @param {import("#wire").StreamRequest & Abortable} request */
  stream({ signal, ...request }) {
    return openStream(this.#place, request, signal)
  }

  /**
   * Opens a pane in a tab of its own, with a program or else the user's shell.
   * @param {string[]} [argv]
   * @param {Options<"newTab", "argv">} [options]
   */
  async open(argv, options) {
    return this.pane((await this.call("newTab", { argv, ...options })).paneID)
  }

  /**
   * Stands for the pane with a UUID or a name, or "pid:N".
   * @param {string} target
   * @returns {Pane}
   */
  pane(target) {
    return new Pane(this, target)
  }

  /**
   * Returns every pane, which with no server is none.
   * @returns {Promise<PaneInfo[]>}
   */
  list() {
    return this.call("list", {}).then((reply) => reply.panes, otherwise([], "server-not-running"))
  }

  /**
   * Returns an endless iterator of agents' events, or with `all` every pane's, from now or after a sequence number.
   * An event of the kind "gap" stands for those that were dropped before they were read.
   * @param {{ after?: number, all?: boolean } & Abortable} [options]
   * @returns {AsyncGenerator<Event, void>}
   */
  events({ after, ...options } = {}) {
    const first = after ?? this.call("events", { signal: options.signal }).then((reply) => reply.latestSequence)
    this.#listening = Promise.allSettled([this.#listening, first]).then(() => {})
    return this.#follow(first, options)
  }

  /**
   * @param {number | Promise<number>} first
   * @param {Options<"events">} options
   * @returns {AsyncGenerator<Event, void>}
   */
  async *#follow(first, options) {
    for (let cursor = await first; ; ) {
      const reply = await this.call("events", { afterSequence: cursor, ...options })
      if (reply.gap) yield { kind: "gap", sequence: cursor, paneID: "", provider: "", runID: null, occurredAt: new Date(), synthesized: true }
      yield* reply.records
      cursor = reply.latestSequence
    }
  }

  /** Ends a private server. On any other, programs run on, and only this client's PTYs that have ended are closed. */
  close() {
    return this.#stopServer?.() ?? this.pty.closeEnded()
  }
}
