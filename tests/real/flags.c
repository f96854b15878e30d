/* The calling convention of a C function, read through CPython's own headers. */
#include <Python.h>

static PyObject *flags(PyObject *module, PyObject *function) {
    if (PyCFunction_Check(function)) return PyLong_FromLong(PyCFunction_GET_FLAGS(function));
    if (Py_IS_TYPE(function, &PyMethodDescr_Type) || Py_IS_TYPE(function, &PyClassMethodDescr_Type))
        return PyLong_FromLong(((PyMethodDescrObject *)function)->d_method->ml_flags);
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {{"flags", flags, METH_O, NULL}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "flags", NULL, -1, methods};

PyMODINIT_FUNC PyInit_flags(void) { return PyModule_Create(&definition); }
