import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Fields } from '../../../../shared/reply';
import type { ClientId } from '../../../../shared/setup';
import { listFolder } from '../../state/files';
import { type Account, appData, localAppData, xdgConfig } from '../folders';
import type { Format } from '../formats/format';
import { jsonFormat, LENIENT_JSON, PLAIN_JSON } from '../formats/json';

export const ENTRY_KEY = 'backlot';

export interface Client {
  name: string;
  /** The places where it may keep the user's servers, in the order that it prefers them. */
  userFiles(account: Account): string[];
  /** Relative to a project's folder. */
  projectFile?: string;
  format(): Promise<Format>;
  /** The key that holds the servers. */
  root: string;
  /** What its entries have beyond command, args and env. */
  extra?(account: Account): Fields;
  /** It fails on a file that starts with a BOM. */
  rejectsBom?: boolean;
  /** How it names itself over MCP. */
  caller: RegExp;
  reload: string;
  /** What it asks before it uses a project's servers. */
  trust?: string;
}

const stdio = (): Fields => ({ type: 'stdio' });

function claudeDesktopFiles(account: Account): string[] {
  const packages = join(localAppData(account), 'Packages');
  // The Store's build reads a private copy of AppData, and the shared one only until it has a file of its own.
  const stores = account.platform === 'win32' ? listFolder(packages).filter((name) => /^Claude_/i.test(name)) : [];
  const folders = [...stores.map((name) => join(packages, name, 'LocalCache', 'Roaming')), appData(account)];
  return folders.map((folder) => join(folder, 'Claude', 'claude_desktop_config.json'));
}

function windsurfFiles(account: Account): string[] {
  const current = join(account.platform === 'win32' ? appData(account) : xdgConfig(account), 'devin');
  return [current, join(account.userHome, '.codeium', 'windsurf')].map((folder) => join(folder, 'mcp_config.json'));
}

export const CLIENTS: Record<ClientId, Client> = {
  'claude-code': {
    name: 'Claude Code',
    userFiles: ({ env, userHome }) => [join(env.CLAUDE_CONFIG_DIR || userHome, '.claude.json')],
    projectFile: '.mcp.json',
    format: async () => PLAIN_JSON,
    root: 'mcpServers',
    extra: stdio,
    caller: /^claude-code/i,
    reload: 'Start a new Claude Code session.',
    trust: "Claude Code asks you to approve a project's server the first time.",
  },
  'claude-desktop': {
    name: 'Claude Desktop',
    userFiles: claudeDesktopFiles,
    format: async () => PLAIN_JSON,
    root: 'mcpServers',
    rejectsBom: true,
    caller: /^claude-ai/i,
    reload: 'Quit Claude Desktop from its tray or menu bar icon, and open it again.',
  },
  cursor: {
    name: 'Cursor',
    userFiles: ({ userHome }) => [join(userHome, '.cursor', 'mcp.json')],
    projectFile: '.cursor/mcp.json',
    format: async () => LENIENT_JSON,
    root: 'mcpServers',
    extra: stdio,
    caller: /^cursor/i,
    reload: 'Restart Cursor, and see that backlot is switched on in its MCP settings.',
  },
  codex: {
    name: 'Codex',
    userFiles: ({ env, userHome }) => [join(env.CODEX_HOME || join(userHome, '.codex'), 'config.toml')],
    projectFile: '.codex/config.toml',
    format: async () => (await import('../formats/toml')).TOML,
    root: 'mcp_servers',
    // It passes on only a few variables, and without these no editor could open a window.
    extra: ({ platform }) =>
      platform === 'linux' ? { env_vars: ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR'] } : {},
    caller: /^codex/i,
    reload: 'Start a new Codex session.',
    trust: "Codex reads a project's config only once you trust the folder.",
  },
  vscode: {
    name: 'VS Code',
    userFiles: (account) => [join(appData(account), 'Code', 'User', 'mcp.json')],
    projectFile: '.vscode/mcp.json',
    format: async () => LENIENT_JSON,
    root: 'servers',
    extra: stdio,
    caller: /^visual studio code/i,
    reload: 'In VS Code, run "MCP: List Servers" and start backlot.',
  },
  windsurf: {
    name: 'Windsurf',
    userFiles: windsurfFiles,
    projectFile: '.devin/mcp_config.json',
    format: async () => LENIENT_JSON,
    root: 'mcpServers',
    caller: /^(windsurf|devin)/i,
    reload: 'Restart Windsurf (now named Devin Desktop).',
  },
  gemini: {
    name: 'Gemini CLI',
    userFiles: ({ env, userHome }) => [join(env.GEMINI_CLI_HOME || userHome, '.gemini', 'settings.json')],
    projectFile: '.gemini/settings.json',
    format: async () => jsonFormat({ comments: true, trailingCommas: false }),
    root: 'mcpServers',
    rejectsBom: true,
    caller: /^gemini-cli/i,
    reload: 'Start a new Gemini CLI session, in a folder that you trust.',
  },
};

/** The file that the client reads, and whether there is any sign of the client. */
export function userFileOf(client: Client, account: Account): { file: string; detected: boolean } {
  const files = client.userFiles(account);
  // The Store makes its package's folder at once, and what is inside on first use.
  const folderOf = (file: string): string => dirname(file).replace(/[\\/]LocalCache[\\/]Roaming[\\/]Claude$/, '');
  const hasFolder = (file: string): boolean => folderOf(file) !== account.userHome && existsSync(folderOf(file));
  const found = files.find((file) => existsSync(file)) ?? files.find(hasFolder);
  return { file: found ?? (files[0] as string), detected: found !== undefined };
}
