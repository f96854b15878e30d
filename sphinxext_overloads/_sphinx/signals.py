"""Write the boxes of a signal as Qt's users know them: ``signal finished(int, ExitStatus)``.

The arguments of a signal have no names, so a box lists only their types.
"""

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from .._model import Overload
from .boxes import type_node


def signal_prefix() -> list[nodes.Node]:
    """Return the nodes that go before the name of a signal."""
    return [addnodes.desc_sig_keyword("", "signal"), addnodes.desc_sig_space()]


def show_only_types(
    env: BuildEnvironment, name: str, form: Overload, signature: addnodes.desc_signature
) -> None:
    """Replace the parameters in the *signature* of the signal *name* with the types in *form*."""
    for parameter_list in list(signature.findall(addnodes.desc_parameterlist)):
        types = addnodes.desc_parameterlist()
        for parameter in form.parameters:
            text = parameter.annotation or parameter.name
            types += addnodes.desc_parameter("", "", type_node(env, name, text, form))
        parameter_list.parent.replace(parameter_list, types)
