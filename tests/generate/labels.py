"""Holds the output of `mcp-elicit generate --labels` to the verdicts of `lint` and `check`."""

from __future__ import annotations

from support import Case, Json, Outcome


def documents(labelled: Outcome) -> bytes:
    """The bare documents, byte for byte: parsing them would round their numbers."""
    lines = labelled.out.split("\n")[:-1]
    return "".join(line.partition(',"document":')[2][:-1] + "\n" for line in lines).encode()


class LabelCase(Case):
    def assert_labels_hold(self, labelled: Outcome, *judge: str) -> list[Json]:
        """`judge` is the command and its arguments. Gives the labels."""
        verdicts = self.json(*judge, "--lines", "-", stdin=documents(labelled)).lines
        labels = labelled.lines
        self.assertEqual(len(verdicts), len(labels))
        for label, verdict in zip(labels, verdicts, strict=True):
            self.assertEqual(verdict["status"], label["status"], (label, verdict))
            errors = [found for found in verdict["diagnostics"] if found["severity"] == "error"]
            if label["status"] != "ok":
                # A bad format may break a pattern too, and absent content lacks several fields.
                others = [found["code"] for found in errors]
                errors = [found for found in errors if found["code"] == label["code"]]
                others.remove(label["code"])
                allowed = {"format": {"pattern"}, "required": {"required"}}
                self.assertLessEqual(set(others), allowed.get(label["code"], set()), label)
                place, within = errors[0]["pointer"] + "/", label["pointer"] + "/"
                self.assertTrue(place.startswith(within), (label, place))
        return labels
