/** Text from a file, cut and quoted so that it fits in a message. */
export const quote = (text: string): string => JSON.stringify(text.length > 100 ? `${text.slice(0, 100)}…` : text);
