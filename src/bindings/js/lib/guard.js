// The guard stands between a server and its transport. That is the one public interface that both
// versions of the SDK share, and every way of asking passes through it.
//
// Before 2026-07-28 a server sends a request, and the guard keeps its form until the response comes.
// From then on it asks in a result, and the answer comes in a later call, perhaps to another process.
// So those forms travel in the sealed state, and those of a task are read from the task.
/** @import { Client, Json, Policy, Question } from "./exchange.js" */
/** @import { Received } from "./seal.js" */
import { ELICIT, REFUSED, Refusal, checkRequest, checkRequests, checkResponse, checkResponses, rpcErrorOf } from "./exchange.js";
import { guardOptionsOf } from "./options.js";
import { seal, unseal } from "./seal.js";

/**
 * @typedef {object} Transport
 * @property {() => Promise<void>} start
 * @property {(message: Json, options?: unknown) => Promise<void>} send
 * @property {(message: Json, extra?: unknown) => void} [onmessage]
 * @property {(error: Error) => void} [onerror]
 */

const VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";
const INVALID_REQUEST = -32600;
const URL_ELICITATION_REQUIRED = -32042;

/** The client that a call of 2026-07-28 declares. @param {Json} call @returns {Client} */
const clientOf = ({ params }) => ({ version: params?._meta?.[VERSION_KEY], capabilities: params?._meta?.[CAPABILITIES_KEY] });

/** @param {unknown} id @param {unknown} error */
const errorReply = (id, error) => ({ jsonrpc: "2.0", id, error: rpcErrorOf(error) });

/** The SDK takes the id "7" of a response for its own 7, so the guard must too. @param {unknown} id */
const requestKey = (id) => Number(id);

class GuardedConnection {
  #policy;
  #transport;
  #send;
  #deliver;
  /** As `initialize` and its result have it. @type {Client} */
  #client = { version: undefined, capabilities: undefined };
  /** The client's open calls whose results matter here, by id. @type {Map<unknown, Received>} */
  #calls = new Map();
  /** The server's open requests. `makesTask` says that the client may reply with a task. */
  #requests = /** @type {Map<number, { question: Question, makesTask: boolean }>} */ (new Map());
  /** The question of each task that the client has made. @type {Map<unknown, Question>} */
  #clientTasks = new Map();
  /** The guard's own calls to the server, by id. @type {Map<unknown, (response: Json) => void>} */
  #ownCalls = new Map();

  /** @param {Policy} policy @param {Transport} transport */
  constructor(policy, transport) {
    if (transport.onmessage === undefined) throw new Error("nothing is guarded, since the SDK does not listen to its transport");
    this.#policy = policy;
    this.#transport = transport;
    this.#send = transport.send.bind(transport);
    this.#deliver = transport.onmessage;
    transport.send = (message, options) => this.#fromServer(message, options);
    transport.onmessage = (message, extra) => this.#fromClient(message, extra);
  }

  /** @param {Json} message @param {unknown} options */
  async #fromServer(message, options) {
    if (!("method" in message)) {
      const settle = this.#ownCalls.get(message.id);
      if (settle !== undefined) return settle(message);
      const received = this.#calls.get(message.id);
      this.#calls.delete(message.id);
      if (message.error?.code === URL_ELICITATION_REQUIRED) return this.#sendUrls(received, message, options);
      if (received === undefined || !("result" in message)) return this.#send(message, options);
      return this.#sendResult(received, message, options);
    }
    if (message.method === "notifications/cancelled") this.#requests.delete(requestKey(message.params?.requestId));
    return "id" in message ? this.#sendRequest(message, options) : this.#send(message, options);
  }

  /** A refusal reaches the tool as an error from the client would. @param {Json} message @param {unknown} options */
  #sendRequest(message, options) {
    let checked;
    try {
      checked = checkRequest(this.#policy, this.#client, message);
    } catch (error) {
      return this.#deliver(errorReply(message.id, error));
    }
    const ofTask = message.method === "tasks/result" ? this.#clientTasks.get(message.params?.taskId) : undefined;
    const makesTask = message.method === ELICIT && message.params.task !== undefined;
    this.#requests.set(requestKey(message.id), { question: ofTask ?? checked.question, makesTask });
    return this.#send(checked.request, options);
  }

  /** @param {Received | undefined} received @param {Json} message @param {unknown} options */
  #sendUrls(received, message, options) {
    const client = received === undefined ? this.#client : clientOf(received.call);
    try {
      for (const params of message.error.data?.elicitations ?? []) checkRequest(this.#policy, client, { method: ELICIT, params });
    } catch (error) {
      return this.#send(errorReply(message.id, error), options);
    }
    return this.#send(message, options);
  }

  /** @param {Received} received @param {Json} message @param {unknown} options */
  async #sendResult(received, message, options) {
    const { call } = received;
    const { result } = message;
    let reply = message;
    try {
      if (call.method === "initialize") {
        this.#client = { version: result.protocolVersion, capabilities: call.params?.capabilities };
      } else if (result.taskId !== undefined && result.inputRequests !== undefined) {
        // Each poll repeats the requests, so their warnings are given when they are answered.
        const { requests } = checkRequests(this.#policy, clientOf(call), result.inputRequests, false);
        reply = { ...message, result: { ...result, inputRequests: requests } };
      } else if (result.resultType === "input_required") {
        const { requests, questions } = checkRequests(this.#policy, clientOf(call), result.inputRequests);
        const requestState = await seal(this.#policy.key, received, { questions, state: result.requestState });
        reply = { ...message, result: { ...result, ...(result.inputRequests && { inputRequests: requests }), requestState } };
      }
    } catch (error) {
      reply = errorReply(message.id, error);
    }
    return this.#send(reply, options);
  }

  /** @param {Json} message @param {unknown} extra */
  #fromClient(message, extra) {
    if (!("method" in message)) return this.#receiveResponse(message, extra);
    if (message.method === "notifications/cancelled") this.#calls.delete(message.params?.requestId);
    if (!("id" in message)) return this.#deliver(message, extra);

    const isStateless = clientOf(message).version !== undefined;
    if (isStateless || message.method === "initialize") {
      // The state of one call must never be sealed for another.
      if (this.#calls.has(message.id)) return this.#refuse(message, new Refusal("A call with this id is still open", undefined, INVALID_REQUEST));
      this.#calls.set(message.id, { call: message, extra });
    }
    const { inputResponses, ...params } = message.params ?? {};
    if (isStateless && (message.method === "tasks/update" || params.requestState !== undefined)) {
      return void this.#receiveAnswers(message, { ...message, params }, extra);
    }
    // With no state nothing was asked, so no response stays.
    return this.#deliver(inputResponses === undefined ? message : { ...message, params }, extra);
  }

  /** @param {Json} call @param {unknown} error */
  #refuse(call, error) {
    this.#send(errorReply(call.id, error)).catch((cause) => this.#transport.onerror?.(cause));
  }

  /** @param {Json} call @param {Json} bare The same with no `inputResponses` @param {unknown} extra */
  async #receiveAnswers(call, bare, extra) {
    const { requestState, ...params } = bare.params;
    try {
      const { questions, state } = call.method === "tasks/update" ? await this.#askedByTask(bare, extra) : await this.#askedIn({ call: bare, extra }, requestState);
      if (state !== undefined) params.requestState = state;
      if (call.params.inputResponses !== undefined) params.inputResponses = checkResponses(this.#policy, questions, call.params.inputResponses);
    } catch (error) {
      if (this.#calls.delete(call.id)) this.#refuse(call, error);
      return;
    }
    if (this.#calls.get(call.id)?.call === call) this.#deliver({ ...call, params }, extra); // Unless it was cancelled meanwhile
  }

  /** @param {Received} received @param {unknown} requestState @returns {Promise<{ questions: Record<string, Question>, state?: string }>} */
  async #askedIn(received, requestState) {
    const sealed = await unseal(this.#policy.key, received, requestState);
    if (sealed?.hasExpired) throw new Refusal("The requestState has expired, so make the call again without it");
    if (sealed !== undefined) return sealed.value;
    const hint = this.#policy.key === undefined ? " by this process. A server with several processes must give its guard a key" : "";
    throw new Refusal(`The requestState was not issued for this call${hint}`);
  }

  /** @param {Json} update @param {unknown} extra @returns {Promise<{ questions: Record<string, Question>, state?: string }>} */
  async #askedByTask(update, extra) {
    const id = crypto.randomUUID();
    /** @type {Json} */
    const { result, error } = await new Promise((resolve) => {
      this.#ownCalls.set(id, resolve);
      this.#deliver({ ...update, id, method: "tasks/get" }, extra);
    }).finally(() => this.#ownCalls.delete(id));
    if (error !== undefined) throw new Refusal(error.message, error.data, error.code);
    return checkRequests(this.#policy, clientOf(update), result.inputRequests);
  }

  /** @param {Json} message @param {unknown} extra */
  #receiveResponse(message, extra) {
    const request = this.#requests.get(requestKey(message.id));
    this.#requests.delete(requestKey(message.id));
    if (!("result" in message)) return this.#deliver(message, extra);
    // The SDK may be waiting for it all the same, if the request is still in the queue of a task.
    if (request === undefined) return this.#transport.onerror?.(new Error("The guard dropped a result whose request is not open"));
    let reply;
    try {
      const isTask = request.makesTask && message.result.task !== undefined;
      const result = isTask ? this.#keepTask(request.question, message.result) : checkResponse(this.#policy, request.question, message.result);
      reply = { ...message, result };
    } catch (error) {
      reply = errorReply(message.id, error);
    }
    return this.#deliver(reply, extra);
  }

  /** @param {Question} question @param {Json} result */
  #keepTask(question, { task, _meta }) {
    if (this.#clientTasks.has(task?.taskId)) throw new Refusal(`${REFUSED}: it gave its task the id of an earlier one`);
    this.#clientTasks.set(task?.taskId, question);
    return { task, ...(_meta !== undefined && { _meta }) };
  }
}

/** The `connect` that each guarded server had before. @type {WeakMap<object, (transport: Transport) => Promise<void>>} */
const originalConnects = new WeakMap();

/** @type {typeof import("./types.js").guard} */
export function guard(server, options) {
  const policy = guardOptionsOf(options);
  /** An McpServer connects through its low-level Server. @type {any} */
  const inner = /** @type {any} */ (server)?.server ?? server;
  if (typeof inner?.connect !== "function" || typeof inner.getClientCapabilities !== "function") {
    throw new TypeError("nothing is guarded: guard takes an McpServer or a Server of the official SDK");
  }
  if (inner.transport !== undefined) throw new Error("nothing is guarded: call guard before the server connects");

  const connect = originalConnects.get(inner) ?? inner.connect.bind(inner);
  originalConnects.set(inner, connect);
  // The SDK sets `onmessage` and then starts the transport, so that is the moment to step between.
  inner.connect = async (/** @type {Transport} */ transport) => {
    const { start } = transport;
    let connection;
    transport.start = () => {
      connection = new GuardedConnection(policy, transport);
      return start.call(transport);
    };
    try {
      await connect(transport);
    } finally {
      transport.start = start;
    }
    if (connection === undefined) throw new Error("nothing is guarded, since the SDK did not start its transport");
  };
  return server;
}
