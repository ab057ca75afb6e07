// Where a server is, and the programs that reach or start it.

import { execFile, spawn } from "node:child_process"
import { once } from "node:events"
import { statSync } from "node:fs"
import { createInterface } from "node:readline"
import { environment } from "./codec.js"
import { MyttyError } from "./error.js"

// These undo what a user's config may set up for logging in, and notice a link that has gone silent.
const sshOptions = ["ClearAllForwardings=yes", "RemoteCommand=none", "PermitLocalCommand=no", "ServerAliveInterval=5", "ServerAliveCountMax=3"]
export const relayMark = "mytty-relay"
// A command over ssh gets no profile. The echo marks the end of whatever start-up files print.
const relay =
  "exec sh -c 'PATH=$PATH:$HOME/.local/bin:$HOME/go/bin:/usr/local/bin:/opt/homebrew/bin; " +
  `command -v mytty-ctl >/dev/null || exit 127; echo ${relayMark}; exec mytty-ctl relay "$@"' sh`

const program = () => process.env.MYTTY_BIN || "mytty"
const missingProgram = () =>
  new MyttyError("server-not-running", "cannot start a server: the mytty program was not found; install it on PATH, or name it in MYTTY_BIN")

function defaultSocket() {
  const { MYTTY_CONTROL_SOCKET, XDG_RUNTIME_DIR, TMPDIR } = process.env
  const folder = XDG_RUNTIME_DIR ? `${XDG_RUNTIME_DIR}/mytty` : `${TMPDIR || "/tmp"}/mytty-${process.getuid?.()}`
  return MYTTY_CONTROL_SOCKET || `${folder}/default.sock`
}

export class Place {
  isPrivate = false
  /** @type {ReturnType<import("./lines.js").Lines["setAside"]> | undefined} */
  takeSpare

  /** @param {{ socket?: string, host?: string, sshArgs?: string[] }} options */
  constructor({ socket, host = "", sshArgs = [] }) {
    this.socket = socket || (host ? "" : defaultSocket())
    this.host = host
    this.sshArgs = sshArgs
  }

  /** @param {boolean} withEnv */
  caller(withEnv) {
    if (this.host) return undefined
    const paneID = this.isPrivate ? undefined : process.env.MYTTY_SURFACE_ID
    return { paneID, directory: process.cwd(), env: withEnv ? environment(process.env) : undefined }
  }

  /** In a shared temp folder, someone else could be listening for our environment. */
  checkOwner() {
    const owner = statSync(this.socket).uid
    if (owner !== process.getuid?.()) throw new MyttyError("invalid-request", `${this.socket} belongs to user ${owner}, not to you; choose another socket`)
  }

  /**
   * Runs `mytty server VERB`, and returns its failure if it has one.
   * @param {"start" | "status"} verb
   * @param {AbortSignal} [signal]
   * @returns {Promise<MyttyError | undefined>}
   */
  askProgram(verb, signal) {
    return new Promise((resolve) => {
      execFile(program(), ["--socket", this.socket, "server", verb], { signal }, (error, _, complaint) => {
        if (!error || signal?.aborted) return resolve(undefined)
        if (error.code === "ENOENT" || error.code === "EACCES") return resolve(missingProgram())
        const [, code = "server-not-running", message = complaint] = /^mytty: ([a-z]+(?:-[a-z]+)+): (.*)/s.exec(complaint) ?? []
        resolve(new MyttyError(/** @type {import("#wire").FailureCode} */ (code), message.trim()))
      })
    })
  }

  /** @param {boolean} startsServer */
  sshArguments(startsServer) {
    // Shells disagree about these inside quotes.
    if (/['\\!\n]/.test(this.socket)) throw new MyttyError("invalid-request", "a socket path on another machine cannot hold ' \\ ! or a newline")
    const command = relay + (startsServer ? " --start" : "") + (this.socket ? ` '--socket=${this.socket}'` : "")
    return [...this.sshArgs, "-T", ...sshOptions.map((option) => `-o${option}`), "--", this.host, command]
  }
}

/**
 * Starts a server that lasts while a pipe from this process is open, so not even a kill leaves it behind.
 * @returns {Promise<{ socket: string, stop: () => Promise<void> }>}
 */
export async function startPrivateServer() {
  const argv = ["with-server", "--no-config", "--", "sh", "-c", 'echo "$MYTTY_CONTROL_SOCKET"; exec cat >/dev/null']
  // In a session of its own, it outlasts a signal to our group, and so gets to end its panes.
  const child = spawn(program(), argv, { stdio: ["pipe", "pipe", "ignore"], detached: true })
  await once(child, "spawn").catch(() => Promise.reject(missingProgram()))
  const ended = once(child, "exit")
  const { value: socket } = await createInterface(child.stdout)[Symbol.asyncIterator]().next()
  if (!socket) throw new MyttyError("server-not-running", `cannot start a private server; ${program()} may be older than this package`)
  child.stdout.destroy()
  child.unref()
  const stop = async () => {
    child.ref()
    child.stdin.destroy()
    await ended
  }
  return { socket, stop }
}
