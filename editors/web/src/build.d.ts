// What scripts/build.mjs supplies.
declare const WORKER: string;
declare const RELEASES: number[];

declare module "*.java" {
  const text: string;
  export default text;
}
