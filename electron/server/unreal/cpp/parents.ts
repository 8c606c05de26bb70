import { join, relative } from 'node:path';
import type { Call } from '../../calls/call';
import { Failure } from '../../calls/failure';
import { readStored } from '../../source/text';
import type { Engine } from '../engines';
import { modulesOf } from '../modules';
import type { UnrealProject } from '../project';
import { engineTree } from './engine-source';
import { outlineOf, type ReflectedType } from './outline';
import { type Declaration, findSymbol } from './symbols';

export interface Parent {
  /** With its prefix. */
  name: string;
  /** The macro that reflects it, if one does. */
  macro?: ReflectedType['kind'];
  module?: string;
  include?: string;
  /** Set for a class of the project. */
  file?: string;
}

/** The usual parents, which need no engine and no search: module, include folder and names. */
const KNOWN = `CoreUObject UObject UObject UInterface
Engine GameFramework AActor APawn ACharacter AController APlayerController APlayerState AGameModeBase AGameMode
Engine GameFramework AGameStateBase AGameState AHUD AInfo AVolume AWorldSettings USaveGame UDamageType UCheatManager
Engine GameFramework UCharacterMovementComponent UPawnMovementComponent UMovementComponent UGameUserSettings
Engine Components UActorComponent USceneComponent UPrimitiveComponent UStaticMeshComponent USkeletalMeshComponent
Engine Components UBoxComponent USphereComponent UCapsuleComponent
Engine Engine UGameInstance UDataAsset UPrimaryDataAsset=DataAsset FTableRowBase=DataTable AStaticMeshActor UAssetManager
Engine Subsystems UGameInstanceSubsystem UWorldSubsystem UEngineSubsystem ULocalPlayerSubsystem
Engine Camera APlayerCameraManager UCameraComponent
Engine Animation UAnimInstance
Engine Animation/AnimNotifies UAnimNotify UAnimNotifyState
Engine Kismet UBlueprintFunctionLibrary UBlueprintAsyncActionBase
UMG Blueprint UUserWidget
AIModule . AAIController
AIModule BehaviorTree UBTTaskNode UBTService UBTDecorator
DeveloperSettings Engine UDeveloperSettings
SlateCore Widgets SCompoundWidget=SCompoundWidget`;

function knownParents(): Parent[] {
  return KNOWN.split('\n').flatMap((row) => {
    const [module, folder, ...names] = row.split(' ');
    return names.map((entry): Parent => {
      const [name = '', header = name.slice(1)] = entry.split('=');
      const macro = name.startsWith('S') ? undefined : name.startsWith('F') ? 'USTRUCT' : 'UCLASS';
      return { name, macro, module, include: `${folder}/${header}.h`.replace(/^\.\//, '') };
    });
  });
}

export const isKnownClass = (name: string): boolean => knownParents().some((parent) => parent.name.slice(1) === name);

/** The project's classes and structs of this name, with any prefix. */
export async function declaredInProject(name: string, project: UnrealProject, call: Call): Promise<Declaration[]> {
  const paths = modulesOf(project).flatMap(({ sourcePath }) => (sourcePath ? relative(project.root, sourcePath) : []));
  return classesIn((await findSymbol(name, { folder: project.root, paths }, 50, call)).found);
}

const classesIn = (found: Declaration[]): Declaration[] =>
  found.filter(({ kind }) => kind === 'class' || kind === 'struct');

/** Takes `Actor`, `AActor` or `/Script/Engine.Actor`. */
export async function findParent(
  given: string,
  project: UnrealProject,
  engine: Engine | undefined,
  call: Call,
): Promise<Parent> {
  const name = given.replace(/^\/Script\/\w+\./, '');
  const known = knownParents().find((parent) => parent.name === name || parent.name.slice(1) === name);
  if (known) return known;
  const own = await declaredInProject(name, project, call);
  const place = own.length || !engine ? undefined : engineTree(engine);
  const found = place ? classesIn((await findSymbol(name, place, 50, call)).found) : own;
  const candidates = found.map(({ name, module, include, file: path }): Parent => {
    const file = join(place?.folder ?? project.root, path);
    const macro = outlineOf(readStored(file)?.text ?? '').find((type) => type.name === name)?.kind;
    return { name, macro, module, include, file: place ? undefined : file };
  });
  const best = [
    candidates.filter((parent) => parent.name === name),
    candidates.filter(({ macro }) => macro),
    candidates,
  ].find(({ length }) => length);
  const [parent] = best ?? [];
  if (!parent) {
    const message = `${name} is not a class of the project${engine ? ' or the engine' : ', and its engine is not installed'}.`;
    throw new Failure('unknown_parent', message, 'Check the name with find_engine_symbol, or use write_cpp_file.');
  }
  const names = [...new Set(best?.map((other) => other.name))];
  if (names.length > 1)
    throw new Failure('ambiguous_parent', `${name} may be ${names.join(' or ')}.`, 'Give its prefix.');
  return parent;
}
