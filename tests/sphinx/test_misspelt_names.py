"""A misspelt name in a site's schema gives one warning, and the pickled records have a version."""

import dataclasses

import pytest

import sphinxext_overloads
from sphinxext_overloads._display.link_targets import LinkTarget
from sphinxext_overloads._model import Problem
from sphinxext_overloads._sphinx.page_records import PageRecord, PendingWarning

PAGE = ".. autofunction:: lib.fire\n\n.. toctree::\n\n   more\n"


@pytest.mark.parametrize(
    ("name", "more", "warnings"),
    [
        (
            "lib.frie",
            "",
            ["lib.frie: the schema has it, but it does not exist; did you mean 'fire'?"],
        ),
        ("lib.Kilm.heat", "", ["did you mean 'Kiln'?"]),
        ("lib.on_windows", ".. overloads:: lib.on_windows", []),
        ("lib.extra.f", "", []),
        ("absent.f", "", []),
    ],
)
def test_a_name_that_an_imported_module_lacks(project, name, more, warnings):
    project.write("lib/extra.py")
    project.module("lib/__init__", "fire = function('fire')\nKiln = compiled_class('Kiln')")
    project.write("s.yaml", f"overloads:\n  {name}: '(a)'")
    project.write("more.rst", f"More\n====\n\n{more}")
    found = project.build(PAGE, overloads_schemas=["s.yaml"]).warnings
    assert all(
        "s.yaml:2" in line and each in line for line, each in zip(found, warnings, strict=True)
    )


def test_the_version_of_the_environment_changes_with_the_records_in_it():
    """If this fails, raise ``env_version``. Sphinx would otherwise load an old build's records."""

    def fields(record):
        is_dataclass = dataclasses.is_dataclass(record)
        return (
            [f.name for f in dataclasses.fields(record)] if is_dataclass else list(record._fields)
        )

    records = [fields(each) for each in (PageRecord, PendingWarning, Problem, LinkTarget)]
    assert (sphinxext_overloads._ENV_VERSION, " | ".join(map(" ".join, records))) == (
        5,
        "uses_extension targets added_members linked_names schema_names files warnings"
        " | subtype as_problem unless_shown | message file line minor | key parameters required",
    )
