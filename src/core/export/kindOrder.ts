import { writeYaml } from '../kube/yaml';
import { toDocument } from '../order/document';
import type { OrderFile } from '../order/kindOrder';
import { plainKind } from '../order/selector';
import { FILES } from '../target/commands';
import { printableData, say } from '../util/prose';
import type { ExportFormat } from './format';

const READER = say`Read by this app, and by ${{ code: 'moveorder plan' }} and ${{ code: 'moveorder restore' }}. Stock clusterctl reads no order.`;

/** One rule to a line. */
export function kindOrderYaml(order: OrderFile): string {
  return writeYaml(toDocument(order), 2);
}

export const kindorder: ExportFormat = {
  title: 'KindOrder YAML',
  fileName: FILES.order,
  consumer: READER,
  render: ({ file }) => ({ text: () => kindOrderYaml(file), losses: [] }),
};

export const json: ExportFormat = {
  title: 'KindOrder JSON',
  fileName: 'kindorder.json',
  consumer: say`${READER} With plain kinds only, it also decodes into Flux's Go type ${{ code: 'KindOrder' }}.`,
  render: ({ file: order }) => ({
    text: () => `${printableData(JSON.stringify(toDocument(order), null, 2))}\n`,
    losses: [...order.first, ...order.last].every(plainKind)
      ? []
      : [say`This order has selectors, so it does not decode into Flux's type. The Go export does.`],
  }),
};
