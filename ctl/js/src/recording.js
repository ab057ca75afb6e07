// Casts, GIFs, and what a failed test leaves behind.

import { closeSync, openSync, writeFileSync } from "node:fs"
import { mkdir, readFile, rm, writeFile } from "node:fs/promises"
import { extname, join } from "node:path"
import { otherwise } from "./error.js"

/** @import { Client } from "./client.js" */
/** @import { Stream } from "./stream.js" */

/**
 * Returns how much a pane has printed, and its size.
 * @param {Client} client
 * @param {string} paneID
 * @param {AbortSignal} [signal]
 */
export async function presentOf(client, paneID, signal) {
  const stream = await client.stream({ paneID, signal })
  stream.close()
  return stream.start
}

/**
 * Writes a stream as an asciicast v2, a whole line at a time, so the file is valid wherever it stops.
 * @param {Stream} stream
 * @param {string} path
 */
function writeCast(stream, path) {
  const began = performance.now()
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true })
  let { offset } = stream.start
  let end = Infinity

  /** @param {number} file */
  async function follow(file) {
    /** @type {(kind: string, text?: string) => void} */
    const event = (kind, text) => {
      if (text) writeFileSync(file, JSON.stringify([Math.round(performance.now() - began) / 1000, kind, text]) + "\n")
    }
    try {
      const header = { version: 2, width: stream.start.cols, height: stream.start.rows, timestamp: Math.floor(Date.now() / 1000) }
      writeFileSync(file, JSON.stringify({ ...header, env: { TERM: "xterm-256color" } }) + "\n")
      event("o", stream.start.screen)
      for await (const output of stream) {
        if (output.missed) event("m", `${output.missed} bytes were missed`)
        if (output.cols) event("r", `${output.cols}x${output.rows}`)
        event("i", new TextDecoder().decode(output.input))
        event("o", decoder.decode(output.data, { stream: true }))
        offset = output.offset + (output.data?.length ?? 0)
        if (offset >= end) break
      }
    } finally {
      stream.close()
      closeSync(file)
    }
  }

  const following = (async () => follow(openSync(path, "w")))()
  following.catch(() => stream.close()) // endAt passes it on
  return {
    /** @param {number} lastOffset */
    endAt(lastOffset) {
      end = lastOffset
      if (offset >= end) stream.close()
      return following
    },
  }
}

/**
 * @param {Client} client
 * @param {string} paneID
 * @param {string} path
 * @param {{ keys?: boolean, signal?: AbortSignal }} options
 * @returns {Promise<{ stop: () => Promise<void> }>}
 */
export async function record(client, paneID, path, { keys, signal }) {
  const kind = extname(path).toLowerCase()
  if (kind !== ".cast" && kind !== ".gif") throw new TypeError(`a recording is a .cast or a .gif, not ${path}`)
  const castPath = kind === ".gif" ? `${path}.cast` : path
  const cast = writeCast(await client.stream({ paneID, input: keys, signal }), castPath)
  return {
    async stop() {
      // The stream of a pane that has closed ends by itself.
      const present = await presentOf(client, paneID).catch(otherwise({ offset: Infinity }, "pane-not-found"))
      await cast.endAt(present.offset)
      if (kind !== ".gif") return
      const gif = await client.call("animate", { cast: await readFile(castPath, "utf8"), keys })
      await writeFile(path, gif.data)
      await rm(castPath)
    },
  }
}

/**
 * @param {Client} client
 * @param {string} paneID
 * @param {string} folder
 */
export async function saveArtifacts(client, paneID, folder) {
  const pane = client.pane(paneID)
  await mkdir(folder, { recursive: true })
  await writeFile(join(folder, "history.txt"), (await pane.read({ scrollback: true, join: true })).text + "\n")
  await pane.screenshot(join(folder, "screen.png"))
  const present = await presentOf(client, paneID)
  await writeCast(await pane.stream({ offset: 0 }), join(folder, "output.cast")).endAt(present.offset)
}
