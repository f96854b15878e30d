"""The forms of scipy's f2py routines and of Qt's signals, held to real calls."""

import ast
import importlib
import inspect
import re

import numpy as np
import pytest
from scipy.linalg import blas, lapack

from sphinxext_overloads import overloads

ROUTINES = [
    routine
    for module in (blas, lapack)
    for routine in vars(module).values()
    if type(routine).__name__ == "fortran"
]


def refusal(routine, *arguments, **keywords):
    """Return the message of a call that the argument parser refuses, so that no Fortran runs."""
    with pytest.raises(TypeError) as caught:
        routine(*arguments, **keywords)
    return str(caught.value)


def test_each_routine_has_the_names_order_and_counts_of_its_form():
    assert len(ROUTINES) > 700
    for routine in ROUTINES:
        (form,) = overloads(routine)
        # The parser checks few types: the extra arguments of a callback, and some integers.
        values = [() if p.name.endswith("_extra_args") else 0 for p in form.parameters]
        required = sum(parameter.required for parameter in form.parameters)
        assert f"at most {len(values)} " in refusal(routine, *values, ())
        for index, parameter in enumerate(form.parameters):
            if parameter.required:
                message = refusal(routine, *values[:index])
                assert f"missing required argument '{parameter.name}' (pos {index + 1})" in message
            elif index + 1 < len(values):
                message = refusal(routine, *values[: index + 1], **{parameter.name: ()})
                assert f"by name ('{parameter.name}') and position ({index + 1})" in message
        if required < len(values):
            assert "'unknown'" in refusal(routine, *values[:required], unknown=())


@pytest.mark.parametrize(
    ("routine", "arguments"),
    [
        (blas.dgemm, "2.0 a a"),
        (blas.zgemv, "2.0 a x"),
        (blas.daxpy, "x x"),
        (lapack.dgesvd, "a"),
        (lapack.dsyev, "a"),
        (lapack.dgesvx, "a a"),
    ],
)
def test_passing_the_shown_defaults_changes_no_result(routine, arguments):
    def call(**keywords):
        values = {"2.0": 2.0, "a": np.array([[4.0, 1.0], [2.0, 3.0]]), "x": np.array([1.0, 2.0])}
        return routine(*(np.copy(values[name]) for name in arguments.split()), **keywords)

    (form,) = overloads(routine)
    known = [p for p in form.parameters if not p.required and not p.default_unknown]
    assert known
    np.testing.assert_equal(call(**{p.name: ast.literal_eval(p.default) for p in known}), call())


def test_a_common_block_is_no_routine():
    from scipy.interpolate import _dfitpack

    assert type(_dfitpack.types) is type(_dfitpack.splev)
    assert overloads(_dfitpack.types) == ()


@pytest.mark.parametrize("package", ["PyQt6", "PySide6"])
def test_a_receiver_gets_the_types_that_a_signal_shows(package):
    core = importlib.import_module(f"{package}.QtCore")
    form = overloads(f"{package}.QtCore.QProcess.finished")[0]
    assert str(form) == "(arg0: int, arg1: QProcess.ExitStatus, /)"

    received = []
    model = core.QStringListModel(["a"])
    model.objectNameChanged.connect(lambda name: received.append([name]))
    model.dataChanged.connect(lambda first, last, roles: received.append([first, last, roles]))
    model.setObjectName("b")
    model.setData(model.index(0), "c")
    for name, values in zip(["objectNameChanged", "dataChanged"], received, strict=True):
        form = overloads(f"{package}.QtCore.QStringListModel.{name}")[0]
        shown = [re.sub(r"\[.*", "", parameter.annotation) for parameter in form.parameters]
        assert shown == [type(value).__name__ for value in values]


@pytest.mark.parametrize("package", ["PyQt6", "PySide6"])
def test_inspect_still_has_no_signature_for_a_signal(package, installed):
    core = importlib.import_module(f"{package}.QtCore")
    with pytest.raises(ValueError, match="no signature"):
        inspect.signature(core.QProcess.finished)
