import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, screen } from 'electron';
import { messageOf, readJson, replaceFile } from '../server/state/files';
import { MIN_SIZE, restorePlacement, type SavedWindow } from './placement';

/** The one window, which opens where it was left. */
export class PanelWindow {
  private window: BrowserWindow | undefined;

  constructor(private readonly icon: string) {}

  show(url: string): void {
    const window = this.window ?? this.create();
    this.follow(url);
    if (window.isMinimized()) window.restore();
    window.show();
  }

  /** The page reconnects to a restarted server by itself, so it is reloaded only for a new address. */
  follow(url: string): void {
    if (this.window && !this.window.webContents.getURL().startsWith(url)) {
      // If the server is down again, its next start brings us back here.
      this.window.loadURL(url).catch(() => {});
    }
  }

  private create(): BrowserWindow {
    const file = join(app.getPath('userData'), 'window.json');
    const saved = readJson<SavedWindow>(file);
    const screens = screen.getAllDisplays().map((display) => display.workArea);
    const window = new BrowserWindow({
      ...restorePlacement(saved, screens),
      minWidth: MIN_SIZE.width,
      minHeight: MIN_SIZE.height,
      title: 'Backlot',
      icon: this.icon,
      show: false,
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#111214' : '#ffffff',
      webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
    });
    if (saved?.maximized) window.maximize();
    window.on('close', () => {
      const placement: SavedWindow = { version: 1, ...window.getNormalBounds(), maximized: window.isMaximized() };
      try {
        replaceFile(file, JSON.stringify(placement));
      } catch (error) {
        console.error(`Could not remember the window's place: ${messageOf(error)}`);
      }
    });
    window.on('closed', () => (this.window = undefined));
    window.webContents.on('render-process-gone', (_, { reason }) => reason === 'crashed' && window.reload());
    this.window = window;
    return window;
  }
}
