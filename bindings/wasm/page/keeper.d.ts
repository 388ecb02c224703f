/** A hash of all files. */
declare const RELEASE: string;
/** Those that every game needs. */
declare const FILES: string[];
