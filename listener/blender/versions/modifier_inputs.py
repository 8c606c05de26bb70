"""The inputs of a geometry-nodes modifier: custom properties at first, and real ones in 5.2."""

from __future__ import annotations

from typing import Any

from listener.blender.slots import CustomSlot, PropertySlot, Slot
from listener.blender.values import choose, parse_value, refuse_outside, show_value
from listener.blender.versions.require import at_least


def group_inputs(tree: Any) -> list[Any]:
    """The sockets of a node group's interface that take something in."""
    if not at_least(4):
        return list(tree.inputs)
    return [item for item in tree.interface.items_tree if item.item_type == "SOCKET" and item.in_out == "INPUT"]


class ModifierInput(Slot):
    def __init__(self, modifier: Any, socket: Any) -> None:
        super().__init__(modifier, socket.name, f".inputs[{socket.identifier!r}]")
        self.socket = socket
        self.store: Slot = (
            PropertySlot(getattr(modifier.properties.inputs, socket.identifier), "value")
            if hasattr(modifier, "properties")
            else CustomSlot(modifier, socket.identifier)
        )
        self.definition = socket.bl_rna.properties["default_value"]
        # As a custom property, a menu holds a number. Its names are in the property's interface data.
        self.menu: dict[str, int] = {}
        if isinstance(self.store, CustomSlot) and self.definition.type == "ENUM":
            items = modifier.id_properties_ui(socket.identifier).as_dict().get("items") or ()
            self.menu = {item[1]: item[-1] for item in items}

    def get(self) -> Any:
        return self.store.get()

    def put(self, stored: Any) -> None:
        if isinstance(self.store, CustomSlot):
            self.owner[self.socket.identifier] = stored
        else:
            self.store.put(stored)
        self.owner.id_data.update_tag()

    def parse(self, value: Any) -> Any:
        if self.menu:
            return self.menu[choose(self.name, value, list(self.menu))]
        if self.definition.type == "ENUM":
            return self.store.parse(value)
        stored = parse_value(self.socket, self.definition, value, self.get(), self.name)
        if hasattr(self.socket, "min_value"):
            for number in stored if isinstance(stored, list) else [stored]:
                refuse_outside(self.name, number, self.socket.min_value, self.socket.max_value, self.definition)
        return stored

    def show(self, stored: Any) -> Any:
        return next((name for name, number in self.menu.items() if number == stored), None) or show_value(
            self.definition, stored
        )


def modifier_inputs(modifier: Any) -> list[ModifierInput]:
    sockets = group_inputs(modifier.node_group) if modifier.node_group else []
    held = modifier.properties.inputs.bl_rna.properties if hasattr(modifier, "properties") else modifier
    names = set(held.keys())
    return [ModifierInput(modifier, s) for s in sockets if hasattr(s, "default_value") and s.identifier in names]
