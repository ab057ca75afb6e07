/** A program and its screen. Patterns are Go's regular expressions, with ^ and $ matching at each line. */
export class Pane {
    /**
     * @param {Client} client
     * @param {string} target
     */
    constructor(client: Client, target: string);
    id: string;
    /**
     * Runs a command in the pane's shell. It returns early if that asks a question, which `{ input }` answers.
     * @param {string | Options<"run">} command
     * @param {Options<"run", "command">} [options]
     */
    run(command: string | Options<"run">, options?: Options<"run", "command">): Promise<import("#wire").RunResult>;
    /**
     * Resolves once the program's terminal has all of it.
     * @param {string | Uint8Array} text
     * @param {{ enter?: boolean, paste?: boolean } & Abortable} [options]
     */
    send(text: string | Uint8Array, { enter, ...options }?: {
        enter?: boolean;
        paste?: boolean;
    } & Abortable): Promise<void>;
    /**
     * Presses keys such as "enter", "down" and "ctrl+c".
     * @param {...string} keys
     */
    press(...keys: string[]): Promise<void>;
    /**
     * Clicks the middle of a pattern's match, or at a column and a row from 0.
     * @param {string | RegExp | import("#wire").Point} target
     * @param {Partial<Options<"mouse", "text" | "at">>} [options]
     */
    click(target: string | RegExp | import("#wire").Point, options?: Partial<Options<"mouse", "text" | "at">>): Promise<void>;
    /**
     * Waits for the screen, and rejects with an error that shows it if that does not come.
     * @param {string | RegExp | Options<"expect">} text
     * @param {Options<"expect", "text">} [options]
     */
    expect(text: string | RegExp | Options<"expect">, options?: Options<"expect", "text">): Promise<import("#wire").WaitResult>;
    /**
     * Waits until the screen is the text in a file. With PTYTEST_UPDATE=1 it writes that, once the screen stands still.
     * @param {string} path
     * @param {{ styles?: boolean, mask?: string, allowBlank?: boolean } & Abortable} [options]
     */
    expectSnapshot(path: string, { allowBlank, ...form }?: {
        styles?: boolean;
        mask?: string;
        allowBlank?: boolean;
    } & Abortable): Promise<void>;
    /**
     * Waits for `until`, `text`, `gone`, `stableMs` or `port`. A timeout is no error: the result says `timedOut`.
     * @param {Options<"wait">} options
     */
    wait(options: Options<"wait">): Promise<import("#wire").WaitResult>;
    /** @param {Options<"read">} [options] */
    read(options?: Options<"read">): Promise<import("#wire").Content>;
    /**
     * Returns a PNG, or an SVG if the path ends so, and writes it there.
     * @param {string} [path]
     */
    screenshot(path?: string): Promise<Uint8Array<ArrayBufferLike>>;
    /**
     * Records a .cast or a .gif until `stop()`. With `keys`, the input is in it too.
     * @param {string} path
     * @param {{ keys?: boolean } & Abortable} [options]
     */
    record(path: string, options?: {
        keys?: boolean;
    } & Abortable): Promise<{
        stop: () => Promise<void>;
    }>;
    /**
     * Writes history.txt, screen.png and output.cast there.
     * @param {string} folder
     */
    saveArtifacts(folder: string): Promise<void>;
    /**
     * Opens the raw output, from now or from an offset.
     * @param {Options<"stream">} [options]
     */
    stream(options?: Options<"stream">): Promise<import("./stream.js").Stream>;
    /** @param {{ cols: number, rows: number }} size */
    resize({ cols, rows }: {
        cols: number;
        rows: number;
    }): Promise<void>;
    /**
     * @param {string[]} [argv]
     * @param {Options<"split", "argv">} [options]
     * @returns {Promise<Pane>}
     */
    split(argv?: string[], options?: Options<"split", "argv">): Promise<Pane>;
    /** @param {string} name such as INT */
    signal(name: string): Promise<void>;
    /** Resolves once the program and its descendants are gone. A pane that has closed by itself is no error. */
    close(): Promise<void>;
    #private;
}
/**
 * A request's fields, less those that a method takes otherwise.
 */
export type Options<Type extends keyof Requests, Taken extends string = never> = Omit<Requests[Type]["request"], "paneID" | "jobID" | Taken> & Abortable;
import type { Abortable } from "./client.js";
import type { Client } from "./client.js";
import type { Requests } from "#wire";
