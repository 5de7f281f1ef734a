"""Puts the jars and the launcher in the wheel. An editable install has neither."""

import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Jars(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        checkout = Path(self.root).parent
        subprocess.run([checkout / "ulpgate", "--version"], check=True)  # Builds, if need be.
        built = checkout / "conformance/target/launcher"
        for path in (
            *(built / name for name in ("bin", "jvm", "lib", "ulpgate.jar")),
            checkout / "LICENSE",
        ):
            build_data["force_include"][str(path)] = f"ulpgate/_home/{path.name}"
