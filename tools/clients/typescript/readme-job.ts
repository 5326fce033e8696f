import assert from "node:assert/strict";
import { ChaosApi, HistoryApi, InsightApi, KubeconfigApi, SimulationsApi } from "./client";
import { Connection } from "./connection";

/** Makes a lab, deploys to it, kills a node and sees it heal. */
export async function readmeJob(api: Connection) {
  const { configuration } = api;
  const name = "lab";
  await api.whole(
    new SimulationsApi(configuration).createSimulation({ simulationRequest: { name, clock: { mode: "onDemand" } } }),
  );
  await api.run(name, "kubectl create deployment web --image=nginx:1.27 --replicas=6");
  assert.match(await api.run(name, "kubectl rollout status deployment/web"), /successfully rolled out/);
  await api.whole(
    new ChaosApi(configuration).injectFault({ name, faultRequest: { type: "node-kill", target: { node: "node-2" } } }),
  );
  assert.match(await api.run(name, "sleep 65; kubectl get deployment web"), / 4\/6 /);
  assert.equal((await api.whole(new InsightApi(configuration).getDiagnosis({ name }))).healthy, false);
  assert.match(await api.run(name, "sleep 300; kubectl get deployment web"), / 6\/6 /);

  const history = new HistoryApi(configuration);
  const decisions = (await api.whole(history.listEvents({ name, type: ["decision"] }))).items;
  assert.ok(decisions.some((event) => event.message.includes("node-2")));
  await api.whole(history.listEvents({ name, limit: 1000, since: decisions[0].time }));
  assert.equal((await api.whole(new InsightApi(configuration).getOverview({ name }))).nodes?.length, 3);
  assert.match(await new KubeconfigApi(configuration).getKubeconfig({ name }), /current-context: kubesim-lab/);
}
