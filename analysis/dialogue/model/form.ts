import type { FormKey, LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { FormStore } from "./form-store.js";
import type { DialogueForm } from "./types.js";

/** The base class of all forms. Properties read the plugins on first access. */
export abstract class LazyForm implements DialogueForm {
  protected readonly store: FormStore;
  readonly id: LoadOrderFormId;
  abstract readonly record: { readonly editorId: string | undefined } | undefined;

  constructor(store: FormStore, id: LoadOrderFormId) {
    this.store = store;
    this.id = id;
  }

  get key(): FormKey {
    return this.store.order.keyOf(this.id);
  }

  get editorId(): string | undefined {
    return this.record?.editorId || undefined;
  }

  get label(): string {
    return this.editorId ?? this.key;
  }

  get missingMaster(): string | undefined {
    const owner = this.store.order.ownerOf(this.id);
    return owner?.missing ? owner.name : undefined;
  }
}
