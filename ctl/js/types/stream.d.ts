/**
 * @param {Place} place
 * @param {StreamRequest} request
 * @param {AbortSignal} [signal]
 */
export function openStream(place: Place, request: StreamRequest, signal?: AbortSignal): Promise<Stream>;
/** @import { Output, StreamRequest, StreamStart } from "#wire" */
/** @import { Place } from "./place.js" */
/**
 * A pane's raw output, until its program ends. If the server is replaced, it goes on from the same byte.
 * Reading slowly never holds the program up. A piece's `missed` counts what was dropped before it.
 */
export class Stream {
    /**
     * @param {StreamStart} start
     * @param {AsyncGenerator<Output, void>} pieces
     * @param {AbortController} closing
     */
    constructor(start: StreamStart, pieces: AsyncGenerator<Output, void>, closing: AbortController);
    start: StreamStart;
    /** Ends the iteration. The program runs on. */
    close(): void;
    /** @returns {AsyncIterator<Output, void>} */
    [Symbol.asyncIterator](): AsyncIterator<Output, void>;
    #private;
}
import type { Place } from "./place.js";
import type { StreamRequest } from "#wire";
import type { StreamStart } from "#wire";
import type { Output } from "#wire";
