import type { Check } from '../../../../shared/setup-checks';
import type { Backlot } from '../../backlot';
import { describeHolder, portStatus } from '../port';
import { tokenTrouble } from '../status';

const area = 'Connection';

function checkToken(backlot: Backlot): Check {
  const trouble = tokenTrouble(backlot);
  if (trouble) return { area, code: 'bad_token', state: 'fault', message: trouble.message, fix: trouble.fix };
  const source = backlot.config.env.UEFN_MCP_TOKEN?.trim() ? 'UEFN_MCP_TOKEN' : backlot.secrets.tokenFile;
  return { area, code: 'token', state: 'ok', message: `The token in ${source} is well formed.` };
}

async function checkPort(backlot: Backlot): Promise<Check> {
  const { pinned, holder, fromEnvironment } = await portStatus(backlot);
  if (!pinned) return { area, code: 'port', state: 'ok', message: 'Each listener takes a free port.' };
  // The system may not name another user's program, so what answered on the port counts too.
  const answer = (await backlot.editors.running()).problem?.body;
  const refusal = answer?.message.includes(`port ${pinned} `) ? answer : undefined;
  if (holder ? holder.editor : !refusal) {
    const message = `Port ${pinned} is pinned, and ${holder ? `held by ${holder.name}` : 'free'}.`;
    return { area, code: 'port', state: 'ok', message };
  }
  // A listener with another token or version is no stranger.
  if (refusal && refusal.code !== 'foreign_server')
    return { area, code: refusal.code, state: 'fault', message: refusal.message, fix: refusal.fix };
  return {
    area,
    code: 'foreign_port',
    state: 'fault',
    message: `The pinned port ${pinned} is held by ${holder ? describeHolder(holder) : 'a program'}, which is no Backlot listener.`,
    fix: `Close that program, or ${fromEnvironment ? 'change UEFN_MCP_PORT' : 'let the listener choose its port'}.`,
    repair: fromEnvironment ? undefined : { tool: 'setup_port', args: {} },
  };
}

export async function checkConnection(backlot: Backlot): Promise<Check[]> {
  return [checkToken(backlot), await checkPort(backlot)];
}
