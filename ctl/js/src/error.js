/** A failed request. Its message says what to do next. */
export class MyttyError extends Error {
  name = "MyttyError"

  /**
   * @param {import("#wire").FailureCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(`${code}: ${message}`)
    this.code = code
  }
}

/** The link ended where a reply was due. */
export class GoneError extends MyttyError {
  /** @param {boolean} wasRead */
  constructor(wasRead) {
    const late = "answered, and the request may have been carried out; look before you send it again"
    super("server-not-running", `the server went away before it ${wasRead ? late : "took the request; check `mytty server status`"}`)
    this.wasRead = wasRead
  }
}

/**
 * Returns a handler for `catch` that gives a value for some failures, and throws the rest.
 * @template T
 * @param {T} value
 * @param {...import("#wire").FailureCode} codes
 * @returns {(error: unknown) => T}
 */
export function otherwise(value, ...codes) {
  return (error) => {
    if (error instanceof MyttyError && !(error instanceof GoneError) && codes.includes(error.code)) return value
    throw error
  }
}
