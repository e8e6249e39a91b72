"""The calls of the Python package. The comment on each `print` is what it prints."""

import mcp_elicit

schema = {
    "type": "object",
    "properties": {"replicas": {"type": "integer", "minimum": 1, "maximum": 8}},
    "required": ["replicas"],
}
form = mcp_elicit.compile(schema)

verdict = form.validate({"replicas": 9})
print(verdict.status)  # invalid
print(verdict.diagnostics[0].code, verdict.diagnostics[0].pointer)  # maximum /replicas

result = form.validate_result({"action": "decline"})
print(result.ok, result.action)  # True decline

print([(field.name, field.kind) for field in form.fields])  # [('replicas', 'integer')]
print(form.check("replicas", "3").value)  # 3
print(form.check("replicas", "9").message)  # Enter 8 or less

answers = form.generate(count=100, invalid=True)
print(any(form.validate_json(answer.json).ok for answer in answers))  # False

nullable = {"type": "object", "properties": {"note": {"type": ["string", "null"]}}}
print(mcp_elicit.lint(nullable).status)  # bad-schema
print(mcp_elicit.fix(nullable).schema["properties"])  # {'note': {'type': 'string'}}
