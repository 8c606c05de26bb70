import { Activity, type LucideIcon, Plug, Stethoscope } from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import { ActivityScreen } from '../activity/ActivityScreen';

export interface Screen {
  id: string;
  title: string;
  icon: LucideIcon;
  View: ComponentType;
}

export const SCREENS: [Screen, ...Screen[]] = [
  { id: 'activity', title: 'Activity', icon: Activity, View: ActivityScreen },
  { id: 'setup', title: 'Setup', icon: Plug, View: lazy(() => import('../setup/SetupScreen')) },
  { id: 'doctor', title: 'Doctor', icon: Stethoscope, View: lazy(() => import('../doctor/DoctorScreen')) },
];
