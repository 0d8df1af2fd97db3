// Modules that the plugins in scripts/build make.

/** The module and all that it imports, as the text of one classic script. */
declare module '*?script' {
  const script: string;
  export default script;
}

/** The text of moveorder.html. */
declare module 'virtual:app-page' {
  const page: string;
  export default page;
}

/** The content of each built-in preset's file, by name. */
declare module 'virtual:built-in-presets' {
  const documents: Record<string, unknown>;
  export default documents;
}
