import { Activity, AppWindow, Boxes, type LucideIcon, Plug, Stethoscope, Wrench } from 'lucide-react';
import type { ComponentType } from 'react';
import { ActivityScreen } from '../activity/ActivityScreen';
import DoctorScreen from '../doctor/DoctorScreen';
import { EditorsScreen } from '../editors/EditorsScreen';
import { SceneScreen } from '../scene/SceneScreen';
import SetupScreen from '../setup/SetupScreen';
import { ToolsScreen } from '../tools/ToolsScreen';

export interface Screen {
  id: string;
  title: string;
  icon: LucideIcon;
  View: ComponentType;
}

// In one bundle, since a screen that is fetched on first use could not open while the server is away.
export const SCREENS: [Screen, ...Screen[]] = [
  { id: 'activity', title: 'Activity', icon: Activity, View: ActivityScreen },
  { id: 'scene', title: 'Scene', icon: Boxes, View: SceneScreen },
  { id: 'editors', title: 'Editors', icon: AppWindow, View: EditorsScreen },
  { id: 'tools', title: 'Tools', icon: Wrench, View: ToolsScreen },
  { id: 'setup', title: 'Setup', icon: Plug, View: SetupScreen },
  { id: 'doctor', title: 'Doctor', icon: Stethoscope, View: DoctorScreen },
];
