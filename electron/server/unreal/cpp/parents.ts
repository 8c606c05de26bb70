import { join, relative } from 'node:path';
import type { Call } from '../../calls/call';
import { Failure } from '../../calls/failure';
import { readStored } from '../../source/text';
import { isFolder } from '../../verse/walk';
import type { Engine } from '../engines';
import { modulesOf } from '../modules';
import type { UnrealProject } from '../project';
import { engineTree } from './engine-source';
import { outlineOf, type ReflectedType } from './outline';
import { findSymbol, type Place } from './symbols';

export interface Parent {
  /** With its prefix. */
  name: string;
  /** The macro that reflects it, if one does. */
  macro?: ReflectedType['kind'];
  module?: string;
  include?: string;
  /** Its header, unless it is one of the usual parents. */
  file?: string;
  /** Why no class, or none in another module, can derive from it. */
  barrier?: 'final' | 'unexported';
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

function projectPlace(project: UnrealProject): Place {
  const paths = modulesOf(project).flatMap(({ sourcePath }) => (sourcePath ? relative(project.root, sourcePath) : []));
  return { folder: project.root, paths };
}

/** The classes and structs of this name, with any prefix. */
async function classesIn(place: Place, wanted: string, call: Call): Promise<Parent[]> {
  const { found } = await findSymbol(wanted, place, 50, call);
  return found
    .filter(({ kind }) => kind === 'class' || kind === 'struct')
    .map(({ name, module, include, text, file: path }) => {
      const file = join(place.folder, path);
      const type = outlineOf(readStored(file)?.text ?? '').find((other) => other.name === name);
      const isHidden = type?.kind === 'UCLASS' && !/_API\b|MinimalAPI/i.test(`${text} ${type.specifiers}`);
      const barrier = text.includes(`${name} final`) ? 'final' : isHidden ? 'unexported' : undefined;
      return { name, macro: type?.kind, module, include, file, barrier };
    });
}

/** What the project and the engine's runtime, which every project has, declare under this name with any prefix. */
export async function namesakes(
  name: string,
  project: UnrealProject,
  engine: Engine | undefined,
  call: Call,
): Promise<Parent[]> {
  const hasSource = engine && isFolder(join(engine.root, 'Engine/Source/Runtime'));
  const places = [projectPlace(project), ...(hasSource ? [engineTree(engine, 'Runtime')] : [])];
  const found = await Promise.all(places.map((place) => classesIn(place, name, call)));
  return [...found.flat(), ...knownParents().filter((parent) => parent.name.slice(1) === name)];
}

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
  const own = await classesIn(projectPlace(project), name, call);
  const candidates = own.length || !engine ? own : await classesIn(engineTree(engine), name, call);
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
