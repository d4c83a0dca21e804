// Usage: node tools/service_worker.mjs SITE
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generateSW } from "workbox-build";

const site = process.argv[2];

// With a hash on every file, an install that meets two releases at once fails whole.
const withIntegrity = (entries) => ({
  manifest: entries.map((entry) => {
    const hash = createHash("sha256").update(readFileSync(join(site, entry.url)));
    return { ...entry, integrity: `sha256-${hash.digest("base64")}` };
  }),
});

const { warnings } = await generateSW({
  globDirectory: site,
  globPatterns: ["**/*"],
  swDest: join(site, "sw.js"),
  cacheId: "firefight",
  clientsClaim: true,
  dontCacheBustURLsMatching: /^(app|runtime)-[0-9a-f]+\//,
  ignoreURLParametersMatching: [/./],
  inlineWorkboxRuntime: true,
  manifestTransforms: [withIntegrity],
  maximumFileSizeToCacheInBytes: 20_000_000,
  sourcemap: false,
});
if (warnings.length) throw new Error(warnings.join("\n"));
