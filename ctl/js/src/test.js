// A `terminal` for node:test and Vitest. Each test has a server of its own, which ends with it.

import { createHash } from "node:crypto"
import { dirname, join } from "node:path"
import { Client } from "./client.js"

/** @import { Options, Pane } from "./pane.js" */

/**
 * Runs a program, or else the user's shell, at 80x24 unless told otherwise.
 * @typedef {((argv?: string[], options?: Options<"newTab", "argv">) => Promise<Pane>) & { client: Client }} Terminal
 */

/**
 * @param {string} testFile snapshots are found from its folder
 * @returns {Promise<Terminal>}
 */
async function openTerminal(testFile) {
  const client = await Client.isolated()
  client.snapshotDir = dirname(testFile)
  /** @type {Client["open"]} */
  const open = (argv, options) => client.open(argv, { cols: 80, rows: 24, keep: true, ...options })
  return Object.assign(open, { client })
}

/**
 * Returns the screens as text, and saves the panes if PTYTEST_ARTIFACTS names a folder.
 * @param {Client} client
 * @param {string} testFile
 * @param {string} name
 */
async function describeFailure(client, testFile, name) {
  // The checksum keeps apart tests of one name in several files.
  const folder = name.replace(/[^\p{L}\p{N}-]+/gu, "_").slice(0, 60) + "-" + createHash("sha256").update(testFile + name).digest("hex").slice(0, 8)
  const artifacts = process.env.PTYTEST_ARTIFACTS
  let report = ""
  try {
    for (const [index, info] of (await client.list()).entries()) {
      const pane = client.pane(info.paneID)
      const ending = info.exitCode === undefined ? "" : `, exited ${info.exitCode}`
      report += `\n--- screen of ${info.title}${ending} ---\n${(await pane.read()).text}`
      if (artifacts) await pane.saveArtifacts(join(artifacts, folder, String(index + 1)))
    }
  } catch (error) {
    report += `\ncannot show or save the screens: ${error}`
  }
  return report
}

/**
 * For node:test: `test("it greets", withTerminal(async (terminal, t) => { … }))`.
 * @template {{ name: string, filePath?: string, after: (hook: () => Promise<void>) => void, diagnostic: (message: string) => void }} Context
 * @param {(terminal: Terminal, t: Context) => unknown} body
 * @returns {(t: Context) => Promise<void>}
 */
export function withTerminal(body) {
  return async (t) => {
    const testFile = t.filePath ?? process.argv[1]
    const terminal = await openTerminal(testFile)
    let hasPassed = false
    // A hook also runs when the test's time is up.
    t.after(async () => {
      const report = hasPassed ? "" : await describeFailure(terminal.client, testFile, t.name)
      for (const line of report.split("\n").slice(1)) t.diagnostic(line)
      await terminal.client.close()
    })
    await body(terminal, t)
    hasPassed = true
  }
}

/** @typedef {{ name: string, file: { filepath: string }, result?: { state: string, errors?: { message: string }[] } }} VitestTask */

/** For Vitest: `const test = base.extend(fixtures)`, and then `test("it greets", async ({ terminal }) => { … })`. */
export const fixtures = {
  /** @type {(context: { task: VitestTask }, use: (terminal: Terminal) => Promise<void>) => Promise<void>} */
  terminal: async ({ task }, use) => {
    const terminal = await openTerminal(task.file.filepath)
    await use(terminal)
    const failure = task.result?.state === "fail" && task.result.errors?.at(-1)
    if (failure) failure.message += await describeFailure(terminal.client, task.file.filepath, task.name)
    await terminal.client.close()
  },
}
