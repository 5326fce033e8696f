package dev.kubesim.engine.kubectl.pods;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.command.Deletion;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.create.Run;
import dev.kubesim.engine.model.ContainerState;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** What {@code kubectl run -it --rm} does once it has created its Pod. */
public final class RunAttachment implements Run.Attachment {
    @Override
    public Step begin(Invocation invocation, Pod pod) {
        String container = pod.containers().get(0).name();
        return carryOn(
                invocation,
                Session.of(
                        pod,
                        container,
                        invocation.isOn(Run.STDIN),
                        invocation.isOn(Run.TTY),
                        invocation.isOn(Run.QUIET)));
    }

    @Override
    public Step resume(Invocation invocation) {
        return carryOn(invocation, invocation.state(Session.class).orElseThrow());
    }

    @Override
    public List<Class<?>> states() {
        return List.of(Session.class);
    }

    private static Step carryOn(Invocation invocation, Session before) {
        long deadline = invocation.deadline(Run.RUNNING_TIMEOUT);
        Session session;
        try {
            session = before.advance(invocation, deadline);
        } catch (BadInputException | ApiException failure) {
            remove(invocation, before.pod());
            throw failure;
        }
        if (!session.ended()) {
            return Step.await(session.next(deadline), session);
        }
        Pod pod = new Pod(invocation.client().get(Kinds.POD, session.pod()));
        boolean wantsExitCode = pod.restartPolicy().equals("Never") && !invocation.isOn(Run.LEAVE_STDIN_OPEN);
        ContainerState state = pod.containerStatus(session.container()).state();
        if (wantsExitCode && state.termination().isEmpty() && !pod.isFinished()) {
            return Step.await(Wait.topic(Kinds.POD.resource()), session);
        }
        remove(invocation, session.pod());
        if (wantsExitCode && state.hasFailed()) {
            ContainerState.Terminated exit = state.termination().orElseThrow();
            throw new Failure(
                    "pod " + pod.key() + " terminated (" + exit.reason() + ")\n" + exit.message(), exit.exitCode());
        }
        return invocation.done();
    }

    private static void remove(Invocation invocation, ObjectKey key) {
        if (!invocation.isOn(Run.REMOVE)) {
            return;
        }
        List<Kind<?>> kinds = invocation.isOn(Run.EXPOSE) ? List.of(Kinds.POD, Kinds.SERVICE) : List.of(Kinds.POD);
        for (Kind<?> kind : kinds) {
            invocation
                    .client()
                    .find(Client.path(kind, key, ""))
                    .map(invocation::itemOf)
                    .ifPresent(item -> {
                        Deletion.delete(
                                invocation,
                                item,
                                Deletion.options(invocation, invocation.number(Deletion.GRACE_PERIOD)));
                        if (!invocation.isOn(Run.QUIET)) {
                            invocation.println(Deletion.message(invocation, item, "deleted"));
                        }
                    });
        }
    }
}
