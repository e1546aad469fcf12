// The notices of the libraries and the font that the page carries.

import { packed, unpack } from "../bytes.ts";
import { showDialog } from "../dialogs.ts";
import { make } from "../dom.ts";

export async function showLicences(): Promise<void> {
  const text = await unpack(packed("licences"), "text/plain").text();
  const notices = make("pre", { lang: "en", tabIndex: 0 }, text);
  showDialog("Licencias", "reference licences", notices);
  notices.focus();
}
