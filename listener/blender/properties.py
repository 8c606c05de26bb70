"""Setting properties: checked first, read back, rolled back on failure, and recorded for a revert."""

from __future__ import annotations

import math
from typing import Any

import bpy

from listener.blender.animation.expressions import refuse_python
from listener.blender.blocks import is_new
from listener.blender.guards import refuse_linked
from listener.blender.paths import address_of
from listener.blender.resolve import as_slot, entered, locate_in, resolve
from listener.blender.slots import PropertySlot, Slot
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

# Blender keeps these with the scene, so they can be set for a linked object too.
PLACED_BY_SCENE = (".hidden", ".collections")
KEEP_FLUID_BAKE = ("cache_directory", "display_", "show_", "slice_", "vector_", "color_ramp", "use_color_ramp")


def get_value(struct: Any, key: str) -> Any:
    return as_slot(locate_in(struct, key), key).read()


def set_value(step: Step, struct: Any, key: str, value: Any) -> Any:
    """Returns what Blender now holds. A pointer takes a name or the data-block itself."""
    return set_slot(step, as_slot(locate_in(struct, key), key), value)


def apply_settings(step: Step, struct: Any, settings: Args) -> Result:
    """Sets each key in order, as `set_value` does. A nested dict reaches into a part of the struct."""
    now: Result = {}
    for key, value in settings.items():
        now[key] = apply_at(step, locate_in(struct, key), key, value)
        if key == "type" and isinstance(struct, bpy.types.ID):
            # A light or a texture of another type is of another class.
            struct = resolve(address_of(struct) or "")
    return now


def apply_at(step: Step, place: Any, key: str, value: Any) -> Any:
    inside = entered(place) if isinstance(value, dict) else None
    if inside is None or isinstance(inside, (Slot, bpy.types.NodeSocket)):
        return set_slot(step, as_slot(place, key), value)
    return apply_settings(step, inside, value)


def set_slot(step: Step, slot: Slot, value: Any) -> Any:
    owner = slot.owner
    if slot.suffix not in PLACED_BY_SCENE:
        refuse_linked(owner)
    if isinstance(owner.id_data, bpy.types.Mesh) and owner != owner.id_data and owner.id_data.is_editmode:
        message = f"{owner.id_data.name} is in Edit Mode, and leaving that would discard the change."
        raise Failure("in_use", message, "Return to Object Mode first.")
    is_input = isinstance(owner, bpy.types.NodeSocket) and not owner.is_output
    if is_input and owner.is_linked and slot.suffix.startswith(".default_value"):
        message = f"{slot.name} is fed by a link, so a value of its own would have no effect."
        raise Failure("in_use", message, "Change the node that feeds it, or remove the link.")
    stored = slot.parse(value)
    if isinstance(owner, bpy.types.Driver) and (slot.name == "expression" or stored == "SCRIPTED"):
        refuse_python(stored if slot.name == "expression" else owner.expression, owner.variables.keys())
    return store(step, slot, stored)


def refuse_freeing_bake(slot: Slot) -> None:
    """Blender deletes a fluid's baked files as soon as most settings of its domain are set."""
    is_baked = isinstance(slot.owner, bpy.types.FluidDomainSettings) and slot.owner.has_cache_baked_data
    if is_baked and not slot.name.startswith(KEEP_FLUID_BAKE):
        message = f"The fluid is baked, and setting {slot.name} would delete the bake."
        raise Failure("in_use", message, "Free it with bl_free_physics first.")


def store(step: Step, slot: Slot, stored: Any) -> Any:
    """Writes a value that has been checked."""
    refuse_freeing_bake(slot)
    before, reversible = slot.get(), slot.is_reversible()
    coupled = [(other, other.get()) for other in slot.coupled()]

    def restore() -> None:
        if slot.get() != before:
            slot.put(before)
        for other, value in coupled:
            other.put(value)

    # Whatever is inside a new data-block goes when that does.
    is_recorded = not is_new(step, slot.owner)
    if is_recorded:
        step.on_failure(f"{slot.name} is changed", restore, recorded=reversible)
    shown = slot.show(before)
    try:
        slot.put(stored)
    except (TypeError, ValueError, RuntimeError, AttributeError, OverflowError) as error:
        message = f"Blender refused that value for {slot.name}: {str(error).strip()[:500]}"
        raise Failure("invalid_value", message, "bl_api_lookup shows what the property takes.") from None
    after = slot.get()
    refuse_if_altered(slot, stored, after)
    if is_recorded:
        record(step, slot, before, shown, after, coupled)
    return slot.show(after)


def refuse_if_altered(slot: Slot, wanted: Any, held: Any) -> None:
    """Some limits depend on other values, and some pointers take only certain targets. Blender reports neither."""
    if not isinstance(slot, PropertySlot):
        return
    is_clamped = type(wanted) in (int, float) and not math.isclose(wanted, held, rel_tol=1e-4, abs_tol=1e-5)
    if is_clamped or (slot.definition.type == "POINTER" and wanted != held):
        message = f"{slot.name} cannot be {slot.show(wanted)} here: Blender made it {slot.show(held)}."
        raise Failure("out_of_range" if is_clamped else "invalid_value", message, "Give a value that suits the rest.")


def record(step: Step, slot: Slot, before: Any, shown: Any, after: Any, coupled: list[tuple[Slot, Any]]) -> None:
    address = slot.owner_address()
    if address is None:
        step.record(slot.owner.bl_rna.identifier, slot.name, shown, slot.show(after))
        return
    how: Args = {"via": "path", "path": address + slot.suffix}
    # What is shown is rounded, and in degrees. As text, a whole float stays a float on its way through JSON.
    if is_numeric(before):
        how["stored"] = repr(before)
    also = {other.name: [value, other.get()] for other, value in coupled if other.get() != value}
    step.record(address, slot.name, shown, slot.show(after), None, **how, **({"also": also} if also else {}))


def is_numeric(value: Any) -> bool:
    return all(map(is_numeric, value)) if isinstance(value, list) else type(value) in (int, float)
