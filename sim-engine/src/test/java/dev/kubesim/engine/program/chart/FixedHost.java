package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Work;

/** A host with no cluster, a clock that stands still, and a count of its work. */
final class FixedHost implements ChartHost {
    final StringBuilder warnings = new StringBuilder();
    long charged;

    private final RandomStream random = new RandomStream(1);

    private final Work work;

    FixedHost() {
        this(Work.UNCOUNTED);
    }

    FixedHost(Work work) {
        this.work = work;
    }

    @Override
    public void charge(long nanos) {
        work.charge(nanos);
        charged += nanos;
    }

    @Override
    public void warn(String line) {
        warnings.append(line).append('\n');
    }

    @Override
    public long nowMillis() {
        return 1_700_000_000_000L;
    }

    @Override
    public RandomStream random() {
        return random;
    }

    @Override
    public JsonObject lookup(String apiVersion, String kind, String namespace, String name) {
        return JsonObject.EMPTY;
    }

    Rendering render(Chart chart, UserValues values, ChartCapabilities capabilities, boolean skipsSchema) {
        ReleaseOptions release = new ReleaseOptions("release-name", "default", 1, false);
        RenderRequest request = new RenderRequest(
                ChartValues.enable(chart, values, this), values, release, capabilities, skipsSchema, false);
        Rendering rendering = Rendering.START;
        while (!rendering.isDone()) {
            rendering = rendering.advance(request, this);
        }
        return rendering;
    }
}
