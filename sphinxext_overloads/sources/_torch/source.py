"""PyTorch's schema as a source: the files that the user names, then the installed wheel's."""

import functools
import os
from collections.abc import Callable, Iterator

from ..._model import Answer, Found, Rank, TypeQuality
from ..._objects.packages import install_roots
from ..._objects.subject import Subject
from ..._signatures.scan import SignatureError
from .binding import SYNONYMS, Declaration
from .catalogue import Catalogue
from .operators import operator_form
from .recognise import MODULES, Key, identify, other_names_of


class AtenSource:
    def __init__(self, declaring_stub: Callable[[Subject], str | None]) -> None:
        """*declaring_stub* gives the stub that declares a subject which is not imported."""
        self._declaring_stub = declaring_stub
        self._given: list[Catalogue] = []
        self._by_name: dict[str, tuple[Catalogue, Key]] = {}

    def add(self, path: str, text: str) -> Catalogue:
        """Take in a file that the user named."""
        generator = _in_wheel("autograd", "gen_python_functions.py")
        catalogue = Catalogue(path, text, generator)
        for key in dict.fromkeys((namespace, name) for namespace, name, _ in catalogue.names()):
            catalogue.problems += catalogue.faults(*key)
        for namespace, name, declaration in catalogue.names():
            for dotted, place in _python_names(namespace, name, declaration):
                self._by_name.setdefault(dotted, (catalogue, (place, name)))
        self._given.append(catalogue)
        return catalogue

    def names(self) -> list[str]:
        return list(self._by_name)

    def answer(self, subject: Subject) -> Answer | None:
        if subject.obj is not None and not subject.native:
            return None  # PyTorch wraps some of its names in Python, with other parameters.
        key = identify(subject)
        if key is None:
            for module, qualname in subject.places if self._by_name else ():
                if given := self._by_name.get(f"{module}.{qualname}"):
                    return _answer(*given)
            key = self._declared(subject) if subject.obj is None else None
        if key is None:
            return None
        for catalogue in self._given:
            if catalogue.declarations(None, key[1]):
                return _answer(catalogue, key)
        if not (installed := self._installed):
            return None
        if (
            key[0] == "function"
            and subject.obj is not None
            and not installed.declarations(None, key[1])
        ):
            key = next(
                (
                    ("function", n)
                    for n in other_names_of(subject.obj)
                    if installed.declarations(None, n)
                ),
                key,
            )
        return _answer(installed, key)

    @functools.cached_property
    def _installed(self) -> Catalogue | None:
        path = _in_wheel("ATen", "native", "native_functions.yaml")
        return Catalogue(path) if path else None

    def _declared(self, subject: Subject) -> Key | None:
        # Without the object, only PyTorch's stub can tell a generated name from a wrapped one.
        if subject.name == f"torch.{subject.attribute}":
            stub = self._declaring_stub(subject) or ""
            if os.path.basename(stub) == "_VariableFunctions.pyi":
                return "function", subject.attribute
        return None


def _answer(catalogue: Catalogue, key: Key) -> Answer:
    place, name = key
    files, problems = tuple(catalogue.files), tuple(catalogue.problems)
    namespace = place.removeprefix("ops.") if place.startswith("ops.") else None
    try:
        if namespace:
            declared = catalogue.declarations(namespace, name)
            forms = tuple(operator_form(d.text, d.origin) for d in declared)
        else:
            forms = catalogue.forms(place, name)
    except SignatureError:
        problems += tuple(catalogue.faults(namespace, name))
        return Answer(Rank.PYTORCH, Found(files=files, problems=problems, wants="nothing"))
    if not forms:
        return Answer(Rank.PYTORCH, Found(files=files, problems=problems))
    found = Found(forms, files=files, problems=problems, wants="prose")
    synonyms = {} if namespace else SYNONYMS
    return Answer(
        Rank.PYTORCH, found, forms[0].kind, type_quality=TypeQuality.LINKED, synonyms=synonyms
    )


def _python_names(namespace: str | None, name: str, declaration: Declaration) -> Iterator[Key]:
    if namespace:
        yield f"torch.ops.{namespace}.{name}", f"ops.{namespace}"
    elif module := declaration.module:
        yield f"{MODULES.get(module, module)}.{name.removeprefix(f'{module}_')}", module
    else:
        if "function" in declaration.variants:
            yield f"torch.{name}", "function"
        if "method" in declaration.variants:
            yield f"torch.Tensor.{name}", "method"


def _in_wheel(*parts: str) -> str | None:
    # The generator is installed beside the ``torch`` that it made.
    for root in install_roots("torch") + install_roots("torchgen"):
        if os.path.isfile(path := os.path.join(root, "torchgen", "packaged", *parts)):
            return path
    return None
