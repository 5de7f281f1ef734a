# `lit` runs these tests with the mlir-opt and ulpgate that are on the PATH.
import os
import tempfile

import lit.formats

config.name = "numerics"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params.get("output") or tempfile.mkdtemp(prefix="numerics")

for name in ("HOME", "JAVA_HOME", "JAVA_OPTS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
