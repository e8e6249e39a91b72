// The example of a form in a browser, in headless Chromium, under a policy that forbids eval.
/* global document, window */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

import { MCP_ELICIT, accept, formWith } from "./support.mjs";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src http://127.0.0.1:*";
const LIBRARY = "/node_modules/mcp-elicit/lib/index.js";

// The person in these tests needs each form in order to find valid entries, so the bundle keeps the requests.
writeFileSync(
  "keeping.js",
  `import { readRequest as read } from ".${LIBRARY}";
   export { display } from ".${LIBRARY}";
   export const readRequest = (...args) => (window.requests.push(read(...args)), window.requests.at(-1));`,
);
const bundle = (entry, output, ...flags) =>
  execFileSync("esbuild", [entry, `--outfile=${output}`, "--bundle", "--format=esm", "--log-level=error", ...flags]);
bundle("browser/host.js", "browser/bundle.js", "--alias:mcp-elicit=./keeping.js");
bundle("browser/dialog.js", "browser/dialog.bundle.js");

const files = createServer((request, response) => {
  const path = `.${new URL(request.url, "http://127.0.0.1").pathname}`;
  const type = path.endsWith(".js") ? "text/javascript" : "text/html";
  response.writeHead(200, { "content-type": type, "content-security-policy": POLICY }).end(existsSync(path) ? readFileSync(path) : "");
});
await once(files.listen(0, "127.0.0.1"), "listening");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
after(() => Promise.all([browser.close(), files.close()]));

/** The page's time zone is 5:30 ahead of UTC. It notes the URLs that it is to open, and opens none. */
async function open(path) {
  const page = await browser.newPage({ timezoneId: "Asia/Kolkata" });
  await page.addInitScript(() => Object.assign(window, { requests: [], opened: [], open: (url) => window.opened.push(url) }));
  await page.goto(`http://127.0.0.1:${files.address().port}${path}`);
  return page;
}

/** Shows one request, whose result goes to `window.result`. It loads the package's own files, with no bundler. */
async function shown(params) {
  const page = await open("/empty.html");
  await page.evaluate(
    async ([library, params]) => {
      const [{ readRequest }, { ask }] = await Promise.all([import(library), import("/browser/dialog.bundle.js")]);
      window.result = ask(readRequest(params), new AbortController().signal);
    },
    [LIBRARY, params],
  );
  return page;
}

const resultOf = (page) => page.evaluate(() => window.result);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("what a person enters becomes a valid answer, or gets a message", async () => {
  const start = { type: "string", format: "date-time" };
  const properties = {
    start,
    end: { ...start, default: "2031-02-03T20:00:00.5+01:00" },
    reminder: { ...start, default: "2031-02-03T00:00:00Z" },
    guests: { type: "integer", maximum: 8 },
    code: { type: "string", pattern: "^é.$", title: "<b>Code</b>\u202e" },
    confirm: { type: "boolean" },
  };
  const page = await shown({ message: "<i>Book</i>", requestedSchema: formWith(properties, ["start", "guests"]) });
  assert.match(await page.locator("dialog").innerText(), /<i>Book<\/i>.*<b>Code<\/b><U\+202E>/s);
  assert.equal(await page.getByLabel("end").inputValue(), "2031-02-04T00:30");

  await page.getByLabel("guests").fill("9");
  await page.getByLabel("Code").fill("x");
  await press(page, "Send");
  const problems = await page.locator("[role=alert]").allTextContents();
  assert.deepEqual([problems.map(Boolean), problems[3]], [[true, false, false, true, true, false], "Enter 8 or less"]);

  for (const [label, text] of Object.entries({ start: "2031-02-03T09:30", reminder: "", guests: "4", Code: "é😀" })) {
    await page.getByLabel(label).fill(text);
  }
  await press(page, "Send");
  assert.deepEqual(await resultOf(page), accept({ start: "2031-02-03T04:00:00Z", end: properties.end.default, guests: 4, code: "é😀" }));
});

test("a URL is shown with its risks, and is opened only with consent", async () => {
  const url = "https://bank.example@b.example/";
  for (const [act, action, opened] of [
    [(page) => press(page, "Open"), "accept", [url]],
    [(page) => press(page, "Decline"), "decline", []],
    [(page) => page.keyboard.press("Escape"), "cancel", []],
  ]) {
    const page = await shown({ mode: "url", message: "Sign in", url });
    assert.deepEqual([await page.locator("strong").innerText(), await page.getByRole("alert").count()], ["b.example", 1]);
    await act(page);
    assert.deepEqual([await resultOf(page), await page.evaluate(() => window.opened)], [{ action }, opened]);
  }
});

/** Runs in the page. It fills in the open dialog with a generated answer, and gives the types of its controls. */
function answerDialog() {
  const { form } = window.requests.shift();
  const [{ value: answer }] = form?.generate() ?? [{}];
  const rows = document.querySelectorAll("fieldset");
  const types = (form?.fields ?? []).map((field, i) => {
    const [value, controls] = [answer[field.name], [...rows[i].elements]];
    const [control] = controls;
    const values = field.options?.map((option) => option.value) ?? [true, false];
    if (control.type === "checkbox") controls.forEach((box, at) => (box.checked = value?.includes(values[at])));
    else if (control.type === "select-one") control.selectedIndex = values.indexOf(value) + 1;
    else control.value = control.type === "datetime-local" ? "2031-02-03T09:30" : (value ?? "");
    return control.type;
  });
  const shownForm = document.querySelector("dialog form");
  shownForm.requestSubmit();
  if (!shownForm.checkValidity() || [...rows].some((row) => row.lastChild.textContent !== "")) {
    throw new Error(`${JSON.stringify([form.schema, answer])} was not taken: ${shownForm.innerText}`);
  }
  return types;
}

for (const revision of ["2025-11-25", "2026-07-28"]) {
  test(`under ${revision} the example passes mcp-elicit serve`, async (t) => {
    const flags = ["--listen", "0", "--revision", revision, "--skip", "url-error", "--format", "json", "--report", "report.jsonl"];
    const server = spawn(MCP_ELICIT, ["serve", ...flags], { stdio: ["ignore", "ignore", "pipe"] });
    t.after(() => server.kill());
    const [line] = await once(createInterface(server.stderr), "line");
    const page = await open(`/browser/index.html?port=${/:(\d+)\/mcp/.exec(line)[1]}`);
    const types = new Set();
    for (let calls = 0; calls < 48; ) {
      const next = await page.waitForSelector("dialog, #call:enabled");
      if ((await next.getAttribute("id")) === "call") await page.evaluate((button) => button.click(), next).then(() => calls++);
      else for (const type of await page.evaluate(answerDialog)) types.add(type);
    }
    await page.waitForSelector("#call:enabled"); // The last request is one to refuse
    server.kill();
    const [status] = await once(server, "exit");
    const report = readFileSync("report.jsonl", "utf8");
    const { verdict, accepted, outcomes } = JSON.parse(report.trim().split("\n").at(-1));
    t.diagnostic(JSON.stringify(outcomes));
    assert.deepEqual([status, verdict, accepted > 20], [0, "ok", true], report);
    assert.deepEqual([...types].sort(), ["checkbox", "date", "datetime-local", "select-one", "text"]);
  });
}
