package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.Input;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.WatchPage;
import dev.kubesim.engine.apiserver.rest.AnswerText;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.CommandLogs;
import dev.kubesim.service.hosting.Lab;
import dev.kubesim.service.hosting.StartCommand;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the Kubernetes port asks of a simulation. A refusal is an {@link ApiException}, or a reply with a Status. */
final class KubernetesCalls {
    private KubernetesCalls() {}

    record Reply(int code, String contentType, Bytes body, List<String> warnings) {}

    /** @param cursor where a watch goes on; null once it has ended, and for a log */
    record Part(Bytes bytes, @Nullable String cursor, List<String> warnings) {}

    /** A read, or a write, which is journalled like any other input. */
    record Request(ClusterRequest request) implements Call<Reply> {
        @Override
        public Answer<Reply> serve(Lab lab) {
            Simulation simulation = lab.simulation();
            ApiRequest authenticated = request.authenticatedBy(simulation);
            ApiResponse response = authenticated.isRead()
                    ? simulation.read(authenticated)
                    : lab.apply(new Input.KubernetesWrite(request.actor(), authenticated));
            Bytes body = AnswerText.whole(response);
            return Answer.of(new Reply(response.code(), response.contentType(), body, response.warnings()));
        }
    }

    /** Waits for a watch's events after a cursor. At the start, where the cursor is "", it answers at once. */
    record Watch(ClusterRequest request, String cursor) implements Call.Watching<Part> {
        @Override
        public Answer<Part> serve(Lab lab) {
            ApiRequest authenticated = request.authenticatedBy(lab.simulation());
            lab.keepPaceWithWatch();
            return new Answer<>() {
                private String reached = cursor;

                @Override
                public Optional<Part> poll(boolean overdue) {
                    lab.keepPaceWithWatch();
                    WatchPage page = lab.simulation().watch(authenticated, reached);
                    reached = page.cursor();
                    boolean ready = overdue
                            || cursor.isEmpty()
                            || page.more()
                            || !page.events().isEmpty();
                    return ready ? Optional.of(encode(page, lab.simulation())) : Optional.empty();
                }
            };
        }

        private static Part encode(WatchPage page, Simulation simulation) {
            ByteArrayOutputStream lines = new ByteArrayOutputStream();
            page.events()
                    .forEach(event -> lines.writeBytes(simulation.encode(event).toArray()));
            boolean ended = page.events().stream()
                    .anyMatch(event -> event.string("type").equals("ERROR"));
            return new Part(Bytes.copyOf(lines.toByteArray()), ended ? null : page.cursor(), page.warnings());
        }
    }

    /** Starts the process behind an exec, or behind a log that is followed. */
    record Start(ClusterRequest request) implements Call<CommandLogs.Page> {
        @Override
        public Answer<CommandLogs.Page> serve(Lab lab) {
            Input<Long> start = new Input.StartPodExec(request.actor(), request.authenticatedBy(lab.simulation()));
            return new StartCommand(start, true).serve(lab);
        }
    }
}
