import {
  ClassActivityApi,
  ClassesApi,
  HistoryApi,
  ProgressApi,
  ScenariosApi,
  SimulationsApi,
  TimeTravelApi,
} from "./client";
import { Connection } from "./connection";

const name = "monday-sam";
const _class = "monday";

/** The calls of docs/integrating.md, which print what it shows. */
export async function guide(instructor: Connection) {
  const { configuration } = instructor;
  const scenarios = await instructor.whole(new ScenariosApi(configuration).listScenarios({ limit: 3 }));
  scenarios.items.forEach((scenario) => console.log(scenario.name));
  const { students = [] } = await instructor.whole(
    new ClassesApi(configuration).createClass({
      classRequest: {
        name: _class,
        scenario: "first-deployment",
        students: ["sam", "kim"],
        clock: { mode: "onDemand" },
      },
    }),
  );
  students.forEach((student) => console.log(student.simulation));

  await aStudentAtWork(instructor.as(students[0].token));
  await whoIsStuck(instructor);
  await whatTheStudentDid(instructor);

  const { raw } = await new ClassActivityApi(configuration).getClassProgressRaw({ _class, format: "csv" });
  for (const line of (await raw.text()).trimEnd().split("\r\n")) {
    const [subject, , score, maxScore] = line.split(",");
    console.log([subject, score, maxScore].join(","));
  }
}

async function aStudentAtWork(sam: Connection) {
  const api = new ProgressApi(sam.configuration);
  console.log((await sam.whole(api.getBriefing({ name }))).title);
  const { objective, cost } = await sam.whole(api.takeHint({ name }));
  console.log(JSON.stringify({ objective, cost }));
  process.stdout.write(await sam.run(name, "kubectl create deployment web --image=nginx:1.27 --replicas=3; sleep 30"));
  process.stdout.write(await sam.run(name, "kubectl get service web"));
  const progress = await sam.whole(api.getProgress({ name }));
  console.log(JSON.stringify([progress.score, progress.maxScore, ...progress.objectives.map((each) => each.status)]));
}

async function whoIsStuck(instructor: Connection) {
  const api = new ClassActivityApi(instructor.configuration);
  for (const student of (await instructor.whole(api.getClassProgress({ _class }))).students) {
    console.log(JSON.stringify([student.subject, student.currentObjective, student.lastFailedCommand?.command]));
  }
  const { results } = await api.actOnClass({
    _class,
    classAction: { action: "message", students: ["sam"], message: "Try kubectl expose." },
  });
  results.forEach((result) => console.log(String(result.ok)));
}

async function whatTheStudentDid(instructor: Connection) {
  const { configuration } = instructor;
  const events = await instructor.whole(new HistoryApi(configuration).listEvents({ name, type: ["scenario"] }));
  const atEvent = events.items[0].id ?? 0;
  const simulationRequest = { name: "review", from: { simulation: name, atEvent } };
  console.log(
    (await instructor.whole(new SimulationsApi(configuration).createSimulation({ simulationRequest }))).scenario,
  );
  const past = new TimeTravelApi(configuration);
  const [diff] = (await instructor.whole(past.getDiff({ name, from: atEvent }))).items;
  console.log(diff.change, diff.object.kind, diff.object.name);
  const [change] = (await instructor.whole(past.getObjectHistory({ name, object: "deployment/web" }))).items;
  console.log(change.change, "by", change.actor);
}
