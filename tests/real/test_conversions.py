"""Every change from one parameter type to another, as ``diff`` judges it and as real calls show."""

import importlib
import itertools
import json
import warnings

import pytest
import yaml

from real import conversions


@pytest.mark.parametrize("binder", conversions.TYPES)
def test_breaking_is_what_real_calls_show(binder, project, command):
    name = conversions.build(project.root, binder)
    module = importlib.import_module(name)
    arguments = conversions.values(module)
    with warnings.catch_warnings(action="ignore"):
        accepted = {
            key: conversions.accepted(getattr(module, f"takes_{key}"), arguments)
            for key in conversions.TYPES[binder]
        }
    assert command("export", name, "-o", "all.yaml")[0] == 0
    snapshot = yaml.safe_load((project.root / "all.yaml").read_text())
    entries = {key: snapshot["overloads"][f"{name}.takes_{key}"] for key in accepted}

    # Each pair of types is a function that has the first in one release and the second in the next.
    pairs = {f"{name}.{a}_to_{b}": (a, b) for a, b in itertools.permutations(entries, 2)}
    for side, file in enumerate(("old.yaml", "new.yaml")):
        functions = {function: entries[pair[side]] for function, pair in pairs.items()}
        release = {**snapshot, "overloads": snapshot["overloads"] | functions}
        project.write(file, json.dumps(release))
    changes = json.loads(command("diff", "old.yaml", "new.yaml", "--json")[1])["changes"]
    reported = {change["name"] for change in changes}
    breaking = {change["name"] for change in changes if change["breaking"]}

    broken = {function for function, (a, b) in pairs.items() if accepted[a] - accepted[b]}
    # Nothing can tell two functions apart whose pages show the same signature.
    visible = {f for f, (a, b) in pairs.items() if entries[a]["forms"] != entries[b]["forms"]}
    print(binder, len(pairs), len(broken), len(breaking), len(broken - visible))
    assert sorted(breaking - broken) == [], "a false alarm"
    assert sorted(broken & visible - reported) == [], "a break that is not reported"
    assert len(breaking) > len(broken) / 3
