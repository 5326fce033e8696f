package dev.kubesim.engine.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.rest.KubeApiServer;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kubectl.Kubectl;
import dev.kubesim.engine.shell.FirstKubeconfig;
import dev.kubesim.engine.shell.Shell;
import dev.kubesim.engine.text.Bytes;
import java.io.ByteArrayOutputStream;

/**
 * Runs kubectl against a lab from a throwaway computer outside it, so that the lab gets no step, process or history of
 * it. Nothing journals such a command, so it must only read.
 */
final class Onlooker {
    private static final int MAX_STEPS = 200;

    private Onlooker() {}

    /** All that the command prints at this instant. */
    static String run(String command, KubeApiServer server) {
        Settings usual = Settings.withSeed(0);
        Kernel kernel = Kernel.start(
                new Settings(0, server.store().now(), 0, usual.node(), ImmutableMap.of(), ImmutableMap.of(), false));
        Shell shell = new Shell(kernel);
        shell.programs().register("kubectl", Kubectl.SUMMARY, new Kubectl(server));
        shell.bootstrap();
        long id = shell.terminals()
                .startClean(command, 1000, ImmutableMap.of(".kube/config", Bytes.utf8(FirstKubeconfig.TEXT)));
        server.uncounted(() -> kernel.timeline().runUntil(kernel.now(), MAX_STEPS));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        shell.terminals()
                .drainOutput()
                .forEach(chunk -> output.writeBytes(chunk.bytes().toArray()));
        return output.toString(UTF_8)
                + (shell.terminals().isRunning(id)
                        ? "kubesim: this gave no answer at once; run it in the terminal\n"
                        : "");
    }
}
