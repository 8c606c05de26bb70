import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './common/base.css';
import './common/widgets.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/App';
import { followServer } from './state/events';
import { queries } from './state/tools';

followServer();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
