/**
 * Is done with a link whose reply has been read.
 * @param {Place} place
 * @param {Lines} lines
 */
export function release(place: Place, lines: Lines): void;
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
export function exchange<Type extends keyof Requests>(place: Place, type: Type, values: Requests[Type]["request"], signal?: AbortSignal): Promise<{
    reply: Requests[Type]["reply"];
    lines: Lines;
}>;
import type { Place } from "./place.js";
import { Lines } from "./lines.js";
import type { Requests } from "#wire";
