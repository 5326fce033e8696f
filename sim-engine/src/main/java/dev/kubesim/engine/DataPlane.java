package dev.kubesim.engine;

import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.node.Nodes;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.Machines;
import dev.kubesim.engine.shell.process.Processes;
import java.util.List;

/** The nodes and the network between them, wired together. */
final class DataPlane {
    private final Nodes nodes;

    DataPlane(Kernel kernel, ApiServer apiServer, Machines machines, Volumes volumes, Processes processes) {
        nodes = new Nodes(kernel, apiServer, machines, volumes, processes);
    }

    void bootstrap() {
        nodes.bootstrap();
    }

    List<Invariant> invariants() {
        return nodes.invariants();
    }

    Nodes nodes() {
        return nodes;
    }
}
