// A client that speaks raw JSON-RPC to a server in this process, so that it can answer anything.
import { InMemoryTransport } from "@modelcontextprotocol/server";

export const STATELESS = "2026-07-28";

const clientInfo = { name: "scripted", version: "1" };

/**
 * Calls the tool `ask`, and gives `result` to each request of the server, in a response or in a retry.
 * Gives the tool's text, or "error: " and a JSON-RPC error's message; and the `params` that it was sent.
 *
 * @param {(transport: object) => unknown} serve
 * @param {{ revision: string, result?: unknown, capabilities?: object, params?: object, change?: (retry: object) => object }} script
 */
export async function call(serve, { revision, result, capabilities = { elicitation: { form: {}, url: {} } }, params, change }) {
  const [client, server] = InMemoryTransport.createLinkedPair();
  const asked = [];
  const send = (members) => client.send(JSON.parse(JSON.stringify({ jsonrpc: "2.0", ...members })));
  let lastId = 0;
  const request = (method, params) =>
    new Promise((resolve) => {
      client.onmessage = (message) => {
        if (!("method" in message)) return resolve(message);
        if ("id" in message && asked.push(message.params)) send({ id: message.id, result });
      };
      send({ id: ++lastId, method, params });
    });
  await Promise.all([serve(server), client.start()]);

  const first = { name: "ask", ...params };
  if (revision === STATELESS) {
    const declared = Object.entries({ protocolVersion: revision, clientCapabilities: capabilities, clientInfo });
    first._meta = Object.fromEntries(declared.map(([name, value]) => [`io.modelcontextprotocol/${name}`, value]));
  } else {
    await request("initialize", { protocolVersion: revision, capabilities, clientInfo });
    await send({ method: "notifications/initialized" });
  }
  let reply = await request("tools/call", first);
  if (reply.result?.resultType === "input_required") {
    const { inputRequests, requestState } = reply.result;
    asked.push(...Object.values(inputRequests).map((each) => each.params));
    const retry = { ...first, requestState, inputResponses: Object.fromEntries(Object.keys(inputRequests).map((key) => [key, result])) };
    reply = await request("tools/call", change?.(retry) ?? retry);
  }
  await client.close();
  const text = reply.error?.message ?? reply.result.content[0].text;
  return { text: reply.error || reply.result.isError ? `error: ${text}` : text, asked };
}
