package dev.kubesim.engine.controller;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.model.ObjectKey;
import java.util.List;

/** A level-triggered controller: changes map to keys, and a pass reads the store and writes only differences. */
public interface Controller {
    /** The source of its Events, such as "deployment-controller". Snapshots hold its queue under this name. */
    String name();

    List<Watch> watches();

    /** An {@code ApiException} that escapes is retried with a back-off. */
    Outcome reconcile(ObjectKey key, Api api);
}
