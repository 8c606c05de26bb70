import * as z from 'zod';
import { familyOf } from '../../../../shared/editors';
import { Failure } from '../../calls/failure';
import { renameArguments } from '../../upstream/names';
import { anyObject, fields, name } from '../schema';
import { defineTool, type ServerTool } from '../tool';
import { transformInput } from './transform';

const ADD_FROM_ASSET = 'EditorToolset.LevelToolset.AddToSceneFromAsset';

const input = () => ({
  assetPath: name('A static mesh, Blueprint or other asset that can be placed.'),
  name: name("The actor's label."),
  xform: fields(transformInput()).optional(),
  parent: anyObject("Needs Epic's server.").optional(),
  bSnapToGround: z.boolean().optional().describe("True needs Epic's server."),
  bAllowSingletonDuplicate: z.boolean().optional().describe("True needs Epic's server."),
});

export const epicTools = [
  defineTool({
    name: 'add_to_scene_from_asset',
    aliases: [ADD_FROM_ASSET, 'editor_toolset.toolsets.scene.SceneTools.add_to_scene_from_asset'],
    pack: 'uefn',
    description: `Place an asset in the level. It is Epic's ${ADD_FROM_ASSET}, for scripts written for Epic's server, and needs no gateway.`,
    input,
    adapt: (args) => renameArguments(args, ['assetPath', 'name', 'xform', 'bSnapToGround', 'bAllowSingletonDuplicate']),
    effect: 'write',
    evidence: 'simulated',
    summary: (args) => `Place ${args.name}`,
    operation: { unreal: 'unreal.spawn.add_to_scene_from_asset' },
    route: ({ parent, bSnapToGround, bAllowSingletonDuplicate }, { editors, catalog }) => {
      if (parent || bSnapToGround || bAllowSingletonDuplicate) return [];
      const hasListener = editors.records.list().some(({ kind }) => familyOf(kind) === 'unreal');
      return hasListener || !catalog.gateway.isEnabled ? ['unreal'] : [];
    },
    prepare: (args) => {
      if (!args.parent && !args.bSnapToGround && !args.bAllowSingletonDuplicate) return args;
      throw new Failure('not_atomic', "Those options need Epic's server.", 'Leave them out, or pass atomic: false.');
    },
    async run(args, call) {
      const remote = (await call.backlot.catalog.resolveRemote(ADD_FROM_ASSET)) as ServerTool;
      return remote.run(remote.adapt?.(args) ?? args, call);
    },
  }),
];
