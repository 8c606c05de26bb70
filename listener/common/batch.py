"""Several operations as one step."""

from __future__ import annotations

import json
from typing import Any

from listener.common.operation import Args, Editor, Failure, Result
from listener.common.step import Step, WouldChange, as_failure

JSON_TYPES: dict[str, Any] = {
    "string": str,
    "number": (int, float),
    "integer": int,
    "boolean": bool,
    "array": list,
    "object": dict,
}


def fits(value: Any, schema: Args) -> bool:
    """The server could not check a value that did not exist yet, so its shape is checked here."""
    if not isinstance(value, JSON_TYPES.get(schema.get("type", ""), object)) or value not in schema.get(
        "enum", [value]
    ):
        return False
    if isinstance(value, list):
        return all(fits(item, schema.get("items", {})) for item in value)
    known = schema.get("properties")
    if known is None:
        return True
    complete = all(name in value for name in schema.get("required", ()))
    return complete and all(name in known and fits(item, known[name]) for name, item in value.items())


def walk(value: Any, path: list[Any]) -> Any:
    for part in path:
        value = value[int(part) if isinstance(value, list) else part]
    return value


def fill_references(call: Args, results: list[Result]) -> None:
    for reference in call["references"]:
        source = reference["from"]
        fix = "Run the earlier call alone to see the shape of its result."
        try:
            value = walk(results, source.split("."))
        except (LookupError, TypeError, ValueError):
            raise Failure("bad_reference", f"The results have nothing at {source}.", fix) from None
        if not fits(value, reference["schema"]):
            raise Failure("bad_reference", f"{source} is {json.dumps(value)[:200]}, which does not fit there.", fix)
        walk(call["args"], reference["to"][:-1])[reference["to"][-1]] = value


def run_one(call: Args, operation: Any, step: Step, results: list[Result]) -> Result:
    fill_references(call, results)
    # A write's own function joins this step. Its wrapper would begin another.
    return step.call(operation.__wrapped__, call["args"]) if call["writes"] else operation(call["args"], step.editor)


def blame(error: BaseException, index: int, call: Args) -> Failure:
    failure = as_failure(error)
    failure.backlot_error.update(message=f"Call {index} ({call['tool']}): {failure}", failed_call=index)
    return failure


def run_batch(args: Args, step: Step) -> Result:
    results: list[Result] = []
    for index, (call, reference) in enumerate(zip(args["calls"], args["_operations"])):
        try:
            results.append(run_one(call, step.editor.modules.operation(reference), step, results))
        except Exception as error:
            raise blame(error, index, call) from error
    return {"tools": [call["tool"] for call in args["calls"]], "results": results}


def check_calls(args: Args, editor: Editor) -> Result:
    """Runs each call up to its first change. One that builds on an earlier change cannot be checked so."""
    results: list[Result] = []
    unchecked: list[int] = []
    skipped_writes = False
    for index, (call, reference) in enumerate(zip(args["calls"], args["_operations"])):
        result: Result = {}
        try:
            result = run_one(call, editor.modules.operation(reference), Step(editor, dry=True), results)
        except WouldChange:
            skipped_writes = True
        except Exception as error:
            failure = blame(error, index, call)
            missing = failure.backlot_error.get("missing")
            made_earlier = missing and json.dumps(missing) in json.dumps([c["args"] for c in args["calls"][:index]])
            if not (skipped_writes and (made_earlier or call["references"])):
                raise failure from error
            unchecked.append(index)
        results.append(result)
    return {"dry_run": True, "valid": len(results), "arguments_only": unchecked}


def refuse_without_undo(args: Args, obstacle: str | None, always: bool = False) -> bool:
    """Returns whether the batch needs the editor's undo: it does if a call that can fail follows a deletion."""
    if always and obstacle:
        message = f"Only the editor's undo could roll this batch back, and {obstacle}."
        raise Failure("not_atomic", message, "Send it again when that has changed, or pass atomic: false.")
    needs_undo = always or any(call["destroys"] for call in args["calls"][:-1])
    if needs_undo and obstacle:
        message = f"A deletion could not be put back if a later call failed, because {obstacle}."
        raise Failure("not_atomic", message, "Put the deletion last, or pass atomic: false.")
    return needs_undo
