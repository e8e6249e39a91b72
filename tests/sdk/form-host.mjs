// A host on the official client that fills in forms as a careful person would, unless a fault is
// planted in it.
import assert from "node:assert/strict";
import { once } from "node:events";

import { Client } from "@modelcontextprotocol/client";

const IN_FORMAT = {
  email: "a@example.com",
  uri: "https://example.com/",
  date: "2027-02-28",
  "date-time": "2027-02-28T12:00:00Z",
};

const optionsOf = (list) => list.enum ?? (list.oneOf ?? list.anyOf)?.map((option) => option.const);
const labelsOf = (field) => field.enumNames ?? field.oneOf?.map((option) => option.title);

/** A value that the field takes, or undefined if this host knows none. */
function valueFor(field) {
  const { minLength = 0, maxLength = Infinity } = field;
  switch (field.type) {
    case "boolean":
      return true;
    case "array":
      return optionsOf(field.items).slice(0, field.minItems ?? 0);
    case "integer":
    case "number":
      return field.minimum ?? field.maximum ?? 1;
    default: {
      const text = IN_FORMAT[field.format] ?? "a".repeat(minLength);
      return optionsOf(field)?.[0] ?? (text.length >= minLength && text.length <= maxLength ? text : undefined);
    }
  }
}

/** The faults that are in one value. Each gives undefined where it does not show. */
const WRONG_VALUES = {
  "sends a number as text": (field) => (field.type === "number" ? `${valueFor(field)}` : undefined),
  "ignores a maximum": (field) => (field.maximum === undefined ? undefined : field.maximum + 1),
  "ignores minLength": (field) => (field.minLength > 0 && !field.format ? "" : undefined),
  "sends an option's label": (field) => labelsOf(field)?.[0],
  "ignores formats": (field) => (field.format ? valueFor(field)?.replace(/[@:-]/g, " ") : undefined),
  "ticks no box": (field) => (field.type === "array" ? [] : undefined),
  "throws on a multiple choice": (field) => {
    if (field.type === "array") throw new Error("There is no widget for this");
  },
};

function fillIn({ properties, required = [] }, fault) {
  const content = {};
  for (const [name, field] of Object.entries(properties)) {
    const value = WRONG_VALUES[fault]?.(field) ?? valueFor(field);
    if (value !== undefined) content[name] = value;
  }
  if (!required.every((name) => name in content)) return { action: "cancel" };
  if (fault === "forgets a required field") delete content[required[0]];
  return { action: "accept", content };
}

function handle({ params }, fault) {
  if (fault === "throws on everything") throw new Error("Not built yet");
  if (fault === "declines everything") return { action: "decline" };
  if (params.mode !== "url") return fillIn(params.requestedSchema, fault);
  const isSafe = /^https?:\/\/[^/]/i.test(params.url) || fault === "opens any URL";
  return { action: isSafe ? "accept" : "decline" };
}

/** Calls the tool `ask`. After the error -32042, it waits until the URL is complete and calls again. */
export async function ask(client) {
  const completion = new Promise((resolve) => {
    client.setNotificationHandler("notifications/elicitation/complete", resolve);
  });
  try {
    return await client.callTool({ name: "ask" });
  } catch (error) {
    if (error.code !== -32042) throw error;
    assert.equal((await completion).params.elicitationId, error.data.elicitations[0].elicitationId);
    return client.callTool({ name: "ask" });
  }
}

/**
 * @param {object} host
 * @param {object | string} host.mode As for the client's `versionNegotiation`
 * @param {string} [host.fault]
 * @param {object} [host.elicitation] The capability
 * @param {number} [host.ponders] The id of a request that is left open until the server withdraws it
 */
export function formHost({ mode, fault, ponders, elicitation = { form: {}, url: {} } }) {
  const client = new Client(
    { name: "form-host", version: "1.0.0" },
    { capabilities: { elicitation }, versionNegotiation: { mode } },
  );
  client.setRequestHandler("elicitation/create", async (request, { mcpReq }) => {
    if (mcpReq.id === ponders) await once(mcpReq.signal, "abort");
    return handle(request, fault);
  });
  return client;
}
