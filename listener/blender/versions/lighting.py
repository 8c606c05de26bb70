"""Light probes and the sky."""

from __future__ import annotations

from listener.blender.versions.require import at_least
from listener.common.operation import Args

OLD_PROBES = {"sphere": "CUBE", "plane": "PLANAR", "volume": "GRID"}


def probe_type(kind: str) -> str:
    return kind.upper() if at_least(4, 1) else OLD_PROBES[kind]


def probe_resolution(cells: int) -> Args:
    return {f"{'' if at_least(4, 2) else 'grid_'}resolution_{axis}": cells for axis in "xyz"}


def probe_bake_operator() -> tuple[str, Args]:
    return ("object.lightprobe_cache_bake", {"subset": "ALL"}) if at_least(4, 2) else ("scene.light_cache_bake", {})


def physical_sky() -> str:
    return "MULTIPLE_SCATTERING" if at_least(5) else "NISHITA"
