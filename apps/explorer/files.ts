/** Opens the browser's file dialog. Resolves to an empty array if the user cancels. */
export function chooseFiles(
  options: Partial<Pick<HTMLInputElement, "accept" | "multiple" | "webkitdirectory">>,
): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true }, options);
  document.body.append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve([...input.files!]);
      input.remove();
    };
    input.click();
  });
}

/** The object URL must stay valid until the browser has started the download. */
const DOWNLOAD_URL_LIFETIME_MS = 60_000;

export function downloadFile(fileName: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_LIFETIME_MS);
}
