// Connects to a server on this machine, and calls its tool `ask` at each click.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { readRequest } from "mcp-elicit";

import { ask } from "./dialog.js";

const capabilities = { elicitation: { form: {}, url: {} } };
const client = new Client({ name: "browser", version: "1.0.0" }, { capabilities, versionNegotiation: { mode: "auto" } });

// A server may ask several things at once, so each dialog waits for the one before it.
let earlier = Promise.resolve();
client.setRequestHandler("elicitation/create", ({ params }, { mcpReq }) => {
  // If this throws, the SDK refuses the request.
  const request = readRequest(params, { revision: client.getNegotiatedProtocolVersion(), capabilities });
  earlier = earlier.then(() => ask(request, mcpReq.signal));
  return earlier;
});

const port = Number(new URLSearchParams(location.search).get("port") ?? 8765);
await client.connect(new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${port}/mcp`)));

const call = document.getElementById("call");
const reply = document.getElementById("reply");
call.disabled = false;
call.onclick = async () => {
  call.disabled = true;
  reply.value = await client.callTool({ name: "ask" }, { timeout: 600_000 }).then(({ content }) => content[0].text, String);
  call.disabled = false;
};
