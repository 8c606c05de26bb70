/** The installer gives it to the shortcut, and Windows shows notifications only for an app that has the same. */
export const APP_ID = 'app.backlot.desktop';
