"""One setting of a device, whatever kind of device that is."""

from __future__ import annotations

from typing import Any

from listener.common.operation import Failure, Result
from listener.common.step import Step
from listener.unreal.lookup import is_mention
from listener.unreal.values import choose_name

Facts = dict[str, Any]


class Option:
    name: str

    def facts(self) -> Facts:
        """Its type, and whichever of default, range, values and tooltip are known. `read_only` gives a reason."""
        raise NotImplementedError

    def read(self) -> Any:
        raise NotImplementedError

    def write(self, value: Any, step: Step) -> Any:
        """Returns what the editor then holds."""
        raise NotImplementedError

    def changed(self, before: Any, steps: list[str], value: Any) -> Any:
        """What to write, so that only the part at the end of the steps changes."""
        return replaced(before, steps, value)

    def describe(self) -> Result:
        facts = self.facts()
        value = {} if facts.pop("unreadable", False) else {"value": self.read()}
        return {"name": self.name, "type": facts.pop("type"), **value, **facts}


def range_problem(number: float, facts: Facts) -> str | None:
    low, high = facts.get("min"), facts.get("max")
    if low is not None and (number < low or (number == low and facts.get("min_exclusive"))):
        return f"it must be {'above' if facts.get('min_exclusive') else 'at least'} {low:g}, not {number:g}"
    if high is not None and (number > high or (number == high and facts.get("max_exclusive"))):
        return f"it must be {'below' if facts.get('max_exclusive') else 'at most'} {high:g}, not {number:g}"
    return None


def check_range(number: float, facts: Facts) -> None:
    problem = range_problem(number, facts)
    if problem:
        bounds = {side: facts[side] for side in ("min", "max") if side in facts}
        raise Failure("out_of_range", problem + ".", "Give a value within its range.", **bounds)


def not_taken(wanted: object, held: object) -> Failure:
    message = f"The editor was given {wanted!r:.100} and holds {held!r:.100}."
    return Failure("not_taken", message, "It did not accept the value. Set it by hand, and report this.")


def descend(value: Any, steps: list[str]) -> tuple[Any, Any]:
    """What is at the end of the steps, and the last step's key."""
    key: Any = None
    for step in steps:
        if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            key = int(step)
        elif isinstance(value, dict) and not is_mention(value):
            key = choose_name(step, value, "member", "It")
        else:
            raise Failure("not_found", f"It has nothing at {step!r}.", "device_deep_options lists every path.")
        value = value[key]
    return value, key


def replaced(whole: Any, steps: list[str], value: Any) -> Any:
    if not steps:
        return value
    part, key = descend(whole, steps[:1])
    copy = whole.copy()
    copy[key] = replaced(part, steps[1:], value)
    return copy
