import { GoneError } from "./error.js"

const newline = 10

/** The lines that come over one link. It reads only when asked, so a slow caller costs no memory. */
export class Lines {
  #input
  #output
  #explainEnd
  #stopListening = () => {}
  /** @type {Buffer} */
  #rest = Buffer.alloc(0)
  #hasEnded = false
  #wasRead = true
  /** @type {unknown} */
  #reason
  #wake = () => {}

  /**
   * @param {import("node:stream").Readable} input
   * @param {import("node:stream").Writable} output
   * @param {AbortSignal} [signal]
   * @param {() => Promise<void>} [explainEnd] throws, if it knows better why the link has ended
   */
  constructor(input, output, signal, explainEnd) {
    this.#input = input
    this.#output = output
    this.#explainEnd = explainEnd
    input.on("readable", () => this.#wake())
    input.on("close", () => {
      this.#hasEnded = true
      this.#wake()
    })
    // A socket breaks or is reset only if its far end closed with something unread.
    for (const end of new Set([input, output])) end.on("error", () => (this.#wasRead = Boolean(explainEnd)))
    this.#listenTo(signal)
  }

  /** @param {AbortSignal} [signal] */
  #listenTo(signal) {
    const abort = () => this.close(signal?.reason)
    signal?.addEventListener("abort", abort)
    this.#stopListening = () => signal?.removeEventListener("abort", abort)
    if (signal?.aborted) abort()
  }

  /**
   * Sets a link to a local server aside, without its keeping the process alive.
   * @param {number} keptMs after which it closes
   * @returns {(signal?: AbortSignal) => Lines | undefined} takes it up again, unless it has ended
   */
  setAside(keptMs) {
    const socket = /** @type {import("node:net").Socket} */ (this.#input)
    const timer = setTimeout(() => this.close(), keptMs).unref()
    this.#stopListening()
    socket.unref()
    return (signal) => {
      clearTimeout(timer)
      if (socket.destroyed) return undefined
      socket.ref()
      this.#listenTo(signal)
      return this
    }
  }

  /** @param {object} message */
  send(message) {
    this.#output.write(JSON.stringify(message) + "\n")
  }

  async next() {
    const parts = []
    let end = this.#rest.indexOf(newline)
    while (end < 0) {
      parts.push(this.#rest)
      this.#rest = await this.#read()
      end = this.#rest.indexOf(newline)
    }
    parts.push(this.#rest.subarray(0, end))
    this.#rest = this.#rest.subarray(end + 1)
    return Buffer.concat(parts).toString()
  }

  /** @returns {Promise<Buffer>} */
  async #read() {
    for (;;) {
      if (this.#reason) throw this.#reason
      const more = this.#input.read()
      if (more) return more
      if (this.#hasEnded) {
        await this.#explainEnd?.()
        throw new GoneError(this.#wasRead)
      }
      await new Promise((resolve) => (this.#wake = () => resolve(undefined)))
    }
  }

  /** @param {unknown} [reason] what a read that is waiting throws */
  close(reason) {
    this.#reason ??= reason
    this.#stopListening()
    this.#input.destroy()
    this.#output.destroy()
    this.#wake()
  }
}
