package dev.kubesim.engine.program.helm.run;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.chart.ChartHost;

/** Loads and renders charts within helm's process. It has no cluster, so a lookup finds nothing. */
public class ProcessChartHost implements ChartHost {
    private final HelmCall call;

    public ProcessChartHost(HelmCall call) {
        this.call = call;
    }

    @Override
    public void charge(long nanos) {
        call.context().charge(nanos);
    }

    @Override
    public void chargeOnce(Object result, long nanos) {
        call.context().chargeOnce(result, nanos);
    }

    @Override
    public void warn(String line) {
        call.remark(line);
    }

    @Override
    public void notice(String statement) {
        call.notice(statement);
    }

    @Override
    public long nowMillis() {
        return call.context().now();
    }

    @Override
    public RandomStream random() {
        return call.context().random();
    }

    @Override
    public JsonObject lookup(String apiVersion, String kind, String namespace, String name) {
        return JsonObject.EMPTY;
    }
}
