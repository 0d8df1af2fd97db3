import { listAt } from '../../util/json';
import { Irregular, type ListForm } from './listForm';

/** What kubectl prints before and after the items. */
const HEAD = 'apiVersion: v1\nitems:\n';
const TAIL = /(?<=\n)kind: List\n(metadata:( \{\})?\n( {2}(resourceVersion|selfLink): "\w*"\n)*)?[ \n]*$/;

const YAML_LIST: ListForm = {
  isJson: false,
  head: HEAD,
  opening: '- ',
  // Anything else is another document, a key of the List, or a message from kubectl.
  mayStand: (first) => first === '\n' || first === '#',
  stepFor: (stretch, items, keep) => ({
    batch: stretch,
    take(documents) {
      const values = listAt(documents?.[0]);
      if (values.length !== items.length) throw new Irregular();
      keep(values);
    },
  }),
  lastStretch(rest) {
    const end = rest.search(TAIL);
    if (end < 0) throw new Irregular();
    return rest.slice(0, end);
  },
};

export const yamlList = (start: string): ListForm | undefined =>
  start.startsWith(`${HEAD}- `) ? YAML_LIST : undefined;
