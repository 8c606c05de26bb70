import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './common/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/App';
import { followServer } from './state/events';

followServer();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
