import { type Directory, Tes5Error } from "../io/index.js";
import { Asset, type AssetBytes } from "./asset.js";

export class LooseFile extends Asset {
  readonly isLoose = true;

  constructor(
    private readonly data: Directory,
    readonly path: string,
  ) {
    super();
  }

  get origin(): string {
    return this.data.findFile(this.path)?.file ?? this.path;
  }

  async open(): Promise<AssetBytes> {
    const source = this.data.findFile(this.path);
    if (!source) throw new Tes5Error("file-unreadable", "The file no longer exists.", { file: this.path });
    return source;
  }
}
