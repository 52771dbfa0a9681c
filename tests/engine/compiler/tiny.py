import numba

from engine.kernel.compiler.functions import helper


def callable_from_python(function):
    """Never cached on disk, where a change to the compiler wouldn't be noticed."""
    return numba.njit(lambda *arguments: function(*arguments))


def compiled(function):
    return callable_from_python(helper(function))
