"""Limits on the size of schema files, stubs and docstrings.

They keep a broken or enormous input from exhausting time, memory or the stack. Each is far above
anything met in a real package.
"""

#: The largest file that is read.
FILE_BYTES = 16 * 2**20
#: The largest size of a YAML file once each alias (``*name``) is replaced by what it refers to.
EXPANDED_BYTES = 64 * 2**20
#: The deepest nesting of brackets in a signature, and of collections in a YAML file.
NESTING = 64
#: The most characters in one signature or type.
SIGNATURE_LENGTH = 20_000
#: The most forms of one callable.
FORMS = 500
