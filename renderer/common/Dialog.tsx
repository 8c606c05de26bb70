import { type PointerEvent, type ReactNode, useLayoutEffect, useRef } from 'react';

interface Props {
  label: string;
  className?: string;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. Escape and a click outside close it. */
export function Dialog({ label, className = 'stack', onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector('input')?.focus();
    // Closing, unlike removing, gives the focus back.
    return () => element?.close();
  }, []);
  // On pressing, not releasing: a drag that opens a dialog ends outside it.
  const closeIfOutside = ({ target, currentTarget, clientX: x, clientY: y }: PointerEvent): void => {
    const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
    if (target === currentTarget && (x < left || x > right || y < top || y > bottom)) onClose();
  };
  return (
    <dialog
      ref={dialog}
      aria-label={label}
      className={className}
      onPointerDown={closeIfOutside}
      onCancel={(event) => event.target === event.currentTarget && onClose()}
    >
      {children}
    </dialog>
  );
}
