// `run` copies the tests out of the checkout, and says where that is.
import { join, resolve } from "node:path";

/** @param {string} path */
export const inCheckout = (path) => join(process.env.ELICIT_ROOT, path);

/** The command that the package installs. */
export const MCP_ELICIT = resolve("node_modules/.bin/mcp-elicit");

/** @param {Record<string, object>} properties */
export const formWith = (properties, required = []) => ({ type: "object", properties, required });

/** @param {{ diagnostics: { code: string }[] }} verdict */
export const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);

export const accept = (content) => ({ action: "accept", content });

/** A program among the tools of this folder's package.json. @param {string} name */
export const tool = (name) => inCheckout(`tests/bindings/js/node_modules/.bin/${name}`);
