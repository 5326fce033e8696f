package dev.kubesim.engine;

import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.model.Bytes;
import java.util.List;

/** The commands that outside callers run. */
final class Commands {
    long start(Input.StartCommand command) {
        return 0;
    }

    long finishEdit(Input.FinishEdit edit) {
        return 0;
    }

    long startPodExec(String actor, ApiRequest request) {
        return 0;
    }

    void writeInput(long id, Bytes bytes, boolean close) {}

    void interrupt(long id) {}

    void writeFile(String path, Bytes content) {}

    void deleteFile(String path) {}

    Bytes readFile(String path) {
        return Bytes.EMPTY;
    }

    List<CommandUpdate> drain() {
        return List.of();
    }

    List<Long> running() {
        return List.of();
    }

    boolean isWaitingForInput(long id) {
        return false;
    }

    List<String> complete(String terminal, String line) {
        return List.of();
    }
}
