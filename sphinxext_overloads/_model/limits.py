"""The largest input that is read. Each is far above anything met in a real wheel."""

FILE_BYTES = 16 * 2**20
#: What a YAML file may grow to once its aliases are written out.
EXPANDED_BYTES = 64 * 2**20
NESTING = 64
SIGNATURE_LENGTH = 20_000
FORMS = 500
