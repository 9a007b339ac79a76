/** Resources that the build embeds in the HTML file, so that the page makes no network request. */
export interface EmbeddedResources {
  readonly workerScript: string;
  /** The base64 contents of the example's files, by path. */
  readonly exampleFiles: Readonly<Record<string, string>>;
  readonly licenses: string;
}

let resources: EmbeddedResources | undefined;

export function getEmbeddedResources(): EmbeddedResources {
  return (resources ??= JSON.parse(document.getElementById("embedded")!.textContent) as EmbeddedResources);
}
