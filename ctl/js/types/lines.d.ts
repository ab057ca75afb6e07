/** The lines that come over one link. It reads only when asked, so a slow caller costs no memory. */
export class Lines {
    /**
     * @param {import("node:stream").Readable} input
     * @param {import("node:stream").Writable} output
     * @param {AbortSignal} [signal]
     * @param {() => Promise<void>} [explainEnd] throws, if it knows better why the link has ended
     */
    constructor(input: import("node:stream").Readable, output: import("node:stream").Writable, signal?: AbortSignal, explainEnd?: () => Promise<void>);
    /**
     * Sets a link to a local server aside, without its keeping the process alive.
     * @param {number} keptMs after which it closes
     * @returns {(signal?: AbortSignal) => Lines | undefined} takes it up again, unless it has ended
     */
    setAside(keptMs: number): (signal?: AbortSignal) => Lines | undefined;
    /** @param {object} message */
    send(message: object): void;
    next(): Promise<string>;
    /** @param {unknown} [reason] what a read that is waiting throws */
    close(reason?: unknown): void;
    #private;
}
