// Child processes and worker threads cannot load TypeScript on Node 20, so each test run bundles the source as it is now.
import { bundle, packageFolders } from '../scripts/bundle.mjs';

const bundleAll = async () => void (await Promise.all(packageFolders.map(bundle)));

export async function setup(project) {
  await bundleAll();
  project.onTestsRerun(bundleAll);
}
