// Dialogues with a REPL or a debugger, in which each turn returns only the new output.

/** @import { Client } from "./client.js" */
/** @import { Options } from "./pane.js" */

export class Session {
  #client

  /**
   * @param {Client} client
   * @param {string} target
   * @param {import("#wire").SessionResult} [first]
   */
  constructor(client, target, first) {
    this.pane = client.pane(target)
    /** The turn that started it, if `exec` made this object. */
    this.first = first
    this.#client = client
  }

  /**
   * Sends a line, and waits for `trigger`, or with `until: "input"` until the program reads again.
   * @param {string} text
   * @param {Options<"sessionSend", "text">} [options]
   */
  send(text, options) {
    return this.#client.call("sessionSend", { paneID: this.pane.id, text, ...options })
  }

  /** @param {Options<"sessionWait">} [options] */
  wait(options) {
    return this.#client.call("sessionWait", { paneID: this.pane.id, ...options })
  }

  /** @param {Options<"sessionRead">} [options] */
  read(options) {
    return this.#client.call("sessionRead", { paneID: this.pane.id, ...options })
  }

  /** @param {Options<"sessionEvents">} [options] */
  async events(options) {
    return (await this.#client.call("sessionEvents", { paneID: this.pane.id, ...options })).events
  }

  close() {
    return this.pane.close()
  }
}

export class Sessions {
  #client

  /** @param {Client} client */
  constructor(client) {
    this.#client = client
  }

  /**
   * Starts a program, and takes its first turn.
   * @param {string} name
   * @param {string} command
   * @param {Options<"sessionExec", "name" | "command">} [options]
   */
  async exec(name, command, options) {
    const first = await this.#client.call("sessionExec", { name, command, ...options })
    return new Session(this.#client, first.paneID, first)
  }

  /** @param {string} name */
  get(name) {
    return new Session(this.#client, name)
  }

  async list() {
    return (await this.#client.call("sessionList", {})).sessions
  }
}
