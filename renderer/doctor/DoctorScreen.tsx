import type { ReactNode } from 'react';

export default function DoctorScreen(): ReactNode {
  return null;
}
