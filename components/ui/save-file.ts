const MOST_WORDS = 12;

/** Hands the browser a download, named after a title. */
export function saveFile(title: string, extension: string, content: Blob): void {
  const words = title
    .toLowerCase()
    .replaceAll("'", "")
    .match(/[\p{L}\p{N}]+/gu) ?? ["tomscope"];
  const link = document.createElement("a");
  link.download = `${words.slice(0, MOST_WORDS).join("-")}.${extension}`;
  link.href = URL.createObjectURL(content);
  link.click();
  URL.revokeObjectURL(link.href);
}
