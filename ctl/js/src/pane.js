import { mkdir, readFile, writeFile } from "node:fs/promises"
import { dirname, extname, resolve } from "node:path"
import { MyttyError, otherwise } from "./error.js"
import { record, saveArtifacts } from "./recording.js"

/** @import { Requests } from "#wire" */
/** @import { Abortable, Client } from "./client.js" */

/**
 * A request's fields, less those that a method takes otherwise.
 * @template {keyof Requests} Type
 * @template {string} [Taken=never]
 * @typedef {Omit<Requests[Type]["request"], "paneID" | "jobID" | Taken> & Abortable} Options
 */

// How long a screen stands still before it is saved as a snapshot.
const settledMs = 500

/** A program and its screen. Patterns are Go's regular expressions, with ^ and $ matching at each line. */
export class Pane {
  #client

  /**
   * @param {Client} client
   * @param {string} target
   */
  constructor(client, target) {
    this.id = target
    this.#client = client
  }

  /**
   * Runs a command in the pane's shell. It returns early if that asks a question, which `{ input }` answers.
   * @param {string | Options<"run">} command
   * @param {Options<"run", "command">} [options]
   */
  run(command, options) {
    return this.#client.call("run", { paneID: this.id, ...(typeof command === "string" ? { command } : command), ...options })
  }

  /**
   * Resolves once the program's terminal has all of it.
   * @param {string | Uint8Array} text
   * @param {{ enter?: boolean, paste?: boolean } & Abortable} [options]
   */
  async send(text, { enter, ...options } = {}) {
    await this.#client.call("send", { paneID: this.id, ...(typeof text === "string" ? { text } : { data: text }), pressEnter: enter, ...options })
  }

  /**
   * Presses keys such as "enter", "down" and "ctrl+c".
   * @param {...string} keys
   */
  async press(...keys) {
    await this.#client.call("sendKey", { paneID: this.id, keys })
  }

  /**
   * Clicks the middle of a pattern's match, or at a column and a row from 0.
   * @param {string | RegExp | import("#wire").Point} target
   * @param {Partial<Options<"mouse", "text" | "at">>} [options]
   */
  async click(target, options) {
    const where = typeof target === "string" || target instanceof RegExp ? { text: inGo(target) } : { at: target }
    await this.#client.call("mouse", { paneID: this.id, action: "click", ...where, ...options })
  }

  /**
   * Waits for the screen, and rejects with an error that shows it if that does not come.
   * @param {string | RegExp | Options<"expect">} text
   * @param {Options<"expect", "text">} [options]
   */
  async expect(text, options) {
    const wanted = typeof text === "string" || text instanceof RegExp ? { text: inGo(text) } : text
    return await this.#client.call("expect", { paneID: this.id, timeoutMs: this.#client.expectTimeoutMs, ...wanted, ...options })
  }

  /**
   * Waits until the screen is the text in a file. With PTYTEST_UPDATE=1 it writes that, once the screen stands still.
   * @param {string} path
   * @param {{ styles?: boolean, mask?: string, allowBlank?: boolean } & Abortable} [options]
   */
  async expectSnapshot(path, { allowBlank, ...form } = {}) {
    const file = resolve(this.#client.snapshotDir, path)
    const failure = (/** @type {string} */ message) => new MyttyError("expectation-failed", message)
    const blank = "is blank, which a crash would match; pass allowBlank if that is meant"
    if (this.#client.updatesSnapshots) {
      const timeoutMs = this.#client.expectTimeoutMs + settledMs
      const seen = await this.#client.call("snapshot", { paneID: this.id, ...form, allowBlank, stableMs: settledMs, timeoutMs })
      if (seen.timedOut || !(seen.text || allowBlank)) throw failure(`the screen ${seen.text ? "keeps changing" : blank}`)
      await mkdir(dirname(file), { recursive: true })
      await writeFile(file, seen.text + "\n")
      return
    }
    const snapshot = await readFile(file, "utf8").catch((error) => Promise.reject(failure(`${error.message}; run with PTYTEST_UPDATE=1 to write it`)))
    if (!snapshot.trim() && !allowBlank) throw failure(`${file} ${blank}`)
    await this.expect({ snapshot, ...form })
  }

  /**
   * Waits for `until`, `text`, `gone`, `stableMs` or `port`. A timeout is no error: the result says `timedOut`.
   * @param {Options<"wait">} options
   */
  wait(options) {
    return this.#client.call("wait", { paneID: this.id, ...options })
  }

  /** @param {Options<"read">} [options] */
  async read(options) {
    return (await this.#client.call("read", { paneID: this.id, ...options })).content
  }

  /**
   * Returns a PNG, or an SVG if the path ends so, and writes it there.
   * @param {string} [path]
   */
  async screenshot(path) {
    const format = /** @type {"png" | "svg"} */ (extname(path ?? "screen.png").slice(1).toLowerCase()) // the server refuses any other
    const { data } = await this.#client.call("screenshot", { paneID: this.id, format })
    if (path) await writeFile(path, data)
    return data
  }

  /**
   * Records a .cast or a .gif until `stop()`. With `keys`, the input is in it too.
   * @param {string} path
   * @param {{ keys?: boolean } & Abortable} [options]
   */
  record(path, options = {}) {
    return record(this.#client, this.id, path, options)
  }

  /**
   * Writes history.txt, screen.png and output.cast there.
   * @param {string} folder
   */
  saveArtifacts(folder) {
    return saveArtifacts(this.#client, this.id, folder)
  }

  /**
   * Opens the raw output, from now or from an offset.
   * @param {Options<"stream">} [options]
   */
  stream(options) {
    return this.#client.stream({ paneID: this.id, ...options })
  }

  /** @param {{ cols: number, rows: number }} size */
  async resize({ cols, rows }) {
    await this.#client.call("resize", { paneID: this.id, cols, rows })
  }

  /**
   * @param {string[]} [argv]
   * @param {Options<"split", "argv">} [options]
   * @returns {Promise<Pane>}
   */
  async split(argv, options) {
    return this.#client.pane((await this.#client.call("split", { paneID: this.id, argv, ...options })).paneID)
  }

  /** @param {string} name such as INT */
  async signal(name) {
    await this.#client.call("signal", { paneID: this.id, signal: name })
  }

  /** Resolves once the program and its descendants are gone. A pane that has closed by itself is no error. */
  async close() {
    await this.#client.call("closePane", { paneID: this.id }).catch(otherwise(undefined, "pane-not-found"))
  }
}

/** @param {string | RegExp} pattern */
function inGo(pattern) {
  if (typeof pattern === "string") return pattern
  const flags = pattern.flags.replace(/[^is]/g, "")
  return (flags ? `(?${flags})` : "") + pattern.source
}
