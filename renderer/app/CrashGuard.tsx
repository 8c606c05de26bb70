import { RotateCw, TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from '../common/Button';
import { Placeholder } from '../common/Placeholder';

/** Keeps the header, and with it the agent mode, when a screen fails. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Placeholder icon={TriangleAlert} title="This screen could not be shown">
        <p role="alert">Your editors and agents are not affected. {String(this.state.error)}</p>
        <Button icon={RotateCw} onClick={() => location.reload()}>
          Reload
        </Button>
      </Placeholder>
    );
  }
}
