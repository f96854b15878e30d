"""What PyTorch's own code generator says the Python signatures are."""

import functools
import inspect
from pathlib import Path

import torch
import torchgen
from torchgen.gen import parse_native_yaml
from torchgen.packaged.autograd import gen_python_functions as generator

PACKAGED = Path(torchgen.__file__).parent / "packaged"
PLACES = {
    "torch.Tensor": (torch.Tensor, generator.is_py_variable_method, ""),
    "torch": (torch, generator.is_py_torch_function, ""),
    "torch.linalg": (torch.linalg, generator.is_py_linalg_function, "linalg_"),
    "torch.fft": (torch.fft, generator.is_py_fft_function, "fft_"),
    "torch.special": (torch.special, generator.is_py_special_function, "special_"),
    "torch.nn.functional": (torch.nn.functional, generator.is_py_nn_function, ""),
}


def parse():
    native = PACKAGED / "ATen" / "native"
    return parse_native_yaml(str(native / "native_functions.yaml"), str(native / "tags.yaml"))


@functools.cache
def generated():
    """Each public name that the schema has and torch exports: its object and its signatures."""
    functions = list(filter(generator.should_generate_py_binding, parse().native_functions))
    deprecated = str(PACKAGED / "autograd" / "deprecated.yaml")
    pairs = {m: generator.load_signatures(functions, deprecated, method=m) for m in (True, False)}
    found = {}
    for place, (holder, belongs, prefix) in PLACES.items():
        for name, group in generator.group_filter_overloads(
            pairs[holder is torch.Tensor], belongs
        ).items():
            short = str(name).removeprefix(prefix)
            if not short.startswith("_") and hasattr(holder, short):
                signatures = [each.signature for each in generator.group_overloads(group)]
                found[f"{place}.{short}"] = getattr(holder, short), signatures
    return found


def by_hand():
    """The public callables that PyTorch makes with the C API, and its generator does not."""
    made = {id(function) for function, _ in generated().values()}
    found = {
        f"torch.{name}": getattr(torch, name)
        for name in ("device", "finfo", "iinfo", "Generator", "Tensor")
    }
    for place, (holder, _, _) in PLACES.items():
        for name in dir(holder):
            obj = inspect.getattr_static(holder, name, None)
            plain = inspect.isbuiltin(obj) and (
                obj.__self__ is None or inspect.ismodule(obj.__self__)
            )
            if name[0] != "_" and id(obj) not in made and (plain or type(obj) is type(str.join)):
                found[f"{place}.{name}"] = obj
    return found


def natives():
    return {name: pair for name, pair in generated().items() if not inspect.isfunction(pair[0])}
