export const version: "0.2.0";
export const protocol: 2;
/** @type {Record<string, { request: string, reply: string, repeatable: boolean, startsServer: boolean, inheritsEnv: boolean, defaultTimeoutMs: number }>} */
export const requests: Record<string, {
    request: string;
    reply: string;
    repeatable: boolean;
    startsServer: boolean;
    inheritsEnv: boolean;
    defaultTimeoutMs: number;
}>;
/**
 * By type and by name here: the name on the wire, and how to convert it.
 * @type {Record<string, Record<string, [string, string]>>}
 */
export const fields: Record<string, Record<string, [string, string]>>;
