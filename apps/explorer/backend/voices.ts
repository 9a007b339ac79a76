import { type Dialogue, type FormKey, type VoiceAudit, auditVoices } from "tes5";

export interface FileRow {
  readonly path: string;
  readonly description: string;
  readonly line?: FormKey;
}

export interface FileRowList {
  readonly total: number;
  readonly items: readonly FileRow[];
}

export interface VoiceReport extends Pick<VoiceAudit, "coverage"> {
  readonly missing: FileRowList;
  readonly misnamed: FileRowList;
  readonly invalid: FileRowList;
  readonly orphaned: FileRowList;
}

/** A master without its archives has 100,000 missing files, and sending them all would block the page. */
const MAX_FILE_ROWS = 1000;

function toFileRowList<File>(files: readonly File[], toRow: (file: File) => FileRow): FileRowList {
  return { total: files.length, items: files.slice(0, MAX_FILE_ROWS).map(toRow) };
}

export async function buildVoiceReport(dialogue: Dialogue, plugin: string | undefined): Promise<VoiceReport> {
  const { coverage, missing, misnamed, invalid, orphaned } = await auditVoices(dialogue, { plugin });
  return {
    coverage,
    missing: toFileRowList(missing, ({ file, fileName, text, key }) => ({
      path: file ?? fileName ?? "",
      description: text,
      line: key,
    })),
    misnamed: toFileRowList(misnamed, ({ file, shouldBe, key }) => ({
      path: file,
      description: `Rename it to ${shouldBe}`,
      line: key,
    })),
    invalid: toFileRowList(invalid, ({ file, reason }) => ({ path: file, description: reason })),
    orphaned: toFileRowList(orphaned, ({ file, reason }) => ({ path: file, description: reason })),
  };
}
