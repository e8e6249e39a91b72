"""A host reads a request, and builds its result. The comment on each `print` is what it prints."""

import mcp_elicit

params = {
    "message": "Book a table",
    "requestedSchema": {
        "type": "object",
        "properties": {"guests": {"type": "integer", "maximum": 8}, "day": {"type": "string", "format": "date"}},
        "required": ["guests"],
    },
}

request = mcp_elicit.read_request(params)
if request.mode == "form":
    built = request.form.build_result({"guests": "12", "day": ""})
    print(built.problems["guests"].message)  # Enter 8 or less

    built = request.form.build_result({"guests": "4", "day": ""})
    print(built.result)  # {'action': 'accept', 'content': {'guests': 4}}

request = mcp_elicit.read_request({"mode": "url", "message": "Sign in", "url": "https://bank.example@b.example/"})
if request.mode == "url":
    print(request.host, request.risks[0].reason)  # b.example url-user-info
