import java.util.List;
import java.util.Map;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

/** Makes a lab, deploys to it, kills a node and sees it heal. */
final class ReadmeJob {
    static void run(Connection api) throws Exception {
        api.whole(new SimulationsApi(api.client)
                .createSimulation(
                        new SimulationRequest().name("lab").clock(new ClockRequest().mode(ClockMode.ON_DEMAND)), null));
        api.run("lab", "kubectl create deployment web --image=nginx:1.27 --replicas=6");
        Connection.expectIn(api.run("lab", "kubectl rollout status deployment/web"), "successfully rolled out");
        api.whole(new ChaosApi(api.client)
                .injectFault("lab", new FaultRequest().type("node-kill").target(Map.of("node", "node-2")), null));
        Connection.expectIn(api.run("lab", "sleep 65; kubectl get deployment web"), " 4/6 ");
        Connection.expect(
                api.whole(new InsightApi(api.client).getDiagnosis("lab", null, null))
                        .getHealthy(),
                false);
        Connection.expectIn(api.run("lab", "sleep 300; kubectl get deployment web"), " 6/6 ");

        HistoryApi history = new HistoryApi(api.client);
        List<Event> decisions = api.whole(
                        history.listEvents("lab", null, null, List.of("decision"), null, null, null, null))
                .getItems();
        Connection.expect(
                decisions.stream().anyMatch(event -> event.getMessage().contains("node-2")), true);
        api.whole(history.listEvents(
                "lab", 1000, null, null, null, null, decisions.get(0).getTime(), null));
        Connection.expect(
                api.whole(new InsightApi(api.client).getOverview("lab"))
                        .getNodes()
                        .size(),
                3);
        Connection.expectIn(new KubeconfigApi(api.client).getKubeconfig("lab"), "current-context: kubesim-lab");
    }
}
