// Copies a link for the visitor.

/**
 * @param {HTMLInputElement} field
 * @returns {Promise<string>} What to tell the visitor.
 */
export async function copyLink(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return "Link copied.";
  } catch {
    // Pages served over plain HTTP have no clipboard API.
    return document.execCommand("copy") ? "Link copied." : "The link is selected; copy it from there.";
  }
}
