import { countLineBreaks } from '../util/text';
import { faultAt, type Imported } from './imported';
import { orderOfPreset } from './presets';

export const FLUX_STAGE_FLAG = '--custom-apply-stage-kinds';

// Matches the flag as one argument or two, outside comments. Flux allows a space after a comma.
const SETTING = /^[^#\n]*?--custom-apply-stage-kinds["']?(?:=|,?\s+(?:- )?)["']?((?:[^\s"'\],]|, *(?=[\w/]))*)/m;
const GROUP_KIND = /^(?:([a-z\d.-]*)\/)?([A-Za-z][A-Za-z\d]*)$/;

export const looksLikeFluxFlag = (text: string): boolean => SETTING.test(text);

/** `ParseGroupKindSet` in ssa/utils, fluxcd/pkg e2cfd1a2. A kind without a group is of the core group. */
export function fromFluxFlag(text: string): Imported {
  const match = SETTING.exec(text);
  const entries = (match?.[1] ?? '')
    .split(',')
    .filter(Boolean)
    .map((entry) => GROUP_KIND.exec(entry.trim()));
  const stage = entries.flatMap((entry) => (entry ? { group: entry[1] ?? '', kind: entry[2] } : []));
  if (stage.length < entries.length) {
    return faultAt(
      1 + countLineBreaks(text, 0, match?.index ?? 0),
      `Expected ${FLUX_STAGE_FLAG}=group/Kind,group/Kind, such as rbac.authorization.k8s.io/Role, with no version.`,
    );
  }
  return {
    order: { ...orderOfPreset('flux'), lanes: 'flux', stage },
    format: "Flux's custom stage",
    notes: ["The flag has no rules, so these are Flux's own."],
  };
}
