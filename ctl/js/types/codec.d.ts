/** @typedef {Record<string, unknown>} Fields */
/**
 * @param {string} type
 * @param {object} values
 * @returns {Fields}
 */
export function encode(type: string, values: object): Fields;
/** @param {object} variables */
export function environment(variables: object): string[];
/**
 * Throws a failure.
 * @param {string} type
 * @param {string} line
 * @returns {unknown}
 */
export function parse(type: string, line: string): unknown;
export type Fields = Record<string, unknown>;
