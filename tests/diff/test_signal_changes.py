"""What ``diff`` says of Qt's signals."""

import json

import pytest
import yaml

KEPT = {"lib.Oven": {"kind": "class"}, "lib.Oven.light": {"kind": "method", "forms": ["()"]}}


def signal(*types):
    return {"kind": "signal", "forms": [f"(arg0: {each}, /)" for each in types]}


@pytest.mark.parametrize(
    ("old_format", "old", "new", "expected"),
    [
        (3, signal("int", "str"), signal("str", "int"), []),
        (3, signal("int"), signal("int", "str"), ["form-added (str)"]),
        (3, signal("int"), signal("object"), ["form-removed (int)", "form-added (object)"]),
        (3, signal("int"), {**signal("int"), "kind": "method"}, ["kind-changed (int)"]),
        (3, signal("int"), None, ["name-removed (int)"]),
        (2, {"kind": "python"}, signal("int"), []),
        (1, None, signal("int"), []),
    ],
)
def test_a_signal_is_compared_by_its_exact_types(project, command, old_format, old, new, expected):
    for name, version, entry in (("old.yaml", old_format, old), ("new.yaml", 3, new)):
        entries = KEPT | ({"lib.Oven.done": entry} if entry else {})
        document = {"format": version, "snapshot": True, "overloads": entries}
        project.write(name, yaml.safe_dump(document))
    _, output, _ = command("diff", "old.yaml", "new.yaml", "--json")
    changes = json.loads(output)["changes"]
    assert [f"{each['code']} {each['old'] or each['new']}" for each in changes] == expected
