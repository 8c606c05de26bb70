import { Menu, type MenuItemConstructorOptions, nativeImage, Tray } from 'electron';

export interface Actions {
  open(): void;
  openInBrowser(): void;
  showStateFolder(): void;
  restartServer(): void;
}

function actionItems(actions: Actions): MenuItemConstructorOptions[] {
  return [
    { label: 'Open in Browser', click: actions.openInBrowser },
    { label: 'Show State Folder', click: actions.showStateFolder },
    { label: 'Restart Server', click: actions.restartServer },
    { type: 'separator' },
  ];
}

export function installMenu(actions: Actions, platform: NodeJS.Platform): void {
  const isMac = platform === 'darwin';
  const template: MenuItemConstructorOptions[] = [
    { label: 'File', submenu: [...actionItems(actions), { role: isMac ? 'close' : 'quit' }] },
    { role: 'editMenu' },
    { role: 'viewMenu' },
    { role: 'windowMenu' },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...template] : template));
}

export function createTray(icon: string, actions: Actions): Tray {
  const tray = new Tray(nativeImage.createFromPath(icon).resize({ width: 16, height: 16 }));
  const open = { label: 'Open Backlot', click: actions.open };
  tray.setContextMenu(Menu.buildFromTemplate([open, ...actionItems(actions), { role: 'quit' }]));
  tray.on('click', actions.open);
  return tray;
}
