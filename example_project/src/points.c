/* Points and distances, written against the C API. Their forms are in overloads.yaml. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <math.h>
#include <structmember.h>

typedef struct {
    PyObject_HEAD
    double x, y;
} Point;

static PyTypeObject PointType;

static int point_init(Point *self, PyObject *args, PyObject *kwargs) {
    if (kwargs != NULL && PyDict_GET_SIZE(kwargs) > 0) {
        PyErr_SetString(PyExc_TypeError, "Point() takes no keyword arguments");
        return -1;
    }
    self->x = self->y = 0;
    Py_ssize_t count = PyTuple_GET_SIZE(args);
    if (count == 0) return 0;
    return PyArg_ParseTuple(args, count == 1 ? "(dd):Point" : "dd:Point", &self->x, &self->y) ? 0 : -1;
}

static PyObject *point_moved(Point *self, PyObject *args) {
    double dx, dy;
    if (PyTuple_GET_SIZE(args) == 1) {
        Point *offset;
        if (!PyArg_ParseTuple(args, "O!:moved", &PointType, &offset)) return NULL;
        if (PyErr_WarnEx(PyExc_DeprecationWarning, "pass dx and dy to moved()", 1) < 0) return NULL;
        dx = offset->x;
        dy = offset->y;
    } else if (!PyArg_ParseTuple(args, "dd:moved", &dx, &dy)) {
        return NULL;
    }
    return PyObject_CallFunction((PyObject *)&PointType, "dd", self->x + dx, self->y + dy);
}

static PyObject *distance(PyObject *module, PyObject *args) {
    Point *p, *a, *b = NULL;
    if (!PyArg_ParseTuple(args, "O!O!|O!:distance", &PointType, &p, &PointType, &a, &PointType, &b))
        return NULL;
    double dx = b ? b->x - a->x : 0, dy = b ? b->y - a->y : 0;
    double squared = dx * dx + dy * dy;
    /* How far along the segment its nearest place is, from 0 to 1. */
    double along = squared > 0 ? ((p->x - a->x) * dx + (p->y - a->y) * dy) / squared : 0;
    along = fmin(fmax(along, 0), 1);
    return PyFloat_FromDouble(hypot(p->x - a->x - along * dx, p->y - a->y - along * dy));
}

static PyMemberDef point_members[] = {
    {"x", T_DOUBLE, offsetof(Point, x), READONLY, "How far it is to the right of the origin."},
    {"y", T_DOUBLE, offsetof(Point, y), READONLY, "How far it is above the origin."},
    {NULL},
};

static PyMethodDef point_methods[] = {
    {"moved", (PyCFunction)point_moved, METH_VARARGS, "A copy of this point, somewhere else."},
    {NULL},
};

static PyTypeObject PointType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "planegeom.Point",
    .tp_doc = "A place in the plane.",
    .tp_basicsize = sizeof(Point),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .tp_new = PyType_GenericNew,
    .tp_init = (initproc)point_init,
    .tp_members = point_members,
    .tp_methods = point_methods,
};

static PyMethodDef functions[] = {
    {"distance", distance, METH_VARARGS, NULL},
    {NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "planegeom._points", NULL, -1, functions};

PyMODINIT_FUNC PyInit__points(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module != NULL && PyModule_AddType(module, &PointType) < 0) Py_CLEAR(module);
    return module;
}
