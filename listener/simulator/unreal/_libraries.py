"""The editor's subsystems and function libraries."""

from __future__ import annotations

from unreal._engine import GameThreadOnly, Transaction, engine, expect
from unreal._level import LEVEL_PATH, level
from unreal._objects import Actor, Blueprint, Object, Package, StaticMesh, World
from unreal._structs import Rotator, Vector


class ScopedEditorTransaction(GameThreadOnly):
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


class EditorActorSubsystem(Object):
    def get_all_level_actors(self) -> list[Actor]:
        return list(level.actors.values())

    def spawn_actor_from_object(
        self, object_to_use: Object, location: Vector, rotation: Rotator | None = None, transient: bool = False
    ) -> Actor | None:
        expect(location, Vector, "Location")
        if not isinstance(object_to_use, (StaticMesh, Blueprint)):
            return None
        actor = level.create("StaticMeshActor" if isinstance(object_to_use, StaticMesh) else object_to_use._name + "_C")
        actor._state.update(mesh=object_to_use._path, label=f"{object_to_use._name}{level.spawned}")
        actor.set_actor_location(location, False, False)
        actor.set_actor_rotation(rotation or Rotator(), False)

        def remove() -> None:
            level.actors.pop(actor._name, None)

        engine.remember(remove)
        return actor

    def destroy_actor(self, actor_to_destroy: Actor) -> bool:
        expect(actor_to_destroy, Actor, "ActorToDestroy")
        if level.actors.pop(actor_to_destroy._name, None) is None:
            return False
        engine.remember(lambda: level.actors.update({actor_to_destroy._name: actor_to_destroy}))
        return True


class UnrealEditorSubsystem(Object):
    def get_editor_world(self) -> World | None:
        return level.world


class LevelEditorSubsystem(Object):
    def is_in_play_in_editor(self) -> bool:
        return False

    def save_current_level(self) -> bool:
        return level.save()

    def load_level(self, asset_path: str) -> bool:
        """Discards unsaved work without asking, and pumps the tick as a progress dialog does."""
        if asset_path.partition(".")[0] != LEVEL_PATH:
            return False
        for callback in list(engine.tick_callbacks.values()):
            callback(0.0)
        level.load()
        return True


class ToolsetLibrary(Object):
    @staticmethod
    def get_active_undo_count() -> int:
        """An open transaction counts. If it closes empty, it is dropped again."""
        return len(engine.undo_stack) + (engine.open_transaction is not None)

    @staticmethod
    def undo_transaction() -> bool:
        """Takes the newest entry, whoever made it. Does nothing inside a transaction."""
        return engine.undo()


class EditorLoadingAndSavingUtils(Object):
    @staticmethod
    def load_map(filename: str) -> World | None:
        return level.world if LevelEditorSubsystem().load_level(filename) else None

    @staticmethod
    def new_blank_map(save_existing_map: bool) -> World | None:
        if save_existing_map:
            level.save()
        level.begin("/Temp/Untitled_1")
        return level.world

    @staticmethod
    def get_dirty_map_packages() -> list[Package]:
        return level.dirty_packages()

    @staticmethod
    def get_dirty_content_packages() -> list[Package]:
        return []

    @staticmethod
    def save_dirty_packages(save_map_packages: bool, save_content_packages: bool) -> bool:
        return level.save() if save_map_packages else True


class SystemLibrary(Object):
    @staticmethod
    def get_engine_version() -> str:
        return "simulated"

    @staticmethod
    def get_command_line() -> str:
        return "-nullrhi"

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


class Paths(Object):
    @staticmethod
    def get_project_file_path() -> str:
        """In UEFN this names Fortnite, not the island."""
        return "../../../FortniteGame/FortniteGame.uproject"

    @staticmethod
    def convert_relative_path_to_full(path: str, base_path: str = "") -> str:
        return "C:/Program Files/Epic Games/Fortnite/" + path.replace("../", "")


class ValkyrieProjectLibrary(Object):
    @staticmethod
    def get_main_project() -> object:
        return engine

    @staticmethod
    def get_project_directory(handle: object, /) -> str:
        return engine.project_folder
