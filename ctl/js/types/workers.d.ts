/** @import { Abortable, Client } from "./client.js" */
/** @import { Options } from "./pane.js" */
export class Worker {
    /**
     * @param {Client} client
     * @param {import("#wire").Job} job
     */
    constructor(client: Client, job: import("#wire").Job);
    /** As of the last wait or result. */
    job: import("#wire").Job;
    id: string;
    pane: import("./pane.js").Pane;
    /**
     * By default until it is done or needs an answer. A timeout is no error: the result says `timedOut`.
     * @param {Partial<Options<"waitAgent", "jobIDs" | "any">>} [options]
     */
    wait(options?: Partial<Options<"waitAgent", "jobIDs" | "any">>): Promise<import("#wire").AgentWaitResult>;
    /** @param {Options<"agentResult">} [options] */
    result(options?: Options<"agentResult">): Promise<import("#wire").AgentResult>;
    /**
     * Resolves once the agent has taken the prompt.
     * @param {string} prompt
     * @param {Options<"sendAgent", "text">} [options]
     */
    send(prompt: string, options?: Options<"sendAgent", "text">): Promise<void>;
    approve(): Promise<void>;
    deny(): Promise<void>;
    /** @param {Options<"answerAgent">} answer */
    answer(answer: Options<"answerAgent">): Promise<void>;
    interrupt(): Promise<void>;
    /** @param {Options<"agentDiff">} [options] */
    diff(options?: Options<"agentDiff">): Promise<import("#wire").AgentDiff>;
    /**
     * @param {import("#wire").FinishAgentsRequest["how"]} how
     * @param {Options<"finishAgents", "jobIDs" | "how">} [options]
     */
    finish(how: import("#wire").FinishAgentsRequest["how"], options?: Options<"finishAgents", "jobIDs" | "how">): Promise<import("#wire").FinishedJob>;
    close(): Promise<void>;
    #private;
}
export class Workers {
    /** @param {Client} client */
    constructor(client: Client);
    /**
     * @param {string} provider
     * @param {string} task
     * @param {Options<"spawnAgent", "provider" | "task">} [options]
     */
    spawn(provider: string, task: string, options?: Options<"spawnAgent", "provider" | "task">): Promise<Worker>;
    /** @param {string} idOrLabel */
    get(idOrLabel: string): Promise<Worker>;
    /** @param {Options<"listAgents">} [options] */
    list(options?: Options<"listAgents">): Promise<Worker[]>;
    /**
     * Yields the caller's workers as they finish or need an answer, until none is at work.
     * @param {Abortable} [options]
     * @returns {AsyncGenerator<Worker, void>}
     */
    asSettled(options?: Abortable): AsyncGenerator<Worker, void>;
    #private;
}
import type { Options } from "./pane.js";
import type { Client } from "./client.js";
import type { Abortable } from "./client.js";
