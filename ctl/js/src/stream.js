import { parse } from "./codec.js"
import { exchange } from "./connection.js"
import { GoneError } from "./error.js"

/** @import { Output, StreamRequest, StreamStart } from "#wire" */
/** @import { Place } from "./place.js" */

/**
 * A pane's raw output, until its program ends. If the server is replaced, it goes on from the same byte.
 * Reading slowly never holds the program up. A piece's `missed` counts what was dropped before it.
 */
export class Stream {
  #pieces
  #closing

  /**
   * @param {StreamStart} start
   * @param {AsyncGenerator<Output, void>} pieces
   * @param {AbortController} closing
   */
  constructor(start, pieces, closing) {
    this.start = start
    this.#pieces = pieces
    this.#closing = closing
  }

  /** @returns {AsyncIterator<Output, void>} */
  [Symbol.asyncIterator]() {
    return this.#pieces
  }

  /** Ends the iteration. The program runs on. */
  close() {
    this.#closing.abort()
  }
}

/**
 * @param {Place} place
 * @param {StreamRequest} request
 * @param {AbortSignal} [signal]
 */
export async function openStream(place, request, signal) {
  const closing = new AbortController()
  const either = signal ? AbortSignal.any([signal, closing.signal]) : closing.signal
  const opened = await exchange(place, "stream", request, either)
  const start = opened.reply
  let { lines } = opened
  let { offset, cols, rows } = start

  /** @returns {Promise<Output>} */
  async function read() {
    for (;;) {
      try {
        return /** @type {Output} */ (parse("Output", await lines.next()))
      } catch (error) {
        if (!(error instanceof GoneError)) throw error
      }
      lines.close()
      const again = await exchange(place, "stream", { paneID: start.paneID, offset, pid: start.pid, input: request.input }, either)
      lines = again.lines
      if (again.reply.cols !== cols || again.reply.rows !== rows) return { offset, cols: again.reply.cols, rows: again.reply.rows }
    }
  }

  async function* pieces() {
    try {
      for (let hasEnded = false; !hasEnded; ) {
        const output = await read()
        offset = output.offset + (output.data?.length ?? 0)
        cols = output.cols ?? cols
        rows = output.rows ?? rows
        hasEnded = output.exitCode !== undefined
        yield output
      }
    } catch (error) {
      if (!closing.signal.aborted) throw error
    } finally {
      lines.close()
    }
  }
  return new Stream(start, pieces(), closing)
}
