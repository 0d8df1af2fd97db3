import { FORMAT_NAMES, FORMATS } from '../export/formats';
import { CODES } from '../findings/finding';
import { NAMESPACE_NAME } from '../kube/names';
import { STRATEGY_NAMES } from '../lanes/options';
import { PRESET_NAMES } from '../order/presetNames';
import { CRD_LABELS } from '../providers/format';

/** The values that each flag accepts. */
export const CHOICES = {
  preset: PRESET_NAMES,
  lanes: STRATEGY_NAMES,
  format: FORMAT_NAMES,
  formatOfManifests: FORMAT_NAMES.filter((name) => FORMATS[name].needsObjects),
  crdLabels: CRD_LABELS,
  code: Object.keys(CODES),
  namespace: NAMESPACE_NAME,
};
