"""Answer the registry's questions from files in the format of PyTorch's ``native_functions.yaml``.

PyTorch generates most of its Python bindings from that file, so its schemas are proof of their
forms. Files that the user names are consulted first, and then the copy in the installed wheel.
"""

import functools
import os
import re
from collections.abc import Callable, Iterator

from ..._model import Answer, Found, Problem, Rank, TypeQuality
from ..._objects.packages import install_roots
from ..._objects.subject import Subject
from ..._signatures.scan import SignatureError
from .binding import SYNONYMS, Declaration
from .catalogue import Catalogue
from .documented import with_documented_details
from .operators import operator_form
from .recognise import FUNCTION, METHOD, PUBLIC_MODULES, BoundName, identify, other_names_of

#: The location of an operator in ``torch.ops.mylib`` is this prefix followed by "mylib".
_OPS_PREFIX = "ops."
#: Matches the start of a file in PyTorch's format, which is a YAML list whose first item starts
#: with ``- func:`` or ``- name:``. A file in this package's format is a mapping.
_PYTORCH_FORMAT = re.compile(
    r"(?:[ \t]*+(?:#[^\n]*+|---[^\n]*+|%[^\n]*+)?\n)*+"  # Blank lines, comments and YAML headers
    r"[ \xa0]*+-\s++[\"']?(?:func|name)\b"
)


class AtenSource:
    """The source that reads PyTorch's operator schemas. ATen is PyTorch's tensor library."""

    def __init__(self, declaring_stub: Callable[[Subject], str | None]) -> None:
        """Start with none of the user's files.

        *declaring_stub* returns the path of the stub that declares a subject. It is needed to
        recognise PyTorch's functions when ``torch`` is not imported.
        """
        self._declaring_stub = declaring_stub
        self._user_catalogues: list[Catalogue] = []
        #: The callables that the user's files declare, by their dotted names in Python. Each comes
        #: with the catalogue of its file.
        self._user_operators: dict[str, tuple[Catalogue, BoundName]] = {}

    def add_if_own_format(self, path: str, text: str) -> list[Problem] | None:
        """Add a user's file and return its problems, or return ``None`` for another format."""
        return self.add(path, text).problems if _PYTORCH_FORMAT.match(text) else None

    def add(self, path: str, text: str) -> Catalogue:
        """Load a file that the user named, and return its catalogue.

        All its schemas are parsed at once, so that the catalogue's problems list every mistake.
        """
        generator = _find_in_wheel("autograd", "gen_python_functions.py")
        catalogue = Catalogue(path, text, generator)
        operators = dict.fromkeys((namespace, name) for namespace, name, _ in catalogue.names())
        for namespace, name in operators:
            catalogue.problems += catalogue.check_schemas(namespace, name)
        for namespace, name, declaration in catalogue.names():
            for dotted_name, location in _python_names(namespace, name, declaration):
                operator = (catalogue, BoundName(location, name))
                self._user_operators.setdefault(dotted_name, operator)
        self._user_catalogues.append(catalogue)
        return catalogue

    def names(self) -> list[str]:
        """Return the dotted names of the callables that the user's files declare."""
        return list(self._user_operators)

    def answer(self, subject: Subject) -> Answer | None:
        """Return what the schemas say of a subject, or ``None`` if they do not apply to it."""
        if subject.obj is not None and not subject.native:
            # PyTorch wraps some operators, such as ``torch.norm``, in Python functions that have
            # other parameters than the schema.
            return None
        if bound_name := identify(subject):
            return self._answer_from_best_catalogue(subject, bound_name)
        if self._user_operators:  # There are usually none, which saves finding ``subject.places``.
            for module, qualname in subject.places:
                if operator := self._user_operators.get(f"{module}.{qualname}"):
                    catalogue, bound_name = operator
                    return _answer_from(catalogue, bound_name)
        if subject.obj is not None or subject.name != f"torch.{subject.attribute}":
            return None
        # Without the object, only PyTorch's stubs can tell a generated function like ``torch.add``
        # from a Python wrapper. They declare the former in ``_VariableFunctions.pyi``.
        stub_path = self._declaring_stub(subject) or ""
        if os.path.basename(stub_path) == "_VariableFunctions.pyi":
            return self._answer_from_best_catalogue(subject, BoundName(FUNCTION, subject.attribute))
        return None

    def _answer_from_best_catalogue(self, subject: Subject, bound_name: BoundName) -> Answer | None:
        """Return the answer of the first user's file that has the name, or else the wheel's."""
        for catalogue in self._user_catalogues:
            if catalogue.declarations(None, bound_name.name):
                return _answer_from(catalogue, bound_name)
        catalogue_in_wheel = self._installed_catalogue
        if catalogue_in_wheel is None:
            return None
        if bound_name.location == FUNCTION and subject.obj is not None:
            name = _find_declared_name(catalogue_in_wheel, bound_name.name, subject.obj)
            bound_name = BoundName(FUNCTION, name)
        return _answer_from(catalogue_in_wheel, bound_name)

    @functools.cached_property
    def _installed_catalogue(self) -> Catalogue | None:
        """The catalogue of the installed wheel, loaded when a PyTorch callable first needs it."""
        path = _find_in_wheel("ATen", "native", "native_functions.yaml")
        if path is None:
            return None
        return Catalogue(path)


def _find_declared_name(catalogue: Catalogue, name: str, function: object) -> str:
    """Return the name under which the catalogue declares a function, or *name* if it does not.

    ``torch.spmm`` has no schema, but it is the same C function as ``torch.mm``, which has one.
    """
    if catalogue.declarations(None, name):
        return name
    for other_name in other_names_of(function):
        if catalogue.declarations(None, other_name):
            return other_name
    return name


def _answer_from(catalogue: Catalogue, bound_name: BoundName) -> Answer:
    """Return the forms that a catalogue has for a callable, with its files and problems."""
    location, name = bound_name
    files = tuple(catalogue.files)
    problems = tuple(catalogue.problems)
    namespace = None
    if location.startswith(_OPS_PREFIX):
        namespace = location.removeprefix(_OPS_PREFIX)

    try:
        if namespace:
            declarations = catalogue.declarations(namespace, name)
            forms = tuple(operator_form(entry.text, entry.origin) for entry in declarations)
        else:
            forms = catalogue.forms(location, name)
    except SignatureError:
        # Report the malformed schema, and do not let a less trusted source guess at the forms.
        problems += tuple(catalogue.check_schemas(namespace, name))
        return Answer(Rank.OPERATOR_SCHEMA, Found(files=files, problems=problems, wants="nothing"))
    if not forms:
        # The callable may be bound by hand, so the registry goes on to ask the other sources.
        return Answer(Rank.OPERATOR_SCHEMA, Found(files=files, problems=problems))

    return Answer(
        Rank.OPERATOR_SCHEMA,
        Found(forms, files=files, problems=problems, wants="prose"),
        forms[0].kind,
        type_quality=TypeQuality.LINKED,
        complete_from_lines=with_documented_details,
        # The operators in ``torch.ops`` do not accept NumPy's names for parameters.
        synonyms={} if namespace else SYNONYMS,
    )


def _python_names(
    namespace: str | None, name: str, declaration: Declaration
) -> Iterator[tuple[str, str]]:
    """Yield ``(dotted name, location)`` for each Python callable that a declaration describes.

    ``linalg_det`` with ``python_module: linalg`` gives ``("torch.linalg.det", "linalg")``. A
    ``python_module`` that is not one of PyTorch's is taken as the name of the user's own module.
    """
    module = declaration.module
    if namespace:
        yield f"torch.ops.{namespace}.{name}", _OPS_PREFIX + namespace
    elif module:
        public_module = PUBLIC_MODULES.get(module, module)
        public_name = name.removeprefix(f"{module}_")
        yield f"{public_module}.{public_name}", module
    else:
        if FUNCTION in declaration.variants:
            yield f"torch.{name}", FUNCTION
        if METHOD in declaration.variants:
            yield f"torch.Tensor.{name}", METHOD


def _find_in_wheel(*parts: str) -> str | None:
    """Return the path of a file under the installed ``torchgen/packaged``, if the file exists."""
    # The ``torchgen`` that lies beside ``torch`` comes first, because it is of the same release.
    for root in install_roots("torch") + install_roots("torchgen"):
        path = os.path.join(root, "torchgen", "packaged", *parts)
        if os.path.isfile(path):
            return path
    return None
