// Between JavaScript's values and the wire's, by the generated tables.

import { MyttyError } from "./error.js"
import { fields } from "./tables.js"

/** @typedef {Record<string, unknown>} Fields */

/**
 * @param {string} type
 * @param {object} values
 * @returns {Fields}
 */
export function encode(type, values) {
  /** @type {Fields} */
  const encoded = {}
  for (const [name, value] of Object.entries(values)) {
    if (!Object.hasOwn(fields[type], name)) throw new TypeError(`unknown option ${name}; there are ${Object.keys(fields[type]).join(", ")}`)
    const [wire, kind] = fields[type][name]
    if (value !== undefined && value !== null) encoded[wire] = toWire(kind, value)
  }
  return encoded
}

/**
 * @param {string} kind
 * @param {{}} value
 * @returns {unknown}
 */
function toWire(kind, value) {
  if (kind === "env") return environment(value)
  if (kind === "ms") return Number(value) / 1000
  if (kind === "bytes") return Buffer.from(/** @type {Uint8Array} */ (value)).toString("base64")
  return kind in fields ? encode(kind, value) : value
}

/** @param {object} variables */
export function environment(variables) {
  return Object.entries(variables).flatMap(([name, text]) => (text === undefined ? [] : `${name}=${text}`))
}

/**
 * @param {string} type
 * @param {Fields} raw
 * @returns {Fields}
 */
function decode(type, raw) {
  /** @type {Fields} */
  const decoded = {}
  for (const [name, [wire, kind]] of Object.entries(fields[type])) {
    if (wire in raw) decoded[name] = kind ? fromWire(kind, raw[wire]) : raw[wire]
  }
  return decoded
}

/**
 * @param {string} kind
 * @param {unknown} value
 * @returns {unknown}
 */
function fromWire(kind, value) {
  if (Array.isArray(value)) return value.map((item) => fromWire(kind, item))
  if (kind === "id") return /** @type {Fields | null} */ (value)?.rawValue ?? ""
  if (value === null) return null
  if (kind === "bytes") return Buffer.from(String(value), "base64")
  if (kind === "time") return new Date(String(value))
  return decode(kind, /** @type {Fields} */ (value))
}

/**
 * Throws a failure.
 * @param {string} type
 * @param {string} line
 * @returns {unknown}
 */
export function parse(type, line) {
  const raw = JSON.parse(line)
  if (raw.type === "failure") throw new MyttyError(raw.code, raw.message)
  return decode(type, raw)
}
