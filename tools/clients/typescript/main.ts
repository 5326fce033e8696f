// Takes the API's URL, the admin token, a name for its tenants and the file of samples.
import { TenantsApi } from "./client";
import { Connection } from "./connection";
import { guide } from "./guide";
import { pitfalls } from "./pitfalls";
import { readmeJob } from "./readme-job";

async function main([url, adminToken, name, samples]: string[]) {
  const admin = new Connection(url, adminToken);
  const newTenant = async (use: string) =>
    admin.as(
      (await new TenantsApi(admin.configuration).createTenant({ tenantRequest: { name: `${name}-${use}` } })).token,
    );
  await readmeJob(await newTenant("readme"));
  await pitfalls(await newTenant("pitfalls"), samples);
  await guide(await newTenant("guide"));
}

main(process.argv.slice(2)).catch(async (error) => {
  console.error(error, await error.response?.text());
  process.exit(1);
});
