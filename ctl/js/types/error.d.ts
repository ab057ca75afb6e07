/**
 * Returns a handler for `catch` that gives a value for some failures, and throws the rest.
 * @template T
 * @param {T} value
 * @param {...import("#wire").FailureCode} codes
 * @returns {(error: unknown) => T}
 */
export function otherwise<T>(value: T, ...codes: import("#wire").FailureCode[]): (error: unknown) => T;
/** A failed request. Its message says what to do next. */
export class MyttyError extends Error {
    /**
     * @param {import("#wire").FailureCode} code
     * @param {string} message
     */
    constructor(code: import("#wire").FailureCode, message: string);
    code: import("#wire").FailureCode;
}
/** The link ended where a reply was due. */
export class GoneError extends MyttyError {
    /** @param {boolean} wasRead */
    constructor(wasRead: boolean);
    wasRead: boolean;
}
