import { app, session } from 'electron';

/** The window shows the panel and nothing else. It has no preload and no IPC: the panel speaks HTTP, as in a browser. */
export function lockDown(panelUrl: () => string | undefined): void {
  const isPanel = (url: string): boolean => {
    const panel = panelUrl();
    return panel !== undefined && url.startsWith(panel);
  };
  // An AppImage's launcher may pass this switch, and forcing the sandbox after it leaves a blank window.
  if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox();
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => isPanel(event.url) || event.preventDefault());
    contents.on('will-redirect', (event) => isPanel(event.url) || event.preventDefault());
  });
  void app.whenReady().then(() => {
    const isAllowed = (permission: string): boolean =>
      ['clipboard-sanitized-write', 'notifications'].includes(permission);
    session.defaultSession.setPermissionCheckHandler((_, permission) => isAllowed(permission));
    session.defaultSession.setPermissionRequestHandler((_, permission, grant) => grant(isAllowed(permission)));
  });
}
