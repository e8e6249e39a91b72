// The real zod and pydantic accept every plain valid answer to their own forms, and refuse every
// plain invalid one. PYTHON has pydantic 2 and email-validator.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { z } from "zod";

import { MCP_ELICIT, near } from "./watched.mjs";

const COUNT = process.env.COUNT ?? "400";
const maxBuffer = 1 << 30;
const colour = z.enum(["red", "green", "blue"]);

const ZOD_MODELS = [
  z.object({
    name: z.string().min(2).max(12),
    note: z.string().optional(),
    code: z.string().regex(/^[A-Z]{2}-\d+\w*$/),
    nickname: z.string().nullable(),
  }),
  z.object({ email: z.email(), link: z.url(), day: z.iso.date(), moment: z.iso.datetime() }),
  z.object({ email: z.email().max(40), moment: z.iso.datetime({ offset: true }) }),
  z.object({
    count: z.int(),
    age: z.int().min(0).max(130),
    ratio: z.number().gt(0).lt(1),
    price: z.number().multipleOf(0.01),
    batch: z.int().multipleOf(5).default(5),
  }),
  z.object({ confirm: z.boolean(), colour, colours: z.array(colour).min(1).max(2) }),
];

/** @type {(action: string, input?: string) => any} */
const pydantic = (action, input) =>
  JSON.parse(
    execFileSync(process.env.PYTHON ?? "python3", [near("plain_models.py"), action], {
      input,
      maxBuffer,
      encoding: "utf8",
    }),
  );

/** @typedef {{model: number, valid: boolean, plain: boolean, text: string, line: string}} Case */

/** @type {Record<string, {forms: () => object[], judge: (cases: Case[]) => boolean[]}>} */
const LIBRARIES = {
  zod: {
    forms: () => ZOD_MODELS.map((model) => z.toJSONSchema(model)),
    judge: (cases) =>
      cases.map(({ model, text }) => ZOD_MODELS[model].safeParse(JSON.parse(text)).success),
  },
  "zod, asked with the keywords of MCP alone": {
    forms: () => [JSON.parse(JSON.stringify(z.toJSONSchema(ZOD_MODELS[1]), withoutPatterns))],
    judge: (cases) => cases.map(({ text }) => ZOD_MODELS[1].safeParse(JSON.parse(text)).success),
  },
  pydantic: {
    forms: () => pydantic("forms"),
    judge: (cases) => pydantic("judge", cases.map((one) => `${one.model}\t${one.text}\n`).join("")),
  },
};

/** @type {(key: string, value: unknown) => unknown} */
const withoutPatterns = (key, value) => (key === "pattern" ? undefined : value);

/** Valid and invalid answers, walked and random, with and without traits.
 * @type {(form: object, model: number) => Case[]} */
const casesFor = (form, model) =>
  [["--walk"], ["--count", COUNT]].flatMap((order) =>
    ["plain", "all"].flatMap((only) =>
      [[], ["--invalid"]].flatMap((validity) => {
        const flags = ["--tolerant", "--labels", "--only", only, ...order, ...validity];
        const lines = execFileSync(MCP_ELICIT, ["generate", "answer", "-", ...flags], {
          input: JSON.stringify(form),
          maxBuffer,
          encoding: "utf8",
        });
        return lines.split("\n").slice(0, -1).map((line) => ({
          model,
          line,
          valid: validity.length === 0,
          plain: only === "plain" || JSON.parse(line).traits.length === 0,
          text: line.slice(line.indexOf(',"document":') + ',"document":'.length, -1),
        }));
      }),
    ),
  );

for (const [name, library] of Object.entries(LIBRARIES)) {
  test(`plain answers get their label's verdict from ${name}`, (t) => {
    const cases = library.forms().flatMap(casesFor);
    const verdicts = library.judge(cases);
    const disputed = cases.filter((one, index) => verdicts[index] !== one.valid);
    for (const plain of [true, false]) {
      for (const valid of [true, false]) {
        /** @param {Case[]} list */
        const count = (list) => list.filter((one) => one.plain === plain && one.valid === valid).length;
        const kind = `${plain ? "plain" : "with traits"}, ${valid ? "valid" : "invalid"}`;
        t.diagnostic(`${kind}: ${count(disputed)} of ${count(cases)} get another verdict`);
        assert.ok(count(cases) > 100);
      }
    }
    const wrong = disputed.filter((one) => one.plain);
    assert.deepEqual(wrong.slice(0, 10).map((one) => one.line), []);
    assert.notEqual(disputed.length, 0, "answers with traits are the reason to have plain ones");
  });
}
