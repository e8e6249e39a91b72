// `run` copies the tests out of the checkout, and says where that is.
import { join } from "node:path";

/** @param {string} path */
export const inCheckout = (path) => join(process.env.ELICIT_ROOT, path);

export const MCP_ELICIT = process.env.MCP_ELICIT ?? inCheckout("build/release/mcp-elicit");

/** @param {Record<string, object>} properties */
export const formWith = (properties, required = []) => ({ type: "object", properties, required });

/** @param {{ diagnostics: { code: string }[] }} verdict */
export const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);
