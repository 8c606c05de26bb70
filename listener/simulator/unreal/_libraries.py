"""Transactions and the general function libraries."""

from __future__ import annotations

from unreal._engine import Strict, Transaction, engine
from unreal._objects import Class, Object, as_class

console_variables = {"Interchange.FeatureFlags.Import.FBX": True}


class ScopedEditorTransaction(Strict):
    __slots__ = ("_transaction",)

    def __init__(self, desc: str) -> None:
        self._transaction = Transaction(desc)

    def __enter__(self) -> ScopedEditorTransaction:
        # An inner transaction joins the outer one.
        engine.open_transaction = engine.open_transaction or self._transaction
        return self

    def __exit__(self, type: object, value: object, traceback: object) -> None:
        if engine.open_transaction is self._transaction:
            engine.open_transaction = None
            # An empty transaction leaves no entry, so an undo after it takes the edit before.
            if self._transaction.restores:
                engine.undo_stack.append(self._transaction)
                del engine.undo_stack[:-2000]

    def cancel(self) -> None:
        """Drops the undo entry and reverts nothing."""
        engine.open_transaction = None


class SystemLibrary(Object):
    _module = "Engine"

    @staticmethod
    def get_engine_version() -> str:
        return "simulated"

    @staticmethod
    def get_command_line() -> str:
        return "-nullrhi"

    @staticmethod
    def get_console_variable_string_value(variable_name: str) -> str:
        """Empty for a variable that does not exist, and the simulator has none."""
        return ""

    @staticmethod
    def is_valid(object: Object | None) -> bool:
        return object is not None and not object._is_destroyed

    @staticmethod
    def quit_editor() -> None:
        """Does not ask about unsaved work."""
        engine.quit_requested = True

    @staticmethod
    def execute_console_command(
        world_context_object: Object | None, command: str, specific_player: None = None
    ) -> None:
        """Unknown commands are ignored, as they are in the editor."""
        if command.upper().split() == ["TRANSACTION", "UNDO"]:
            engine.undo()
        name, _, value = command.partition(" ")
        if name in console_variables and value:
            console_variables[name] = value.lower() in ("1", "true")

    @staticmethod
    def get_console_variable_bool_value(variable_name: str) -> bool:
        return console_variables.get(variable_name, False)


class MathLibrary(Object):
    _module = "Engine"

    @staticmethod
    def class_is_child_of(test_class: Class | type, parent_class: Class | type) -> bool:
        return as_class(test_class)._is_a(as_class(parent_class))


class Paths(Object):
    """In UEFN these name Fortnite, not the island."""

    _module = "Engine"

    @staticmethod
    def get_project_file_path() -> str:
        return "../../../FortniteGame/FortniteGame.uproject"

    @staticmethod
    def project_dir() -> str:
        return "../../../FortniteGame/"

    @staticmethod
    def project_content_dir() -> str:
        return "../../../FortniteGame/Content/"

    @staticmethod
    def project_saved_dir() -> str:
        """The user's own folder in UEFN. The simulator keeps it inside the project."""
        return engine.project_folder.as_posix() + "/Saved/"

    @staticmethod
    def project_log_dir() -> str:
        return Paths.project_saved_dir() + "Logs/"

    @staticmethod
    def convert_relative_path_to_full(path: str, base_path: str = "") -> str:
        return path.replace("../../../", "C:/Program Files/Epic Games/Fortnite/")


class ValkyrieProjectLibrary(Object):
    _module = "ValkyrieEditor"

    @staticmethod
    def get_main_project() -> object:
        return engine

    @staticmethod
    def get_project_directory(handle: object, /) -> str:
        return str(engine.project_folder)
