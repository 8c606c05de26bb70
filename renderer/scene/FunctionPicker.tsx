import { Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Mention } from '../../shared/scene';
import { type Choice, Picker } from '../common/Picker';
import { matcherFor } from '../common/search';
import { useEditorRead } from '../state/editor-reads';

interface Props {
  editor: string;
  target: string;
  onPick(name: string): void;
  onClose(): void;
}

export function FunctionPicker({ editor, target, onPick, onClose }: Props): ReactNode {
  const { data, error } = useEditorRead<{ device: Mention; functions: string[] }>(editor, 'device_list_events', {
    label: target,
  });
  const find = (search: string): Record<string, Choice[]> => {
    const names = data?.functions.filter(matcherFor(search)) ?? [];
    return {
      [data?.device.label ?? '']: names.map((name) => ({
        key: name,
        icon: Zap,
        label: name,
        choose: () => onPick(name),
      })),
    };
  };
  return (
    <Picker
      label="Choose what it does"
      find={find}
      empty={data ? undefined : (error?.message ?? 'Reading…')}
      onClose={onClose}
    />
  );
}
