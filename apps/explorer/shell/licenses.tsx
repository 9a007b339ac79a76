import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { getEmbeddedResources } from "../embedded.js";
import { IconButton } from "../components/icon.js";

export function Licenses(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <footer>
      <button class="button borderless" onClick={() => dialog.current!.showModal()}>
        Licences
      </button>
      <dialog class="licenses card" ref={dialog} aria-label="Licences">
        <header class="row">
          <h2 class="grow">Licences</h2>
          <IconButton name="close" label="Close" onClick={() => dialog.current!.close()} />
        </header>
        <pre tabIndex={0}>{getEmbeddedResources().licenses}</pre>
      </dialog>
    </footer>
  );
}
