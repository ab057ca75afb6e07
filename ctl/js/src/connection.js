// Requests and replies. Each request has a link to itself while it lasts, so any number may be under way.

import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { connect } from "node:net"
import { setTimeout as sleep } from "node:timers/promises"
import { encode, parse } from "./codec.js"
import { GoneError, MyttyError } from "./error.js"
import { Lines } from "./lines.js"
import { relayMark } from "./place.js"
import { protocol, requests, version } from "./tables.js"

/** @import { Requests } from "#wire" */
/** @import { Place } from "./place.js" */

// This bounds what a request costs if it is the one that crashes the server. A wait is repeated for as long as it lasts.
const mostRepeats = 5
// After this much silence past a request's limit, we ask whether the server is alive.
const pulseMs = 2000
const longestTimerMs = 2 ** 31 - 1
// In Node, connecting costs more than most requests do, so a link is kept this long for the next.
const spareMs = 250

/**
 * Is done with a link whose reply has been read.
 * @param {Place} place
 * @param {Lines} lines
 */
export function release(place, lines) {
  if (place.host) lines.close()
  else place.takeSpare = lines.setAside(spareMs)
}

/**
 * Sends a request, and returns its first reply and the link. If the server goes away, it asks the next one,
 * provided that the request is repeatable or was never read.
 * @template {keyof Requests} Type
 * @param {Place} place
 * @param {Type} type
 * @param {Requests[Type]["request"]} values
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ reply: Requests[Type]["reply"], lines: Lines }>}
 */
export async function exchange(place, type, values, signal) {
  const kind = requests[type]
  const request = encode(kind.request, values)
  if (type === "run" || type === "nextAgent") request.key ??= randomUUID()
  const startsServer = kind.startsServer || Boolean(request.open)
  const caller = place.caller(type === "run" ? startsServer : kind.inheritsEnv)
  let limitMs = typeof request.timeoutSeconds === "number" ? request.timeoutSeconds * 1000 : kind.defaultTimeoutMs
  const deadline = performance.now() + limitMs
  for (let repeats = 0; ; ) {
    signal?.throwIfAborted()
    const lines = await (place.host ? logIn : reach)(place, startsServer, signal)
    const stopWatching = watch(place, lines, limitMs)
    try {
      lines.send({ type, protocol, clientVersion: version, caller, ...request })
      return { reply: /** @type {Requests[Type]["reply"]} */ (parse(kind.reply, await lines.next())), lines }
    } catch (error) {
      lines.close()
      limitMs = Math.max(deadline - performance.now(), 0)
      if (kind.defaultTimeoutMs) request.timeoutSeconds = limitMs / 1000
      if (limitMs === 0) repeats++
      const mayRepeat = error instanceof GoneError && (kind.repeatable || !error.wasRead) && repeats <= mostRepeats
      if (!mayRepeat) throw error
    } finally {
      stopWatching()
    }
  }
}

/**
 * Gives up on a server that is past a limit and answers nobody. Returns a function that stops it.
 * @param {Place} place
 * @param {Lines} lines
 * @param {number} limitMs
 */
function watch(place, lines, limitMs) {
  let isWanted = !place.host // the relay there has looked, and another look would be another login
  let timer = setTimeout(check, Math.min(limitMs + pulseMs, longestTimerMs))
  async function check() {
    const failure = isWanted && (await place.askProgram("status"))
    if (!isWanted) return
    if (failure && failure.code === "server-not-responding") lines.close(failure)
    else timer = setTimeout(check, pulseMs)
  }
  return () => {
    isWanted = false
    clearTimeout(timer)
  }
}

/**
 * @param {Place} place
 * @param {boolean} startsServer
 * @param {AbortSignal} [signal]
 */
async function reach(place, startsServer, signal) {
  const spare = place.takeSpare?.(signal)
  place.takeSpare = undefined
  if (spare) return spare
  let socket = await dial(place)
  if (!socket && !place.isPrivate) {
    // The program knows how to start a server, to wait for one that is being replaced, and to get a deleted socket back.
    const failure = await place.askProgram(startsServer ? "start" : "status", signal)
    signal?.throwIfAborted()
    if (failure) throw failure
    socket = await dial(place)
  }
  if (!socket) throw new MyttyError("server-not-running", `no server at ${place.socket}`)
  return new Lines(socket, socket, signal)
}

/** @param {Place} place */
async function dial(place) {
  for (;;) {
    try {
      place.checkOwner()
      const socket = connect({ path: place.socket })
      await once(socket, "connect")
      return socket
    } catch (error) {
      const code = /** @type {NodeJS.ErrnoException} */ (error).code ?? ""
      if (["ENOENT", "ECONNREFUSED", "ECONNRESET"].includes(code)) return undefined
      if (code !== "EAGAIN") throw error
      await sleep(5) // the server's queue is full
    }
  }
}

/**
 * @param {Place} place
 * @param {boolean} startsServer
 * @param {AbortSignal} [signal]
 */
async function logIn(place, startsServer, signal) {
  const ssh = spawn("ssh", place.sshArguments(startsServer))
  await once(ssh, "spawn").catch((error) => Promise.reject(new MyttyError("host-unreachable", `cannot run ssh: ${error.message}`)))
  const exited = once(ssh, "exit")
  const complained = new Promise((resolve) => ssh.stderr.on("close", resolve))
  let complaint = ""
  ssh.stderr.on("data", (more) => (complaint = (complaint + more).slice(-4096)))
  // A master connection that ssh leaves running keeps its stderr open.
  ssh.on("exit", () => setTimeout(() => ssh.stderr.destroy(), 100).unref())
  ssh.stdout.on("close", () => ssh.stdout.readableEnded || ssh.kill())

  const lines = new Lines(ssh.stdout, ssh.stdin, signal, async () => {
    ssh.stdin.end()
    const [[code]] = await Promise.all([exited, complained])
    if (code === 127) throw new MyttyError("host-unreachable", `${place.host} has no mytty-ctl on its PATH or in ~/.local/bin; install mytty there`)
    if (code !== 0) throw new MyttyError("host-unreachable", `no link to ${place.host}: ${complaint.trim().split("\n").at(-1) || "ssh ended"}`)
  })
  try {
    while (!(await lines.next()).endsWith(relayMark));
    return lines
  } catch (error) {
    lines.close()
    throw error instanceof GoneError ? new MyttyError("host-unreachable", `${place.host} ran something other than mytty-ctl`) : error
  }
}
