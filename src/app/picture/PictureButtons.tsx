import { Download } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { messageOf } from '../store/engine';
import { Button } from '../ui/Button';
import type { PictureFormat } from './save';
import './picture.css';

const FORMATS: readonly PictureFormat[] = ['PNG', 'SVG'];

/** Saves the whole plan as a picture. It reports beside the buttons, since a dialog would cover a notice. */
export function PictureButtons(): ReactElement {
  const [report, setReport] = useState<{ text?: string; isFailure?: boolean; isBusy?: boolean }>({});

  const save = async (format: PictureFormat): Promise<void> => {
    if (report.isBusy) return;
    setReport({ text: 'Drawing…', isBusy: true });
    const drawing = await import('./save').catch(() => undefined);
    if (!drawing)
      return setReport({
        text: 'Part of this page could not be fetched. Check the connection, and reload.',
        isFailure: true,
      });
    try {
      setReport({ text: await drawing.savePicture(format) });
    } catch (error) {
      const advice = format === 'PNG' ? 'Try the SVG, or fold stacks.' : 'Try with fewer cards.';
      setReport({ text: `The ${format} could not be made. ${advice} (${messageOf(error)})`, isFailure: true });
    }
  };
  return (
    <div className="picture-buttons">
      <div className="row">
        {FORMATS.map((format) => (
          <Button key={format} icon={Download} onClick={() => save(format)}>
            {format}
          </Button>
        ))}
      </div>
      <p className={report.isFailure ? 'error-text' : 'muted'} aria-live="polite">
        {report.text}
      </p>
    </div>
  );
}
