import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

/** Used in place of `disabled`, which would drop the focus from a button such as Undo at the last step. */
const UNAVAILABLE: ComponentProps<'button'> = {
  'aria-disabled': true,
  tabIndex: -1,
  onClick: (event) => event.preventDefault(),
};

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'small';
  icon?: LucideIcon;
}

export function Button({ look, icon: Icon, children, className = '', disabled, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={`button ${look ?? ''} ${className}`} {...rest} {...(disabled && UNAVAILABLE)}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  label: string;
  icon: LucideIcon;
  quiet?: boolean;
}

export function IconButton({
  label,
  icon: Icon,
  quiet,
  className = '',
  disabled,
  ...rest
}: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={`button icon ${quiet ? 'quiet' : ''} ${className}`}
      aria-label={label}
      title={label}
      {...rest}
      {...(disabled && UNAVAILABLE)}
    >
      <Icon size={quiet ? 14 : 15} aria-hidden />
    </button>
  );
}
