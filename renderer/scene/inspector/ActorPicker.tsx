import { CircleSlash } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Mention, OutlineRow } from '../../../shared/scene';
import { Picker } from '../../common/Picker';
import { useOutline } from '../../state/outline';
import { actorChoices } from '../actor-choices';

interface Props {
  label: string;
  suits(row: OutlineRow): boolean;
  onPick(target: Mention): void;
  onNone?(): void;
  onClose(): void;
}

export function ActorPicker({ label, suits, onPick, onNone, onClose }: Props): ReactNode {
  const rows = useOutline((state) => state.rows) ?? [];
  const pick = ({ id, label }: OutlineRow): void => onPick({ id, label });
  return (
    <Picker
      label={label}
      onClose={onClose}
      find={(search) => ({
        'In the level': actorChoices(rows.filter(suits), search, pick),
        Or: onNone && !search ? [{ key: 'none', icon: CircleSlash, label: 'None', choose: onNone }] : [],
      })}
    />
  );
}
