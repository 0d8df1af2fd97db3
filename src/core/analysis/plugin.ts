import type { KubeObject } from '../kube/object';
import { writeYaml } from '../kube/yaml';
import { readPluginOutput } from '../mutate/pluginOutput';
import type { TransformError } from '../mutate/transform';
import type { Json } from '../util/json';
import { decodeText } from '../util/text';

/** `fault` is a clause that says why the program failed. */
type RunPlugin = (input: string) => Promise<{ stdout: Uint8Array; stderr: string; fault: string | undefined }>;

/** Sends one object to a plugin as YAML, and reads the manifest that the plugin prints back. */
export async function askPlugin(object: KubeObject, run: RunPlugin): Promise<{ body: Json } | TransformError> {
  const { stdout, stderr, fault } = await run(writeYaml(object.body));
  const result = fault ? { cause: fault } : readPluginOutput(decodeText(stdout));
  return 'body' in result ? result : { object, cause: result.cause, detail: stderr };
}
