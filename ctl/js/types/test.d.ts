/**
 * For node:test: `test("it greets", withTerminal(async (terminal, t) => { … }))`.
 * @template {{ name: string, filePath?: string, after: (hook: () => Promise<void>) => void, diagnostic: (message: string) => void }} Context
 * @param {(terminal: Terminal, t: Context) => unknown} body
 * @returns {(t: Context) => Promise<void>}
 */
export function withTerminal<Context extends {
    name: string;
    filePath?: string;
    after: (hook: () => Promise<void>) => void;
    diagnostic: (message: string) => void;
}>(body: (terminal: Terminal, t: Context) => unknown): (t: Context) => Promise<void>;
export namespace fixtures {
    let terminal: (context: {
        task: VitestTask;
    }, use: (terminal: Terminal) => Promise<void>) => Promise<void>;
}
/**
 * Runs a program, or else the user's shell, at 80x24 unless told otherwise.
 */
export type Terminal = ((argv?: string[], options?: Options<"newTab", "argv">) => Promise<Pane>) & {
    client: Client;
};
export type VitestTask = {
    name: string;
    file: {
        filepath: string;
    };
    result?: {
        state: string;
        errors?: {
            message: string;
        }[];
    };
};
import type { Options } from "./pane.js";
import type { Pane } from "./pane.js";
import { Client } from "./client.js";
