"""Find the true forms of PyTorch's callables, whose docstrings and stubs are often wrong.

PyTorch has three kinds of native callable, and each kind has its own source of forms:

* Most functions and tensor methods are generated from the *operator schemas* in
  ``native_functions.yaml``, a file that ships in the wheel. ``source.py`` reads their forms there.
* Some, such as ``torch.tensor``, are bound to Python by hand-written C++. ``by_hand.py`` reads
  their forms from the signature strings in PyTorch's binary.
* The operators in ``torch.ops`` carry their schemas at run time, where ``operators.py`` gets them.

Two parts of PyTorch are mentioned throughout. Its *generator* (``torchgen``) writes the Python
bindings from the schemas. Its *argument parser* is the C++ code that matches a call to a form.
This package never imports either ``torch`` or ``torchgen``.
"""
