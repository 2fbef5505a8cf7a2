// Zips the release site. Usage: node tools/package.js SITE ZIP
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";

const [site, zip] = process.argv.slice(2);
const paths = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((path) => statSync(join(site, path)).isFile());
const files = Object.fromEntries([...paths.map((path) => [path, join(site, path)]), ["LICENSE", "LICENSE"]].map(([path, from]) => [`descent/${path}`, readFileSync(from)]));
writeFileSync(zip, zipSync(files));
console.log(zip);
