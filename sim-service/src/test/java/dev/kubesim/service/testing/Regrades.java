package dev.kubesim.service.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Regrades an assignment, given by its path, and waits for that. */
public final class Regrades {
    private Regrades() {}

    /** Under what its scenario's name holds now. */
    public static JsonObject preview(Client instructor, String assignment) {
        String id = instructor
                .post(assignment + "/regrades", JsonObject.EMPTY)
                .expect(202)
                .string("id");
        return await(instructor, assignment + "/regrades/" + id, "ready");
    }

    public static JsonObject apply(Client instructor, String assignment, JsonObject preview) {
        String path = assignment + "/regrades/" + preview.string("id");
        instructor.post(path + "/apply", "").expect(202);
        return await(instructor, path, "applied");
    }

    private static JsonObject await(Client instructor, String path, String state) {
        try {
            Eventually.await("the regrade to be " + state, () -> {
                JsonObject regrade = instructor.get(path).expect(200);
                assertThat(regrade.string("error")).isEmpty();
                return regrade.string("state").equals(state);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return instructor.get(path).expect(200);
    }
}
