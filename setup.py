"""Build the Cython modules; one that uses simd.h is built once for each instruction set."""

import copy
import os
import shutil
import sysconfig
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

GENERATED = Path("build/cython")
HEADERS = Path("motifcore/headers")
SHARED_UTILITIES = "motifcore.kernels._cython_utilities"  # memoryview support, compiled once
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "auto_pickle": False,
}

BACKEND_FLAGS = {"portable": []}
TARGET = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
if "x86_64" in TARGET:
    BACKEND_FLAGS["portable"] = ["-mssse3"]  # for its byte shuffle
    BACKEND_FLAGS["avx2"] = ["-DMC_AVX2", "-mavx2", "-mfma"]
    BACKEND_FLAGS["avx512"] = ["-DMC_AVX512", "-mavx512f", "-mavx512bw", "-mavx512dq", "-mfma"]
elif "aarch64" in TARGET or "arm64" in TARGET:
    BACKEND_FLAGS["neon"] = ["-DMC_NEON"]


def extension(name, sources):
    headers = ["motifcore/kernels", numpy.get_include()]
    return Extension(name, sources, include_dirs=headers, extra_compile_args=["-O3", "-g0"])


def for_each_backend(module):
    """Yield `module` as motifcore/kernels/_<backend>/<name>, where that package looks for it."""
    name, source = module.name.rpartition(".")[2], Path(module.sources[0])
    for backend, flags in BACKEND_FLAGS.items():
        Path(f"motifcore/kernels/_{backend}").mkdir(exist_ok=True)
        # Object files are named after their source, so each backend needs a source of its own.
        alias = source.with_suffix(f".{backend}.c")
        if not alias.exists():
            alias.write_text(f'#include "{source.name}"\n')
        variant = copy.copy(module)
        variant.name = f"motifcore.kernels._{backend}.{name}"
        variant.sources = [str(alias)]
        variant.depends = [*module.depends, str(source)]
        variant.extra_compile_args = module.extra_compile_args + flags
        yield variant


def export_headers():
    """Put the C headers that Cython generated, and capi.pxd, where `get_include` points."""
    (HEADERS / "motifcore").mkdir(parents=True, exist_ok=True)
    (HEADERS / "motifcore" / "__init__.pxd").touch()
    shutil.copyfile("motifcore/capi.pxd", HEADERS / "motifcore" / "capi.pxd")
    for name in ("capi.h", "capi_api.h"):
        # Cython's header uses the fixed-width integers without including them.
        text = (GENERATED / "motifcore" / name).read_text()
        text = text.replace('#include "Python.h"\n', '#include "Python.h"\n#include <stdint.h>\n')
        (HEADERS / name).write_text(text)


def extensions():
    sources = sorted(Path("motifcore").rglob("*.pyx"))
    modules = [extension(".".join(pyx.with_suffix("").parts), [str(pyx)]) for pyx in sources]
    modules.append(extension(SHARED_UTILITIES, []))
    for module in cythonize(
        modules,
        build_dir=str(GENERATED),
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SHARED_UTILITIES,
        quiet=True,
    ):
        uses_simd = any(Path(dependency).name == "simd.h" for dependency in module.depends)
        if uses_simd and module.name.startswith("motifcore.kernels."):
            yield from for_each_backend(module)
        else:
            yield module
    export_headers()


class IncrementalBuild(build_ext):
    """Keeps the binaries of an in-place build, which an editable install would throw away."""

    def run(self):
        if self.inplace:
            self.build_lib, self.build_temp = "build/inplace", "build/objects"
        super().run()


setup(
    packages=find_packages(include=["motifcore", "motifcore.*"])
    + find_packages("plugins", include=["motifcore_builtin*"]),
    package_dir={"motifcore": "motifcore", "motifcore_builtin": "plugins/motifcore_builtin"},
    ext_modules=list(extensions()),
    cmdclass={"build_ext": IncrementalBuild},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
