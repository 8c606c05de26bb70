import { join } from 'node:path';
import { readStored } from '../../source/text';
import type { Engine } from '../engines';

export type Shape =
  | 'ActorClass'
  | 'PawnClass'
  | 'CharacterClass'
  | 'ActorComponentClass'
  | 'UObjectClass'
  | 'InterfaceClass'
  | 'EmptyClass'
  | 'SlateWidget'
  | 'Struct'
  | 'Derived';

export type Placeholders = Record<string, string>;

interface Method {
  signature: string;
  body: string[];
}

const override = (name: string, parameters: string[] = []): Method => ({
  signature: `void ${name}(${parameters.join(', ')}) override`,
  body: [`Super::${name}(${parameters.map((parameter) => /\w+$/.exec(parameter)).join(', ')});`],
});

function methodsOf(shape: Shape): Method[] {
  const construct = (tick: string): Method => ({
    signature: '%PREFIXED_CLASS_NAME%()',
    body: [`${tick}.bCanEverTick = true;`],
  });
  const actor = [construct('PrimaryActorTick'), override('BeginPlay'), override('Tick', ['float DeltaTime'])];
  const pawn = [...actor, override('SetupPlayerInputComponent', ['class UInputComponent* PlayerInputComponent'])];
  const tick = override('TickComponent', [
    'float DeltaTime',
    'ELevelTick TickType',
    'FActorComponentTickFunction* ThisTickFunction',
  ]);
  const methods: Partial<Record<Shape, Method[]>> = {
    ActorClass: actor,
    PawnClass: pawn,
    CharacterClass: pawn,
    ActorComponentClass: [construct('PrimaryComponentTick'), override('BeginPlay'), tick],
    SlateWidget: [{ signature: 'void Construct(const FArguments& InArgs)', body: [] }],
  };
  return methods[shape] ?? [];
}

/** Backlot's own, with the engine's placeholders. */
function ownTemplates(shape: Shape): [header: string, source: string] {
  const methods = methodsOf(shape);
  const macros: Partial<Record<Shape, string>> = {
    ActorComponentClass: 'UCLASS(ClassGroup = (Custom), meta = (BlueprintSpawnableComponent))',
    InterfaceClass: 'UINTERFACE(%UCLASS_SPECIFIER_LIST%)',
    Struct: 'USTRUCT(BlueprintType)',
  };
  const isReflected = !['EmptyClass', 'SlateWidget', 'Derived'].includes(shape);
  const api = shape === 'InterfaceClass' ? '' : '%CLASS_MODULE_API_MACRO%';
  const base = shape === 'EmptyClass' ? '' : ' : public %PREFIXED_BASE_CLASS_NAME%';
  const members = [
    ...(shape === 'SlateWidget' ? ['SLATE_BEGIN_ARGS(%PREFIXED_CLASS_NAME%) {}', 'SLATE_END_ARGS()'] : []),
    ...methods.map(({ signature }) => `${signature.endsWith('override') ? 'virtual ' : ''}${signature};`),
  ];
  const sections = [isReflected && '\tGENERATED_BODY()\n', members.length && `public:\n\t${members.join('\n\t')}\n`];
  const header = [
    '%COPYRIGHT_LINE%\n\n#pragma once\n\n#include "CoreMinimal.h"\n%BASE_CLASS_INCLUDE_DIRECTIVE%\n',
    shape === 'SlateWidget' && '#include "Widgets/DeclarativeSyntaxSupport.h"\n',
    isReflected ? `#include "%UNPREFIXED_CLASS_NAME%.generated.h"\n\n${macros[shape] ?? 'UCLASS()'}\n` : '\n',
    `${shape === 'Struct' ? 'struct' : 'class'} ${api}%PREFIXED_CLASS_NAME%${base}\n{\n`,
    `${sections.filter(Boolean).join('\n')}};\n`,
    shape === 'InterfaceClass' &&
      '\nclass %CLASS_MODULE_API_MACRO%I%UNPREFIXED_CLASS_NAME%\n{\n\tGENERATED_BODY()\n\npublic:\n};\n',
  ];
  const definitions = methods.map(({ signature, body }) => {
    const head = signature.replace(/^(void )?/, '$&%PREFIXED_CLASS_NAME%::').replace(/ override$|class /g, '');
    return `\n${head}\n{\n${body.map((line) => `\t${line}\n`).join('')}}\n`;
  });
  return [
    header.filter(Boolean).join(''),
    `%COPYRIGHT_LINE%\n\n%MY_HEADER_INCLUDE_DIRECTIVE%\n${definitions.join('')}`,
  ];
}

/** A line that holds only an empty placeholder is dropped. Undefined if a placeholder is unknown. */
function filled(template: string, values: Placeholders, newline: string): string | undefined {
  const names = [...template.matchAll(/%([A-Z_]{4,})%/g)].map(([, name]) => name as string);
  if (!names.every((name) => name in values)) return undefined;
  return template
    .replaceAll('\r\n', '\n')
    .replace(/^[ \t]*%([A-Z_]{4,})%[ \t]*(\n|$)/gm, (line, name) => (values[name] ? line : ''))
    .replace(/%([A-Z_]{4,})%/g, (_, name) => values[name] as string)
    .trimStart()
    .replaceAll('\n', newline);
}

export function renderClass(
  shape: Shape,
  values: Placeholders,
  engine: Engine | undefined,
  newline: string,
): { header: string; source: string; templates: 'engine' | 'backlot' } {
  const [header, source] = ['h', 'cpp'].map((extension) => {
    const stored =
      engine && readStored(join(engine.root, 'Engine/Content/Editor/Templates', `${shape}.${extension}.template`));
    return stored && filled(stored.text, values, newline);
  });
  if (header && source) return { header, source, templates: 'engine' };
  const [ownHeader = '', ownSource = ''] = ownTemplates(shape).map((template) => filled(template, values, newline));
  return { header: ownHeader, source: ownSource, templates: 'backlot' };
}
