declare const RELEASE: { name: string; files: string[] };
