"""Tell which declarations of ``native_functions.yaml`` get no generated Python binding.

PyTorch's generator skips some declarations, because they are bound by hand or not exposed at all.
Their schemas say nothing about what Python accepts. The generator's lists of them change with each
release, so the lists are read from its source text, without importing it.
"""

import ast
import re

from .._files import InputError, read_text

#: These two match the assignment of a list in the generator, up to the ``]`` that starts a line.
_NAME_PATTERNS_LIST = re.compile(
    r"^_?SKIP_PYTHON_BINDINGS = (?P<list>\[\n.*?^\])", re.MULTILINE | re.DOTALL
)
_SCHEMAS_LIST = re.compile(
    r"^SKIP_PYTHON_BINDINGS_SIGNATURES = (?P<list>\[\n.*?^\])", re.MULTILINE | re.DOTALL
)


class SkipList:
    """The declarations that PyTorch's generator skips."""

    def __init__(self, name_patterns: list[str], schema_prefixes: list[str]) -> None:
        """Skip whole operators by *name_patterns*, and single overloads by *schema_prefixes*.

        A pattern is a regular expression such as ``.*_backward``. A prefix is a whole schema, or
        the start of one, such as ``add.Scalar(``.
        """
        self._name_pattern = re.compile("|".join(name_patterns))
        self._schema_prefixes = tuple(schema_prefixes)

    def skips(self, name: str, schema: str) -> bool:
        return schema.startswith(self._schema_prefixes) or bool(self._name_pattern.fullmatch(name))


#: This list serves for a YAML file that comes without its generator. It gives the same public
#: names as the generator of PyTorch 2.13.
FALLBACK_SKIP_LIST = SkipList(
    name_patterns=[
        *"contiguous copy_ is_contiguous item requires_grad_ set_ size stride to".split(),
        *"alias copy copy_sparse_to_sparse_ data dim get_device index is_leaf mH mT".split(),
        *"matrix_H normal_functional numel numpy_T output_nr retains_grad set_data slice".split(),
        "storage_offset",
        "unique_dim_consecutive",
        "lift(_fresh(_copy)?)?",
        "sym_(is_contiguous|numel|size|storage_offset|stride)",
        ".*_(cachemask|jvp|overrideable)",
        ".*_(backward|forward)(_input)?(_out)?",
        "nonzero(_out|_numpy)?",
        "range.*",
        r"sparse_\w+_tensor",
    ],
    schema_prefixes=[f"{name}.Scalar(" for name in "add add_ sub sub_ mul mul_ div div_".split()],
)


def read_skip_list(generator_path: str) -> SkipList:
    """Return the skip list in ``gen_python_functions.py``, or the fallback if it is unreadable."""
    try:
        text = read_text(generator_path)
        name_patterns = _NAME_PATTERNS_LIST.search(text)
        schemas = _SCHEMAS_LIST.search(text)
        if name_patterns and schemas:
            return SkipList(
                ast.literal_eval(name_patterns["list"]), ast.literal_eval(schemas["list"])
            )
    except (InputError, SyntaxError, TypeError, ValueError, AttributeError, re.error):
        # Another release may build its lists with code, or put other things than patterns in them.
        pass
    return FALLBACK_SKIP_LIST
