"""Qt's signals on pages, in the commands and in ``help()``."""

import inspect
import pydoc

import pytest

from sphinxext_overloads import overloads
from support.natives import qt_signal

LIBRARY = """
pose_as_binary()

class Oven:
    class State: ...
    #: The bread is ready.
    done = qt_signal("done(int,Oven::State)", "done(QList<Oven*>)")
    lit = qt_signal("lit()")
"""
BOXES = ["signal done(int, Oven.State)", "signal done(list[Oven])", "signal lit()"]


@pytest.mark.parametrize(
    ("signature", "types"),
    [
        ("a(QString,qint64,qreal,const Unknown&)", ["str", "int", "float", "Unknown"]),
        ("a(QMap<QString,int>,int*,Qt::Flags)", ["QMap<QString,int>", "int*", "Qt::Flags"]),
        ("int,PyQt_PyObject)", ["int", "object"]),
        ("(QStringList)", ["list[str]"]),
        (")", []),
    ],
)
def test_a_type_is_translated_only_if_that_is_certain(signature, types):
    (form,) = overloads(qt_signal(signature))
    assert (form.kind, [parameter.annotation for parameter in form.parameters]) == ("signal", types)


def test_a_page_shows_each_form_under_autodocs_anchor(project):
    project.module("lib", LIBRARY)
    page = """
        .. autoclass:: lib.Oven
           :members: done, lit
           :undoc-members:

        .. autosummary::

           lib.Oven.done
           lib.Oven.lit
    """
    site = project.build(page, extensions=["sphinx.ext.autosummary", "sphinxext_overloads"])
    assert site.boxes[1:] == BOXES
    assert "lib.Oven.done(...)" in site.text
    assert "lib.Oven.lit()" in site.text
    assert "Make a signal" not in site.text
    assert '<dl class="py attribute' in site.html
    assert 'id="lib.Oven.done"' in site.html
    assert site.warnings == []


def test_a_comment_on_a_signal_stays(project):
    project.module("lib", LIBRARY.replace("pose_as_binary()", ""))
    site = project.build(".. autoattribute:: lib.Oven.done")
    assert site.text.count("The bread is ready.") == 1
    assert len(site.boxes) == 2


def test_a_snapshot_serves_the_directive(project, command):
    project.module("lib", LIBRARY)
    command("export", "lib", "-o", "lib.yaml")
    project.forget()
    page = ".. overloads:: lib.Oven\n   :members: done, lit"
    site = project.build(page, overloads_schemas=["lib.yaml"])
    assert site.boxes[1:] == BOXES
    assert site.warnings == []


def test_show_marks_a_signal_and_check_finds_nothing(project, command):
    project.module("lib", LIBRARY + '    odd = qt_signal("odd(std::chrono::seconds)")')
    _, output, _ = command("show", "lib.Oven.done")
    assert output == "signal lib.Oven.done(int, Oven.State)\nsignal lib.Oven.done(list[Oven])\n"
    assert command("check", "lib", "--select", "cxx-name,no-known-form")[0] == 0


def test_help_lists_the_forms_but_inspect_is_unchanged(project, installed):
    oven = project.module("lib", LIBRARY).Oven
    text = pydoc.render_doc(oven, renderer=pydoc.plaintext)
    assert all(box in text for box in BOXES)
    assert "signal lit()" in pydoc.render_doc(oven.lit, renderer=pydoc.plaintext)
    with pytest.raises(ValueError, match="signature"):
        inspect.signature(oven.lit)


@pytest.mark.parametrize("setting", ["description", "none"])
def test_a_signal_keeps_its_types_where_a_site_hides_those_of_parameters(project, setting):
    project.module("lib", LIBRARY)
    site = project.build(".. autoattribute:: lib.Oven.done", autodoc_typehints=setting)
    assert site.boxes == ["signal Oven.done(int, Oven.State)", "signal Oven.done(list[Oven])"]
