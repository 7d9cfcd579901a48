// A text's words in small letters and without accents, as the lists and the zines' titles are filed.
export function plainWords(text) {
  const letters = text.toLowerCase().replaceAll("ß", "ss").normalize("NFKD").replace(/\p{M}/gu, "");
  return letters.match(/[\p{L}\p{N}]+/gu) ?? [];
}
