/** A clipboard calls every picture image.png, and a link cannot spell some signs. */
export function nameOf(file: File): string {
  const stamp = new Date().toISOString().replace(/\D/g, "");
  return file.name.replace(/^image(?=\.)/, `Pasted image ${stamp}`).replace(/[[\]|#^]/g, "-");
}
